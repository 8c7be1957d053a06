//! Which lakes today's climate leaves dry. Their beds keep their shape.

use super::stream::Stream;
use crate::grid::{CellId, Level};
use crate::world::base::{BaseLayer, LevelGraph};

/// A lake with no inflow is dry if its rain is under this share of what could evaporate.
const DRY_RAIN: f64 = 0.35;
/// Unless its summer is colder than this, which leaves it frozen.
const FROZEN_C: f64 = 4.0;

/// For each base cell, whether it is in such a lake.
pub(super) fn find(layer: &BaseLayer, graph: &LevelGraph, streams: &[Stream]) -> Vec<bool> {
    let is_parched = |cell: usize| {
        let climate = layer.climate(cell).at_height(layer.ground_or_lake_m(cell));
        let corners = CellId::from_valid_index(Level::BASE, cell as u64).corner_indices();
        climate.summer_c > FROZEN_C
            && climate.rain_mm() < DRY_RAIN * climate.potential_evaporation_mm()
            && corners.iter().all(|&corner| streams[corner as usize].flow_m3s == 0.0)
    };
    let mut dry = graph.map_cells(|cell| layer.is_lake(cell) && is_parched(cell));
    // Water in any part of a lake fills all of it.
    let mut wet: Vec<usize> =
        (0..dry.len()).filter(|&cell| layer.is_lake(cell) && !dry[cell]).collect();
    while let Some(cell) = wet.pop() {
        wet.extend(graph.neighbours(cell).filter(|&other| std::mem::take(&mut dry[other])));
    }
    dry
}
