//! The generator's pipeline: relief, weather, lakes, drainage, landforms and valleys, in that order.

use super::relief::{self, Crust};
use super::weather::WeatherNoise;
use super::{brush, drainage, heightmap, inset, lakes, landforms, trunk_valleys, weather};
use crate::world::base::{BaseLayer, CLIMATE_STEPS, Climate, LevelGraph, Refinement};
use crate::world::{Inset, Settings, Stroke};

pub(super) fn generate(settings: &Settings, graph: &LevelGraph) -> BaseLayer {
    let noise = || WeatherNoise::new(settings, graph);
    let ((heights_m, plates), noise) = match &settings.heightmap {
        Some(map) if let Some(placement) = map.options.placement => {
            let inset = heightmap::inset(map, placement, settings, graph);
            return around(&inset, map.land_percent_around(settings), settings, graph);
        }
        Some(map) => {
            ((heightmap::heights_m(map, settings, graph), vec![0; graph.centres.len()]), noise())
        }
        None => {
            // Erosion leaves all cores but one free.
            let crust = Crust::new(settings, graph);
            rayon::join(|| crust.relief(settings, graph, None), noise)
        }
    };
    let (weather, layer) = weather_and_lakes(heights_m, plates, &noise, settings, graph);
    with_drainage(
        layer,
        settings,
        graph,
        &neutral_climates(&weather),
        None,
        &vec![true; graph.centres.len()],
    )
}

/// Generates a planet around a map of part of it. `land_percent` of the rest is land.
pub(super) fn around(
    map: &Inset,
    land_percent: f64,
    settings: &Settings,
    graph: &LevelGraph,
) -> BaseLayer {
    let band = inset::SurroundingBand::around(map, graph);
    let (heights_m, plates) = inset::relief(map, &band, land_percent, settings, graph);
    let noise = WeatherNoise::new(settings, graph);
    let (weather, mut layer) = weather_and_lakes(heights_m, plates, &noise, settings, graph);
    inset::set_lakes(&mut layer, map, graph);
    let neutral = neutral_climates(&weather);
    let extra_mm = inset::extra_rain_mm(map, &band, &neutral, graph);
    // The extra rain is shared equally between the seasons.
    let with_rain = |wetness: f64| {
        move |(climate, extra_mm): (Climate, &f64)| Climate {
            summer_rain_mm: (climate.summer_rain_mm + wetness * extra_mm / 2.0).max(0.0),
            winter_rain_mm: (climate.winter_rain_mm + wetness * extra_mm / 2.0).max(0.0),
            ..climate
        }
    };
    layer.climates =
        quantised(weather.climates(settings).zip(&extra_mm).map(with_rain(settings.wetness())));
    let neutral = Vec::from_iter(neutral.into_iter().zip(&extra_mm).map(with_rain(1.0)));
    // No pan or delta may change the map's lakes or coasts.
    let is_new = graph.map_cells(|cell| map.0[cell].is_none());
    with_drainage(layer, settings, graph, &neutral, None, &is_new)
}

/// Returns the weather over a relief, and a base level with its climates and lakes.
fn weather_and_lakes(
    heights_m: Vec<f64>,
    plates: Vec<u8>,
    noise: &WeatherNoise,
    settings: &Settings,
    graph: &LevelGraph,
) -> (weather::Weather, BaseLayer) {
    let ((weather, climates), layer) = rayon::join(
        || {
            let weather = weather::generate(settings, graph, &heights_m, noise);
            let climates = quantised(weather.climates(settings));
            (weather, climates)
        },
        || with_lakes(settings, graph, heights_m.clone(), plates, None),
    );
    (weather, BaseLayer { climates, ..layer })
}

/// The climates at warmth 0 and wetness 1, which choose the landforms.
fn neutral_climates(weather: &weather::Weather) -> Vec<Climate> {
    weather.climates(&Settings::default()).collect()
}

/// Returns an existing base level after brush strokes, or after a change of warmth or wetness.
///
/// The stored climate changes by the difference between two runs of the model, so a model that has been
/// retuned since the world was saved does not redraw the planet.
pub(super) fn reshape(
    old: &BaseLayer,
    [old_settings, settings]: [&Settings; 2],
    strokes: &[Stroke],
    graph: &LevelGraph,
) -> BaseLayer {
    let mut heights_m: Vec<f64> = old.heights_m.iter().map(|&height| height.into()).collect();
    let mut weather =
        weather::generate(old_settings, graph, &heights_m, &WeatherNoise::new(old_settings, graph));
    let before = quantised(weather.climates(old_settings));
    if !strokes.is_empty() {
        brush::apply(settings.seed(), strokes, &mut heights_m, graph);
        weather =
            weather::generate(settings, graph, &heights_m, &WeatherNoise::new(settings, graph));
    }
    let after = quantised(weather.climates(settings));
    let changed = |cell: usize, k: usize| {
        old.climates[cell][k].saturating_add(after[cell][k].saturating_sub(before[cell][k]))
    };
    let climates = graph.map_cells(|cell| {
        [changed(cell, 0), changed(cell, 1), changed(cell, 2).max(0), changed(cell, 3).max(0)]
    });
    if strokes.is_empty() && old.refinement == Refinement::V2 {
        return BaseLayer { climates, ..old.clone() };
    }
    let layer = with_lakes(settings, graph, heights_m, old.plates.clone(), Some(old));
    let is_new = graph.map_cells(|cell| old.heights_m[cell] != layer.heights_m[cell]);
    with_drainage(
        BaseLayer { climates, ..layer },
        settings,
        graph,
        &neutral_climates(&weather),
        Some(old),
        &is_new,
    )
}

/// Converts a base level from refinement 1 to 2 by adding landforms and valleys. The climate is kept.
pub(super) fn upgrade(old: &BaseLayer, settings: &Settings, graph: &LevelGraph) -> BaseLayer {
    let heights_m: Vec<f64> = old.heights_m.iter().map(|&height| height.into()).collect();
    let weather =
        weather::generate(settings, graph, &heights_m, &WeatherNoise::new(settings, graph));
    let layer = BaseLayer { refinement: Refinement::V2, ..old.clone() };
    with_drainage(
        layer,
        settings,
        graph,
        &neutral_climates(&weather),
        None,
        &vec![true; heights_m.len()],
    )
}

fn quantised(climates: impl Iterator<Item = Climate>) -> Vec<[i16; 4]> {
    let quantised = |climate: Climate| {
        let values =
            [climate.summer_c, climate.winter_c, climate.summer_rain_mm, climate.winter_rain_mm];
        std::array::from_fn(|k| (values[k] / CLIMATE_STEPS[k]).round() as i16)
    };
    climates.map(quantised).collect()
}

/// Builds a base level with roughness and lakes from heights. Cells whose height is as in `old` do not change.
fn with_lakes(
    settings: &Settings,
    graph: &LevelGraph,
    mut heights_m: Vec<f64>,
    plates: Vec<u8>,
    old: Option<&BaseLayer>,
) -> BaseLayer {
    let new = graph
        .map_cells(|cell| old.is_none_or(|old| f64::from(old.heights_m[cell]) != heights_m[cell]));
    let roughness_m = relief::roughness_m(&heights_m, graph);
    let roughness_m = graph.map_cells(|cell| {
        old.filter(|_| !new[cell]).map_or(roughness_m[cell] as u16, |old| old.roughness_m[cell])
    });
    let lakes_m = lakes::settle(settings.seed().mix(20), &mut heights_m, new, graph);
    let [heights_m, lakes_m] =
        [heights_m, lakes_m].map(|values| values.into_iter().map(|value| value as f32).collect());
    BaseLayer {
        refinement: old.map_or(settings.refinement, |old| old.refinement),
        heights_m,
        lakes_m,
        roughness_m,
        plates,
        climates: Vec::new(),
        exits: Vec::new(),
        water_m: Vec::new(),
        landforms: Vec::new(),
    }
}

/// Adds drainage to a base level, and on refinement 2 also landforms and valleys. Only cells in `is_new` may become
/// pans or deltas.
fn with_drainage(
    mut layer: BaseLayer,
    settings: &Settings,
    graph: &LevelGraph,
    neutral: &[Climate],
    old: Option<&BaseLayer>,
    is_new: &[bool],
) -> BaseLayer {
    if layer.refinement == Refinement::V1 {
        layer.exits = drainage::exits(&layer, graph);
        return layer;
    }

    landforms::choose(&mut layer, settings.seed(), graph, neutral, old, is_new);
    let (exits, mut order) = drainage::exits_to_deep_sea(&layer, graph);
    layer.exits = exits;
    if landforms::build_deltas(&mut layer, graph, neutral, &order, is_new) {
        // A later brush stroke repeats the flood with the deltas in place, and must find the same rivers.
        (layer.exits, order) = drainage::exits_to_deep_sea(&layer, graph);
    }
    trunk_valleys::dig(&mut layer, graph, &order);
    layer
}
