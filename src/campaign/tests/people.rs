//! People and their edits, through changes to the world and through its file.

use std::sync::Arc;

use super::pinned::{WORLD_1, open};
use crate::campaign::{Campaign, file};
use crate::grid::{CellId, Level};
use crate::people::geometry::{Cap, km};
use crate::people::tests::PEOPLE;
use crate::people::{Density, Feature, Gazetteer, PlaceEdit, PlaceKind, Rank};
use crate::world::{Brush, Refinement, Stroke, World};

/// A campaign's ground and people. Whatever equals the default world's is shared with it.
fn people_of(campaign: &Campaign) -> (World, Gazetteer) {
    let world = World::of(&campaign.recipe, Some(PEOPLE.world()));
    let people = campaign.all_people(&world, Some(&PEOPLE)).unwrap();
    (world, people)
}

fn saved(campaign: &Campaign) -> Vec<u8> {
    let (world, people) = people_of(campaign);
    file::bytes(campaign, world.base_layer(), Some(&people), None).unwrap()
}

fn first(people: &Gazetteer, kind: PlaceKind) -> Feature {
    people.stored_places().into_iter().find(|place| place.kind == kind).unwrap()
}

fn listing(people: &Gazetteer, middle: CellId) -> Vec<(Feature, CellId)> {
    people.places_in(Cap { middle: middle.point(), radius: km(40.0) }, Rank::Crossings, Level::MAX)
}

#[test]
fn places_and_edits_outlast_strokes_climate_sea_level_saving_and_another_roll() {
    let mut campaign = Campaign::default();
    campaign.settle(Density::USUAL, 0);
    let (_, people) = people_of(&campaign);
    let is_low = |city: &Feature| people.lands().at(city.id.cell()).height_m < 60.0;
    let cities = people.stored_places().into_iter().filter(|place| place.kind == PlaceKind::City);
    let city = cities.filter(is_low).max_by_key(|city| city.population).unwrap();
    let edited = [city.clone(), first(&people, PlaceKind::Realm), first(&people, PlaceKind::River)];
    let renamed = |(k, place): (usize, &Feature)| {
        (place.id, PlaceEdit { name: format!("Mine, \"№{k}\""), ..people.as_edit(place) })
    };
    campaign.place_edits = Arc::new(edited.iter().enumerate().map(renamed).collect());
    let middle = people.cell_of(&city, Level::MAX);
    let before = listing(&people.edited(&campaign.place_edits), middle);
    assert!(before.len() > 10 && campaign.has_user_edits());

    let colder = campaign.recipe.settings.clone().with_warmth_c(-9.0).unwrap();
    campaign.set_settings(colder.with_wetness(0.5).unwrap().with_sea_level_m(200.0).unwrap());
    let cells = [middle.at_level(Level::clamped(3))].into();
    campaign.recipe.strokes = Arc::new(vec![Stroke { brush: Brush::Lower, cells }]);
    let bytes = saved(&campaign);
    let mut reopened = open(&bytes);
    assert!(
        bytes.len() < 5_000_000 && saved(&reopened) == bytes && !reopened.has_unknown_content,
        "{} bytes",
        bytes.len()
    );
    let (world, people) = people_of(&reopened);
    assert_eq!(listing(&people, middle), before);
    for (place, cell) in before.iter().filter(|(place, _)| place.kind.is_site()) {
        assert_eq!(people.is_flooded(place, *cell), world.ground(*cell).terrain.is_water());
    }
    assert!(people.describe(&people.feature(city.id).unwrap()).contains("in water"));

    // Another roll on the old ground founds the renamed city and realm again.
    reopened.recipe = reopened.people_recipe.as_ref().unwrap().ground.clone();
    reopened.settle(Density::USUAL, 1);
    let (_, people) = people_of(&reopened);
    for (k, place) in edited.iter().enumerate() {
        assert!(
            people.generated.feature(place.id).is_some()
                && people.feature(place.id).unwrap().name.contains(&k.to_string())
        );
    }
    assert_eq!(people.cell_of(&people.feature(city.id).unwrap(), Level::MAX), middle);
    assert_ne!(listing(&people, middle), before);
}

#[test]
fn a_world_with_other_people_does_not_count_as_preserving_a_saved_one() {
    let mut campaign = Campaign::default();
    campaign.settle(Density::new(0.3).unwrap(), 0);
    let bytes = saved(&campaign);
    let old = open(&bytes);
    let world = World::of(&old.recipe, None);
    let keeps = |new: &Campaign| old.is_kept_by(new, &world, new.all_people(&world, None).as_ref());
    assert!(keeps(&old) && keeps(&campaign));
    for density in [old.density(), Density::NOBODY] {
        campaign.settle(density, 1);
        assert!(!keeps(&campaign));
    }
}

#[test]
fn the_people_of_an_older_world_follow_it_to_the_new_ground() {
    let mut campaign = open(WORLD_1);
    campaign.settle(Density::USUAL, 0);
    campaign.upgrade();
    assert_eq!(campaign.people_recipe.unwrap().ground.settings.refinement, Refinement::LATEST);
}

#[test]
fn a_released_world_keeps_its_ground_when_it_is_peopled_and_saved() {
    let mut campaign = open(WORLD_1);
    assert!(campaign.people_recipe.is_none());
    campaign.settle(Density::USUAL, 0);
    let reopened = open(&saved(&campaign));
    let [(old, made), (new, read)] = [&campaign, &reopened].map(people_of);
    assert!(
        old.base_layer() == new.base_layer()
            && campaign.markers == reopened.markers
            && campaign.recipe.set_cells == reopened.recipe.set_cells
    );
    let middle = made.cell_of(&first(&made, PlaceKind::Capital), Level::MAX);
    assert!(listing(&made, middle).len() > 3 && listing(&made, middle) == listing(&read, middle));
}
