//! Reading a heightmap, or the built-in Earth.

use std::path::Path;

use image::DynamicImage;

use crate::image_file::{self, ImageError};
use crate::world::Heightmap;

/// The word that stands for the built-in relief: NOAA's ETOPO at 20 arc-minutes, in the public domain.
pub(crate) const EARTH: &str = "earth";
const EARTH_RANGE_M: [f64; 2] = [-11_000.0, 9000.0];
/// A little over two pixels for each cell of the base level. Larger pictures are averaged down to it.
const MOST_PX: [u32; 2] = [1440, 720];

/// The heightmap, and perhaps a warning.
pub(crate) fn load(
    path: &Path,
    range_m: Option<[f64; 2]>,
) -> Result<(Heightmap, Option<String>), ImageError> {
    let (image, range_m) = if path.as_os_str().eq_ignore_ascii_case(EARTH) {
        let image = image::load_from_memory(include_bytes!("../assets/earth.png"))
            .expect("a test reads the built-in Earth");
        (image, range_m.or(Some(EARTH_RANGE_M)))
    } else {
        (image_file::load(path)?, range_m)
    };
    let (width, height) = (image.width(), image.height());
    let warning = (width.abs_diff(2 * height) > 1).then(|| {
        format!(
            "{} is {width} × {height} pixels and not 2:1, so it is stretched over the globe",
            path.display()
        )
    });
    let source = std::path::absolute(path)
        .ok()
        .filter(|_| !path.as_os_str().eq_ignore_ascii_case(EARTH))
        .unwrap_or_else(|| path.to_owned());
    let (size, shades) = averaged(image);
    Ok((
        Heightmap { source: source.display().to_string(), size, shades: shades.into(), range_m },
        warning,
    ))
}

fn averaged(image: DynamicImage) -> ([usize; 2], Vec<f32>) {
    let grey = image.into_luma16();
    let from = [grey.width(), grey.height()];
    let [width, height] = [0, 1].map(|axis| from[axis].min(MOST_PX[axis]) as usize);
    let mut sums = vec![[0.0_f64; 2]; width * height];
    for (x, y, pixel) in grey.enumerate_pixels() {
        let sum = &mut sums[y as usize * height / from[1] as usize * width
            + x as usize * width / from[0] as usize];
        *sum = [sum[0] + f64::from(pixel[0]), sum[1] + f64::from(u16::MAX)];
    }
    ([width, height], sums.iter().map(|[sum, whole]| (sum / whole) as f32).collect())
}
