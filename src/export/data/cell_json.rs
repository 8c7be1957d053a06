//! JSON for game engines: shared corners, and cells that refer to corners and neighbours by index.

use std::io::Write;

use serde::Serialize;

use super::annotations::{Annotations, MarkerFields, PeopleFields};
use super::placement::MeshFrame;
use super::record::{CellRecord, number, push_item};
use super::stream::ChunkStream;
use crate::export::error::ExportError;
use crate::grid::{CellId, CellSet};
use crate::io::crc::Seal;
use crate::io::progress::Progress;
use crate::value::words::rounded;
use crate::world::World;

/// The file's last field is its checksum.
pub(crate) const JSON_SEAL: Seal =
    Seal(|checksum| format!(",\"checksum\":\"{checksum:08x}\"}}\n").into_bytes());

#[derive(Serialize)]
struct JsonCell<'a> {
    #[serde(flatten)]
    record: CellRecord,
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<String>,
    centre: [f64; 3],
    corners: Vec<usize>,
    /// Indices into the list of cells, or -1 for a neighbour that is not exported.
    neighbours: Vec<i64>,
    rivers: Vec<usize>,
    #[serde(flatten)]
    markers: Option<MarkerFields>,
    #[serde(flatten)]
    people: Option<PeopleFields<'a>>,
}

pub(crate) fn write(
    output: &mut dyn Write,
    world: &World,
    cell_set: &CellSet,
    annotations: &Annotations<'_>,
    progress: &Progress,
) -> Result<(), ExportError> {
    JSON_SEAL.write(output, |body| write_fields(body, world, cell_set, annotations, progress))
}

/// Writes the object up to the end of its list of cells, and leaves it open.
fn write_fields(
    output: &mut dyn Write,
    world: &World,
    cell_set: &CellSet,
    annotations: &Annotations<'_>,
    progress: &Progress,
) -> Result<(), ExportError> {
    let mut stream = ChunkStream::new(output, cell_set, 2, progress);
    let placement = MeshFrame::of(cell_set, world);
    let (unit, decimals) = if cell_set.region().is_some() { ("m", 3) } else { ("radii", 8) };
    let placed = |point| placement.point(point).to_array().map(|v| rounded(v, decimals));
    let origin = cell_set.region().map(|region| format!("\"origin\":\"{}\",", region.middle()));
    let (level, radius_km) = (cell_set.level(), world.settings().radius_km());
    let head = format!(
        "{{\"level\":{level},\"radius_km\":{radius_km},\"unit\":\"{unit}\",{}\"corners\":[",
        origin.unwrap_or_default()
    );
    stream.output.write_all(head.as_bytes())?;
    stream.list(|chunk, out| {
        for (_, point) in chunk.corners() {
            push_item(out, &placed(point));
        }
    })?;
    stream.output.write_all(b"\n],\"cells\":[")?;
    stream.list(|chunk, out| {
        let (centre_of, mut reader) = (chunk.centre_finder(), world.reader());
        for cell in chunk.cells() {
            let (sample, neighbours) = (*reader.sample(cell), cell.neighbours());
            let (is_water, corners) = (sample.ground.terrain.is_water(), cell.corner_indices());
            let index_of = |&other: &CellId| cell_set.index_of(other).map_or(-1, |k| k as i64);
            let has_river = |&side: &usize| !is_water && reader.river(cell, side).is_some();
            let item = JsonCell {
                markers: annotations.any_markers(cell),
                people: annotations.people(cell, is_water),
                record: CellRecord::new(world, cell, &sample.ground, &centre_of),
                number: cell_set.number_of(cell).map(number),
                centre: placed(sample.point),
                corners: corners.iter().map(|&corner| cell_set.corner_index_of(corner)).collect(),
                neighbours: neighbours.iter().map(index_of).collect(),
                rivers: (0..neighbours.len()).filter(has_river).collect(),
            };
            push_item(out, &item);
        }
    })?;
    Ok(stream.output.write_all(b"\n]")?)
}
