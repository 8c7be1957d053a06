//! The long profiles of the base level's rivers, for refinement 2.
//!
//! Finer levels only ever raise the ground above its streams. So each river starts below the base level's
//! heights by the local relief that the landform should have, and is then made to fall monotonically.

use rayon::prelude::*;

use super::drainage::DrainageOrder;
use crate::world::base::{BaseLayer, LevelGraph, SINK, cells_of};

/// The local relief, or depth of the rivers below the mean ground, on a level plain at sea level.
const MIN_RELIEF_M: f64 = 45.0;
/// The relief added for each metre of mean height difference to the neighbouring cells.
const RELIEF_PER_STEP: f64 = 0.9;
/// The relief added for each metre of height.
const RELIEF_PER_HEIGHT: f64 = 0.27;
/// The greatest relief outside fjords, as a fraction of the height.
const MAX_RELIEF_FRACTION: f64 = 0.62;
const MAX_RELIEF_M: f64 = 1450.0;
/// How far below sea level a fully glaciated coast's valleys are dug.
const FJORD_DEPTH_M: f64 = 200.0;
/// The fall given to a river over a triangle where it would otherwise be level or climb.
const MIN_FALL_M: f32 = 0.015;
/// The lowest level of a river whose valley is not drowned.
const MIN_LEVEL_M: f32 = 0.25;

/// Returns how far below a cell's ground its rivers should lie.
fn relief_m(layer: &BaseLayer, graph: &LevelGraph, cell: usize) -> f32 {
    let land_m = |cell: usize| layer.ground_or_lake_m(cell).max(0.0);
    let steps_m = graph.neighbours(cell).map(|other| (land_m(other) - land_m(cell)).abs());
    let step_m = steps_m.sum::<f64>() / graph.neighbours(cell).len() as f64;
    let wanted_m = MIN_RELIEF_M + RELIEF_PER_STEP * step_m + RELIEF_PER_HEIGHT * land_m(cell);
    let [age, tableland, ice, sand, _] = layer.landforms[cell].shares().map(f64::from);
    let worn = (1.0 - 0.25 * age) * (1.0 + 0.15 * tableland) * (1.0 - 0.6 * sand);
    let usual_m = (worn * wanted_m).min(MAX_RELIEF_FRACTION * land_m(cell));
    // Glaciers have dug the valleys of a cold coast below sea level.
    let is_coast = graph.neighbours(cell).any(|other| layer.heights_m[other] < 0.0);
    let fjord_m = if is_coast { ice * (land_m(cell) + FJORD_DEPTH_M) } else { 0.0 };
    usual_m.max(fjord_m).min(MAX_RELIEF_M) as f32
}

/// Sets the water level of every triangle. The heights of the cells do not change.
pub(super) fn dig(layer: &mut BaseLayer, graph: &LevelGraph, order: &DrainageOrder) {
    layer.water_m = water_levels(layer, graph, order);
    // A lake whose only exit leads up to a higher lake becomes a sink.
    for &(triangle, outlet) in order {
        if layer.water_m[triangle] < layer.water_m[outlet] {
            layer.exits[triangle] = SINK;
        }
    }
}

/// Returns the level at which water leaves each triangle, or ends in it.
fn water_levels(layer: &BaseLayer, graph: &LevelGraph, order: &DrainageOrder) -> Vec<f32> {
    let reliefs_m = graph.map_cells(|cell| relief_m(layer, graph, cell));
    let lake_m = |triangle: usize| {
        cells_of(triangle).map(|cell| layer.lakes_m[cell]).into_iter().find(|&m| m > 0.0)
    };
    let wanted_m = |triangle: usize| {
        let (cells, exit) = (cells_of(triangle), usize::from(layer.exits[triangle]));
        if let Some(lake_m) = lake_m(triangle) {
            return lake_m;
        }
        if exit == usize::from(SINK) {
            return cells.iter().map(|&cell| layer.heights_m[cell]).fold(f32::MAX, f32::min);
        }
        let banks = [cells[exit], cells[(exit + 1) % 3]];
        let mean = |value: &dyn Fn(usize) -> f32| (value(banks[0]) + value(banks[1])) / 2.0;
        let ground_m = mean(&|cell| layer.heights_m[cell]);
        let lower_m = layer.heights_m[banks[0]].min(layer.heights_m[banks[1]]);
        let drowning_m = mean(&|cell| layer.landforms[cell].drowning_m(layer.roughness_m[cell]));
        if lower_m < 0.0 {
            return ground_m.min(0.5 * lower_m) - drowning_m;
        }
        let min_m = MIN_LEVEL_M.min(lower_m) - drowning_m;
        (ground_m - mean(&|cell| reliefs_m[cell])).min(0.9 * lower_m).max(min_m)
    };
    let mut levels_m: Vec<f32> = (0..layer.exits.len()).into_par_iter().map(wanted_m).collect();
    // A river cuts down to its lowest level so far. A lake keeps its level, and raises the rivers that enter it.
    for &(triangle, outlet) in order.iter().rev() {
        if levels_m[triangle] < levels_m[outlet] && lake_m(outlet).is_none() {
            levels_m[outlet] = levels_m[triangle];
        }
    }
    for &(triangle, outlet) in order {
        if levels_m[triangle] <= levels_m[outlet] && lake_m(triangle).is_none() {
            levels_m[triangle] = levels_m[outlet] + MIN_FALL_M;
        }
    }
    levels_m
}
