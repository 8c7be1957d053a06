//! The climate of one place, and of four at a time.

use super::lanes::{Lanes, all};

/// How much colder the air is for each metre of height.
const LAPSE_C_PER_M: f64 = 0.0058;

/// A year's weather, in two seasons.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Climate {
    /// The mean of the warmest month.
    pub summer_c: f64,
    /// The mean of the coldest month.
    pub winter_c: f64,
    /// The rain of the warmer half of the year.
    pub summer_rain_mm: f64,
    /// The rain of the colder half.
    pub winter_rain_mm: f64,
}

impl Climate {
    pub fn mean_c(&self) -> f64 {
        (self.summer_c + self.winter_c) / 2.0
    }

    pub fn rain_mm(&self) -> f64 {
        self.summer_rain_mm + self.winter_rain_mm
    }

    /// What the air could take up in a year, by Turc's formula.
    pub fn thirst_mm(&self) -> f64 {
        let mean_c = self.mean_c().max(0.0);
        300.0 + 25.0 * mean_c + 0.05 * mean_c * mean_c * mean_c
    }

    /// The rain that runs off in a year. It is never nothing, and ice lets little go.
    pub fn runoff_mm(&self) -> f64 {
        let (rain_mm, ratio) = (self.rain_mm(), self.rain_mm() / self.thirst_mm());
        let thawed = (self.summer_c / 4.0).clamp(0.01, 1.0);
        0.1 + thawed * rain_mm * (1.0 - (0.9 + ratio * ratio).sqrt().recip()).max(0.02)
    }

    /// This sea-level climate on ground of some height. Water stands at sea level.
    pub fn at_height(self, height_m: f64) -> Self {
        self.changed(-LAPSE_C_PER_M * height_m.max(0.0), 1.0)
    }

    pub fn changed(self, warmer_c: f64, rain_factor: f64) -> Self {
        Self {
            summer_c: self.summer_c + warmer_c,
            winter_c: self.winter_c + warmer_c,
            summer_rain_mm: self.summer_rain_mm * rain_factor,
            winter_rain_mm: self.winter_rain_mm * rain_factor,
        }
    }

    /// The mix of two climates, with `share` of `other`.
    pub fn blend(&self, other: &Self, share: f64) -> Self {
        let mix = |a: f64, b: f64| a * (1.0 - share) + b * share;
        Self {
            summer_c: mix(self.summer_c, other.summer_c),
            winter_c: mix(self.winter_c, other.winter_c),
            summer_rain_mm: mix(self.summer_rain_mm, other.summer_rain_mm),
            winter_rain_mm: mix(self.winter_rain_mm, other.winter_rain_mm),
        }
    }
}

/// A [`Climate`] in each lane, with what terrains and classes are judged by.
pub(super) struct Climates {
    pub summer_c: Lanes,
    pub winter_c: Lanes,
    pub summer_rain_mm: Lanes,
    pub winter_rain_mm: Lanes,
    pub mean_c: Lanes,
    pub rain_mm: Lanes,
    /// The year's rain over the least that Köppen's rule does not call dry. Under 0.5 is desert.
    pub wetness: Lanes,
}

impl Climates {
    /// From the summer's and the winter's warmth at sea level, their rain, and a surface at or above the sea.
    #[inline(always)]
    pub fn new(warmth_c: [Lanes; 2], rains_mm: [Lanes; 2], surface_m: Lanes) -> Self {
        let chill_c = LAPSE_C_PER_M as f32 * surface_m;
        let (summer_c, winter_c) = (warmth_c[0] - chill_c, warmth_c[1] - chill_c);
        let [summer_rain_mm, winter_rain_mm] = rains_mm;
        let (mean_c, rain_mm) = ((summer_c + winter_c) * 0.5, summer_rain_mm + winter_rain_mm);
        let season_mm = |share: f32| summer_rain_mm.simd_ge(share * rain_mm) & all(140.0);
        let least_mm = 20.0 * mean_c + season_mm(0.3) + season_mm(0.7);
        let wetness = rain_mm / least_mm.fast_max(Lanes::ONE);
        Self { summer_c, winter_c, summer_rain_mm, winter_rain_mm, mean_c, rain_mm, wetness }
    }

    /// The same in every lane.
    pub fn all(climate: &Climate) -> Self {
        let both = |values: [f64; 2]| values.map(|value| all(value as f32));
        let Climate { summer_c, winter_c, summer_rain_mm, winter_rain_mm } = *climate;
        Self::new(both([summer_c, winter_c]), both([summer_rain_mm, winter_rain_mm]), Lanes::ZERO)
    }
}
