//! The steps that make a base level, in order. They may change from one version to the next.

use super::{brush, drainage, heightmap, lakes, relief, weather};
use crate::world::base::{BaseLayer, CLIMATE_STEPS, Climate, LevelGraph, Refinement};
use crate::world::{Settings, Stroke};

pub(super) fn generate(settings: &Settings, graph: &LevelGraph) -> BaseLayer {
    let (heights_m, plates) = match &settings.heightmap {
        Some(heightmap) => {
            (heightmap::heights_m(heightmap, settings, graph), vec![0; graph.centres.len()])
        }
        None => relief::generate(settings, graph),
    };
    let climates = climates(settings, graph, &heights_m);
    drained(settings, graph, heights_m, climates, plates, None)
}

/// An old base level after some strokes, or with other weather than `old_settings` gave it.
///
/// Its climate changes by as much as the model's does, so a model that has been improved since does not
/// redraw the planet.
pub(super) fn reshape(
    old: &BaseLayer,
    [old_settings, settings]: [&Settings; 2],
    strokes: &[Stroke],
    graph: &LevelGraph,
) -> BaseLayer {
    let mut heights_m: Vec<f64> = old.heights_m.iter().map(|&height| height.into()).collect();
    let before = climates(old_settings, graph, &heights_m);
    brush::apply(settings.seed(), strokes, &mut heights_m, graph);
    let after = climates(settings, graph, &heights_m);
    let changed = |cell: usize, k: usize| {
        old.climates[cell][k].saturating_add(after[cell][k].saturating_sub(before[cell][k]))
    };
    let climates = graph.map_cells(|cell| {
        [changed(cell, 0), changed(cell, 1), changed(cell, 2).max(0), changed(cell, 3).max(0)]
    });
    drained(settings, graph, heights_m, climates, old.plates.clone(), Some(old))
}

fn climates(settings: &Settings, graph: &LevelGraph, heights_m: &[f64]) -> Vec<[i16; 4]> {
    let in_steps = |climate: &Climate| {
        let values =
            [climate.summer_c, climate.winter_c, climate.summer_rain_mm, climate.winter_rain_mm];
        std::array::from_fn(|k| (values[k] / CLIMATE_STEPS[k]).round() as i16)
    };
    weather::generate(settings, graph, heights_m).iter().map(in_steps).collect()
}

/// Gives heights their lakes and rivers. Where they are those of an `old` base level, its ground stays.
fn drained(
    settings: &Settings,
    graph: &LevelGraph,
    mut heights_m: Vec<f64>,
    climates: Vec<[i16; 4]>,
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
    let refinement = old.map_or(Refinement::LATEST, |old| old.refinement);
    let mut layer = BaseLayer {
        refinement,
        heights_m,
        lakes_m,
        roughness_m,
        climates,
        plates,
        exits: Vec::new(),
    };
    layer.exits = drainage::exits(&layer, graph);
    layer
}
