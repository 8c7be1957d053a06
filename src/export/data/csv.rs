//! CSV: a row for each cell. A region adds its hex numbers, and markers add their names and notes.

use std::collections::BTreeMap;
use std::io::Write;

use super::digits::push_lines;
use super::record::{Record, neighbour_ids, number};
use super::stream::Stream;
use crate::campaign::Marker;
use crate::export::error::ExportError;
use crate::grid::{CellId, CellSet};
use crate::io::progress::Progress;
use crate::world::World;

const HEADER: &str =
    "id,lat,lon,sides,area_km2,terrain,water,elevation_m,temperature_c,rain_mm,koppen,neighbours";

pub(crate) fn write(
    output: &mut dyn Write,
    world: &World,
    cell_set: &CellSet,
    markers: &[&Marker],
    progress: &Progress,
) -> Result<(), ExportError> {
    let mut marked: BTreeMap<CellId, Vec<&Marker>> = BTreeMap::new();
    for marker in markers {
        marked.entry(marker.cell.at_level(cell_set.level())).or_default().push(marker);
    }
    let annotated = cell_set.region().is_some() || !markers.is_empty();
    let mut stream = Stream::new(output, cell_set, 1, progress);
    stream.output.write_all(
        format!("{HEADER}{}\n", if annotated { ",number,marker,name,note" } else { "" }).as_bytes(),
    )?;
    stream.pass(|_, chunk, out| {
        let centre_of = chunk.centre_finder();
        // Writing to a `Vec` cannot fail.
        for (cell, ground) in world.grounds(chunk) {
            let record = Record::new(world, cell, &ground, &centre_of);
            out.extend_from_slice(record.id.as_bytes());
            push_field::<6>(out, record.lat);
            push_field::<6>(out, record.lon);
            let _ = write!(out, ",{}", record.sides);
            push_field::<6>(out, record.area_km2);
            let _ = write!(out, ",{},{}", record.terrain, record.water);
            for value in [record.elevation_m, record.temperature_c, record.rain_mm] {
                push_field::<1>(out, value);
            }
            let _ = write!(out, ",{},{}", record.koppen, neighbour_ids(cell));
            if annotated {
                let _ =
                    write!(out, ",{}", cell_set.number_of(cell).map(number).unwrap_or_default());
                let fields: [fn(&Marker) -> &str; 3] =
                    [|marker| marker.kind.name(), |marker| &marker.name, |marker| &marker.note];
                for field in fields {
                    push_text(
                        out,
                        &marked
                            .get(&cell)
                            .into_iter()
                            .flatten()
                            .map(|marker| field(marker))
                            .collect::<Vec<_>>()
                            .join("\n"),
                    );
                }
            }
            out.push(b'\n');
        }
    })?;
    Ok(())
}

fn push_field<const DECIMALS: u8>(out: &mut Vec<u8>, value: f64) {
    out.push(b',');
    push_lines(out, [value], |line, value| line.fixed::<DECIMALS>(value));
}

/// An apostrophe goes before text that a spreadsheet would run as a formula.
fn push_text(out: &mut Vec<u8>, text: &str) {
    out.push(b',');
    if !text.is_empty() {
        let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        out.extend_from_slice(format!("\"{guard}{}\"", text.replace('"', "\"\"")).as_bytes());
    }
}
