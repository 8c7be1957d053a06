//! Finding the lakes that the climate leaves dry. Their beds keep their shape.

use super::stream::Stream;
use crate::grid::{CellId, Level};
use crate::world::base::{BaseLayer, LevelGraph};

/// A lake with no inflow is dry if its rain is less than this fraction of the potential evaporation.
const DRY_RAIN: f64 = 0.35;
/// A lake whose summer is colder than this stays frozen and does not dry.
const FROZEN_C: f64 = 4.0;

/// Returns for each base cell whether it is in a dry lake.
pub(super) fn find(layer: &BaseLayer, graph: &LevelGraph, streams: &[Stream]) -> Vec<bool> {
    let is_parched = |cell: usize| {
        let climate = layer.climate(cell).at_height(layer.ground_or_lake_m(cell));
        let corners = CellId::from_valid_index(Level::BASE, cell as u64).corner_indices();
        climate.summer_c > FROZEN_C
            && climate.rain_mm() < DRY_RAIN * climate.potential_evaporation_mm()
            && corners.iter().all(|&corner| streams[corner as usize].flow_m3s == 0.0)
    };
    let mut dry = graph.map_cells(|cell| layer.is_lake(cell) && is_parched(cell));
    // Water in any part of a lake fills all of it: a flood fill from the wet cells clears `dry`.
    let mut wet: Vec<usize> =
        (0..dry.len()).filter(|&cell| layer.is_lake(cell) && !dry[cell]).collect();
    while let Some(cell) = wet.pop() {
        wet.extend(graph.neighbours(cell).filter(|&other| std::mem::take(&mut dry[other])));
    }
    dry
}
