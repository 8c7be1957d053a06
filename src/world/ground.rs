//! What a world says about one cell.

use glam::DVec3;

use super::base::Crossing;
use super::{Koppen, Terrain};

/// The ground and the climate of one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// What covers it.
    pub terrain: Terrain,
    /// The height above sea level; under water, that of the bed.
    pub elevation_m: f64,
    /// The height of whatever is on top: the ground, a lake or the sea.
    pub surface_m: f64,
    /// The year's mean temperature.
    pub temperature_c: f64,
    /// The year's rain and snow.
    pub rain_mm: f64,
    /// The climate's class.
    pub koppen: Koppen,
    /// The base cell in which its water ends.
    pub(crate) basin: u32,
    pub(crate) plate: u8,
}

/// A position in a patch: its cell's centre and ground, and the water over its edges along the first three
/// of the lattice's steps. An edge that leaves the patch holds junk.
#[derive(Clone, Copy)]
pub(crate) struct CellSample {
    pub point: DVec3,
    pub ground: Ground,
    pub crossings: [Crossing; 3],
}
