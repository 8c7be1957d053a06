//! A layer as an equirectangular PNG, or the elevation as a 16-bit heightmap or a raster of heights.

use std::io::Write;

use rayon::prelude::*;

use super::height_raster::{HeightRaster, grey};
use super::png_rows::{PngHeader, write_png};
use crate::export::error::{ExportError, advance};
use crate::grid::{CellId, LatLon, Level};
use crate::io::progress::Progress;
use crate::map::theme::colouring::Colouring;
use crate::map::theme::look::Layer;
use crate::world::{Ground, World};

/// How many rows one worker makes at a time.
const STRIP_ROWS: u32 = 16;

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

/// The values of the pixels in some rows. Ground that `colouring` does not show is blanked.
fn pixels<T: Copy>(
    world: &World,
    level: Level,
    size_px @ [width, height]: [u32; 2],
    colouring: Colouring<'_>,
    rows: std::ops::Range<u32>,
    value_of: impl Fn(CellId, &Ground) -> T,
) -> Vec<T> {
    // Where pixels are far apart, refining whole blocks of cells would waste most of them.
    let sparse = is_sparse(level, size_px);
    let (mut reader, mut last) = (world.reader(), None);
    let pixel = |(x, y): (u32, u32)| {
        let lat = 90.0 - (f64::from(y) + 0.5) * 180.0 / f64::from(height);
        let lon = (f64::from(x) + 0.5) * 360.0 / f64::from(width) - 180.0;
        let cell = CellId::at(LatLon::new(lat, lon).expect("a pixel is on the planet"), level);
        last.take_if(|&mut (last_cell, _)| last_cell != cell);
        let read = || {
            let ground = if sparse { world.ground(cell) } else { reader.sample(cell).ground };
            (cell, value_of(cell, &if colouring.shows(cell) { ground } else { ground.blanked() }))
        };
        last.get_or_insert_with(read).1
    };
    rows.flat_map(|y| (0..width).map(move |x| (x, y))).map(pixel).collect()
}

/// The elevation of the cell under each pixel.
pub(crate) fn raster(
    world: &World,
    level: Level,
    size_px @ [width, height]: [u32; 2],
    colouring: Colouring<'_>,
    progress: &Progress,
) -> Result<HeightRaster, ExportError> {
    let level = shown_level(world, level, size_px);
    let mut heights_m = vec![0.0; width as usize * height as usize];
    let strips = heights_m.par_chunks_mut((STRIP_ROWS * width) as usize).enumerate();
    strips.try_for_each(|(strip, heights_m)| {
        let top = strip as u32 * STRIP_ROWS;
        let rows = top..height.min(top + STRIP_ROWS);
        heights_m.copy_from_slice(&pixels(world, level, size_px, colouring, rows, |_, ground| {
            ground.elevation_m as f32
        }));
        advance(progress, 1, 2)
    })?;
    Ok(HeightRaster {
        size_px,
        heights_m,
        level,
        panel: None,
        radius_m: 1000.0 * world.settings().radius_km(),
    })
}

pub(crate) fn write(
    output: &mut dyn Write,
    world: &World,
    level: Level,
    size_px: [u32; 2],
    height_range_m: [f64; 2],
    colouring: Colouring<'_>,
    progress: &Progress,
) -> Result<(), ExportError> {
    let is_heightmap = colouring.look.layer == Layer::Elevation;
    let level = shown_level(world, level, size_px);
    let grey_of = |_, ground: &Ground| grey(ground.elevation_m, height_range_m).to_be_bytes();
    let colour_of = |cell, ground: &Ground| colouring.colour(cell, ground, || cell.area_km2(1.0));
    let strip = |rows| match is_heightmap {
        true => pixels(world, level, size_px, colouring, rows, grey_of).into_flattened(),
        false => pixels(world, level, size_px, colouring, rows, colour_of).into_flattened(),
    };
    let range = if is_heightmap {
        format!("; black is {} m and white {} m", height_range_m[0], height_range_m[1])
    } else {
        String::new()
    };
    let comment = format!("Equirectangular, from 180 W, at level {level}{range}");
    let header = PngHeader { is_heightmap, ..PngHeader::new(size_px, &comment) };
    write_png(output, header, STRIP_ROWS, progress, strip)
}
