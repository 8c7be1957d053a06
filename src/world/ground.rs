//! The height, terrain and climate of one cell.

use glam::DVec3;

use super::base::Crossing;
use super::{Koppen, Terrain};

/// The ground and the climate of one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// What covers the cell.
    pub terrain: Terrain,
    /// The height above sea level; under water, that of the bed.
    pub elevation_m: f64,
    /// The height of the top surface: the ground, a lake or the sea.
    pub surface_m: f64,
    /// The mean annual temperature.
    pub temperature_c: f64,
    /// The annual precipitation.
    pub rain_mm: f64,
    /// The Köppen climate class.
    pub koppen: Koppen,
    /// The drainage basin, as the index of the base cell in which this cell's water ends.
    pub(crate) basin: u32,
    pub(crate) plate: u8,
}

impl Ground {
    /// Returns sea-level plains with this climate, to stand in for ground that must stay hidden.
    pub(crate) fn blanked(self) -> Self {
        Self { terrain: Terrain::Plains, elevation_m: 0.0, surface_m: 0.0, ..self }
    }
}

/// How far a cell is past each threshold that decided its terrain, in 127ths. Positive where it has that cover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CoverMargins {
    pub trees: i8,
    pub rock: i8,
    pub snow: i8,
}

/// One position of a refined patch: a cell's centre and ground, and the water that crosses its lattice edges
/// along the first three `STEPS`. The crossing of an edge that leaves the patch is unspecified.
#[derive(Clone, Copy)]
pub(crate) struct CellSample {
    pub point: DVec3,
    pub ground: Ground,
    pub crossings: [Crossing; 3],
    /// `None` if the refinement gives no margins, or the user has painted the terrain.
    pub margins: Option<CoverMargins>,
}

/// A [`Ground`] in half the memory, precise enough for colouring.
#[derive(Clone, Copy)]
pub(crate) struct PackedGround {
    pub surface_m: f32,
    pub elevation_m: f32,
    basin: u32,
    centidegrees_c: i16,
    rain_mm: u16,
    pub terrain: Terrain,
    koppen: Koppen,
    plate: u8,
}

impl PackedGround {
    pub fn of(ground: &Ground) -> Self {
        let &Ground { terrain, koppen, basin, plate, .. } = ground;
        Self {
            surface_m: ground.surface_m as f32,
            elevation_m: ground.elevation_m as f32,
            centidegrees_c: (ground.temperature_c * 100.0) as i16,
            rain_mm: (ground.rain_mm + 0.5) as u16,
            basin,
            terrain,
            koppen,
            plate,
        }
    }

    pub fn unpacked(&self) -> Ground {
        let &Self { terrain, koppen, basin, plate, .. } = self;
        Ground {
            elevation_m: self.elevation_m.into(),
            surface_m: self.surface_m.into(),
            temperature_c: f64::from(self.centidegrees_c) / 100.0,
            rain_mm: self.rain_mm.into(),
            terrain,
            koppen,
            basin,
            plate,
        }
    }
}
