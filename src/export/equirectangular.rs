//! A layer as an equirectangular PNG, or the elevation as a 16-bit heightmap.

use std::io::Write;
use std::path::Path;

use rayon::prelude::*;

use super::{AtomicFile, ExportError, Request, advance, commit};
use crate::grid::{CellId, LatLon};
use crate::io::progress::Progress;
use crate::style::look::{Layer, Look};
use crate::world::World;

/// How many rows one worker makes at a time, and how many such strips are held at once.
const STRIP_ROWS: u32 = 16;
const STRIPS_AT_ONCE: usize = 8;

/// Rounding never moves a height across sea level.
fn grey(height_m: f64, [black_m, white_m]: [f64; 2]) -> u16 {
    let exact = (height_m - black_m) / (white_m - black_m) * f64::from(u16::MAX);
    let keeps_side = |grey: &f64| {
        (black_m + (white_m - black_m) * grey / f64::from(u16::MAX) < 0.0) == (height_m < 0.0)
    };
    [exact.round(), exact.floor(), exact.ceil()].into_iter().find(keeps_side).unwrap_or(exact)
        as u16
}

/// Writes a PNG whose rows come from `strips`, a few at a time.
pub(super) fn write_png(
    file: &mut AtomicFile,
    [width, height]: [u32; 2],
    is_heightmap: bool,
    comment: &str,
    strip_rows: u32,
    progress: &Progress,
    strip: impl Fn(std::ops::Range<u32>) -> Vec<u8> + Sync,
) -> Result<(), ExportError> {
    let failed = file.failure();
    let mut encoder = png::Encoder::new(file.as_file(), width, height);
    encoder.set_color(if is_heightmap { png::ColorType::Grayscale } else { png::ColorType::Rgb });
    encoder.set_depth(if is_heightmap { png::BitDepth::Sixteen } else { png::BitDepth::Eight });
    encoder
        .add_text_chunk("Comment".to_owned(), comment.to_owned())
        .map_err(|error| failed(error.into()))?;
    let mut writer = encoder.write_header().map_err(|error| failed(error.into()))?;
    let mut rows = writer.stream_writer_with_size(1 << 16).map_err(|error| failed(error.into()))?;
    let tops: Vec<u32> = (0..height).step_by(strip_rows as usize).collect();
    for tops in tops.chunks(STRIPS_AT_ONCE) {
        let strips: Vec<Vec<u8>> =
            tops.par_iter().map(|&top| strip(top..height.min(top + strip_rows))).collect();
        strips.iter().try_for_each(|bytes| rows.write_all(bytes)).map_err(&failed)?;
        advance(progress, tops[0] as usize + 1, height as usize)?;
    }
    rows.finish().map_err(|error| failed(error.into()))?;
    Ok(writer.finish().map_err(|error| failed(error.into()))?)
}

pub(super) fn write(
    path: &Path,
    world: &World,
    request: &Request,
    look: Look,
    progress: &Progress,
) -> Result<(), ExportError> {
    let &Request { level, size_px: [width, height], height_range_m, .. } = request;
    let is_heightmap = look.layer == Layer::Elevation;
    // Where pixels are far apart, making whole blocks of cells would waste most of them.
    let sparse = level.cell_count() > 4 * u64::from(width) * u64::from(height);
    let strip = |rows: std::ops::Range<u32>| {
        let (mut reader, mut bytes, mut last) = (world.reader(), Vec::new(), None);
        for (x, y) in rows.flat_map(|y| (0..width).map(move |x| (x, y))) {
            let place = LatLon::new(
                90.0 - (f64::from(y) + 0.5) * 180.0 / f64::from(height),
                (f64::from(x) + 0.5) * 360.0 / f64::from(width) - 180.0,
            );
            let cell = CellId::at(place.expect("a pixel's middle is on the planet"), level);
            if last.replace(cell) == Some(cell) {
                bytes.extend_from_within(bytes.len() - if is_heightmap { 2 } else { 3 }..);
                continue;
            }
            let ground = if sparse { world.ground(cell) } else { reader.sample(cell).ground };
            match is_heightmap {
                true => bytes.extend(grey(ground.elevation_m, height_range_m).to_be_bytes()),
                false => bytes.extend(look.colour(cell, &ground, || cell.area_km2(1.0))),
            }
        }
        bytes
    };
    let range = if is_heightmap {
        format!("; black is {} m and white {} m", height_range_m[0], height_range_m[1])
    } else {
        String::new()
    };
    let mut file = AtomicFile::create(path)?;
    write_png(
        &mut file,
        [width, height],
        is_heightmap,
        &format!("Equirectangular, from 180 W, at level {level}{range}"),
        STRIP_ROWS,
        progress,
        strip,
    )?;
    commit(file, progress)
}
