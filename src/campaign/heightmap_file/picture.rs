//! A heightmap's pixels, resampled but not yet interpreted.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::{DynamicImage, Rgba32FImage};

use crate::campaign::PictureLocation;
use crate::io::image_file::{Footprint, GeoExtent, ImageError, Pixel, Raster, RasterInfo};

/// Larger pictures are averaged down to this size, which gives six pixels across a base cell.
const MAX_SIZE_PX: [u32; 2] = [4096, 2048];

#[derive(Clone)]
pub(crate) struct HeightmapPicture {
    pub(super) path: PathBuf,
    pub(super) info: RasterInfo,
    pub location: PictureLocation,
    /// Whether the picture is read as a map of part of the planet, whose pixels have equal areas and whose edges do not meet.
    pub(super) is_partial: bool,
    pub(super) size: [usize; 2],
    /// Row by row from the top, scaled so that white is 1 if the file has a white level.
    pub(super) pixels: Arc<Vec<Pixel>>,
}

pub(super) fn is_opaque(pixel: &Pixel) -> bool {
    pixel[3] >= 0.5
}

impl HeightmapPicture {
    pub fn open(path: &Path) -> Result<Self, ImageError> {
        Self::read(path, Raster::open(path)?)
    }

    pub(super) fn read(path: &Path, raster: Raster) -> Result<Self, ImageError> {
        let (info, location) = (raster.info, PictureLocation::of(&raster));
        let mut image = DynamicImage::from(averaged(raster)?);
        image.apply_orientation(info.orientation);
        let (size, pixels) = size_and_pixels(image.into_rgba32f());
        Ok(Self { path: path.to_owned(), info, location, is_partial: true, size, pixels })
    }

    /// The picture as a map of the whole planet, which starts at the north pole and at 180°W.
    pub fn as_planet(&self) -> Self {
        let (size, pixels) = match self.extent().filter(|&extent| extent != GeoExtent::PLANET) {
            Some(extent) => size_and_pixels(self.placed(extent)),
            None => (self.size, Arc::clone(&self.pixels)),
        };
        Self { is_partial: false, size, pixels, ..self.clone() }
    }

    /// The edges of a picture whose georeference covers all or most of the planet.
    pub(super) fn extent(&self) -> Option<GeoExtent> {
        if let Ok(Some(Footprint::Planet(extent))) = self.location.footprint {
            Some(extent)
        } else {
            None
        }
    }

    /// Places the pixels in a picture of the whole planet, with nodata around them.
    fn placed(&self, GeoExtent { lons, lats }: GeoExtent) -> Rgba32FImage {
        let [columns, rows] = self.size;
        let steps = [(lons[1] - lons[0]) / columns as f64, (lats[1] - lats[0]) / rows as f64];
        let [width, height] = [(360.0, 0), (180.0, 1)].map(|(degrees, axis)| {
            ((degrees / steps[axis].abs()).round() as u32).clamp(1, MAX_SIZE_PX[axis])
        });
        Rgba32FImage::from_fn(width, height, |x, y| {
            let lon = 360.0 * (f64::from(x) + 0.5) / f64::from(width) - 180.0;
            let lat = 90.0 - 180.0 * (f64::from(y) + 0.5) / f64::from(height);
            let column = ((lon - lons[0]) * steps[0].signum()).rem_euclid(360.0) / steps[0].abs();
            let places = [(column, columns), ((lat - lats[0]) / steps[1], rows)];
            // An extent that was rounded may fall short of the edge by a part of a pixel.
            let [column, row] = places.map(|(place, count)| {
                (-1.0..count as f64 + 1.0).contains(&place).then(|| (place as usize).min(count - 1))
            });
            column
                .zip(row)
                .map_or([0.0; 4], |(column, row)| self.pixels[row * columns + column])
                .into()
        })
    }

    /// Whether the pixel at index `k` is transparent or nodata.
    pub(super) fn is_void(&self, k: usize) -> bool {
        !is_opaque(&self.pixels[k])
    }

    /// The area of a pixel in row `y`, relative to a pixel on the equator.
    pub(super) fn row_weight(&self, y: usize) -> f64 {
        if self.is_partial {
            1.0
        } else {
            libm::sin(std::f64::consts::PI * (y as f64 + 0.5) / self.size[1] as f64)
        }
    }

    /// The fraction of the picture's area on the globe that is covered by the pixels whose index passes a test.
    pub(super) fn area_fraction(&self, passes: impl Fn(usize) -> bool) -> f64 {
        let [width, height] = self.size;
        let weight = |y: usize| self.row_weight(y);
        let in_row = |y: usize| (y * width..(y + 1) * width).filter(|&k| passes(k)).count();
        (0..height).map(|y| weight(y) * in_row(y) as f64).sum::<f64>()
            / (0..height).map(|y| weight(y) * width as f64).sum::<f64>()
    }
}

/// Box-filters a raster down to [`MAX_SIZE_PX`]. Colours are weighted by opacity, so nodata changes no height.
fn averaged(raster: Raster) -> Result<Rgba32FImage, ImageError> {
    let (from, white) = (raster.info.size, raster.info.white.map_or(1.0, f64::from));
    let [width, height] = [0, 1].map(|axis| from[axis].min(MAX_SIZE_PX[axis]) as usize);
    let [from_width, from_height] = from.map(|count| count as usize);
    let (mut numbers, mut sums) = (Vec::with_capacity(4 * width * height), vec![[0.0; 5]; width]);
    let (mut rows_read, mut rows_made) = (0, 0);
    raster.for_each_row(|row| {
        for (x, pixel) in row.iter().enumerate() {
            let [red, green, blue, alpha] = pixel.map(f64::from);
            let parts = [red * alpha, green * alpha, blue * alpha, alpha, 1.0];
            for (sum, part) in sums[x * width / from_width].iter_mut().zip(parts) {
                *sum += part;
            }
        }
        rows_read += 1;
        if rows_read == (rows_made + 1) * from_height / height {
            rows_made += 1;
            for [red, green, blue, alpha, count] in sums.iter_mut().map(std::mem::take) {
                let mean = |sum: f64| if alpha > 0.0 { sum / (alpha * white) } else { 0.0 };
                let pixel = [mean(red), mean(green), mean(blue), alpha / count];
                numbers.extend(pixel.map(|channel| channel as f32));
            }
        }
    })?;
    Ok(Rgba32FImage::from_raw(width as u32, height as u32, numbers)
        .expect("every row has been read"))
}

fn size_and_pixels(image: Rgba32FImage) -> ([usize; 2], Arc<Vec<Pixel>>) {
    (
        [image.width() as usize, image.height() as usize],
        Arc::new(bytemuck::cast_vec(image.into_raw())),
    )
}
