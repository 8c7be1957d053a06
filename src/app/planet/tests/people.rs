//! The people in the planet tab, driven by its labels and keys, with no GPU.

use std::collections::BTreeMap;

use egui::{Key, Rect};
use egui_kittest::kittest::Queryable;

use crate::app::Launch;
use crate::app::planet::*;
use crate::app::testing::driver::{
    Driver, click, command, drive, keys, press, settle, type_into, wait_until, world,
};
use crate::people::geometry::{Cap, km};
use crate::people::{Density, Feature, Gazetteer, PlaceId, PlaceKind, Rank};

pub(super) fn settle_people(driver: &mut Driver) {
    for _ in 0..3 {
        settle(driver);
        wait_until(driver, |driver| driver.state().planet.has_people_ready());
    }
}

pub(super) fn people(driver: &Driver) -> Gazetteer {
    driver.state().planet.state.people.people().unwrap().clone()
}

pub(super) fn shown(driver: &Driver) -> Vec<(PlaceId, Rect)> {
    driver.state().planet.map.places_shown().to_vec()
}

/// Opens the default world and flies to its largest capital.
fn at_a_capital() -> (Driver, Feature) {
    let mut launch = Launch::default();
    launch.campaign.settle(Density::USUAL, 0);
    let mut driver = drive(launch);
    settle_people(&mut driver);
    assert!((1..30).contains(&BTreeMap::from_iter(shown(&driver)).len()), "a few great names");
    let capital =
        people(&driver).stored_places().into_iter().max_by_key(|place| place.population).unwrap();
    press(&mut driver, &["Look"]);
    type_into(&mut driver, "Search", &capital.name.to_uppercase());
    settle_people(&mut driver);
    (driver, capital)
}

#[test]
fn names_neither_collide_nor_jump_as_the_view_moves_and_one_key_hides_them() {
    let (mut driver, _) = at_a_capital();
    keys(&mut driver, &[Key::Escape]);
    let mut last: BTreeMap<PlaceId, egui::Vec2> = BTreeMap::new();
    let (start, mut compared) = (driver.state().planet.view().camera, 0);
    for step in 0..40 {
        let moved = start.turned(glam::DVec2::new(1.0, 0.6) * km(0.4) * f64::from(step));
        driver.state_mut().planet.set_camera(Camera {
            altitude: start.altitude * (1.0 - 0.003 * f64::from(step)),
            ..moved
        });
        driver.run_steps(2);
        let shown = shown(&driver);
        for (k, (id, rect)) in shown.iter().enumerate() {
            let is_clear = |(other, other_rect): &(PlaceId, Rect)| {
                other == id || !other_rect.shrink(0.01).intersects(*rect)
            };
            assert!(shown[..k].iter().all(is_clear), "{id} is overprinted");
        }
        // A settlement has its mark, and then perhaps its name.
        let mut offsets = BTreeMap::new();
        for (id, _) in shown.iter().filter(|(id, _)| id.kind().is_settlement()) {
            if let [mark, name] =
                shown.iter().filter(|entry| entry.0 == *id).collect::<Vec<_>>()[..]
            {
                offsets.insert(*id, name.1.center() - mark.1.center());
            }
        }
        for (id, (now, before)) in
            offsets.iter().filter_map(|(id, now)| Some((id, (now, last.get(id)?))))
        {
            assert!((*now - *before).length() < 0.1, "{id} jumped");
            compared += 1;
        }
        last = offsets;
    }
    assert!(compared > 400, "{compared}");

    keys(&mut driver, &[Key::K]);
    settle_people(&mut driver);
    let scene = driver.state().scene([1280, 800], None).unwrap();
    assert!(
        shown(&driver).is_empty()
            && scene.roads_and_buildings.is_none()
            && !scene.planet.source.shows_land_use
    );
}

#[test]
fn a_place_is_described_edited_undone_and_kept_through_another_roll() {
    let (mut driver, capital) = at_a_capital();
    driver.get_by_label_contains("The capital of");
    let (id, mark) =
        shown(&driver).into_iter().find(|(id, _)| id.kind() == PlaceKind::Village).unwrap();
    let generated = people(&driver).feature(id).unwrap();
    click(&mut driver, mark.center());
    settle_people(&mut driver);
    driver.get_by_label_contains("village of");

    let now = |driver: &mut Driver| {
        settle_people(driver);
        people(driver).feature(id)
    };
    press(&mut driver, &["New name"]);
    assert_ne!(now(&mut driver).unwrap().name, generated.name);
    type_into(&mut driver, "Name", "Saltcote");
    settle_people(&mut driver);
    type_into(&mut driver, "Name", " ");
    assert_eq!(now(&mut driver).unwrap().name, "Saltcote", "a blank name is not taken");
    press(&mut driver, &["Move"]);
    click(&mut driver, mark.center() + egui::vec2(9.0, 9.0));
    let edited = now(&mut driver).unwrap();
    let cell_of =
        |driver: &Driver, place: &Feature| people(driver).cell_of(place, crate::grid::Level::MAX);
    let cell = cell_of(&driver, &edited);
    assert!(edited.name == "Saltcote" && cell != cell_of(&driver, &generated));

    press(&mut driver, &["Remove"]);
    assert!(now(&mut driver).is_none() && shown(&driver).iter().all(|entry| entry.0 != id));
    command(&mut driver, Key::Z);
    assert_eq!(now(&mut driver), Some(edited.clone()));

    let (ground, around) = (world(&driver), Cap { middle: cell.point(), radius: km(30.0) });
    let before = people(&driver).features_near(around, Rank::Villages);
    press(&mut driver, &["Change", "Roll the people"]);
    assert_eq!(now(&mut driver), Some(edited));
    assert!(
        people(&driver).features_near(around, Rank::Villages) != before
            && people(&driver).find(&capital.name, None).is_empty()
    );
    assert!(std::sync::Arc::ptr_eq(&ground, &world(&driver)));

    press(&mut driver, &["Look"]);
    type_into(&mut driver, "Search", "saltcote");
    settle_people(&mut driver);
    press(&mut driver, &["Secret"]);
    keys(&mut driver, &[Key::H]);
    assert!(shown(&driver).iter().all(|entry| entry.0 != id) && now(&mut driver).is_none());
    assert!(driver.query_by_label("Secret").is_none(), "its card stays open");
}

#[test]
fn a_format_1_world_opens_without_people_and_offers_to_add_them() {
    let bytes = include_bytes!("../../../../tests/fixtures/world-1.hexorb");
    let campaign = crate::campaign::file::read(std::io::Cursor::new(bytes)).unwrap();
    let mut driver = drive(Launch { campaign, ..Launch::default() });
    settle_people(&mut driver);
    assert!(driver.state().planet.state.people.people().is_none());
    press(&mut driver, &["Change", "People this world"]);
    settle_people(&mut driver);
    assert!(people(&driver).stored_places().iter().any(|place| place.kind == PlaceKind::Capital));
    assert!(driver.state().planet.state.world.is_unsaved());
}

#[test]
fn a_marker_stays_where_it_is_put_and_does_not_hide_a_villages_name() {
    let (campaign, _, people) = &*crate::campaign::tests::play::PLAYED;
    let cap = Cap { middle: campaign.party.as_ref().unwrap().cell.point(), radius: 0.01 };
    let places = people.places_in(cap, Rank::Villages, crate::grid::Level::MAX);
    let (village, cell) = places.iter().find(|entry| entry.0.kind == PlaceKind::Village).unwrap();
    let mut launch = Launch::default();
    launch.campaign.settle(Density::USUAL, 0);
    launch.view.camera =
        Camera { altitude: Camera::MIN_ALTITUDE, ..Camera::default() }.over(cell.lat_lon());
    let mut driver = drive(launch);
    settle_people(&mut driver);
    press(&mut driver, &["Play", "Notes"]);
    let house = egui::pos2(766.0 - 16.0, 403.0 + 12.0);
    click(&mut driver, house);
    settle_people(&mut driver);
    let tab = &driver.state().planet;
    assert!(
        tab.campaign().markers[0].cell == *cell
            && tab.map.marker_at(house - egui::vec2(9.0, -9.0)).is_some()
    );
    assert!(shown(&driver).iter().any(|(id, rect)| *id == village.id && rect.width() > 30.0));
    let saved =
        crate::campaign::file::bytes(tab.campaign(), people.world().base_layer(), None, None)
            .unwrap();
    let reopened = crate::campaign::file::read(std::io::Cursor::new(saved)).unwrap();
    assert!(reopened.markers == tab.campaign().markers && reopened.markers[0].position.is_some());
}
