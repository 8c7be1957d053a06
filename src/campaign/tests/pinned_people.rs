//! The places, names, roads and realms that the people's rules make from a file.

use std::collections::BTreeSet;

use super::pinned::{Hash, WORLD_1_PEOPLED, WORLD_2, check, fixture_text, open, world_3};
use crate::grid::{CellId, Level};
use crate::people::geometry::Cap;
use crate::people::{Feature, Gazetteer, Language, PlaceKind, Rank};
use crate::world::{Seed, World};

/// The radius, in hexes of its level, of the area that one line of the record queries.
const REACH_HEXES: usize = 12;

/// What a record has covered.
#[derive(Default)]
struct Covered {
    kinds: BTreeSet<&'static str>,
    cultures: BTreeSet<String>,
    places: usize,
    road_steps: usize,
}

impl Covered {
    fn add_places(&mut self, hash: &mut Hash, people: &Gazetteer, places: Vec<(Feature, CellId)>) {
        for (place, cell) in places {
            let realm = people.realm_of(&place).map(|realm| realm.name).unwrap_or_default();
            let culture = people.culture_of(&place).unwrap_or_default();
            for text in [&place.id.to_string(), place.kind.name(), &place.name, &realm, culture] {
                hash.text(text);
            }
            hash.word(cell.to_bits());
            hash.word(place.population.unwrap_or(0).into());
            self.kinds.insert(place.kind.name());
            self.cultures.insert(culture.to_owned());
            self.places += 1;
        }
    }

    fn hash_around(&mut self, people: &Gazetteer, middle: CellId) -> u64 {
        let (mut hash, level) = (Hash::new(), middle.level());
        // Half a hex more keeps the cells' centres off the cap's rim.
        let cap = Cap {
            middle: middle.point(),
            radius: (REACH_HEXES as f64 + 0.5) * level.spacing_rad(),
        };
        let cells: BTreeSet<CellId> = middle.rings().take(REACH_HEXES * 3 / 4).flatten().collect();
        let is_inside = |cell: CellId| cells.contains(&cell);
        let mut places = people.places_in(cap, Rank::of_level(level), level);
        places.retain(|&(_, cell)| is_inside(cell));
        places.extend(people.rivers_in(cap, level, is_inside));
        places.sort_by_key(|(place, _)| place.id);
        self.add_places(&mut hash, people, places);

        // How the network is cut into roads is no part of the record.
        let mut steps = BTreeSet::new();
        for road in people.roads(cap, level, is_inside) {
            let inside =
                road.cells.windows(2).filter(|step| step.iter().all(|&cell| is_inside(cell)));
            steps.extend(
                inside.map(|step| (step[0].min(step[1]), step[0].max(step[1]), road.kind.name())),
            );
        }
        self.road_steps += steps.len();
        for (from, to, kind) in steps {
            hash.word(from.to_bits());
            hash.word(to.to_bits());
            hash.text(kind);
            self.kinds.insert(kind);
        }
        for &cell in &cells {
            let realm = people.feature_by_number(people.realm_number(cell, false));
            hash.text(&realm.map_or("wild".to_owned(), |realm| realm.id.to_string()));
        }
        hash.0
    }

    fn hash_of_stored_places(&mut self, people: &Gazetteer) -> u64 {
        let (mut hash, mut places) = (Hash::new(), people.stored_places());
        places.sort_by_key(|place| place.id);
        let placed = |place: Feature| {
            let cell = people.cell_of(&place, Level::clamped(8));
            (place, cell)
        };
        self.add_places(&mut hash, people, places.into_iter().map(placed).collect());
        hash.0
    }
}

/// Hashes 3,000 names in one language. A world uses only some of the languages, so each has its own record.
fn hash_of_words(language: Language) -> u64 {
    use PlaceKind::*;
    const KINDS: [PlaceKind; 7] = [City, Village, Realm, River, Range, Forest, Sea];
    let mut hash = Hash::new();
    for (k, &kind) in (0..3000).zip(KINDS.iter().cycle()) {
        hash.text(&language.word_v1(kind, None, Seed::from(k), 1));
    }
    hash.0
}

fn check_people(bytes: &[u8], record: &str) -> Covered {
    let (campaign, mut covered) = (open(bytes), Covered::default());
    let people = campaign.all_people(&World::of(&campaign.recipe, None), None).unwrap();
    check(record, |words| match *words {
        ["great", _] => Some(covered.hash_of_stored_places(&people)),
        ["language", name, _] => Some(hash_of_words(Language::named(name).unwrap())),
        ["around", cell, _] => Some(covered.hash_around(&people, cell.parse().unwrap())),
        _ => panic!("{words:?}"),
    });
    covered
}

#[test]
fn the_rules_give_the_released_people_on_refinement_2() {
    let record = include_str!("../../../tests/fixtures/world-2-people.txt");
    let Covered { kinds, cultures, places, road_steps } = check_people(WORLD_2, record);
    assert!(kinds.len() >= 33 && cultures.len() > 8, "{kinds:?} {cultures:?}");
    assert!(places > 4000 && road_steps > 2500, "{places} {road_steps}");
}

#[test]
fn the_rules_give_the_released_people_on_refinement_1() {
    let record = include_str!("../../../tests/fixtures/world-1-people.txt");
    let Covered { places, road_steps, .. } = check_people(WORLD_1_PEOPLED, record);
    assert!(places > 2500 && road_steps > 700, "{places} {road_steps}");
}

#[test]
fn naming_rules_2_give_the_released_people_in_and_around_an_imported_map() {
    let Covered { kinds, cultures, places, road_steps } =
        check_people(&world_3(), &fixture_text("world-3-people.txt"));
    assert!(kinds.len() >= 28 && cultures.len() > 4, "{kinds:?} {cultures:?}");
    assert!(places > 4000 && road_steps > 2500, "{places} {road_steps}");
}
