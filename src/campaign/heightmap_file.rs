//! Reading a heightmap, or the built-in Earth.

use std::path::Path;

use image::DynamicImage;

use crate::ValueError;
use crate::io::image_file::{self, ImageError};
use crate::world::Heightmap;

/// The word that stands for the built-in relief: NOAA's ETOPO at 20 arc-minutes, in the public domain.
pub(crate) const EARTH: &str = "earth";
/// The metres of black and of white in the built-in Earth, and in a heightmap that hexorb writes.
pub(crate) const USUAL_RANGE_M: [f64; 2] = [-11_000.0, 9000.0];
/// Six pixels across each cell of the base level. Larger pictures are averaged down to it.
const MOST_PX: [u32; 2] = [4096, 2048];

/// Passes the metres of black and of white, if they make sense.
pub(crate) fn checked_range(
    range_m @ [black_m, white_m]: [f64; 2],
) -> Result<[f64; 2], ValueError> {
    if black_m != white_m && range_m.iter().all(|metres| metres.abs() <= 50_000.0) {
        return Ok(range_m);
    }
    Err(refuse_range(format!("{black_m},{white_m}")))
}

pub(crate) fn refuse_range(text: impl std::fmt::Display) -> ValueError {
    let remedy = "use the metres of black and of white, within ±50000, as in -11000,9000";
    ValueError::new("height range", text, remedy)
}

/// The built-in Earth for the word [`EARTH`], or else as [`load_picture`].
pub(crate) fn load(
    path: &Path,
    range_m: Option<[f64; 2]>,
) -> Result<(Heightmap, Option<String>), ImageError> {
    if path.as_os_str().eq_ignore_ascii_case(EARTH) {
        return Ok((earth(range_m.unwrap_or(USUAL_RANGE_M)), None));
    }
    load_picture(path, range_m)
}

pub(super) fn earth(range_m: [f64; 2]) -> Heightmap {
    let image = image::load_from_memory(include_bytes!("../../assets/earth.png"))
        .expect("a test reads the built-in Earth");
    let (size, shades) = averaged(image);
    Heightmap { source: EARTH.to_owned(), size, shades: shades.into(), range_m: Some(range_m) }
}

/// The heightmap in a file, and perhaps a warning.
pub(crate) fn load_picture(
    path: &Path,
    range_m: Option<[f64; 2]>,
) -> Result<(Heightmap, Option<String>), ImageError> {
    let image = image_file::load(path)?;
    let (width, height) = (image.width(), image.height());
    let warning = (width.abs_diff(2 * height) > 1).then(|| {
        format!(
            "{} is {width} × {height} pixels and not 2:1, so it is stretched over the globe",
            path.display()
        )
    });
    let source = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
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
    let row_of = |row: usize| {
        let mut sums = vec![[0.0_f64; 2]; width];
        let [top, bottom] = [row, row + 1].map(|row| (row * from[1] as usize / height) as u32);
        for (x, y) in (top..bottom).flat_map(|y| (0..from[0]).map(move |x| (x, y))) {
            let sum = &mut sums[x as usize * width / from[0] as usize];
            *sum = [sum[0] + f64::from(grey[(x, y)][0]), sum[1] + f64::from(u16::MAX)];
        }
        sums.into_iter().map(|[sum, whole]| (sum / whole) as f32)
    };
    ([width, height], (0..height).flat_map(row_of).collect())
}
