//! What a world says about one cell.

use glam::DVec3;

use super::climate::Climate;
use super::crossing::Crossing;
use super::node::Node;
use super::{Koppen, Terrain, local};
use crate::grid::Level;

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

impl Ground {
    #[inline(always)]
    pub(super) fn of(node: &Node, level: Level) -> Self {
        let climate = node.climate.at_height(node.stand_m());
        Self::new(node, local::terrain(node, &climate, level), &climate)
    }

    /// `climate` is that at the cell's height.
    #[inline(always)]
    pub(super) fn new(node: &Node, terrain: Terrain, climate: &Climate) -> Self {
        Self {
            terrain,
            elevation_m: node.height_m,
            surface_m: node.stand_m().max(0.0),
            temperature_c: climate.mean_c(),
            rain_mm: climate.rain_mm(),
            koppen: Koppen::of(climate),
            basin: node.basin,
            plate: node.plate,
        }
    }
}

/// A site in a patch: its cell's centre and ground, and the water over its edges along the first three
/// of the lattice's steps. An edge that leaves the patch holds nothing of use.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "viewer"), allow(dead_code, reason = "only the viewer reads the water"))]
pub(crate) struct Plot {
    pub point: DVec3,
    pub ground: Ground,
    pub crossings: [Crossing; 3],
}
