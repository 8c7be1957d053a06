//! The base level's heights, from warped noise.
//!
//! The noise only ranks the cells. The land percentage then sets the coast exactly, and two curves
//! give the ranks Earth-like heights. Ranges are raised along the zero lines of a second field.

use glam::DVec3;
use rayon::prelude::*;

use super::Settings;
use super::base::area_ranks;
use super::field::{Field, curve, ease};

/// Depth in metres by rank among the sea, from the coast (0) to the deepest (1).
const SEA_M: [(f64, f64); 7] = [
    (0.0, -8.0),
    (0.09, -180.0),
    (0.15, -1500.0),
    (0.26, -3200.0),
    (0.6, -4400.0),
    (0.96, -5700.0),
    (1.0, -7000.0),
];
/// Height in metres, without the ranges, by rank among the land.
const LAND_M: [(f64, f64); 5] =
    [(0.0, 4.0), (0.25, 130.0), (0.6, 380.0), (0.9, 750.0), (1.0, 1200.0)];
/// The height that the tallest ranges add.
const RANGE_M: f64 = 6200.0;
/// The height that hill country adds.
const HILLS_M: f64 = 1000.0;
/// How far a planet that is all land or all sea stays from sea level, so that finer levels do too.
const NO_COAST_M: f64 = 160.0;
/// How far, in radians, the warp pushes the continents about.
const WARP_RAD: f64 = 0.22;

/// The shape of one base cell.
#[derive(Clone, Copy)]
pub(super) struct Landform {
    pub height_m: f64,
    /// How far the ground between this cell and the next strays from a smooth curve.
    pub roughness_m: f64,
}

pub(super) fn generate(settings: &Settings, centres: &[DVec3], areas: &[f64]) -> Vec<Landform> {
    let field = |key: u64, frequency, octaves, gain| {
        Field::new(settings.seed().mix(key), frequency, octaves, gain)
    };
    let warps = [1, 2, 3].map(|key| field(key, 1.7, 2, 0.5));
    let continents = field(4, 1.05, 7, 0.54);
    let (belts, strength) = (field(5, 1.5, 3, 0.4), field(6, 2.3, 2, 0.5));
    let crests = field(7, 11.0, 3, 0.6);

    let warped: Vec<DVec3> = centres
        .par_iter()
        .map(|&p| p + DVec3::from(warps.each_ref().map(|warp| warp.at(p))) * WARP_RAD)
        .collect();
    let lifts: Vec<f64> = warped.par_iter().map(|&p| continents.at(p)).collect();
    let ranks = area_ranks(&lifts, areas);
    let coast = 1.0 - settings.land_percent() / 100.0;

    let clearance_m = if coast == 0.0 || coast == 1.0 { NO_COAST_M } else { 0.0 };

    let landform = |k: usize| {
        if ranks[k] < coast {
            let height_m = curve(&SEA_M, 1.0 - ranks[k] / coast) - clearance_m;
            return Landform { height_m, roughness_m: 30.0 - height_m * 0.04 };
        }
        let inland = (ranks[k] - coast) / (1.0 - coast);
        let (off_belt, strength) = (belts.at(warped[k]).abs(), strength.at(warped[k]));
        let shore = ease(0.0, 0.16, inland);
        let range = shore * ease(0.2, 0.0, off_belt) * ease(-0.35, 0.45, strength);
        let hills = shore * ease(0.42, 0.05, off_belt).max(ease(-0.25, -0.6, strength));
        let crest = crests.ridges_at(centres[k]);
        Landform {
            height_m: clearance_m
                + curve(&LAND_M, inland)
                + range * RANGE_M * (0.15 + 0.85 * crest)
                + hills * HILLS_M * crest * crest,
            roughness_m: 30.0 + 130.0 * hills * crest + 620.0 * range,
        }
    };
    (0..centres.len()).into_par_iter().map(landform).collect()
}
