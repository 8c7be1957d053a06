//! A map as a PNG: regular hexes with no margin for a virtual tabletop, or a whole sheet.

use glam::DVec2;

use super::png_rows::{PngHeader, write_png};
use crate::export::error::ExportError;
use crate::export::output::fill;
use crate::io::atomic_file::AtomicFile;
use crate::io::progress::Progress;
use crate::map::drawing::Drawing;
use crate::map::drawing::raster::{STRIP_ROWS, Viewport};
use crate::map::sheet::{Poster, PrintedMap, Purpose};
use crate::map::theme::paper;

/// A tabletop's map is drawn as a sheet would be with this many pixels to a millimetre, so that its names can be read,
/// but with hexes no larger than the second's millimetres.
const LEAST_PX_PER_MM: f64 = 5.6;
const LARGEST_HEX_MM: f64 = 18.0;
/// The height of Roll20's flat-topped hexes, which are regular in its current engine.
const ROLL20_HEX_PX: f64 = 70.0;
/// The distances between columns and between rows in Roll20's legacy engine, whose hexes are slightly stretched.
const ROLL20_LEGACY_STEP_PX: DVec2 = DVec2::new(69.585, 79.689);
/// The resolution of a sheet whose size in pixels is not given: 200 dots an inch.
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
    write(file, &drawing, px_per_mm, PngHeader::new(size_px, &measures), progress)?;
    Ok(format!("{measures}\n{}", grid_settings(size_px, hex_px, map.starts_with_whole_hex())))
}

/// What to type into Foundry and into Roll20.
fn grid_settings(size_px: [u32; 2], hex_px: u32, starts_with_whole_hex: bool) -> String {
    let foundry = if starts_with_whole_hex { "Even" } else { "Odd" };
    let regular_step = DVec2::new(0.75_f64.sqrt(), 1.0);
    let size_in_steps = glam::UVec2::from(size_px).as_dvec2() / (regular_step * f64::from(hex_px));
    // Roll20's first column starts with a whole hex, so a picture that starts with half of one goes half a row down.
    let roll20 = |step_px: DVec2| {
        let [width, height] = (size_in_steps * step_px).round().to_array();
        let down_px = if starts_with_whole_hex { 0.0 } else { (step_px.y / 2.0).round() };
        format!(
            "grid type Hex (H); picture size {width} x {height} pixels, at the left edge and {down_px} pixels from the top"
        )
    };
    format!(
        "Foundry: grid type Hexagonal Columns, {foundry}; grid size {hex_px}; no padding\n\
         Roll20: {}\n\
         Roll20's legacy engine: {}",
        roll20(regular_step * ROLL20_HEX_PX),
        roll20(ROLL20_LEGACY_STEP_PX)
    )
}

/// A whole sheet, without its key. Returns the picture's measures, in words.
pub(crate) fn write_sheet(
    file: &mut AtomicFile,
    poster: &Poster,
    size_px: Option<[u32; 2]>,
    progress: &Progress,
) -> Result<String, ExportError> {
    let px_per_mm =
        size_px.map_or(SHEET_PX_PER_MM, |[width, _]| f64::from(width) / poster.size_mm.x);
    let size_px @ [width, height] =
        size_px.unwrap_or((poster.size_mm * px_per_mm).round().as_uvec2().into());
    let measures = format!(
        "{width} x {height} pixels, for {:.0} x {:.0} mm",
        poster.size_mm.x, poster.size_mm.y
    );
    let header = PngHeader { px_per_mm: Some(px_per_mm), ..PngHeader::new(size_px, &measures) };
    write(file, &poster.drawing, px_per_mm, header, progress).map(|()| measures)
}

fn write(
    file: &mut AtomicFile,
    drawing: &Drawing,
    px_per_mm: f64,
    header: PngHeader<'_>,
    progress: &Progress,
) -> Result<(), ExportError> {
    let size_px = header.size_px;
    let view = Viewport { corner: DVec2::ZERO, px_per_mm, size_px, background: [255; 4] };
    let strip = |rows| view.rows(drawing, rows).into_iter().flat_map(paper::rgb).collect();
    fill(file, |out| write_png(out, header, STRIP_ROWS, progress, strip))
}
