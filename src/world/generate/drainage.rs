//! Flow directions on the base level, by priority flood.
//!
//! Rivers run along hexsides, so water passes from corner to corner, and each corner is a triangle of three
//! cells. Water ends in sink triangles, and a flood from the sinks gives every other triangle an exit edge.

use rayon::prelude::*;

use super::rank_queue::RankQueue;
use crate::grid::{CellId, Level};
use crate::world::Seed;
use crate::world::base::{BaseLayer, DEEP_SEA_M, LevelGraph, SINK, beyond, cells_of, flow_m3s};

/// The exit of a triangle that the flood has not reached yet.
const UNREACHED: u8 = 4;
/// A lake has no outflow if its inflow is less than this many times its evaporation. The factor is over 1
/// because the rivers of a dry basin also lose water on the way.
const BASIN_LOSS: f64 = 4.0;

/// On refinement 2 the flood adds a random height of up to twice this fraction of the land's. Without it,
/// rivers on an even slope would run straight along the lattice.
const WANDER: f64 = 0.13;
/// Added to the height that [`WANDER`] scales, so that rivers on low plains wander too.
const PLAIN_WANDER_M: f64 = 40.0;

/// Pairs of a triangle and the triangle that it drains to, ordered from the sinks upstream.
pub(super) type DrainageOrder = Vec<(usize, usize)>;

/// Returns each triangle's exit for refinement 1. Sinks are triangles that touch the sea, and closed lakes.
pub(super) fn exits(layer: &BaseLayer, graph: &LevelGraph) -> Vec<u8> {
    let triangle_count = 2 * (graph.centres.len() - 2);
    let lowest =
        (0..graph.centres.len()).min_by(|&a, &b| layer.heights_m[a].total_cmp(&layer.heights_m[b]));
    let is_end = |cell: usize| layer.heights_m[cell] < 0.0 || Some(cell) == lowest;
    let is_sink = |triangle: usize| cells_of(triangle).into_iter().any(is_end);
    let mut exits: Vec<u8> =
        (0..triangle_count).map(|k| if is_sink(k) { SINK } else { UNREACHED }).collect();
    let is_shore = |triangle: usize| !cells_of(triangle).into_iter().all(is_end);
    let levels_m = graph.map_cells(|cell| layer.ground_or_lake_m(cell).max(0.0));
    let order = flood(layer, &mut exits, is_shore, &levels_m, 0.0);
    let lake_in = |triangle: usize| lake_in(layer, triangle);

    // Each triangle's inflow, and the evaporation from its lake upstream of it, in m³/s.
    let mut budgets = vec![[0.0_f32; 2]; triangle_count];
    for &(triangle, outlet) in order.iter().rev() {
        let [mut flow, mut loss] = budgets[triangle].map(f64::from);
        for cell in cells_of(triangle) {
            flow += layer.runoff_m3s(cell, graph);
            if layer.is_lake(cell) {
                let climate = layer.climate(cell).at_height(layer.ground_or_lake_m(cell));
                let deficit_mm = climate.potential_evaporation_mm() - climate.rain_mm();
                loss += flow_m3s(deficit_mm, graph.areas[cell] / 6.0);
            }
        }
        if lake_in(triangle).is_some() && lake_in(outlet).is_some() {
            budgets[outlet][1] += loss as f32;
        } else if flow < BASIN_LOSS * loss {
            exits[triangle] = SINK;
            continue;
        }
        budgets[outlet][0] += flow as f32;
    }
    exits
}

/// Returns each triangle's exit for refinement 2, and the flood's order. Drainage continues over the sea bed,
/// so that the sea level can be changed, and does not depend on the climate.
pub(super) fn exits_to_deep_sea(layer: &BaseLayer, graph: &LevelGraph) -> (Vec<u8>, DrainageOrder) {
    let heights_m = &layer.heights_m;
    let is_deep =
        |triangle: usize| cells_of(triangle).iter().all(|&cell| heights_m[cell] < DEEP_SEA_M);
    let exit = |triangle: usize| if is_deep(triangle) { SINK } else { UNREACHED };
    let mut exits: Vec<u8> = (0..2 * (heights_m.len() - 2)).into_par_iter().map(exit).collect();
    let corners = |cell: usize| CellId::from_valid_index(Level::BASE, cell as u64).corner_indices();

    // A sea with no deep part drains to its lowest cell, and so does a planet with no sea.
    let by_height = |&a: &usize, &b: &usize| heights_m[a].total_cmp(&heights_m[b]);
    for sea in graph.groups(|cell| heights_m[cell] < 0.0) {
        if !sea.iter().flat_map(|&cell| corners(cell)).any(|corner| exits[corner as usize] == SINK)
        {
            exits[corners(sea.into_iter().min_by(by_height).unwrap_or(0))[0] as usize] = SINK;
        }
    }
    if !exits.contains(&SINK) {
        exits[corners((0..heights_m.len()).min_by(by_height).unwrap_or(0))[0] as usize] = SINK;
    }

    let near_shelf =
        graph.map_cells(|cell| graph.neighbours(cell).any(|other| heights_m[other] >= DEEP_SEA_M));
    let is_shore = |triangle: usize| {
        !is_deep(triangle) || cells_of(triangle).iter().any(|&cell| near_shelf[cell])
    };
    let floor_m = f64::from(DEEP_SEA_M);
    let levels_m = graph.map_cells(|cell| layer.ground_or_lake_m(cell).max(floor_m) - floor_m);
    let order = flood(layer, &mut exits, is_shore, &levels_m, WANDER);
    (exits, order)
}

fn lake_in(layer: &BaseLayer, triangle: usize) -> Option<usize> {
    cells_of(triangle).into_iter().find(|&cell| layer.is_lake(cell))
}

/// Gives every unreached triangle an exit, flooding from the sinks that pass `is_shore`. `levels_m` holds each
/// cell's surface height, which may not be negative, because the queue sorts floats by their bits.
fn flood(
    layer: &BaseLayer,
    exits: &mut [u8],
    is_shore: impl Fn(usize) -> bool + Sync,
    levels_m: &[f64],
    wander: f64,
) -> DrainageOrder {
    let lake_m = |triangle: usize| lake_in(layer, triangle).map(|cell| layer.lakes_m[cell]);
    // Orders by the lowest cell, then by all three so that water stays on the valley floor, then by hash.
    let priority = |triangle: usize| {
        let [a, b, c] = cells_of(triangle);
        let levels_m = [levels_m[a], levels_m[b], levels_m[c]];
        let hash = 1.0 + Seed::from(0).mix(triangle as u64).signed_units()[0];
        let lowest_m = levels_m[0].min(levels_m[1]).min(levels_m[2]);
        // A submerged triangle's random height stays below sea level, so that no channel cuts through a low coast.
        let height_m = lowest_m + f64::from(DEEP_SEA_M);
        let wander_m = if height_m < 0.0 { -height_m } else { height_m + PLAIN_WANDER_M };
        let keys = [lowest_m + wander * hash * wander_m, levels_m.iter().sum::<f64>() + hash];
        let [first, second] = keys.map(|key| u128::from((key as f32).to_bits()));
        first << 64 | second << 32 | triangle as u128
    };
    let takes_part = |&triangle: &usize| exits[triangle] == UNREACHED || is_shore(triangle);
    let mut ranked: Vec<u128> =
        (0..exits.len()).into_par_iter().filter(takes_part).map(priority).collect();
    ranked.sort_unstable();
    let triangle_at = |rank: usize| ranked[rank] as u32 as usize;
    let (mut queue, mut rank_of) = (RankQueue::new(ranked.len()), vec![0_u32; exits.len()]);
    for rank in 0..ranked.len() {
        rank_of[triangle_at(rank)] = rank as u32;
        if exits[triangle_at(rank)] == SINK {
            queue.push(rank);
        }
    }

    let mut order: DrainageOrder = Vec::new();
    let mut try_drain = |triangle: usize, outlet: usize| {
        let fresh = exits[triangle] == UNREACHED;
        if fresh {
            exits[triangle] =
                (0..3).find(|&edge| beyond(triangle, edge) == outlet).unwrap_or(0) as u8;
            order.push((triangle, outlet));
        }
        fresh
    };
    let mut found = Vec::new();
    while let Some(outlet) = queue.pop_lowest().map(triangle_at) {
        for first in (0..3).map(|edge| beyond(outlet, edge)) {
            if !try_drain(first, outlet) {
                continue;
            }
            found.push(first);
            // A lake is flooded whole as soon as it is touched, so that it has one outlet.
            let (surface, mut next) = (lake_m(first), 0);
            while let Some(&triangle) = found.get(next).filter(|_| surface.is_some()) {
                let around = (0..3).map(|edge| beyond(triangle, edge));
                found.extend(
                    around.filter(|&other| lake_m(other) == surface && try_drain(other, triangle)),
                );
                next += 1;
            }
            found.drain(..).for_each(|triangle| queue.push(rank_of[triangle] as usize));
        }
    }
    order
}
