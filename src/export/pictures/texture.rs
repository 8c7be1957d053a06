//! A mesh's texture as a PNG.

use super::png_rows::{PngHeader, write_png};
use super::seal::seal;
use crate::export::error::ExportError;
use crate::grid::Level;
use crate::io::progress::Progress;
use crate::map::drawing::raster::STRIP_ROWS;
use crate::map::projection::TextureLayout;
use crate::map::sheet::{MapSource, texture_panel};
use crate::map::theme::paper;

/// Draws the panels of a texture into one PNG, which ends with a checksum.
pub(crate) fn png(
    source: MapSource<'_>,
    level: Level,
    grid_title: &str,
    layout: &TextureLayout,
    progress: &Progress,
) -> Result<Vec<u8>, ExportError> {
    let draw = |panel| texture_panel(source, level, panel, layout.panel_px(), progress);
    let panels: Option<Vec<_>> = layout.panels.iter().map(draw).collect();
    let panels = panels.ok_or(ExportError::Cancelled)?;
    let [width, height] = layout.panel_px().to_array().map(|side| side as usize);
    // Where the panels do not fill the picture exactly, the margin repeats their last pixel.
    let pixel = |x: u32, y: u32| {
        let x = (x as usize).min(layout.columns * width - 1);
        let y = (y as usize).min(panels.len() / layout.columns * height - 1);
        let panel = &panels[y / height * layout.columns + x / width];
        paper::rgb(panel[y % height * width + x % width])
    };
    let strip = |rows: std::ops::Range<u32>| {
        rows.flat_map(|y| (0..layout.size_px.x).flat_map(move |x| pixel(x, y))).collect()
    };
    let mut bytes = Vec::new();
    let comment = format!("The texture of a mesh of {grid_title}");
    let header = PngHeader::new(layout.size_px.into(), &comment);
    write_png(&mut bytes, header, STRIP_ROWS, progress, strip)?;
    seal(&mut bytes);
    Ok(bytes)
}
