//! Rivers wearing the land: each cell sinks toward the one that it drains to, the more so the more
//! land drains through it. That is the stream power law, solved implicitly so that it cannot overshoot.

use super::flood::{FloodedCell, flood};
use crate::world::base::LevelGraph;

const ROUNDS: u32 = 3;
/// How hard one cell's own water cuts in a round. It grows with the root of the cells drained.
const CUTTING: f64 = 0.045;
/// The share of a closed hollow that silts up in a round.
const SILTING: f64 = 0.5;

/// Land stays land, and the sea is left alone.
pub(super) fn wear(heights: &mut [f64], graph: &LevelGraph) {
    for _ in 0..ROUNDS {
        // A little of the floor's own shape makes water wind across a hollow.
        let order =
            flood(heights, graph, |own_m, outlet_m| own_m.max(outlet_m + 0.5 + own_m.fract()));
        let mut drained = vec![1.0_f64; heights.len()];
        for &FloodedCell { cell, outlet, .. } in order.iter().rev() {
            drained[outlet] += drained[cell];
        }
        for FloodedCell { cell, outlet, level_m } in order {
            let (silted_m, power) = (
                heights[cell] + SILTING * (level_m - heights[cell]),
                CUTTING * drained[cell].sqrt(),
            );
            heights[cell] =
                (silted_m + power * heights[outlet].clamp(0.0, silted_m)) / (1.0 + power);
        }
    }
}
