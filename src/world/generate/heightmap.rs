//! Resampling a heightmap to the heights of the base level.

use super::noise_field::NoiseField;
use super::relief::{self, Crust, with_land_of};
use crate::grid::LatLon;
use crate::world::base::LevelGraph;
use crate::world::{Heightmap, Inset, Placement, SeaMark, Settings, ShadeMeaning};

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
        let settings = with_land_of(is_land, &graph.areas, settings);
        relief::heights_by_rank(&break_ties(&keys), &graph.areas, &settings)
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
                None => relief::heights_by_rank(&break_ties(&shades), &graph.areas, settings),
            };
            if heightmap.shading != ShadeMeaning::Flat {
                return heights_m;
            }
            let is_land = graph.map_cells(|cell| heights_m[cell] >= 0.0);
            let settings = with_land_of(&is_land, &graph.areas, settings);
            Crust::new(&settings, graph).relief(&settings, graph, Some(&is_land)).0
        }
    }
}

/// Reads a heightmap of part of the planet. Shades that are not metres get Earth-like heights in their order.
pub(super) fn inset(
    heightmap: &Heightmap,
    placement: Placement,
    settings: &Settings,
    graph: &LevelGraph,
) -> Inset {
    let mut inset = heightmap.inset(placement, graph);
    if heightmap.range_m().is_some() || heightmap.shading == ShadeMeaning::Flat {
        return inset;
    }
    let hills = NoiseField::new(settings.seed().mix(40), 16.0, 4, 0.6);
    let (mut keys, mut areas, mut is_land) = (Vec::new(), Vec::new(), Vec::new());
    for (cell, own) in inset.0.iter().enumerate().filter_map(|(cell, own)| Some((cell, (*own)?))) {
        // Noise breaks ties between equal shades, and adds less than one step of grey.
        let shade = own.height_m.unwrap_or(0.0) + 1e-6 * hills.at(graph.centres[cell]);
        keys.push(shade + 2.0 * f64::from(own.is_land));
        areas.push(graph.areas[cell]);
        is_land.push(own.is_land);
    }
    let settings = match heightmap.sets_coast() {
        true => &with_land_of(&is_land, &areas, settings),
        false => settings,
    };
    let heights_m = relief::heights_by_rank(&keys, &areas, settings);
    for (cell, height_m) in inset.0.iter_mut().flatten().zip(heights_m) {
        cell.is_land = height_m >= 0.0;
        cell.height_m = cell.height_m.map(|_| height_m);
    }
    inset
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
