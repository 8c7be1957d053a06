//! A layer as an equirectangular PNG, or the elevation as a 16-bit heightmap.

use std::io::Write;

use super::png_rows::{PngHeader, write_png};
use crate::export::error::ExportError;
use crate::grid::{CellId, LatLon, Level};
use crate::io::progress::Progress;
use crate::map::theme::colouring::Colouring;
use crate::map::theme::look::Layer;
use crate::world::World;

/// How many rows one worker makes at a time.
const STRIP_ROWS: u32 = 16;

/// Converts a height to a 16-bit grey. Rounding never moves a height across sea level.
pub(super) fn grey(height_m: f64, [black_m, white_m]: [f64; 2]) -> u16 {
    let exact = (height_m - black_m) / (white_m - black_m) * f64::from(u16::MAX);
    let keeps_side = |grey: &f64| {
        (black_m + (white_m - black_m) * grey / f64::from(u16::MAX) < 0.0) == (height_m < 0.0)
    };
    [exact.round(), exact.floor(), exact.ceil()].into_iter().find(keeps_side).unwrap_or(exact)
        as u16
}

/// Whether a level has so many cells that most of them fall between the pixels.
fn is_sparse(level: Level, [width, height]: [u32; 2]) -> bool {
    level.cell_count() > 4 * u64::from(width) * u64::from(height)
}

/// The level to draw. On refinement 2, scattered cells of a deep level are slow to read, so the level is capped
/// to suit the pixels.
fn shown_level(world: &World, mut level: Level, size_px: [u32; 2]) -> Level {
    while !world.keeps_heights() && level > Level::BASE && is_sparse(level, size_px) {
        level = Level::clamped(level.get() - 1);
    }
    level
}

pub(crate) fn write(
    output: &mut dyn Write,
    world: &World,
    level: Level,
    [width, height]: [u32; 2],
    height_range_m: [f64; 2],
    colouring: Colouring<'_>,
    progress: &Progress,
) -> Result<(), ExportError> {
    let is_heightmap = colouring.look.layer == Layer::Elevation;
    let level = shown_level(world, level, [width, height]);
    // Where pixels are far apart, refining whole blocks of cells would waste most of them.
    let sparse = is_sparse(level, [width, height]);
    let strip = |rows: std::ops::Range<u32>| {
        let (mut reader, mut bytes, mut last_cell) = (world.reader(), Vec::new(), None);
        for (x, y) in rows.flat_map(|y| (0..width).map(move |x| (x, y))) {
            let lat = 90.0 - (f64::from(y) + 0.5) * 180.0 / f64::from(height);
            let lon = (f64::from(x) + 0.5) * 360.0 / f64::from(width) - 180.0;
            let cell = CellId::at(LatLon::new(lat, lon).expect("a pixel is on the planet"), level);
            if last_cell.replace(cell) == Some(cell) {
                let pixel_bytes = if is_heightmap { 2 } else { 3 };
                bytes.extend_from_within(bytes.len() - pixel_bytes..);
                continue;
            }
            let ground = if sparse { world.ground(cell) } else { reader.sample(cell).ground };
            let ground = if colouring.shows(cell) { ground } else { ground.blanked() };
            match is_heightmap {
                true => bytes.extend(grey(ground.elevation_m, height_range_m).to_be_bytes()),
                false => bytes.extend(colouring.colour(cell, &ground, || cell.area_km2(1.0))),
            }
        }
        bytes
    };
    let range = if is_heightmap {
        format!("; black is {} m and white {} m", height_range_m[0], height_range_m[1])
    } else {
        String::new()
    };
    let comment = format!("Equirectangular, from 180 W, at level {level}{range}");
    let header = PngHeader { is_heightmap, ..PngHeader::new([width, height], &comment) };
    write_png(output, header, STRIP_ROWS, progress, strip)
}
