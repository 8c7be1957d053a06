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

/// Draws the panels of an atlas into one PNG, which ends with a checksum.
pub(crate) fn png(
    subject: MapSource<'_>,
    level: Level,
    atlas: &TextureLayout,
    progress: &Progress,
) -> Result<Vec<u8>, ExportError> {
    let draw = |panel| texture_panel(subject, level, panel, atlas.panel_px(), progress);
    let panels: Option<Vec<_>> = atlas.panels.iter().map(draw).collect();
    let panels = panels.ok_or(ExportError::Cancelled)?;
    let [width, height] = atlas.panel_px().to_array().map(|side| side as usize);
    // Where the panels do not fill the atlas exactly, the margin repeats their last pixel.
    let pixel = |x: u32, y: u32| {
        let x = (x as usize).min(atlas.columns * width - 1);
        let y = (y as usize).min(panels.len() / atlas.columns * height - 1);
        paper::rgb(panels[y / height * atlas.columns + x / width][y % height * width + x % width])
    };
    let strip = |rows: std::ops::Range<u32>| {
        rows.flat_map(|y| (0..atlas.size_px.x).flat_map(move |x| pixel(x, y))).collect()
    };
    let mut bytes = Vec::new();
    let comment = format!("The texture of a mesh of level {level}");
    let header = PngHeader::new(atlas.size_px.into(), &comment);
    write_png(&mut bytes, header, STRIP_ROWS, progress, strip)?;
    seal(&mut bytes);
    Ok(bytes)
}
