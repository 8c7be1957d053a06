//! Cultures spread from cities that lie far apart, slowly over mountains and seas, until they meet.

use super::base_map::BaseMap;
use super::cities::City;
use crate::people::names::Language;
use crate::people::stored::Culture;
use crate::world::Seed;

/// A world gets one culture for this many cities.
const CITIES_PER_CULTURE: usize = 70;
const MIN_CULTURES: usize = 12;
/// A world with no cities has this many languages for its names.
const EMPTY_WORLD_CULTURES: usize = 5;
/// The cost for a culture to spread over one water cell. A land cell costs 1 to 6.
const SEA_COST: f32 = 4.0;
/// With no cities, cultures start in a sample of the cells, this many indices apart.
const SAMPLE_STRIDE: usize = 997;
const NAME_SALT: u64 = 5;

/// Returns the cultures, and the index of each base cell's culture.
pub(super) fn spread(map: &BaseMap, cities: &[City], seed: Seed) -> (Vec<Culture>, Vec<u8>) {
    let mut languages: Vec<Language> = Language::all().collect();
    languages.sort_by_key(|language| {
        language.name().bytes().fold(seed, |seed, byte| seed.mix(byte.into())).bits()
    });
    let count = (cities.len() / CITIES_PER_CULTURE).clamp(MIN_CULTURES, languages.len());
    // Cultures start only in the better cities, or every remote island would get its own.
    let eligible: Vec<usize> =
        cities.iter().take((cities.len() * 3 / 4).max(count)).map(|city| city.cell).collect();
    let origins = match cities.is_empty() {
        true => {
            let sample: Vec<usize> = map.cells().step_by(SAMPLE_STRIDE).collect();
            map.farthest_points(&sample, EMPTY_WORLD_CULTURES)
        }
        false => map.farthest_points(&eligible, count),
    };
    let reached = map.spread(&origins, |_, _, _, next| {
        let land = &map.lands[next];
        let noise = 0.6 * seed.mix(!(next as u64)).unit();
        let land_cost = 2.0 - land.fertility + land.steepness.min(4.0);
        Some(noise + if land.is_wet() { SEA_COST } else { land_cost })
    });
    let culture = |(k, language): (u64, Language)| Culture {
        name: language.people(seed.mix(k).mix(NAME_SALT)),
        language,
    };
    let cultures = (0..origins.len() as u64).zip(languages).map(culture).collect();
    (cultures, reached.iter().map(|reach| reach.map_or(0, |reach| reach.seed as u8)).collect())
}
