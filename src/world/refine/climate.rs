//! Köppen classification of the climates of four cells at a time.

use super::lanes::{IntoLanes, Lanes, cases, splat};
use crate::world::base::{Climate, LAPSE_C_PER_M};
use crate::world::koppen::{Class, Koppen};

/// A [`Climate`] in each lane, with the derived values that decide terrains and Köppen classes.
pub(in crate::world::refine) struct ClimateLanes {
    pub summer_c: Lanes,
    pub winter_c: Lanes,
    pub summer_rain_mm: Lanes,
    pub winter_rain_mm: Lanes,
    pub mean_c: Lanes,
    pub rain_mm: Lanes,
    /// Annual rain over Köppen's dryness threshold. Below 1 is steppe, and below 0.5 is desert.
    pub wetness: Lanes,
}

impl ClimateLanes {
    /// Takes summer and winter temperature at sea level, their rain, and a surface height that is not negative.
    #[inline(always)]
    pub fn new(warmth_c: [Lanes; 2], rains_mm: [Lanes; 2], surface_m: Lanes) -> Self {
        let chill_c = LAPSE_C_PER_M as f32 * surface_m;
        let (summer_c, winter_c) = (warmth_c[0] - chill_c, warmth_c[1] - chill_c);
        let [summer_rain_mm, winter_rain_mm] = rains_mm;
        let (mean_c, rain_mm) = ((summer_c + winter_c) * 0.5, summer_rain_mm + winter_rain_mm);
        let season_mm = |fraction: f32| summer_rain_mm.simd_ge(fraction * rain_mm) & splat(140.0);
        let threshold_mm = 20.0 * mean_c + season_mm(0.3) + season_mm(0.7);
        let wetness = rain_mm / threshold_mm.fast_max(Lanes::ONE);
        Self { summer_c, winter_c, summer_rain_mm, winter_rain_mm, mean_c, rain_mm, wetness }
    }

    /// Puts one climate in every lane.
    pub fn splat(climate: &Climate) -> Self {
        let both = |values: [f64; 2]| values.map(|value| splat(value as f32));
        let Climate { summer_c, winter_c, summer_rain_mm, winter_rain_mm } = *climate;
        Self::new(both([summer_c, winter_c]), both([summer_rain_mm, winter_rain_mm]), Lanes::ZERO)
    }
}

impl IntoLanes for Class {
    #[inline(always)]
    fn lanes(self) -> Lanes {
        splat(f32::from(self as u8))
    }
}

impl Koppen {
    /// Returns the class in one lane of a result of [`classes`].
    #[inline(always)]
    pub(super) fn in_lane(classes: Lanes, lane: usize) -> Self {
        Self::numbered(classes.fast_trunc_int().as_array()[lane] as usize)
    }
}

/// Returns Köppen classes, taking temperature and rain each to follow one sine wave through the year.
#[inline(always)]
pub(super) fn classes(climate: &ClimateLanes) -> Lanes {
    let summer_lead_mm = climate.summer_rain_mm - climate.winter_rain_mm;
    let (month_mm, swing_mm) =
        (climate.rain_mm * (1.0 / 12.0), summer_lead_mm.abs() * (std::f32::consts::PI / 24.0));
    classes_by_months(climate, (month_mm - swing_mm).fast_max(Lanes::ZERO), month_mm + swing_mm)
}

/// Applies Köppen's rules, given the rain of the driest and of the wettest month.
#[inline(always)]
pub(super) fn classes_by_months(
    climate: &ClimateLanes,
    driest_mm: Lanes,
    wettest_mm: Lanes,
) -> Lanes {
    use Class::*;
    let &ClimateLanes { summer_c, winter_c, mean_c, rain_mm, wetness, .. } = climate;
    let summer_lead_mm = climate.summer_rain_mm - climate.winter_rain_mm;
    // The second letter (s, w, f) and the third (a to d) of groups C and D, as offsets in the list of classes.
    let season = cases! {
        summer_lead_mm.simd_lt(0.0) & driest_mm.simd_lt(40.0) & wettest_mm.simd_gt(3.0 * driest_mm) => 0.0,
        summer_lead_mm.simd_gt(0.0) & wettest_mm.simd_gt(10.0 * driest_mm) => 1.0,
        _ => 2.0,
    };
    let heat = cases! {
        summer_c.simd_ge(22.0) => 0.0,
        // The fourth warmest month is halfway from the mean to the warmest.
        ((summer_c + mean_c) * 0.5).simd_ge(10.0) => 1.0,
        winter_c.simd_ge(-38.0) => 2.0,
        _ => 3.0,
    };
    let hot = mean_c.simd_ge(18.0);
    cases! {
        summer_c.simd_lt(0.0) => EF,
        summer_c.simd_lt(10.0) => ET,
        wetness.simd_lt(0.5) => cases!(hot => BWh, _ => BWk),
        wetness.simd_lt(1.0) => cases!(hot => BSh, _ => BSk),
        winter_c.simd_ge(18.0) => cases! {
            driest_mm.simd_ge(60.0) => Af,
            driest_mm.simd_ge(100.0 - 0.04 * rain_mm) => Am,
            _ => Aw,
        },
        winter_c.simd_gt(-3.0) => Csa.lanes() + 3.0 * season + heat,
        _ => Dsa.lanes() + 4.0 * season + heat,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn climates_like_those_of_known_cities_get_their_classes() {
        let cities = [
            ("Singapore", 28.5, 26.5, 1000.0, 1200.0, "Af"),
            ("Cairo", 28.5, 14.0, 2.0, 23.0, "BWh"),
            ("London", 19.0, 5.5, 280.0, 330.0, "Cfb"),
            ("Athens", 29.0, 10.0, 90.0, 340.0, "Csa"),
            ("Moscow", 19.5, -6.5, 420.0, 290.0, "Dfb"),
            ("Nuuk", 7.0, -8.0, 430.0, 350.0, "ET"),
        ];
        for (city, summer_c, winter_c, summer_rain_mm, winter_rain_mm, code) in cities {
            let climate = Climate { summer_c, winter_c, summer_rain_mm, winter_rain_mm };
            assert_eq!(
                Koppen::in_lane(classes(&ClimateLanes::splat(&climate)), 0).code(),
                code,
                "{city}"
            );
        }
    }
}
