//! Recognising the files that hexorb writes beside a mesh, as any version wrote them.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::export::data::obj::textured_material;
use crate::grid::Level;
use crate::io::crc::crc32;
use crate::world::Terrain;

/// Says whether a file is hexorb's own, and unedited.
pub(super) type Recogniser = fn(File) -> io::Result<bool>;

/// A version writes the same untextured MTL for every world. Add the CRC-32 of each new one, and remove none.
const MTL_CHECKSUMS: [u32; 4] = [0x2596_4a18, 0xf252_ed1b, 0xbe0b_62c8, 0x097d_47ca];
const LARGEST_MTL_BYTES: u64 = 1 << 20;
const LONGEST_HEADER_BYTES: u64 = 200;
/// A longer line is cut short, which makes the file one that is asked about.
const LONGEST_LINE_BYTES: u64 = 1 << 24;

pub(super) fn is_unedited_mtl(file: File) -> io::Result<bool> {
    let mut bytes = Vec::new();
    file.take(LARGEST_MTL_BYTES).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    let picture = text.lines().last().and_then(|line| line.strip_prefix("map_Kd "));
    let is_textured = picture
        .is_some_and(|name| name.ends_with("-texture.png") && text == textured_material(name));
    Ok(is_textured || MTL_CHECKSUMS.contains(&crc32(&bytes)))
}

/// The first line of the cells' JSON, up to its list of corners.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    level: u8,
    #[serde(rename = "radius_km")]
    _radius_km: f64,
    #[serde(rename = "unit")]
    _unit: String,
    origin: Option<String>,
}

/// One cell's line. A field that a later version adds must be optional here.
#[derive(Serialize, Deserialize)]
struct CellLine {
    id: String,
    lat: f64,
    lon: f64,
    sides: u8,
    area_km2: f64,
    terrain: String,
    water: bool,
    elevation_m: f64,
    temperature_c: f64,
    rain_mm: f64,
    koppen: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<String>,
    centre: [f64; 3],
    corners: Vec<u64>,
    neighbours: Vec<i64>,
    rivers: Vec<u8>,
    /// A table of a world with markers or people has these too.
    #[serde(flatten)]
    markers: Option<MarkerFields>,
    #[serde(flatten)]
    people: Option<PeopleFields>,
}

#[derive(Serialize, Deserialize)]
struct MarkerFields {
    marker: String,
    name: String,
    note: String,
}

#[derive(Serialize, Deserialize)]
struct PeopleFields {
    realm: Option<String>,
    places: Vec<String>,
}

/// The file does not name its world, so this goes by its form: every line must be spelled exactly as
/// hexorb spells it. A value that was changed for another valid one goes unnoticed.
pub(super) fn is_unedited_json(file: File) -> io::Result<bool> {
    let mut reader = BufReader::new(file);
    let mut first_line = Vec::new();
    reader.by_ref().take(LONGEST_HEADER_BYTES).read_until(b'\n', &mut first_line)?;
    let header = first_line
        .strip_suffix(b",\"corners\":[\n")
        .and_then(|fields| serde_json::from_slice::<Header>(&[fields, b"}"].concat()).ok());
    let Some(header) = header else { return Ok(false) };
    let next_line = || reader.by_ref().take(LONGEST_LINE_BYTES).split(b'\n').next();
    let lines = std::iter::from_fn(next_line).par_bridge();
    let cells = lines.map(|line| count_cells(&line.ok()?)).try_reduce(|| 0, |a, b| Some(a + b));
    Ok(match header.origin {
        Some(_) => cells.is_some(),
        None => cells == Some(Level::clamped(header.level).cell_count()),
    })
}

/// 1 for a cell's line, 0 for hexorb's other lines, and `None` for any that it does not write.
fn count_cells(line: &[u8]) -> Option<u64> {
    match line.strip_suffix(b",").unwrap_or(line) {
        b"],\"cells\":[" | b"]}" => Some(0),
        corner @ [b'[', ..] => parse_exactly::<[f64; 3]>(corner).map(|_| 0),
        cell => {
            let cell: CellLine = parse_exactly(cell)?;
            (cell.terrain.parse::<Terrain>().ok()?.is_water() == cell.water).then_some(1)
        }
    }
}

/// The value, if writing it gives the same bytes back.
fn parse_exactly<T: Serialize + DeserializeOwned>(json: &[u8]) -> Option<T> {
    let value = serde_json::from_slice(json).ok()?;
    (serde_json::to_vec(&value).ok()? == json).then_some(value)
}
