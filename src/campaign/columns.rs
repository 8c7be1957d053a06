//! The base level as columns of little-endian numbers.

use crate::grid::Level;
use crate::world::{BaseLayer, Refinement};

const CELLS: usize = Level::BASE.cell_count() as usize;

/// Each column's name in the archive, and its exact size.
pub(super) const COLUMNS: [(&str, usize); 6] = [
    ("base/heights.f32", 4 * CELLS),
    ("base/lakes.f32", 4 * CELLS),
    ("base/roughness.u16", 2 * CELLS),
    ("base/climate.i16", 8 * CELLS),
    ("base/plates.u8", CELLS),
    ("base/exits.u8", 2 * (CELLS - 2)),
];

pub(super) fn encode(base_layer: &BaseLayer) -> [Vec<u8>; 6] {
    let floats = |values: &[f32]| values.iter().flat_map(|value| value.to_le_bytes()).collect();
    [
        floats(&base_layer.heights_m),
        floats(&base_layer.lakes_m),
        base_layer.roughness_m.iter().flat_map(|value| value.to_le_bytes()).collect(),
        base_layer.climates.as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect(),
        base_layer.plates.clone(),
        base_layer.exits.clone(),
    ]
}

/// The columns have their exact sizes.
pub(super) fn decode(
    refinement: Refinement,
    [heights, lakes, roughness, climates, plates, exits]: [Vec<u8>; 6],
) -> BaseLayer {
    let floats =
        |bytes: &[u8]| bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
    let climate = |bytes: &[u8; 8]| {
        std::array::from_fn(|k| i16::from_le_bytes([bytes[2 * k], bytes[2 * k + 1]]))
    };
    BaseLayer {
        refinement,
        heights_m: floats(&heights),
        lakes_m: floats(&lakes),
        roughness_m: roughness
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| u16::from_le_bytes(bytes))
            .collect(),
        climates: climates.as_chunks().0.iter().map(climate).collect(),
        plates,
        exits,
    }
}
