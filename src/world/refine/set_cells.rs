//! Terrain that the user has painted on single cells ("set cells"), and how finer levels inherit it.
//!
//! On levels finer than the base, a new cell inherits from the nearer end of its edge, with noise to roughen
//! the border. A base cell finds its painted coarse cell through a domain warp.

use std::array::from_fn;
use std::sync::LazyLock;

use glam::DVec3;

use crate::grid::{CellId, Level, exact};
use crate::world::{Seed, SetCells, Terrain};

/// The domain warp of levels 0 to 16, each four octaves of three sine waves: `[displacement, axis of travel]`.
static WAVES: LazyLock<[[[DVec3; 2]; 12]; 17]> = LazyLock::new(|| {
    let wave = |seed: Seed| [seed.direction(), seed.mix(1).direction()];
    from_fn(|level| from_fn(|k| wave(Seed::from(level as u64).mix(k as u64))))
});

/// A painted terrain, as finer levels inherit it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct SetTerrain {
    pub terrain: Terrain,
    /// Whether land was painted on water, or water on land. If not, the paint stops at the shore.
    pub crosses_shores: bool,
}

impl SetTerrain {
    pub fn new(terrain: Terrain, on_water: bool) -> Self {
        Self { terrain, crosses_shores: terrain.is_water() != on_water }
    }

    /// Encodes the terrain and the flag as a whole number from 1, for a lane.
    pub fn code(self) -> f32 {
        f32::from(1 + 2 * self.terrain as u8 + u8::from(self.crosses_shores))
    }

    #[inline]
    pub fn from_code(code: f32) -> Option<Self> {
        (code > 0.0).then(|| {
            let number = code as usize - 1;
            Self { terrain: Terrain::ALL[number / 2], crosses_shores: number % 2 == 1 }
        })
    }

    /// Returns the terrain if it applies to ground that is water or land, as `water` says.
    pub fn on(self, water: bool) -> Option<Terrain> {
        (self.crosses_shores || self.terrain.is_water() == water).then_some(self.terrain)
    }
}

pub(super) fn any_on(set_cells: &SetCells, level: Level) -> bool {
    let first = CellId::from_valid_index(level, 0);
    set_cells.range(first..).next().is_some_and(|(cell, _)| cell.level() == level)
}

/// Domain-warps a point by up to a third of a level's spacing, so that a cell's centre stays in its cell.
pub(in crate::world) fn warped(point: DVec3, level: Level) -> DVec3 {
    let spacing = level.spacing_rad();
    let wave = |k: usize| {
        let ([displacement, axis], octave) =
            (WAVES[usize::from(level.get())][k], f64::from(1 << (k / 3)));
        displacement * libm::sin(exact::dot(axis, point) * 5.0 * octave / spacing + k as f64)
            / octave
    };
    let shift = exact::clamp_length(exact::sum((0..12).map(wave)) * 0.17, 0.33);
    exact::normalize(point + shift * spacing)
}

/// Returns the finest painted cell that holds a point, on level `finest` or a coarser one.
pub(super) fn painted_cell_at(
    set_cells: &SetCells,
    point: DVec3,
    finest: Level,
) -> Option<(CellId, Terrain)> {
    if set_cells.is_empty() {
        return None;
    }
    let mut levels =
        (0..=finest.get()).rev().map(Level::clamped).filter(|&level| any_on(set_cells, level));
    levels
        .find_map(|level| set_cells.get_key_value(&CellId::holding(warped(point, level), level)))
        .map(|(&cell, &terrain)| (cell, terrain))
}
