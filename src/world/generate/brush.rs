//! Terrain brushes that add land or water, or raise or lower the ground, on the base level or a coarser one.
//!
//! A stroke is interpolated between its cells' centres and roughened with noise, so that a continent painted
//! in a few coarse cells has a natural coast and hills.

use glam::DVec3;

use super::erosion;
use super::noise_field::NoiseField;
use crate::grid::{CellId, Level};
use crate::value::curves::smoothstep;
use crate::world::base::LevelGraph;
use crate::world::refine::warped;
use crate::world::{Brush, Seed, Stroke};

/// How far one stroke raises or lowers the ground.
const LIFT_M: f64 = 500.0;
/// The lowest and the highest height that strokes can produce.
const HEIGHT_RANGE_M: [f64; 2] = [-11_000.0, 12_000.0];

/// Applies each stroke in turn to the base level's heights.
pub(super) fn apply(seed: Seed, strokes: &[Stroke], heights_m: &mut [f64], graph: &LevelGraph) {
    let hills = NoiseField::new(seed.mix(31), 13.0, 3, 0.8);
    let belts = NoiseField::new(seed.mix(32), 3.2, 2, 0.5);
    let mut new_land = vec![false; heights_m.len()];
    for Stroke { brush, cells } in strokes {
        let level = cells[0].level();
        let (middle, spacing) = (cells[0].point(), level.spacing_rad());
        let reach = cells.iter().map(|cell| cell.point().distance(middle)).fold(0.0, f64::max)
            + 1.6 * spacing;
        let octaves = u64::from(Level::BASE.get() - level.get()).min(5);
        let coasts = NoiseField::new(seed.mix(33), 1.1 / spacing, octaves, 0.65);
        // The stroke's coverage of a point, from 0 outside to 1 inside, with noise along its border.
        let cover = |point: DVec3| {
            let lookup = if level < Level::BASE { warped(point, level) } else { point };
            let around = CellId::weights_at(lookup, level);
            // Squared weights keep a lone cell, or a thin line of them, near its full size.
            let sum = |counts: &dyn Fn(&CellId) -> bool| {
                let counted = around.iter().filter(|(cell, _)| counts(cell));
                counted.map(|(_, weight)| weight * weight).sum::<f64>()
            };
            let inside = sum(&|cell| cells.binary_search(cell).is_ok()) / sum(&|_| true);
            (inside + 1.6 * inside * (1.0 - inside) * coasts.at(point)).clamp(0.0, 1.0)
        };
        let covers = graph.map_cells(|cell| {
            let point = graph.centres[cell];
            if point.distance(middle) < reach { cover(point) } else { 0.0 }
        });
        for (cell, cover) in covers.into_iter().enumerate().filter(|&(_, cover)| cover > 1e-3) {
            let (point, height_m, inward) =
                (graph.centres[cell], heights_m[cell], 2.0 * cover - 1.0);
            let crest = hills.ridges_at(point);
            // New land is ridged hills, with ranges where `belts` crosses 0. Larger cells give a deeper sea.
            let land_m = || {
                let belt_m = 3000.0 * smoothstep(0.16, 0.0, belts.at(point).abs());
                4.0 + inward.abs() * (120.0 + crest * (700.0 * crest + belt_m))
            };
            let sea_m =
                -10.0 - 4400.0 * inward * inward * smoothstep(0.005, 0.06, spacing).max(0.03);
            heights_m[cell] = match brush {
                Brush::Land if height_m >= 0.0 => height_m,
                Brush::Land if inward > 0.0 => land_m(),
                Brush::Land => height_m + (sea_m - height_m).max(0.0) * smoothstep(0.0, 0.3, cover),
                Brush::Water if height_m < 0.0 => height_m,
                Brush::Water if inward > 0.0 => sea_m,
                Brush::Water => height_m * (0.02 - 0.98 * inward),
                Brush::Raise => height_m + LIFT_M * cover * (0.4 + 1.4 * crest),
                Brush::Lower => height_m - LIFT_M * cover,
            }
            .clamp(HEIGHT_RANGE_M[0].min(height_m), HEIGHT_RANGE_M[1].max(height_m));
            new_land[cell] |= height_m < 0.0 && heights_m[cell] >= 0.0;
        }
    }
    // New land is eroded, as generated land is.
    let mut worn_m = heights_m.to_vec();
    erosion::erode(&mut worn_m, graph);
    for cell in (0..new_land.len()).filter(|&cell| new_land[cell]) {
        heights_m[cell] = worn_m[cell];
    }
}
