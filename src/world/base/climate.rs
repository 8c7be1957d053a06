//! The two-season climate of one place, with Turc's formulas for evaporation and runoff.

/// The lapse rate: how much colder the air is for each metre of height.
pub(in crate::world) const LAPSE_C_PER_M: f64 = 0.0058;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::world) struct Climate {
    /// The mean temperature of the warmest month.
    pub summer_c: f64,
    /// The mean temperature of the coldest month.
    pub winter_c: f64,
    /// The rain of the warmer half of the year.
    pub summer_rain_mm: f64,
    /// The rain of the colder half of the year.
    pub winter_rain_mm: f64,
}

impl Climate {
    pub fn mean_c(&self) -> f64 {
        (self.summer_c + self.winter_c) / 2.0
    }

    pub fn rain_mm(&self) -> f64 {
        self.summer_rain_mm + self.winter_rain_mm
    }

    /// Returns the annual potential evaporation, by Turc's formula.
    pub fn potential_evaporation_mm(&self) -> f64 {
        let mean_c = self.mean_c().max(0.0);
        300.0 + 25.0 * mean_c + 0.05 * mean_c * mean_c * mean_c
    }

    /// Returns the annual runoff: rain less Turc's evaporation. It is above zero, and small if summer barely thaws.
    pub fn runoff_mm(&self) -> f64 {
        let (rain_mm, ratio) = (self.rain_mm(), self.rain_mm() / self.potential_evaporation_mm());
        let thawed = (self.summer_c / 4.0).clamp(0.01, 1.0);
        0.1 + thawed * rain_mm * (1.0 - (0.9 + ratio * ratio).sqrt().recip()).max(0.02)
    }

    /// Returns this sea-level climate at a height. Negative heights count as sea level.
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

    /// Interpolates linearly, from this climate at `t` = 0 to `other` at `t` = 1.
    pub fn blend(&self, other: &Self, t: f64) -> Self {
        let mix = |a: f64, b: f64| a * (1.0 - t) + b * t;
        Self {
            summer_c: mix(self.summer_c, other.summer_c),
            winter_c: mix(self.winter_c, other.winter_c),
            summer_rain_mm: mix(self.summer_rain_mm, other.summer_rain_mm),
            winter_rain_mm: mix(self.winter_rain_mm, other.winter_rain_mm),
        }
    }
}
