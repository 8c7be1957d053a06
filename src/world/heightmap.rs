//! A heightmap of the planet or of a part of it, and how its pixels are read as heights and coasts.

use std::sync::Arc;

use glam::DVec2;

use super::{Inset, LevelGraph, MapFit, Placement, Settings, Surroundings};
use crate::grid::LatLon;

/// The number of points at which each base cell reads a heightmap of part of the planet.
const SAMPLES_PER_CELL: u32 = 32;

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
    /// Whether the land percentage sets the coast in place of the picture. A `range_m` overrules this, and so does the
    /// coast of a picture that has a `placement`.
    pub follows_land_percent: bool,
    /// Whether dark is high. The stored shades and sea are already inverted.
    pub is_inverted: bool,
    /// Eastward rotation of a picture of the whole planet.
    pub turn_deg: f64,
    /// Where the picture lies, if it shows only part of the planet.
    pub placement: Option<Placement>,
    /// What lies around a picture that has a `placement`.
    pub surroundings: Surroundings,
}

#[derive(Clone)]
pub(crate) struct Heightmap {
    /// The path or name, as the user would give it to `--heightmap`.
    pub source: String,
    pub size: [usize; 2],
    /// From 0, black, to 1, white, row by row from the top. A picture of the whole planet starts at 180°W.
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
    fn follows_land_percent(&self) -> bool {
        self.options.follows_land_percent && self.options.placement.is_none()
    }

    /// Returns the metres of black and of white, if the shades are read as metres.
    pub fn range_m(&self) -> Option<[f64; 2]> {
        match self.shading {
            ShadeMeaning::Metres(file_m) if !self.follows_land_percent() => {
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
            None => !self.follows_land_percent(),
        })
    }

    /// Returns the percentage of the picture's area that is land, if the picture [sets the coast](Self::sets_coast).
    pub fn drawn_land_percent(&self) -> Option<f64> {
        self.percent_above(0.0)
    }

    /// Returns the percentage of the picture's area outside the marked sea and, if the shades are metres, above `height_m`.
    pub(super) fn percent_above(&self, height_m: f64) -> Option<f64> {
        let [width, height] = self.size;
        let is_land = self.land_test(height_m);
        let sin_latitude = |y: usize| libm::cos(std::f64::consts::PI * y as f64 / height as f64);
        let land_percent_in_row = |y: usize| {
            let count = (y * width..(y + 1) * width).filter(|&pixel| is_land(pixel)).count();
            let row_percent = match self.options.placement {
                Some(_) => 100.0 / height as f64,
                None => 50.0 * (sin_latitude(y) - sin_latitude(y + 1)),
            };
            row_percent * count as f64 / width as f64
        };
        self.sets_coast().then(|| (0..height).map(land_percent_in_row).sum())
    }

    /// The percentage of land around a picture of part of the planet. The land percentage of `settings` is for the picture
    /// itself if that has no coast of its own, and otherwise for its surroundings.
    pub(super) fn land_percent_around(&self, settings: &Settings) -> f64 {
        match self.options.surroundings {
            Surroundings::Ocean => 0.0,
            Surroundings::Generated if self.sets_coast() => settings.land_percent(),
            Surroundings::Generated => Settings::default().land_percent(),
        }
    }

    /// Returns a test of whether a pixel is outside the marked sea and, if the shades are metres, above `height_m`.
    pub fn land_test(&self, height_m: f64) -> impl Fn(usize) -> bool {
        let (sea, range_m) = (self.drawn_sea(), self.range_m());
        move |pixel| {
            sea.is_none_or(|sea| sea.is_land[pixel])
                && range_m.is_none_or(|[black_m, white_m]| {
                    black_m + (white_m - black_m) * f64::from(self.shades[pixel]) > height_m
                })
        }
    }

    /// Reads the picture onto the base cells under a placement. Where its shades are not metres, the cells have shades in
    /// place of heights.
    pub(super) fn inset(&self, placement: Placement, graph: &LevelGraph) -> Inset {
        let (sea, range_m) = (self.drawn_sea(), self.range_m());
        let size = DVec2::from(self.size.map(|side| side as f64));
        Inset::sample(placement, graph, SAMPLES_PER_CELL, |position| {
            let at = (position * size - 0.5).clamp(DVec2::ZERO, size - 1.0);
            let is_dry =
                |sea: &DrawnSea| self.bilinear(at, |pixel| sea.is_land[pixel].into()) >= 0.5;
            let shade = self.bilinear(at, |pixel| self.shades[pixel].into());
            match (sea.filter(|sea| !is_dry(sea)), range_m) {
                (Some(sea), _) => (false, (sea.mark == SeaMark::BelowShore).then_some(shade)),
                (None, Some([black_m, white_m])) => {
                    let height_m = black_m + (white_m - black_m) * shade;
                    (height_m > 0.0, Some(height_m))
                }
                (None, None) => (true, (self.shading != ShadeMeaning::Flat).then_some(shade)),
            }
        })
    }

    /// How well a planet of this radius holds the picture at a placement.
    pub fn fit(&self, placement: Placement, radius_km: f64) -> MapFit {
        let graph = LevelGraph::base();
        let has_land = (0..self.shades.len()).any(self.land_test(0.0));
        let enlarged = |times: f64| {
            let placement = Placement { width_rad: times * placement.width_rad, ..placement };
            (placement, self.inset(placement, graph).resolution(has_land))
        };
        MapFit::new(radius_km, enlarged(1.0).1, enlarged)
    }

    /// Interpolates `value`, a function of the pixel index, at a place in a picture of the whole planet.
    pub(super) fn bilinear_at(&self, place: LatLon, value: impl Fn(usize) -> f64) -> f64 {
        let [width, height] = self.size;
        let lon_deg = place.lon_deg() - self.options.turn_deg;
        let lon_deg = if lon_deg < -180.0 { lon_deg + 360.0 } else { lon_deg };
        let x = (lon_deg + 180.0) / 360.0 * width as f64 - 0.5 + width as f64;
        let y = ((90.0 - place.lat_deg()) / 180.0 * height as f64 - 0.5).max(0.0);
        self.bilinear(DVec2::new(x, y), value)
    }

    /// Interpolates `value` bilinearly, at a column and a row that count from the first pixel's centre. Columns wrap.
    fn bilinear(&self, DVec2 { x, y }: DVec2, value: impl Fn(usize) -> f64) -> f64 {
        let [width, height] = self.size;
        let pixel = |right: usize, down: usize| {
            value((y as usize + down).min(height - 1) * width + (x as usize + right) % width)
        };
        let [above, below] =
            [0, 1].map(|down| pixel(0, down) + (pixel(1, down) - pixel(0, down)) * x.fract());
        above + (below - above) * y.fract()
    }
}
