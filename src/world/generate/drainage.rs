//! Where each triangle of the base level drains.
//!
//! Rivers run along hexsides, so water passes from corner to corner, and a corner is a triangle of three
//! cells. A triangle that touches the sea is a sink, which drains into its lowest cell. A priority flood
//! from those gives every other one an exit.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::world::Seed;
use crate::world::base::{BaseLayer, LevelGraph, SINK, beyond, cells_of, flow_m3s};

const UNREACHED: u8 = 4;
/// A lake is closed if its inflow is less than this many times what it loses to the air. It is over 1
/// because a dry basin's rivers dwindle on the way too.
const BASIN_LOSS: f64 = 4.0;

pub(super) fn exits(layer: &BaseLayer, graph: &LevelGraph) -> Vec<u8> {
    let count = 2 * (graph.centres.len() - 2);
    let lowest =
        (0..graph.centres.len()).min_by(|&a, &b| layer.heights_m[a].total_cmp(&layer.heights_m[b]));
    let is_end = |cell: usize| layer.heights_m[cell] < 0.0 || Some(cell) == lowest;
    let lake_in =
        |triangle: usize| cells_of(triangle).into_iter().find(|&cell| layer.is_lake(cell));
    let mut exits = vec![UNREACHED; count];
    // By the lowest cell; then by the others, so that water stays on the valley's floor; then by hash.
    let priority = |triangle: usize| {
        let levels_m = cells_of(triangle).map(|cell| layer.ground_or_lake_m(cell).max(0.0));
        let hash = 1.0 + Seed::from(0).mix(triangle as u64).signed_units()[0];
        let keys =
            [levels_m[0].min(levels_m[1]).min(levels_m[2]), levels_m.iter().sum::<f64>() + hash];
        Reverse((keys.map(|key| (key as f32).to_bits()), triangle as u32))
    };
    let mut queue = BinaryHeap::new();
    for (triangle, exit) in exits.iter_mut().enumerate() {
        let ends = cells_of(triangle).into_iter().filter(|&cell| is_end(cell)).count();
        if ends > 0 {
            *exit = SINK;
            queue.extend((ends < 3).then(|| priority(triangle)));
        }
    }

    // Each triangle after the one that it drains to.
    let mut order: Vec<(usize, usize)> = Vec::new();
    let mut reach = |triangle: usize, outlet: usize| {
        let fresh = exits[triangle] == UNREACHED;
        if fresh {
            exits[triangle] =
                (0..3).find(|&edge| beyond(triangle, edge) == outlet).unwrap_or(0) as u8;
            order.push((triangle, outlet));
        }
        fresh
    };
    while let Some(Reverse((_, outlet))) = queue.pop() {
        for first in (0..3).map(|edge| beyond(outlet as usize, edge)) {
            let mut found = if reach(first, outlet as usize) { vec![first] } else { continue };
            // A lake is taken whole as soon as it is touched, so that it has one outlet.
            let (surface, mut next) = (lake_in(first).map(|cell| layer.lakes_m[cell]), 0);
            while let Some(&triangle) = found.get(next).filter(|_| surface.is_some()) {
                let around = (0..3).map(|edge| beyond(triangle, edge));
                found.extend(around.filter(|&other| {
                    lake_in(other).map(|cell| layer.lakes_m[cell]) == surface
                        && reach(other, triangle)
                }));
                next += 1;
            }
            queue.extend(found.into_iter().map(priority));
        }
    }

    // What flows into each triangle, and what its lake loses up to there.
    let mut budgets = vec![[0.0_f32; 2]; count];
    for &(triangle, outlet) in order.iter().rev() {
        let [mut flow, mut loss] = budgets[triangle].map(f64::from);
        for cell in cells_of(triangle) {
            flow += layer.runoff_m3s(cell, graph);
            if layer.is_lake(cell) {
                let climate = layer.climate(cell).at_height(layer.ground_or_lake_m(cell));
                loss += flow_m3s(
                    climate.potential_evaporation_mm() - climate.rain_mm(),
                    graph.areas[cell] / 6.0,
                );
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
