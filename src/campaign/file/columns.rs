//! The base level as columns of little-endian numbers, one file of the archive for each.

use std::io::{Read, Seek};

use super::archive::{Archive, ArchiveEntry, damaged};
use crate::grid::Level;
use crate::io::text_file::ParseError;
use crate::world::{BaseLayer, Landform, Refinement};

pub(super) const CELLS: usize = Level::BASE.cell_count() as usize;
pub(super) const CORNERS: usize = 2 * (CELLS - 2);

const HEIGHTS: &str = "base/heights.f32";
const LAKES: &str = "base/lakes.f32";
const ROUGHNESS: &str = "base/roughness.u16";
const CLIMATE: &str = "base/climate.i16";
const PLATES: &str = "base/plates.u8";
const EXITS: &str = "base/exits.u8";
// Only refinement 2 has these two columns.
const WATER: &str = "base/water.f32";
const LANDFORMS: &str = "base/landforms.u8";

pub(super) fn encode<T: Copy, const N: usize>(values: &[T], to_bytes: fn(T) -> [u8; N]) -> Vec<u8> {
    values.iter().flat_map(|&value| to_bytes(value)).collect()
}

fn unpack_exactly(
    archive: &mut Archive<impl Read + Seek>,
    name: &str,
    size: usize,
) -> Result<Vec<u8>, ParseError> {
    let bytes = archive.unpack(name, size)?;
    if bytes.len() < size { Err(damaged(format!("{name} is too short"))) } else { Ok(bytes) }
}

/// Reads a column of exactly `count` values. If the folder `changes` has a column of the same name, the two
/// are combined by exclusive or.
pub(super) fn decode<T, const N: usize>(
    archive: &mut Archive<impl Read + Seek>,
    (name, changes): (&str, Option<&str>),
    count: usize,
    from_bytes: fn([u8; N]) -> T,
) -> Result<Vec<T>, ParseError> {
    let mut bytes = unpack_exactly(archive, name, N * count)?;
    if let Some(path) =
        changes.map(|folder| format!("{folder}{name}")).filter(|path| archive.has(path))
    {
        bytes = exclusive_or(&bytes, &unpack_exactly(archive, &path, N * count)?);
    }
    Ok(bytes.as_chunks().0.iter().map(|&bytes| from_bytes(bytes)).collect())
}

pub(super) fn exclusive_or(first: &[u8], second: &[u8]) -> Vec<u8> {
    first.iter().zip(second).map(|(a, b)| a ^ b).collect()
}

pub(super) fn write(layer: &BaseLayer) -> Vec<ArchiveEntry> {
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
    entries.into_iter().map(|(name, bytes)| (name.to_owned(), bytes)).collect()
}

/// Reads and validates the base level. `changes` is passed to [`decode`].
pub(super) fn read(
    archive: &mut Archive<impl Read + Seek>,
    refinement: Refinement,
    changes: Option<&str>,
) -> Result<BaseLayer, ParseError> {
    let climates = decode(archive, (CLIMATE, changes), 4 * CELLS, i16::from_le_bytes);
    let mut layer = BaseLayer {
        refinement,
        heights_m: decode(archive, (HEIGHTS, changes), CELLS, f32::from_le_bytes)?,
        lakes_m: decode(archive, (LAKES, changes), CELLS, f32::from_le_bytes)?,
        roughness_m: decode(archive, (ROUGHNESS, changes), CELLS, u16::from_le_bytes)?,
        climates: climates?.as_chunks().0.to_vec(),
        plates: decode(archive, (PLATES, changes), CELLS, u8::from_le_bytes)?,
        exits: decode(archive, (EXITS, changes), CORNERS, u8::from_le_bytes)?,
        water_m: Vec::new(),
        landforms: Vec::new(),
    };
    if refinement == Refinement::V2 {
        layer.water_m = decode(archive, (WATER, changes), CORNERS, f32::from_le_bytes)?;
        layer.landforms = decode(archive, (LANDFORMS, changes), CELLS, Landform::from_bytes)?;
    }
    layer.defect().map_or(Ok(layer), |defect| Err(damaged(defect)))
}
