//! An equirectangular heightmap, and how its pixels are read as heights and coasts.

use std::sync::Arc;

use crate::grid::LatLon;

/// What the shades of a heightmap mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ShadeMeaning {
    /// Heights, given as the metres of black and of white.
    Metres([f64; 2]),
    /// Only the order of the heights: lighter is higher.
    Ordered,
    /// Only land or sea, with no relief.
    Flat,
}

/// How a heightmap marks its sea.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SeaMark {
    /// By nodata, transparency or a separate tone. The sea has no depths.
    Explicit,
    /// By the darkest shade only. A range in metres that puts that shade away from sea level overrules the mark.
    Floor,
    /// By all shades darker than the shore, which also give depths. Any range in metres overrules the mark.
    BelowShore,
}

/// The sea that a heightmap marks without giving it heights in metres.
#[derive(Clone)]
pub(crate) struct DrawnSea {
    pub is_land: Arc<[bool]>,
    pub mark: SeaMark,
}

/// The user's options for reading a heightmap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct HeightmapOptions {
    /// The metres of black and of white.
    pub range_m: Option<[f64; 2]>,
    /// Whether the land percentage sets the coast in place of the picture. A `range_m` overrules this.
    pub follows_land_percent: bool,
    /// Whether dark is high. The stored shades and sea are already inverted.
    pub is_inverted: bool,
    /// Eastward rotation of the picture.
    pub turn_deg: f64,
}

#[derive(Clone)]
pub(crate) struct Heightmap {
    /// The path or name, as the user would give it to `--heightmap`.
    pub source: String,
    pub size: [usize; 2],
    /// From 0, black, to 1, white, row by row from the north. The left edge is at 180°W.
    pub shades: Arc<[f32]>,
    pub shading: ShadeMeaning,
    pub sea: Option<DrawnSea>,
    pub options: HeightmapOptions,
}

/// Two heightmaps are equal only if they share their pixels, so comparing them is cheap.
impl PartialEq for Heightmap {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shades, &other.shades) && self.options == other.options
    }
}

impl std::fmt::Debug for Heightmap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.source.fmt(f)
    }
}

impl Heightmap {
    /// Returns the metres of black and of white, if the shades are read as metres.
    pub fn range_m(&self) -> Option<[f64; 2]> {
        match self.shading {
            ShadeMeaning::Metres(file_m) if !self.options.follows_land_percent => {
                self.options.range_m.or(Some(file_m))
            }
            _ => self.options.range_m,
        }
    }

    /// Returns the lowest and the highest height in the picture, if the shades are read as metres.
    pub fn heights_m(&self) -> Option<[f64; 2]> {
        let [black_m, white_m] = self.range_m()?;
        let [dark_m, light_m] = [f32::min, f32::max].map(|pick| {
            let shade = self.shades.iter().copied().reduce(pick).unwrap_or(0.0);
            black_m + (white_m - black_m) * f64::from(shade)
        });
        Some([dark_m.min(light_m), dark_m.max(light_m)])
    }

    /// Whether the picture defines a coast, by a marked sea or by heights in metres.
    pub fn has_own_coast(&self) -> bool {
        self.sea.is_some() || matches!(self.shading, ShadeMeaning::Metres(_))
    }

    /// Whether the coast comes from the picture under the current options, and not from the land percentage.
    pub fn sets_coast(&self) -> bool {
        self.range_m().is_some() || self.drawn_sea().is_some()
    }

    /// Returns the sea that the picture marks, unless the options overrule it.
    pub(super) fn drawn_sea(&self) -> Option<&DrawnSea> {
        self.sea.as_ref().filter(|sea| match self.range_m() {
            Some([black_m, _]) => match sea.mark {
                SeaMark::Explicit => true,
                SeaMark::Floor => black_m.abs() < 1.0,
                SeaMark::BelowShore => false,
            },
            None => !self.options.follows_land_percent,
        })
    }

    /// Returns the percentage of the planet that is land, if the picture [sets the coast](Self::sets_coast).
    pub fn drawn_land_percent(&self) -> Option<f64> {
        self.percent_above(0.0)
    }

    /// Returns the percentage of the planet outside the marked sea and, if the shades are metres, above `height_m`.
    pub(super) fn percent_above(&self, height_m: f64) -> Option<f64> {
        let ([width, height], sea, range_m) = (self.size, self.drawn_sea(), self.range_m());
        let is_land = |&pixel: &usize| {
            let shade = f64::from(self.shades[pixel]);
            sea.is_none_or(|sea| sea.is_land[pixel])
                && range_m.is_none_or(|[black_m, white_m]| {
                    black_m + (white_m - black_m) * shade > height_m
                })
        };
        let sin_latitude = |y: usize| libm::cos(std::f64::consts::PI * y as f64 / height as f64);
        let land_percent_in_row = |y: usize| {
            let count = (y * width..(y + 1) * width).filter(is_land).count();
            50.0 * (sin_latitude(y) - sin_latitude(y + 1)) * count as f64 / width as f64
        };
        self.sets_coast().then(|| (0..height).map(land_percent_in_row).sum())
    }

    /// Interpolates `value`, a function of the pixel index, bilinearly at a place. It wraps at the date line.
    pub(super) fn bilinear_at(&self, place: LatLon, value: impl Fn(usize) -> f64) -> f64 {
        let [width, height] = self.size;
        let lon_deg = place.lon_deg() - self.options.turn_deg;
        let lon_deg = if lon_deg < -180.0 { lon_deg + 360.0 } else { lon_deg };
        let x = (lon_deg + 180.0) / 360.0 * width as f64 - 0.5 + width as f64;
        let y = ((90.0 - place.lat_deg()) / 180.0 * height as f64 - 0.5).max(0.0);
        let pixel = |right: usize, down: usize| {
            value((y as usize + down).min(height - 1) * width + (x as usize + right) % width)
        };
        let [above, below] =
            [0, 1].map(|down| pixel(0, down) + (pixel(1, down) - pixel(0, down)) * x.fract());
        above + (below - above) * y.fract()
    }
}
