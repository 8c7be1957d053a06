//! Köppen's climate classes.

use std::fmt;

use super::climate::Climates;
use super::lanes::{Lanes, Outcome, all, cases};

/// A Köppen climate class, such as `Cfb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Koppen(Class);

macro_rules! classes {
    ($($class:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        enum Class { $($class),* }
        const CLASSES: &[Class] = &[$(Class::$class),*];
        const CODES: &[&str] = &[$(stringify!($class)),*];
    };
}
classes!(Af Am Aw BWh BWk BSh BSk Csa Csb Csc Cwa Cwb Cwc Cfa Cfb Cfc Dsa Dsb Dsc Dsd Dwa Dwb Dwc Dwd Dfa Dfb Dfc Dfd ET EF);

impl Outcome for Class {
    #[inline(always)]
    fn lanes(self) -> Lanes {
        all(f32::from(self as u8))
    }
}

impl Koppen {
    /// The two or three letters of the class.
    pub fn code(self) -> &'static str {
        CODES[self.0 as usize]
    }

    pub(crate) fn number(self) -> u8 {
        self.0 as u8
    }

    /// One of what [`classes`] gives.
    #[inline(always)]
    pub(super) fn in_lane(classes: Lanes, lane: usize) -> Self {
        Self(CLASSES[classes.fast_trunc_int().as_array()[lane] as usize])
    }
}

/// Classifies years whose temperature and rain each follow one sine wave.
#[inline(always)]
pub(super) fn classes(climate: &Climates) -> Lanes {
    use Class::*;
    let &Climates { summer_c, winter_c, mean_c, rain_mm, wetness, .. } = climate;
    let lead_mm = climate.summer_rain_mm - climate.winter_rain_mm;
    let (month_mm, swing_mm) =
        (rain_mm * (1.0 / 12.0), lead_mm.abs() * (std::f32::consts::PI / 24.0));
    let (driest_mm, wettest_mm) =
        ((month_mm - swing_mm).fast_max(Lanes::ZERO), month_mm + swing_mm);
    // The second and the third letter of C and D, each as its place in the list of classes.
    let season = cases! {
        lead_mm.simd_lt(0.0) & driest_mm.simd_lt(40.0) & wettest_mm.simd_gt(3.0 * driest_mm) => 0.0,
        lead_mm.simd_gt(0.0) & wettest_mm.simd_gt(10.0 * driest_mm) => 1.0,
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

impl fmt::Display for Koppen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::climate::Climate;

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
                Koppen::in_lane(classes(&Climates::all(&climate)), 0).code(),
                code,
                "{city}"
            );
        }
    }
}
