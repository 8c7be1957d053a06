//! The base level as columns of little-endian numbers, one file of the archive for each.

use std::io::{Read, Seek};

use super::archive::{Archive, Entry, damaged};
use crate::grid::Level;
use crate::io::text_file::ParseError;
use crate::world::{BaseLayer, Landform, Refinement};

pub(super) const CELLS: usize = Level::BASE.cell_count() as usize;

const HEIGHTS: &str = "base/heights.f32";
const LAKES: &str = "base/lakes.f32";
const ROUGHNESS: &str = "base/roughness.u16";
const CLIMATE: &str = "base/climate.i16";
const PLATES: &str = "base/plates.u8";
const EXITS: &str = "base/exits.u8";
/// Refinement 2 has these two as well.
const WATER: &str = "base/water.f32";
const LANDFORMS: &str = "base/landforms.u8";

fn encode<T: Copy, const N: usize>(values: &[T], to_bytes: fn(T) -> [u8; N]) -> Vec<u8> {
    values.iter().flat_map(|&value| to_bytes(value)).collect()
}

/// A column of exactly `count` values.
fn decode<T, const N: usize>(
    archive: &mut Archive<impl Read + Seek>,
    name: &str,
    count: usize,
    from_bytes: fn([u8; N]) -> T,
) -> Result<Vec<T>, ParseError> {
    let bytes = archive.unpack(name, N * count)?;
    if bytes.len() < N * count {
        return Err(damaged(format!("{name} is too short")));
    }
    Ok(bytes.as_chunks().0.iter().map(|&bytes| from_bytes(bytes)).collect())
}

pub(super) fn write(layer: &BaseLayer) -> Vec<Entry> {
    let mut entries = vec![
        (HEIGHTS, encode(&layer.heights_m, f32::to_le_bytes)),
        (LAKES, encode(&layer.lakes_m, f32::to_le_bytes)),
        (ROUGHNESS, encode(&layer.roughness_m, u16::to_le_bytes)),
        (CLIMATE, encode(layer.climates.as_flattened(), i16::to_le_bytes)),
        (PLATES, layer.plates.clone()),
        (EXITS, layer.exits.clone()),
    ];
    if layer.refinement == Refinement::V2 {
        entries.push((WATER, encode(&layer.water_m, f32::to_le_bytes)));
        entries.push((LANDFORMS, encode(&layer.landforms, Landform::to_bytes)));
    }
    entries
}

pub(super) fn read(
    archive: &mut Archive<impl Read + Seek>,
    refinement: Refinement,
) -> Result<BaseLayer, ParseError> {
    let mut layer = BaseLayer {
        refinement,
        heights_m: decode(archive, HEIGHTS, CELLS, f32::from_le_bytes)?,
        lakes_m: decode(archive, LAKES, CELLS, f32::from_le_bytes)?,
        roughness_m: decode(archive, ROUGHNESS, CELLS, u16::from_le_bytes)?,
        climates: decode(archive, CLIMATE, 4 * CELLS, i16::from_le_bytes)?.as_chunks().0.to_vec(),
        plates: decode(archive, PLATES, CELLS, u8::from_le_bytes)?,
        exits: decode(archive, EXITS, 2 * (CELLS - 2), u8::from_le_bytes)?,
        water_m: Vec::new(),
        landforms: Vec::new(),
    };
    if refinement == Refinement::V2 {
        layer.water_m = decode(archive, WATER, 2 * (CELLS - 2), f32::from_le_bytes)?;
        layer.landforms = decode(archive, LANDFORMS, CELLS, Landform::from_bytes)?;
    }
    layer.defect().map_or(Ok(layer), |defect| Err(damaged(defect)))
}
