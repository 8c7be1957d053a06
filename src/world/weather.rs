//! The base level's climate at sea level: belts of latitude, bent by noise and dried inland.

use glam::DVec3;
use rayon::prelude::*;

use super::climate::Climate;
use super::field::{Field, curve};
use super::relief::Landform;
use super::{BASE_LEVEL, Seed};
use crate::grid::CellId;

/// The year's mean temperature in °C by degrees of latitude.
const MEAN_C: [(f64, f64); 7] = [
    (0.0, 27.5),
    (18.0, 26.0),
    (32.0, 19.0),
    (46.0, 10.5),
    (60.0, 1.0),
    (72.0, -9.0),
    (90.0, -22.0),
];
/// Half a year's rain in mm by degrees of latitude from the rain belt, which follows the sun.
const RAIN_MM: [(f64, f64); 8] = [
    (0.0, 1400.0),
    (9.0, 1250.0),
    (18.0, 420.0),
    (26.0, 150.0),
    (35.0, 420.0),
    (47.0, 660.0),
    (62.0, 380.0),
    (90.0, 70.0),
];
/// How far the belts move toward the summer pole, in degrees.
const SEASON_DEG: f64 = 5.5;
/// How much the temperature varies over a few cells near the poles, which makes the ice ragged.
const FRAY_C: f64 = 3.2;
/// How many cells inland the sea's influence is traced.
const INLAND_CELLS: u32 = 24;

pub(super) fn generate(seed: Seed, centres: &[DVec3], land: &[Landform]) -> Vec<Climate> {
    let (bend, damp) =
        (Field::new(seed.mix(101), 2.4, 5, 0.6), Field::new(seed.mix(102), 2.8, 5, 0.6));
    let fray = Field::new(seed.mix(103), 13.0, 3, 0.75);
    let inland = inland_shares(land);
    let climate = |(&point, &inland): (&DVec3, &f64)| {
        let lat_deg =
            (libm::asin(point.y.clamp(-1.0, 1.0)).to_degrees() + 6.5 * bend.at(point)).abs();
        let swing_c = (0.7 + lat_deg.min(65.0) * 0.115) * (1.0 + 1.1 * inland);
        let rain_factor = libm::exp(1.15 * damp.at(point)) * (1.15 - 0.65 * inland);
        let mean_c = curve(&MEAN_C, lat_deg) + FRAY_C * fray.at(point) * (0.15 + lat_deg / 90.0);
        Climate {
            summer_c: mean_c + swing_c,
            winter_c: mean_c - swing_c,
            summer_rain_mm: rain_factor * curve(&RAIN_MM, (lat_deg - SEASON_DEG).abs()),
            winter_rain_mm: rain_factor * curve(&RAIN_MM, lat_deg + SEASON_DEG),
        }
    };
    centres.par_iter().zip(&inland).map(climate).collect()
}

/// From 0 at sea to nearly 1 deep in a continent. Averaging at each step keeps the lattice from showing.
fn inland_shares(land: &[Landform]) -> Vec<f64> {
    let mut shares = vec![0.0; land.len()];
    for _ in 0..INLAND_CELLS {
        let next = |k: usize| {
            if land[k].height_m < 0.0 {
                return 0.0;
            }
            let neighbours = CellId::from_valid_index(BASE_LEVEL, k as u64).neighbours();
            let sum: f64 = neighbours.iter().map(|cell| shares[cell.index() as usize]).sum();
            sum / neighbours.len() as f64 + 1.0 / f64::from(INLAND_CELLS)
        };
        shares = (0..land.len()).into_par_iter().map(next).collect();
    }
    shares
}
