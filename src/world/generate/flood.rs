//! Priority flood over the base level's cells: water rises from the coast, which gives each land cell an outlet.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::world::base::LevelGraph;

/// A land cell, the neighbour from which the flood reached it, and the water level at which it did.
#[derive(Clone, Copy)]
pub(super) struct FloodedCell {
    pub cell: usize,
    pub outlet: usize,
    pub level_m: f64,
}

/// Returns the lowest cell if the planet has no sea for water to end in.
pub(super) fn lone_pit(heights_m: &[f64]) -> Option<usize> {
    (0..heights_m.len())
        .min_by(|&a, &b| heights_m[a].total_cmp(&heights_m[b]))
        .filter(|&lowest| heights_m[lowest] >= 0.0)
}

/// Returns the land cells, each after its outlet. `level_m` gives a cell's water level from its height and its
/// outlet's level, and the lowest levels are flooded first.
pub(super) fn flood(
    heights_m: &[f64],
    graph: &LevelGraph,
    level_m: impl Fn(f64, f64) -> f64,
) -> Vec<FloodedCell> {
    let mut reached: Vec<bool> = heights_m.iter().map(|&height| height < 0.0).collect();
    let shore = (0..heights_m.len())
        .filter(|&cell| reached[cell] && graph.neighbours(cell).any(|other| !reached[other]));
    // Non-negative floats sort as their bits do, and a single integer key compares without a branch.
    let entry =
        |level_m: f64, cell: usize| Reverse(u128::from(level_m.to_bits()) << 64 | cell as u128);
    let mut queue: BinaryHeap<Reverse<u128>> = shore.map(|cell| entry(0.0, cell)).collect();
    if let Some(pit) = lone_pit(heights_m) {
        reached[pit] = true;
        queue.push(entry(heights_m[pit], pit));
    }
    let mut order = Vec::new();
    while let Some(Reverse(lowest)) = queue.pop() {
        let (outlet_m, outlet) = (f64::from_bits((lowest >> 64) as u64), lowest as u32 as usize);
        for cell in graph.neighbours(outlet) {
            if !std::mem::replace(&mut reached[cell], true) {
                let level_m = level_m(heights_m[cell], outlet_m);
                order.push(FloodedCell { cell, outlet, level_m });
                queue.push(entry(level_m, cell));
            }
        }
    }
    order
}
