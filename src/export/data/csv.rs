//! CSV with a row for each cell. Further columns hold a region's hex numbers, the markers' names and notes,
//! the realms and places, and a Goldberg grid's summaries.

use std::io::Write;

use super::ExportedCells;
use super::annotations::{Annotations, MarkerFields};
use super::digits::push_lines;
use super::record::{CellRecord, neighbour_ids};
use super::stream::ChunkStream;
use crate::export::error::ExportError;
use crate::grid::Tiling;
use crate::io::progress::Progress;

/// Excel reads a CSV as UTF-8 only if it starts with this. A table without names is plain ASCII, and has none.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const HEADER: &str =
    "id,lat,lon,sides,area_km2,terrain,water,elevation_m,temperature_c,rain_mm,koppen,neighbours";

pub(crate) fn write(
    output: &mut dyn Write,
    cells: ExportedCells<'_, impl Tiling>,
    annotations: &Annotations<'_>,
    progress: &Progress,
) -> Result<(), ExportError> {
    let can_hold_names =
        annotations.has_markers() || annotations.has_people() || annotations.has_summaries();
    let mark = if can_hold_names { BYTE_ORDER_MARK } else { "" };
    let annotated = cells.origin.region().is_some() || can_hold_names;
    let added = [
        (annotated, ",number,marker,name,note"),
        (annotations.has_people(), ",realm,places"),
        (annotations.has_summaries(), ",relief,cover,place"),
    ];
    let added = added.map(|(has, columns)| if has { columns } else { "" }).concat();
    let mut stream = ChunkStream::new(output, cells.tiling, 1, progress);
    stream.output.write_all(format!("{mark}{HEADER}{added}\n").as_bytes())?;
    stream.pass(|_, chunk, out| {
        let centre_of = cells.tiling.centre_finder(chunk);
        // Writing to a `Vec` cannot fail.
        for (index, cell, ground) in cells.rows(chunk) {
            let record =
                CellRecord::new(cells.tiling, cells.radius_km(), cell, &ground, &centre_of);
            out.extend_from_slice(record.id.as_bytes());
            push_field::<6>(out, record.lat);
            push_field::<6>(out, record.lon);
            let _ = write!(out, ",{}", record.sides);
            push_field::<6>(out, record.area_km2);
            let _ = write!(out, ",{},{}", record.terrain, record.water);
            for value in [record.elevation_m, record.temperature_c, record.rain_mm] {
                push_field::<1>(out, value);
            }
            let _ = write!(out, ",{},{}", record.koppen, neighbour_ids(cells.tiling, cell));
            if annotated {
                let _ = write!(out, ",{}", cells.origin.number(index).unwrap_or_default());
                let MarkerFields { marker, name, note } = annotations.markers(index);
                for text in [marker, name, note] {
                    push_text(out, &text);
                }
            }
            if let Some(people) = annotations.people(cells.origin, index, record.water) {
                push_text(out, &people.realm.unwrap_or_default());
                push_text(out, &people.places.join("\n"));
            }
            if let Some(summary) = annotations.summary(index) {
                let _ = write!(out, ",{},{}", summary.relief, summary.cover);
                push_text(out, summary.place.map_or("", |place| place.name()));
            }
            out.push(b'\n');
        }
    })
}

fn push_field<const DECIMALS: u8>(out: &mut Vec<u8>, value: f64) {
    out.push(b',');
    push_lines(out, [value], |line, value| line.fixed::<DECIMALS>(value));
}

/// Appends a quoted field. Text that a spreadsheet would run as a formula gets a leading apostrophe.
fn push_text(out: &mut Vec<u8>, text: &str) {
    out.push(b',');
    if !text.is_empty() {
        let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        out.extend_from_slice(format!("\"{guard}{}\"", text.replace('"', "\"\"")).as_bytes());
    }
}
