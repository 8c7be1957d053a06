//! Fluvial erosion by the stream power law, solved implicitly so that it cannot overshoot. Each cell is
//! lowered toward the cell that it drains to, in proportion to the square root of its drainage area.

use super::flood::{FloodedCell, flood};
use crate::world::base::LevelGraph;

const ROUNDS: u32 = 3;
/// The stream power coefficient: the incision in one round for a drainage area of one cell.
const ERODIBILITY: f64 = 0.045;
/// The fraction of a depression's depth that fills with sediment in one round.
const SILTING: f64 = 0.5;

/// Erodes the land in place. No land sinks below sea level, and the sea bed does not change.
pub(super) fn erode(heights_m: &mut [f64], graph: &LevelGraph) {
    for _ in 0..ROUNDS {
        // The fractional part of the height acts as noise, which makes water wind across a depression.
        let filled_m = |cell_m: f64, outlet_m: f64| cell_m.max(outlet_m + 0.5 + cell_m.fract());
        let order = flood(heights_m, graph, filled_m);
        let mut catchment_cells = vec![1.0_f64; heights_m.len()];
        for &FloodedCell { cell, outlet, .. } in order.iter().rev() {
            catchment_cells[outlet] += catchment_cells[cell];
        }
        for FloodedCell { cell, outlet, level_m } in order {
            let silted_m = heights_m[cell] + SILTING * (level_m - heights_m[cell]);
            let power = ERODIBILITY * catchment_cells[cell].sqrt();
            heights_m[cell] =
                (silted_m + power * heights_m[outlet].clamp(0.0, silted_m)) / (1.0 + power);
        }
    }
}
