//! An equirectangular picture of a planet's relief.

use std::sync::Arc;

use crate::grid::LatLon;

/// Shades from 0, black, to 1, white, row by row from the north. The left edge is at 180°W.
#[derive(Clone)]
pub(crate) struct Heightmap {
    /// As the user would give it to `--heightmap`.
    pub source: String,
    pub size: [usize; 2],
    pub shades: Arc<[f32]>,
    /// The metres of black and of white. Without them, the land percentage sets the sea's level.
    pub range_m: Option<[f64; 2]>,
}

/// Equal only if one is a clone of the other, so that comparing reads no pixels.
impl PartialEq for Heightmap {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shades, &other.shades) && self.range_m == other.range_m
    }
}

impl std::fmt::Debug for Heightmap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.source.fmt(f)
    }
}

impl Heightmap {
    /// Between the four nearest pixels, round the date line too.
    pub(super) fn shade_at(&self, place: LatLon) -> f64 {
        let [width, height] = self.size;
        let x = (place.lon_deg() + 180.0) / 360.0 * width as f64 - 0.5 + width as f64;
        let y = ((90.0 - place.lat_deg()) / 180.0 * height as f64 - 0.5).max(0.0);
        let pixel = |right: usize, down: usize| {
            f64::from(
                self.shades
                    [(y as usize + down).min(height - 1) * width + (x as usize + right) % width],
            )
        };
        let [above, below] =
            [0, 1].map(|down| pixel(0, down) + (pixel(1, down) - pixel(0, down)) * x.fract());
        above + (below - above) * y.fract()
    }
}
