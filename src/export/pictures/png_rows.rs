//! Writes PNGs: a small one in memory, or a large one whose strips of rows are rendered in parallel, with bounded memory.

use std::io::{self, Write};

use rayon::prelude::*;

use crate::export::error::{ExportError, advance};
use crate::io::progress::Progress;
use crate::value::colour::Rgba;

/// How many strips are held in memory.
const STRIPS_AT_ONCE: usize = 8;

/// What a PNG says about its pixels.
pub(super) struct PngHeader<'a> {
    pub size_px: [u32; 2],
    /// Whether the pixels are 16-bit grey. Otherwise they are 8-bit RGB.
    pub is_heightmap: bool,
    pub comment: &'a str,
    /// The resolution of a picture that has a size on paper.
    pub px_per_mm: Option<f64>,
}

impl<'a> PngHeader<'a> {
    /// The header of a picture in colour, with no size on paper.
    pub fn new(size_px: [u32; 2], comment: &'a str) -> Self {
        Self { size_px, is_heightmap: false, comment, px_per_mm: None }
    }
}

/// Writes a PNG whose rows come from `strip`, a few at a time.
pub(super) fn write_png(
    output: &mut dyn Write,
    PngHeader { size_px: [width, height], is_heightmap, comment, px_per_mm }: PngHeader<'_>,
    strip_rows: u32,
    progress: &Progress,
    strip: impl Fn(std::ops::Range<u32>) -> Vec<u8> + Sync,
) -> Result<(), ExportError> {
    let mut encoder = png::Encoder::new(output, width, height);
    encoder.set_color(if is_heightmap { png::ColorType::Grayscale } else { png::ColorType::Rgb });
    encoder.set_depth(if is_heightmap { png::BitDepth::Sixteen } else { png::BitDepth::Eight });
    encoder.set_pixel_dims(px_per_mm.map(|px_per_mm| {
        let px_per_m = (1000.0 * px_per_mm).round() as u32;
        png::PixelDimensions { xppu: px_per_m, yppu: px_per_m, unit: png::Unit::Meter }
    }));
    encoder.add_text_chunk("Comment".to_owned(), comment.to_owned()).map_err(io::Error::from)?;
    let mut writer = encoder.write_header().map_err(io::Error::from)?;
    let mut rows = writer.stream_writer_with_size(1 << 16).map_err(io::Error::from)?;
    let tops: Vec<u32> = (0..height).step_by(strip_rows as usize).collect();
    for tops in tops.chunks(STRIPS_AT_ONCE) {
        let strips: Vec<Vec<u8>> =
            tops.par_iter().map(|&top| strip(top..height.min(top + strip_rows))).collect();
        strips.iter().try_for_each(|bytes| rows.write_all(bytes))?;
        advance(progress, tops[0] as usize + 1, height as usize)?;
    }
    rows.finish().map_err(io::Error::from)?;
    Ok(writer.finish().map_err(io::Error::from)?)
}

/// A PNG of some pixels with straight alpha. Neither side may be 0.
pub(in crate::export) fn rgba_png([width, height]: [u32; 2], pixels: &[Rgba]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let written =
        encoder.write_header().and_then(|mut png| png.write_image_data(pixels.as_flattened()));
    written.expect("writing to memory cannot fail");
    bytes
}
