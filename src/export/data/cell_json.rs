//! JSON for game engines: shared corners, and cells that refer to corners and neighbours by index.

use std::io::Write;

use serde::Serialize;

use super::annotations::{Annotations, MarkerFields, PeopleFields};
use super::cells::{CellOrigin, ExportedCells};
use super::record::{CellRecord, SummaryFields, level_river_sides, push_item};
use super::stream::ChunkStream;
use crate::export::error::ExportError;
use crate::grid::Tiling;
use crate::io::crc::Seal;
use crate::io::progress::Progress;
use crate::value::words::rounded;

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
    #[serde(flatten)]
    summary: Option<SummaryFields<'a>>,
}

pub(crate) fn write(
    output: &mut dyn Write,
    cells: ExportedCells<'_, impl Tiling>,
    annotations: &Annotations<'_>,
    progress: &Progress,
) -> Result<(), ExportError> {
    JSON_SEAL.write(output, |body| write_fields(body, cells, annotations, progress))
}

/// Writes the object up to the end of its list of cells, and leaves it open.
fn write_fields(
    output: &mut dyn Write,
    cells: ExportedCells<'_, impl Tiling>,
    annotations: &Annotations<'_>,
    progress: &Progress,
) -> Result<(), ExportError> {
    let (tiling, frame, radius_km) = (cells.tiling, cells.frame(), cells.radius_km());
    let mut stream = ChunkStream::new(output, tiling, 2, progress);
    let (unit, decimals) = if cells.origin.region().is_some() { ("m", 3) } else { ("radii", 8) };
    let placed = |point| frame.point(point).to_array().map(|v| rounded(v, decimals));
    let origin = cells.origin.region().map(|region| format!("\"origin\":\"{}\",", region.middle()));
    let grid = match cells.origin.goldberg_pair() {
        Some([m, n]) => format!("\"goldberg\":[{m},{n}]"),
        None => format!("\"level\":{}", cells.origin.id(0).level()),
    };
    let head = format!(
        "{{{grid},\"radius_km\":{radius_km},\"unit\":\"{unit}\",{}\"corners\":[",
        origin.unwrap_or_default()
    );
    stream.output.write_all(head.as_bytes())?;
    stream.list(|chunk, out| {
        for point in tiling.corner_points(chunk) {
            push_item(out, &placed(point));
        }
    })?;
    stream.output.write_all(b"\n],\"cells\":[")?;
    stream.list(|chunk, out| {
        let (centre_of, mut reader) = (tiling.centre_finder(chunk), cells.world.reader());
        for index in chunk.cells() {
            let (cell, summary) = (tiling.cell_by_index(index), annotations.summary(index));
            let neighbours = tiling.around(cell);
            let (ground, rivers) = match cells.origin {
                CellOrigin::Level(level_cells) => {
                    let id = level_cells.cell_by_index(index);
                    (
                        reader.ground(id),
                        level_river_sides(&mut reader, &annotations.drawn_rivers, id),
                    )
                }
                CellOrigin::Goldberg(board) => {
                    let summary = board.summary(board.grid().cell_by_index(index));
                    (summary.ground, summary.river_sides().collect())
                }
            };
            let index_of = |other| tiling.index(other).map_or(-1, |k| k as i64);
            let item = JsonCell {
                markers: annotations.any_markers(index),
                people: annotations.people(cells.origin, index, ground.terrain.is_water()),
                summary: summary.map(SummaryFields::from),
                record: CellRecord::new(tiling, radius_km, cell, &ground, &centre_of),
                number: cells.origin.number(index),
                centre: placed(centre_of(cell)),
                corners: tiling.face(cell).to_vec(),
                neighbours: neighbours.into_iter().map(index_of).collect(),
                rivers,
            };
            push_item(out, &item);
        }
    })?;
    Ok(stream.output.write_all(b"\n]")?)
}
