//! A map as a PNG: regular hexes with no margin for a virtual tabletop, or a whole sheet.

use std::io::Write;

use glam::DVec2;

use super::png_rows::{PngHeader, write_png};
use crate::export::error::ExportError;
use crate::io::progress::Progress;
use crate::map::drawing::Drawing;
use crate::map::drawing::raster::{RasterView, STRIP_ROWS};
use crate::map::sheet::{MapParts, Poster, PrintedMap, SheetPurpose};
use crate::map::theme::paper;
use crate::value::choices;

/// A tabletop picture is drawn like a sheet at this resolution, so that its names can be read.
const MIN_PX_PER_MM: f64 = 5.6;
/// The largest hex on paper in a tabletop picture. Beyond it, the resolution rises instead.
const MAX_HEX_MM: f64 = 18.0;
/// The height of Roll20's flat-topped hexes, which are regular in its current engine.
const ROLL20_HEX_PX: f64 = 70.0;
/// The distances between columns and between rows in Roll20's legacy engine, whose hexes are slightly stretched.
const ROLL20_LEGACY_STEP_PX: DVec2 = DVec2::new(69.585, 79.689);
/// The resolution of a sheet whose size in pixels is not given: 200 dots an inch.
const SHEET_PX_PER_MM: f64 = 200.0 / 25.4;

choices! {
    /// A virtual tabletop that a picture is made for.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum Tabletop {
        /// Foundry VTT: hexes of 100 pixels, and no grid
        Foundry = "foundry",
        /// Roll20: hexes of 70 pixels, and no grid
        Roll20 = "roll20",
    }
}

impl Tabletop {
    /// The height of a hex that the program takes without scaling.
    pub fn hex_px(self) -> u32 {
        match self {
            Self::Foundry => 100,
            Self::Roll20 => ROLL20_HEX_PX as u32,
        }
    }
}

/// An upper bound on the size of a tabletop picture with this many columns and rows of hexes.
pub(crate) fn rough_size_px([columns, rows]: [i32; 2], hex_px: u32) -> [u32; 2] {
    // In hex heights: columns are √3/2 apart, their tips add 0.3, and every other one is half a hex lower.
    [0.867 * f64::from(columns) + 0.3, f64::from(rows) + 0.5]
        .map(|hexes| (hexes * f64::from(hex_px)).ceil() as u32)
}

/// Draws a map for a tabletop. Returns the drawing, its size in millimetres, and the pixels per millimetre.
pub(crate) fn tabletop(
    map: &PrintedMap,
    hex_px: u32,
    parts: MapParts,
    purpose: SheetPurpose,
    progress: &Progress,
) -> Result<(Drawing, DVec2, f64), ExportError> {
    let hex_mm = (f64::from(hex_px) / MIN_PX_PER_MM).min(MAX_HEX_MM);
    let (drawing, size) = map.bare(hex_mm, parts, purpose, progress)?;
    Ok((drawing, size, f64::from(hex_px) / hex_mm))
}

/// The size of the smallest picture that covers a tabletop drawing.
pub(crate) fn tabletop_size_px(size_mm: DVec2, px_per_mm: f64) -> [u32; 2] {
    (size_mm * px_per_mm - 1e-6).ceil().as_uvec2().to_array()
}

/// Writes a picture for a virtual tabletop, and returns its size for the user, with the grid settings of `program`,
/// or else of every program.
pub(crate) fn write_tabletop(
    output: &mut dyn Write,
    map: &PrintedMap,
    hex_px: u32,
    parts: MapParts,
    program: Option<Tabletop>,
    progress: &Progress,
) -> Result<String, ExportError> {
    let (drawing, size, px_per_mm) = tabletop(map, hex_px, parts, SheetPurpose::Picture, progress)?;
    let size_px @ [width, height] = tabletop_size_px(size, px_per_mm);
    let summary = format!(
        "{width} x {height} pixels; flat-topped hexes {hex_px} pixels from top to bottom, and columns {:.2} apart",
        f64::from(hex_px) * 0.75_f64.sqrt()
    );
    write(output, &drawing, px_per_mm, PngHeader::new(size_px, &summary), progress)?;
    let settings = grid_settings(size_px, hex_px, map.starts_with_whole_hex()).into_iter();
    let wanted = settings.filter(|(of, _)| program.is_none_or(|program| program == *of));
    Ok(wanted.fold(summary, |text, (_, line)| format!("{text}\n{line}")))
}

/// The size of a picture for a virtual tabletop, with the grid settings for the current version of `program`.
pub(crate) fn tabletop_in_brief(
    map: &PrintedMap,
    size_px @ [width, height]: [u32; 2],
    hex_px: u32,
    program: Option<Tabletop>,
) -> String {
    let mut settings = grid_settings(size_px, hex_px, map.starts_with_whole_hex()).into_iter();
    match settings.find(|(of, _)| Some(*of) == program) {
        Some((_, line)) => format!("{width} x {height} pixels. In {line}"),
        None => format!("{width} x {height} pixels, with flat-topped hexes {hex_px} pixels high"),
    }
}

/// The grid settings that align Foundry and Roll20 with the picture.
fn grid_settings(
    size_px: [u32; 2],
    hex_px: u32,
    starts_with_whole_hex: bool,
) -> [(Tabletop, String); 3] {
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
    [
        (
            Tabletop::Foundry,
            format!(
                "Foundry: grid type Hexagonal Columns, {foundry}; grid size {hex_px}; no padding"
            ),
        ),
        (Tabletop::Roll20, format!("Roll20: {}", roll20(regular_step * ROLL20_HEX_PX))),
        (Tabletop::Roll20, format!("Roll20's legacy engine: {}", roll20(ROLL20_LEGACY_STEP_PX))),
    ]
}

/// Writes a whole sheet without its key, and returns a description of its size for the user.
pub(crate) fn write_sheet(
    output: &mut dyn Write,
    poster: &Poster,
    size_px: Option<[u32; 2]>,
    progress: &Progress,
) -> Result<String, ExportError> {
    let px_per_mm =
        size_px.map_or(SHEET_PX_PER_MM, |[width, _]| f64::from(width) / poster.size_mm.x);
    let size_px @ [width, height] =
        size_px.unwrap_or((poster.size_mm * px_per_mm).round().as_uvec2().into());
    let summary = format!(
        "{width} x {height} pixels, for {:.0} x {:.0} mm",
        poster.size_mm.x, poster.size_mm.y
    );
    let header = PngHeader { px_per_mm: Some(px_per_mm), ..PngHeader::new(size_px, &summary) };
    write(output, &poster.drawing, px_per_mm, header, progress).map(|()| summary)
}

fn write(
    output: &mut dyn Write,
    drawing: &Drawing,
    px_per_mm: f64,
    header: PngHeader<'_>,
    progress: &Progress,
) -> Result<(), ExportError> {
    let size_px = header.size_px;
    let view = RasterView { corner: DVec2::ZERO, px_per_mm, size_px, background: [255; 4] };
    let strip = |rows| view.rows(drawing, rows).into_iter().flat_map(paper::rgb).collect();
    write_png(output, header, STRIP_ROWS, progress, strip)
}
