//! Generates the stored people. These rules may change between releases, since a saved world holds their result.

mod areas;
mod base_map;
mod cities;
mod cultures;
mod drafts;
mod highways;
pub(super) mod imported;
mod realms;
mod rivers;
mod seas;
mod spine;

use rustc_hash::FxHashSet;

use super::edits::KeptCity;
use super::names::{Draft, proper_part};
use super::stored::{FeatureNumber, StoredPeople};
use crate::world::{Seed, World};
use base_map::BaseMap;
use drafts::Drafts;

pub(super) fn stored_people(
    world: &World,
    density: f32,
    seed: Seed,
    kept: &[KeptCity],
) -> StoredPeople {
    let map = BaseMap::new(world);
    let ((mut stored, mut drafts), natural) =
        rayon::join(|| settled(&map, density, seed, kept), || natural(&map));
    append_natural(&mut stored, &mut drafts, natural);
    with_names(stored, drafts, seed)
}

/// Appends the natural features to the others. Both were numbered from 1, so the natural ones are renumbered.
fn append_natural(
    stored: &mut StoredPeople,
    drafts: &mut Drafts,
    (mut columns, natural): ([Vec<FeatureNumber>; 3], Drafts),
) {
    let numbers = Vec::from_iter(natural.0.into_iter().map(|draft| drafts.add(draft)));
    for number in columns.iter_mut().flatten().filter(|number| **number > 0) {
        *number = numbers[usize::from(*number) - 1];
    }
    [stored.land_of, stored.area_of, stored.river_of] = columns;
}

/// Generates the cultures, realms, cities, highways and sea lanes.
fn settled(map: &BaseMap, density: f32, seed: Seed, kept: &[KeptCity]) -> (StoredPeople, Drafts) {
    let cities = cities::choose(map, density, seed, kept);
    let (mut stored, mut drafts) = (StoredPeople::default(), Drafts::default());
    let (ways, numbers) = rayon::join(
        || highways::join(map, &cities, cities.len(), seed),
        || {
            // Adding the realms marks their capitals, which the highways do not read.
            let mut cities = cities.clone();
            (stored.cultures, stored.culture_of) = cultures::spread(map, &cities, seed);
            let realm_of = realms::grow(map, &cities, &stored.culture_of, seed, kept);
            let realm_of = realms::add(map, realm_of, &mut cities, &mut drafts);
            stored.realm_of = realms::extended_to_sea(map, realm_of);
            cities::add(map, &cities, seed, &mut drafts)
        },
    );
    stored.ways = ways.into_iter().map(|way| way.between(&numbers)).collect();
    (stored, drafts)
}

/// Generates the natural features. Returns `land_of`, `area_of` and `river_of`, numbered by the returned drafts.
fn natural(map: &BaseMap) -> ([Vec<FeatureNumber>; 3], Drafts) {
    let mut drafts = Drafts::default();
    let land_of = areas::add_lands(map, &mut drafts);
    let mut area_of = seas::add(map, &mut drafts);
    areas::add_covers(map, &mut area_of, &mut drafts);
    let river_of = rivers::add(map, &mut drafts);
    ([land_of, area_of, river_of], drafts)
}

/// Gives `stored` its features. Drafts without a name get one that shares no proper part, the earlier ones first.
fn with_names(stored: StoredPeople, drafts: Drafts, seed: Seed) -> StoredPeople {
    let given = drafts
        .0
        .iter()
        .map(|draft| proper_part(&draft.feature.name))
        .filter(|word| !word.is_empty());
    let mut taken: FxHashSet<String> =
        stored.cultures.iter().map(|culture| culture.name.clone()).chain(given).collect();
    let name = |draft: Draft| {
        if !draft.feature.name.is_empty() {
            return draft.feature;
        }
        let language = stored.culture_at(draft.feature.site.first_cell()).language;
        let mut words = (0..).map(|attempt| language.word(draft.request(seed), attempt));
        let word = words.find(|word| taken.insert(word.clone())).unwrap_or_default();
        draft.named(&word, seed)
    };
    StoredPeople { features: drafts.0.into_iter().map(name).collect(), ..stored }
}
