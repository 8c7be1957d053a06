//! Depression filling and breaching. A few of the deepest depressions hold lakes, and channels drain the rest.
//!
//! Filling every depression would drown whole basins, since a real gorge is narrower than a cell. The climate
//! is not used here, so changing it moves no shore.

use std::collections::BTreeMap;

use super::flood::{FloodedCell, flood, lone_pit};
use crate::value::curves::curve;
use crate::world::Seed;
use crate::world::base::LevelGraph;

/// Heights are whole multiples of this, which an `f32` holds exactly.
pub(super) const HEIGHT_STEP_M: f64 = 0.125;
/// The greatest fraction of the land that lakes may cover.
const MAX_LAKE_FRACTION: f64 = 0.009;
/// The area of the largest lake: about twice Lake Superior.
const MAX_LAKE_CELLS: f64 = 50.0;
/// A depression's weight as a lake, by the sine of its latitude: low in desert belts, high in glaciated ones.
const LIKELIHOOD: [(f64, f64); 5] =
    [(0.1, 0.3), (0.25, 0.04), (0.55, 0.04), (0.72, 1.0), (0.97, 1.0)];
/// A shallower depression is filled with sediment and holds no lake.
const MIN_DEPTH_M: f64 = 2.0;
/// The fall of a breaching channel from one cell to the next.
const CHANNEL_FALL_M: f64 = 0.75;

/// Turns each depression into a lake or drains it, without moving a coast. Returns each cell's lake surface, or 0.
///
/// Only cells marked in `new`, and the channels that they need, are changed, so existing lakes stay.
pub(super) fn settle(
    seed: Seed,
    heights_m: &mut [f64],
    mut new: Vec<bool>,
    graph: &LevelGraph,
) -> Vec<f64> {
    let order = flood(heights_m, graph, |height_m, _| height_m);
    let mut levels_m = heights_m.to_vec();
    for (cell, surface_m) in chosen_lakes(seed, heights_m, graph, &order) {
        if new[cell] {
            levels_m[cell] = surface_m;
        }
    }
    for &FloodedCell { cell, outlet, .. } in order.iter().rev() {
        // A lake's surface is level, and a channel leaves it at that level.
        let fall_m = if levels_m[cell] > heights_m[cell] { 0.0 } else { CHANNEL_FALL_M };
        let channel_m = (levels_m[cell] - fall_m).max(1.0);
        if new[cell] && channel_m < levels_m[outlet] {
            (levels_m[outlet], heights_m[outlet], new[outlet]) =
                (channel_m, heights_m[outlet].min(channel_m), true);
        }
    }
    for height_m in heights_m.iter_mut() {
        *height_m = (*height_m / HEIGHT_STEP_M).floor() * HEIGHT_STEP_M + 0.0;
    }

    let mut lakes_m = vec![0.0; heights_m.len()];
    for FloodedCell { cell, level_m, .. } in flood(heights_m, graph, f64::max) {
        if level_m - heights_m[cell] >= MIN_DEPTH_M {
            lakes_m[cell] = level_m;
        } else {
            heights_m[cell] = level_m;
        }
    }
    if let Some(pit) = lone_pit(heights_m) {
        let around_m = graph.neighbours(pit).map(|other| heights_m[other].max(lakes_m[other]));
        let rim_m = around_m.fold(f64::MAX, f64::min);
        // A pit that is too low for a lake becomes a sea.
        lakes_m[pit] = if rim_m < MIN_DEPTH_M { 0.0 } else { rim_m };
        heights_m[pit] = heights_m[pit].min(rim_m - MIN_DEPTH_M);
    }
    lakes_m
}

/// Chooses the lakes, and returns each of their cells with its lake's surface height.
fn chosen_lakes(
    seed: Seed,
    heights_m: &[f64],
    graph: &LevelGraph,
    order: &[FloodedCell],
) -> Vec<(usize, f64)> {
    // A depression is identified by the cell over which it would spill.
    let mut spills: Vec<usize> = (0..heights_m.len()).collect();
    let mut depressions: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for &FloodedCell { cell, outlet, .. } in order {
        if heights_m[cell] < heights_m[spills[outlet]] {
            spills[cell] = spills[outlet];
            depressions.entry(spills[cell]).or_default().push(cell);
        }
    }
    // Each candidate's score, surface and cells. The score is its rough volume times `LIKELIHOOD`.
    let mut lakes: Vec<(f64, f64, Vec<usize>)> = depressions
        .into_iter()
        .map(|(spill, mut cells)| {
            cells.sort_by(|&a, &b| heights_m[a].total_cmp(&heights_m[b]));
            let hash = (seed.mix(spill as u64).signed_units()[0] + 1.0) / 2.0;
            let count = cells.len().min(2 + (hash * hash * MAX_LAKE_CELLS) as usize);
            let surface_m = heights_m[*cells.get(count).unwrap_or(&spill)];
            cells.truncate(count);
            let volume = (surface_m - heights_m[cells[0]]).min(60.0) * count as f64;
            (volume * curve(&LIKELIHOOD, graph.centres[spill].y.abs()), surface_m, cells)
        })
        .collect();
    lakes.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut budget = (MAX_LAKE_FRACTION * order.len() as f64) as usize;
    let mut chosen = Vec::new();
    for (_, surface_m, cells) in lakes {
        if cells.len() <= budget {
            budget -= cells.len();
            chosen.extend(cells.into_iter().map(|cell| (cell, surface_m)));
        }
    }
    chosen
}
