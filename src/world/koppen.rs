//! Köppen's climate classes.

use std::fmt;

use super::climate::Climate;

/// A Köppen climate class, such as `Cfb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Koppen(Class);

macro_rules! classes {
    ($($class:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        enum Class { $($class),* }
        const CODES: &[&str] = &[$(stringify!($class)),*];
    };
}
classes!(Af Am Aw BWh BWk BSh BSk Csa Csb Csc Cwa Cwb Cwc Cfa Cfb Cfc Dsa Dsb Dsc Dsd Dwa Dwb Dwc Dwd Dfa Dfb Dfc Dfd ET EF);

impl Koppen {
    /// The two or three letters of the class.
    pub fn code(self) -> &'static str {
        CODES[self.0 as usize]
    }

    #[cfg(feature = "viewer")]
    pub(crate) fn number(self) -> u8 {
        self.0 as u8
    }

    /// Classifies a year whose temperature and rain each follow one sine wave.
    #[inline(always)]
    pub(super) fn of(climate: &Climate) -> Self {
        use Class::*;
        let &Climate { summer_c, winter_c, summer_rain_mm, winter_rain_mm } = climate;
        if summer_c < 10.0 {
            return Self(if summer_c < 0.0 { EF } else { ET });
        }
        let wetness = climate.wetness();
        if wetness < 1.0 {
            return Self(
                [[BSk, BSh], [BWk, BWh]][usize::from(wetness < 0.5)]
                    [usize::from(climate.mean_c() >= 18.0)],
            );
        }
        let month_mm = climate.rain_mm() / 12.0;
        let swing_mm = (summer_rain_mm - winter_rain_mm).abs() * std::f64::consts::PI / 24.0;
        let (driest_mm, wettest_mm) = ((month_mm - swing_mm).max(0.0), month_mm + swing_mm);
        if winter_c >= 18.0 {
            let monsoon = driest_mm >= 100.0 - climate.rain_mm() / 25.0;
            return Self(if driest_mm >= 60.0 {
                Af
            } else if monsoon {
                Am
            } else {
                Aw
            });
        }
        let dry_summer =
            summer_rain_mm < winter_rain_mm && driest_mm < 40.0 && wettest_mm > 3.0 * driest_mm;
        let dry_winter = summer_rain_mm > winter_rain_mm && wettest_mm > 10.0 * driest_mm;
        let season = if dry_summer {
            0
        } else if dry_winter {
            1
        } else {
            2
        };
        // The fourth warmest month is halfway from the mean to the warmest.
        let four_mild_months = (summer_c + climate.mean_c()) / 2.0 >= 10.0;
        let heat = if summer_c >= 22.0 {
            0
        } else if four_mild_months {
            1
        } else {
            2 + usize::from(winter_c < -38.0)
        };
        Self(if winter_c > -3.0 {
            [[Csa, Csb, Csc], [Cwa, Cwb, Cwc], [Cfa, Cfb, Cfc]][season][heat]
        } else {
            [[Dsa, Dsb, Dsc, Dsd], [Dwa, Dwb, Dwc, Dwd], [Dfa, Dfb, Dfc, Dfd]][season][heat]
        })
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
            assert_eq!(Koppen::of(&climate).code(), code, "{city}");
        }
    }
}
