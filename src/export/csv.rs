//! CSV: a row for each cell. No field can hold a comma, a quote or a line break, so none is quoted.

use std::io::Write;
use std::path::Path;

use super::digits::push_fixed;
use super::stream::Stream;
use super::{AtomicFile, ExportError};
use crate::grid::{CellId, LatLon, Level, Patch};
use crate::progress::Progress;
use crate::world::World;

const HEADER: &str =
    "id,lat,lon,sides,area_km2,terrain,water,elevation_m,temperature_c,rain_mm,koppen,neighbours\n";

pub(super) fn write(
    path: &Path,
    world: &World,
    level: Level,
    progress: &Progress,
) -> Result<(), ExportError> {
    let mut stream = Stream::new(AtomicFile::create(path)?, level, 1, progress);
    stream.file.write(HEADER.as_bytes())?;
    let radius_km = world.settings().radius_km();
    stream.pass(|_, band, out| {
        let centres = Patch::centres(band.window().grown());
        let centre_of =
            |cell: CellId| centres.get(cell.site()).copied().unwrap_or_else(|| cell.point());
        // Writing to a `Vec` cannot fail.
        for (cell, ground) in band.pick(world.patch(band.window())) {
            let (place, neighbours) = (LatLon::of(centre_of(cell)), cell.neighbours());
            let _ = write!(out, "{cell}");
            push_field::<6>(out, place.lat_deg());
            push_field::<6>(out, place.lon_deg());
            let _ = write!(out, ",{}", neighbours.len());
            push_field::<6>(out, cell.area_among(centre_of) * radius_km * radius_km);
            let _ = write!(out, ",{},{}", ground.terrain, ground.terrain.is_water());
            for value in [ground.elevation_m, ground.temperature_c, ground.rain_mm] {
                push_field::<1>(out, value);
            }
            let _ = write!(out, ",{},{}", ground.koppen, neighbours[0]);
            for neighbour in &neighbours[1..] {
                let _ = write!(out, " {neighbour}");
            }
            out.push(b'\n');
        }
    })?;
    Ok(stream.finish()?.commit()?)
}

fn push_field<const DECIMALS: usize>(out: &mut Vec<u8>, value: f64) {
    out.push(b',');
    push_fixed::<DECIMALS>(out, value);
}
