//! Köppen–Geiger classification for refinement 2.

use crate::world::refine::climate::{ClimateLanes, classes_by_months};
use crate::world::refine::lanes::Lanes;

/// The driest month's rain as a fraction of the mean month's, where both halves of the year are equally wet.
const DRIEST_IN_EVEN_YEAR: f32 = 0.88;

/// Classifies by the Köppen–Geiger rules of Kottek and others (2006): E is decided first and then B, and C
/// meets D where the coldest month is -3 °C. There are two departures. Class `As` counts as `Aw`. A dry
/// climate's rain is seasonal when 70% of it falls in one half of the year, as in Peel and others (2007), not
/// two thirds, so that the deserts are those of the biomes.
///
/// The months are estimated from the two seasons. Temperature follows a sine wave. Rain does not: the
/// more the halves of the year differ, the more of it comes in a short peak, as under a passing rain
/// belt, with a long trough between.
#[inline(always)]
pub(in crate::world::refine) fn classes(climate: &ClimateLanes) -> Lanes {
    let &ClimateLanes { summer_rain_mm, winter_rain_mm, .. } = climate;
    let dry_half_mm = summer_rain_mm.fast_min(winter_rain_mm).fast_max(Lanes::ZERO);
    let wet_half_mm = summer_rain_mm.fast_max(winter_rain_mm).fast_max(Lanes::ONE);
    let evenness = (dry_half_mm / wet_half_mm).sqrt();
    let driest_mm = dry_half_mm * evenness * (DRIEST_IN_EVEN_YEAR / 6.0);
    let wettest_mm = wet_half_mm * (2.0 - evenness) * (1.0 / 6.0);
    classes_by_months(climate, driest_mm, wettest_mm)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Koppen;
    use crate::world::base::Climate;

    #[test]
    fn climates_like_those_of_known_cities_get_their_classes() {
        let cities = [
            ("Singapore", 28.5, 26.5, 1000.0, 1200.0, "Af"),
            // One sine wave through these two totals has no dry month.
            ("Miami", 29.0, 20.0, 1150.0, 480.0, "Am"),
            ("Bangkok", 30.5, 26.5, 1250.0, 250.0, "Aw"),
            ("Cairo", 28.5, 14.0, 2.0, 23.0, "BWh"),
            ("Arica", 23.0, 16.0, 0.0, 0.0, "BWh"),
            ("Athens", 29.0, 10.0, 90.0, 340.0, "Csa"),
            ("Hong Kong", 29.0, 16.5, 2050.0, 350.0, "Cwa"),
            ("London", 19.0, 5.5, 280.0, 330.0, "Cfb"),
            ("Harbin", 23.5, -17.5, 470.0, 70.0, "Dwa"),
            ("Moscow", 19.5, -6.5, 420.0, 290.0, "Dfb"),
            ("Nuuk", 7.0, -8.0, 430.0, 350.0, "ET"),
        ];
        for (city, summer_c, winter_c, summer_rain_mm, winter_rain_mm, code) in cities {
            let climate = Climate { summer_c, winter_c, summer_rain_mm, winter_rain_mm };
            let class = Koppen::in_lane(classes(&ClimateLanes::splat(&climate)), 0);
            assert_eq!(class.code(), code, "{city}");
        }
    }
}
