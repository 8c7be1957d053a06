//! What a world says about one cell.

use super::climate::Climate;
use super::refine::Node;
use super::{Koppen, Terrain};

/// The ground and the climate of one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// What covers it.
    pub terrain: Terrain,
    /// The height above sea level; under water, that of the bed.
    pub elevation_m: f64,
    /// The year's mean temperature.
    pub temperature_c: f64,
    /// The year's rain and snow.
    pub rain_mm: f64,
    /// The climate's class.
    pub koppen: Koppen,
}

impl Ground {
    pub(super) fn of(node: &Node) -> Self {
        let climate = node.climate.at_height(node.height_m);
        Self::new(Terrain::of(node.height_m, node.roughness_m, &climate), node.height_m, &climate)
    }

    pub(super) fn new(terrain: Terrain, elevation_m: f64, climate: &Climate) -> Self {
        Self {
            terrain,
            elevation_m,
            temperature_c: climate.mean_c(),
            rain_mm: climate.rain_mm(),
            koppen: Koppen::of(climate),
        }
    }

    /// The height of whatever is on top, ground or water.
    #[cfg(feature = "viewer")]
    pub(crate) fn surface_m(&self) -> f64 {
        self.elevation_m.max(0.0)
    }
}
