//! The base level as columns of little-endian numbers.

use crate::grid::Level;
use crate::world::{Refinement, Survey};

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

pub(super) fn encode(survey: &Survey) -> [Vec<u8>; 6] {
    let floats = |values: &[f32]| values.iter().flat_map(|value| value.to_le_bytes()).collect();
    [
        floats(&survey.heights_m),
        floats(&survey.lakes_m),
        survey.roughness_m.iter().flat_map(|value| value.to_le_bytes()).collect(),
        survey.climates.as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect(),
        survey.plates.clone(),
        survey.exits.clone(),
    ]
}

/// The columns have their exact sizes.
pub(super) fn decode(
    refinement: Refinement,
    [heights, lakes, roughness, climates, plates, exits]: [Vec<u8>; 6],
) -> Survey {
    let floats =
        |bytes: &[u8]| bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
    let climate = |bytes: &[u8; 8]| {
        std::array::from_fn(|k| i16::from_le_bytes([bytes[2 * k], bytes[2 * k + 1]]))
    };
    Survey {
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
