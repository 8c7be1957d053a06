//! Resampling a heightmap to the heights of the base level.

use super::noise_field::NoiseField;
use super::relief;
use crate::grid::LatLon;
use crate::world::base::LevelGraph;
use crate::world::{Heightmap, SeaMark, Settings, ShadeMeaning};

pub(super) fn heights_m(
    heightmap: &Heightmap,
    settings: &Settings,
    graph: &LevelGraph,
) -> Vec<f64> {
    let sample = |value: &(dyn Fn(usize) -> f64 + Sync)| {
        graph.map_cells(|cell| heightmap.bilinear_at(LatLon::of(graph.centres[cell]), value))
    };
    let shades = sample(&|pixel| heightmap.shades[pixel].into());
    let is_dry = heightmap.drawn_sea().map(|sea| {
        let land_fractions = sample(&|pixel| u8::from(sea.is_land[pixel]).into());
        graph.map_cells(|cell| land_fractions[cell] >= 0.5)
    });
    let hills = NoiseField::new(settings.seed().mix(40), 4.0, 5, 0.6);
    // Ties between equal shades are broken by the distance from darker ground and by noise. Together these add
    // less than one step of grey.
    let break_ties = |shades: &[f64]| {
        let around = graph.blurred(shades, 40);
        graph.map_cells(|cell| {
            shades[cell] + 2e-6 * (around[cell] + 0.3 * hills.at(graph.centres[cell]))
        })
    };
    // Gives Earth-like heights in the order of the shades. A sea without depths deepens away from the land.
    let has_depths = heightmap.drawn_sea().is_some_and(|sea| sea.mark == SeaMark::BelowShore);
    let ranked_heights = |is_land: &[bool]| {
        let keys = graph.map_cells(|cell| match is_land[cell] {
            true => 1.0 + shades[cell],
            false if has_depths => shades[cell],
            false => 0.0,
        });
        relief::heights_by_rank(&break_ties(&keys), &with_land_of(is_land, settings, graph), graph)
    };
    match (heightmap.range_m(), is_dry) {
        (Some([black_m, white_m]), is_dry) => {
            let depths_m = is_dry.as_deref().map(ranked_heights);
            graph.map_cells(|cell| {
                let height_m = black_m + (white_m - black_m) * shades[cell];
                match &depths_m {
                    Some(depths_m) if depths_m[cell] < 0.0 => depths_m[cell],
                    _ if height_m == 0.0 => -1.0,
                    _ => height_m,
                }
            })
        }
        (None, is_dry) => {
            let heights_m = match &is_dry {
                Some(is_land) => ranked_heights(is_land),
                None => relief::heights_by_rank(&break_ties(&shades), settings, graph),
            };
            if heightmap.shading != ShadeMeaning::Flat {
                return heights_m;
            }
            let is_land = graph.map_cells(|cell| heights_m[cell] >= 0.0);
            relief::generate(&with_land_of(&is_land, settings, graph), graph, Some(&is_land)).0
        }
    }
}

/// Returns `settings` with the land percentage of the cells in `is_land`.
fn with_land_of(is_land: &[bool], settings: &Settings, graph: &LevelGraph) -> Settings {
    let land =
        graph.areas.iter().zip(is_land).filter_map(|(area, is_land)| is_land.then_some(area));
    let percent = 100.0 * (land.sum::<f64>() / graph.areas.iter().sum::<f64>()).min(1.0);
    settings.clone().with_land_percent(percent).expect("a percentage is from 0 to 100")
}

impl Settings {
    /// Returns the percentage of land that a heightmap gives with these settings, including their sea level.
    pub(crate) fn land_percent_with(&self, heightmap: &Heightmap) -> f64 {
        let sea_level_m = self.sea_level_m();
        let land_percent = heightmap.drawn_land_percent().unwrap_or(self.land_percent());
        let is_in_metres = heightmap.range_m().is_some();
        // A sea that is only marked has no depths in metres, even if the land has heights.
        let drains_drawn_sea = sea_level_m < 0.0 && heightmap.drawn_sea().is_some();
        match heightmap.percent_above(sea_level_m) {
            Some(percent) if is_in_metres && !drains_drawn_sea => percent,
            _ => relief::percent_above(sea_level_m, land_percent, self.ruggedness()),
        }
    }
}
