//! A raster of heights, and its 16-bit forms: a PNG, and raw values.

use std::io::Write;

use super::png_rows::{PngHeader, write_png};
use crate::export::error::ExportError;
use crate::grid::Level;
use crate::io::progress::Progress;
use crate::map::projection::Gnomonic;

/// How many rows of a height raster one worker samples or encodes at a time.
pub(super) const STRIP_ROWS: u32 = 32;

pub(crate) struct HeightRaster {
    pub(super) size_px: [u32; 2],
    /// Metres above sea level, row by row from the north.
    pub(super) heights_m: Vec<f32>,
    /// The level whose ground was read.
    pub(super) level: Level,
    /// A region's projection and bounds. `None` is the whole planet, equirectangular from 180° W.
    pub(super) panel: Option<Gnomonic>,
    pub(super) radius_m: f64,
}

/// Converts a height to a 16-bit grey. Rounding never moves a height across sea level.
pub(super) fn grey(height_m: f64, [black_m, white_m]: [f64; 2]) -> u16 {
    let exact = (height_m - black_m) / (white_m - black_m) * f64::from(u16::MAX);
    let keeps_side = |grey: &f64| {
        (black_m + (white_m - black_m) * grey / f64::from(u16::MAX) < 0.0) == (height_m < 0.0)
    };
    [exact.round(), exact.floor(), exact.ceil()].into_iter().find(keeps_side).unwrap_or(exact)
        as u16
}

impl HeightRaster {
    /// The whole metres that enclose the heights.
    pub fn range_m(&self) -> [f64; 2] {
        let [lowest, highest] = [f32::min, f32::max]
            .map(|pick| self.heights_m.iter().copied().reduce(pick).unwrap_or(0.0));
        [lowest.floor().into(), (highest.floor() + 1.0).into()]
    }

    /// Describes the raster's size and what it covers, for the user.
    pub fn scale_in_words(&self) -> String {
        let ([width, height], level) = (self.size_px, self.level);
        let Some([low, high]) = self.panel.as_ref().map(Gnomonic::bounds) else {
            return format!(
                "{width} x {height} pixels, equirectangular from 180 W, from the ground of level {level}"
            );
        };
        let pixel_m = (high.x - low.x) / f64::from(width) * self.radius_m;
        format!(
            "{width} x {height} pixels of {pixel_m:.2} m, so {:.0} x {:.0} m with north up, from the ground of level {level}",
            pixel_m * f64::from(width),
            pixel_m * f64::from(height),
        )
    }

    /// Writes a 16-bit grey PNG, whose black and white are the ends of `range_m`.
    pub fn write_png(
        &self,
        output: &mut dyn Write,
        range_m: [f64; 2],
        comment: &str,
        progress: &Progress,
    ) -> Result<(), ExportError> {
        let width = self.size_px[0] as usize;
        let strip = |rows: std::ops::Range<u32>| {
            let part = &self.heights_m[rows.start as usize * width..][..rows.len() * width];
            part.iter().flat_map(|&height_m| grey(height_m.into(), range_m).to_be_bytes()).collect()
        };
        let header = PngHeader { is_heightmap: true, ..PngHeader::new(self.size_px, comment) };
        write_png(output, header, STRIP_ROWS, progress, strip)
    }

    /// Writes the same values as the PNG has, little-endian and with no header.
    pub fn write_r16(&self, output: &mut dyn Write, range_m: [f64; 2]) -> Result<(), ExportError> {
        let values = self.heights_m.iter().map(|&height_m| grey(height_m.into(), range_m));
        Ok(output.write_all(&Vec::from_iter(values.flat_map(u16::to_le_bytes)))?)
    }
}
