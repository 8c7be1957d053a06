//! A map as a PNG: regular hexes with no margin for a virtual tabletop, or a whole sheet.

use glam::DVec2;

use super::png_rows::write_png;
use crate::export::error::ExportError;
use crate::export::output::fill;
use crate::io::atomic_file::AtomicFile;
use crate::io::progress::Progress;
use crate::print::raster::{STRIP_ROWS, Viewport};
use crate::print::{Drawing, Poster, PrintedMap, Purpose};
use crate::style::paper;

/// A tabletop's map is drawn as a sheet would be with this many pixels to a millimetre, so that its names can be read,
/// but with hexes no larger than the second's millimetres.
const LEAST_PX_PER_MM: f64 = 5.6;
const LARGEST_HEX_MM: f64 = 18.0;
/// From top to bottom of Roll20's flat-topped hexes.
const ROLL20_HEX_PX: f64 = 81.0;
/// That of a sheet whose size is not given: 200 dots an inch.
const SHEET_PX_PER_MM: f64 = 200.0 / 25.4;

/// No less than the picture of so many columns and rows.
pub(crate) fn rough_size_px([columns, rows]: [i32; 2], hex_px: u32) -> [u32; 2] {
    [0.867 * f64::from(columns) + 0.3, f64::from(rows) + 0.5]
        .map(|hexes| (hexes * f64::from(hex_px)).ceil() as u32)
}

/// The drawing of a tabletop's map, its size, and its pixels to a millimetre.
pub(crate) fn tabletop(
    map: &PrintedMap,
    hex_px: u32,
    purpose: Purpose,
    progress: &Progress,
) -> Result<(Drawing, DVec2, f64), ExportError> {
    let hex_mm = (f64::from(hex_px) / LEAST_PX_PER_MM).min(LARGEST_HEX_MM);
    let (drawing, size) = map.bare(hex_mm, purpose, progress)?;
    Ok((drawing, size, f64::from(hex_px) / hex_mm))
}

/// The pixels that cover a tabletop's map.
pub(crate) fn tabletop_size_px(size_mm: DVec2, px_per_mm: f64) -> [u32; 2] {
    (size_mm * px_per_mm - 1e-6).ceil().as_uvec2().to_array()
}

/// Returns the picture's measures, in words.
pub(crate) fn write_tabletop(
    file: &mut AtomicFile,
    map: &PrintedMap,
    hex_px: u32,
    progress: &Progress,
) -> Result<String, ExportError> {
    let (drawing, size, px_per_mm) = tabletop(map, hex_px, Purpose::Picture, progress)?;
    let size_px @ [width, height] = tabletop_size_px(size, px_per_mm);
    let measures = format!(
        "{width} x {height} pixels; flat-topped hexes {hex_px} pixels from top to bottom, and columns {:.2} apart",
        f64::from(hex_px) * 0.75_f64.sqrt()
    );
    write(file, &drawing, px_per_mm, size_px, &measures, progress)?;
    Ok(format!("{measures}\n{}", grid_settings(size_px, hex_px, map.starts_with_whole_hex())))
}

/// What to type into Foundry and into Roll20.
fn grid_settings(size_px: [u32; 2], hex_px: u32, starts_with_whole_hex: bool) -> String {
    let (foundry, first) =
        if starts_with_whole_hex { ("Even", "a whole hex") } else { ("Odd", "half a hex") };
    let [width, height] =
        size_px.map(|side| (f64::from(side) * ROLL20_HEX_PX / f64::from(hex_px)).round());
    format!(
        "Foundry: grid type Hexagonal Columns, {foundry}; grid size {hex_px}; no padding\n\
         Roll20: grid type Hex (H); picture size {width} x {height} pixels; its first column starts with {first}"
    )
}

/// A whole sheet, without its key. Returns the picture's measures, in words.
pub(crate) fn write_sheet(
    file: &mut AtomicFile,
    poster: &Poster,
    size_px: Option<[u32; 2]>,
    progress: &Progress,
) -> Result<String, ExportError> {
    let size_px @ [width, height] =
        size_px.unwrap_or((poster.size_mm * SHEET_PX_PER_MM).round().as_uvec2().into());
    let measures = format!(
        "{width} x {height} pixels, for {:.0} x {:.0} mm",
        poster.size_mm.x, poster.size_mm.y
    );
    write(file, &poster.drawing, f64::from(width) / poster.size_mm.x, size_px, &measures, progress)
        .map(|()| measures)
}

fn write(
    file: &mut AtomicFile,
    drawing: &Drawing,
    px_per_mm: f64,
    size_px: [u32; 2],
    comment: &str,
    progress: &Progress,
) -> Result<(), ExportError> {
    let view = Viewport { corner: DVec2::ZERO, px_per_mm, size_px, background: [255; 4] };
    let strip = |rows| view.rows(drawing, rows).into_iter().flat_map(paper::rgb).collect();
    fill(file, |out| write_png(out, size_px, false, comment, STRIP_ROWS, progress, strip))
}
