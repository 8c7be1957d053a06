//! The pixels of a raster, and what its file says about them.

use image::metadata::Orientation;

use super::band_scale::BandScale;

/// Red, green and blue as the file's own numbers, and the opacity from 0 to 1. Nodata is transparent.
pub(crate) type Pixel = [f32; 4];

#[derive(Clone, Copy, Debug)]
pub(crate) struct RasterInfo {
    pub size: [u32; 2],
    /// The largest value that a sample can hold. It is `None` for signed, floating-point or over 16-bit samples.
    pub white: Option<f32>,
    /// Whether the file has a georeference or a nodata value, as elevation data does.
    pub is_from_gis: bool,
    pub band: BandScale,
    /// Whether the file's compression may have added noise to flat areas.
    pub is_lossy: bool,
    /// The rotation or flip that has yet to be applied to the rows.
    pub orientation: Orientation,
}

impl RasterInfo {
    /// The picture's height over its width, once it is upright.
    pub fn aspect(&self) -> f64 {
        use Orientation::*;
        let [width, height] = self.size.map(f64::from);
        let is_on_its_side =
            matches!(self.orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH);
        if is_on_its_side { width / height } else { height / width }
    }
}
