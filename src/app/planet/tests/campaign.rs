//! A campaign in the window: opening it, finding its regions, and showing it to the players.

use std::sync::Arc;

use egui::Key;
use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::people::settle_people;
use crate::app::Launch;
use crate::app::planet::state::{PlayCommand, SelectionCommand};
use crate::app::testing::driver::{
    Driver, command, drive, keys, press, settle, type_into, wait_until,
};
use crate::board::travel::{TravelCondition, TravelMode};
use crate::campaign::tests::play::{LEVEL, PLAYED, around, line};
use crate::campaign::{Campaign, CampaignHexes, MarkerKind, file};
use crate::grid::{CellId, Region, RegionExtent};
use crate::people::{Density, DrawnKind};
use crate::value::unit::Unit;

/// The shared test campaign without its people, and with two saved regions: one around the party, one far away.
fn campaign() -> Campaign {
    let mut campaign = PLAYED.0.clone();
    campaign.settle(Density::NOBODY, 0);
    campaign.hexes = Some(CampaignHexes { level: LEVEL, unit: Unit::Km });
    let far = CellId::holding(-around(0, 0).point(), LEVEL);
    let regions = [("Lich lair", around(0, 0)), ("Far shore", far)].map(|(name, middle)| {
        (name.to_owned(), Region::new(middle, RegionExtent::Rings(6)).unwrap())
    });
    campaign.regions = Arc::new(regions.into());
    campaign
}

fn middle(driver: &Driver) -> CellId {
    CellId::holding(driver.state().planet.view().camera.focus(), LEVEL)
}

fn bytes(campaign: &Campaign) -> Vec<u8> {
    file::bytes(campaign, PLAYED.1.base_layer(), None, None).unwrap()
}

/// Saves a campaign in a folder, and opens that file in the window.
fn open_saved(driver: &mut Driver, folder: &TempDir, name: &str, campaign: &Campaign) {
    std::fs::write(folder.path().join(name), bytes(campaign)).unwrap();
    driver.state_mut().open(folder.path().join(name));
    wait_until(driver, |driver| driver.state().title().contains(name));
    settle(driver);
}

#[test]
fn an_opened_campaign_shows_its_party_or_a_region_and_its_hex_size() {
    let (folder, mut driver) = (tempfile::tempdir().unwrap(), drive(Launch::default()));
    settle(&mut driver);
    let far = campaign().regions["Far shore"].middle();
    let without_party = Campaign { party: None, ..campaign() };
    for (name, campaign, expected) in
        [("a.hexorb", campaign(), around(0, 0)), ("b.hexorb", without_party, far)]
    {
        open_saved(&mut driver, &folder, name, &campaign);
        assert!(middle(&driver) == expected && driver.state().title().contains("level 10"));
        press(&mut driver, &["Change"]);
        let size = driver.get_by_role_and_label(Role::TextInput, "Hex size").value();
        assert_eq!(size.as_deref(), Some("7.49 km"));
    }
    press(&mut driver, &["Look"]);
    type_into(&mut driver, "Search", "lich LAIR");
    wait_until(&mut driver, |driver| middle(driver) == around(0, 0));
}

#[test]
fn saving_asks_before_it_drops_what_another_program_added() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.hexorb");
    let added =
        crate::campaign::tests::with_entry_changed(&bytes(&campaign()), "world.json", |text| {
            text.splice(1..1, *br#""calendar": "lunar","#);
        });
    std::fs::write(&path, &added).unwrap();
    let campaign = file::load(&path).unwrap();
    let mut driver =
        drive(Launch { campaign, world_path: Some(path.clone()), ..Launch::default() });
    command(&mut driver, Key::S);
    wait_until(&mut driver, |driver| driver.query_by_label_contains("outside hexorb").is_some());
    assert!(std::fs::read(&path).unwrap() == added);
    press(&mut driver, &["Replace it anyway"]);
    wait_until(&mut driver, |driver| driver.query_by_label_contains("Saved ").is_some());
    assert!(!file::load(&path).unwrap().has_unknown_content);
}

#[test]
fn the_players_view_hides_region_names_and_an_edit_there_keeps_the_private_note() {
    let mut campaign = campaign();
    let marker = campaign.add_marker(around(1, 0), MarkerKind::Ruin);
    marker.notes.private = "A trap".to_owned();
    let id = marker.id;
    let (folder, mut driver) = (tempfile::tempdir().unwrap(), drive(Launch::default()));
    settle(&mut driver);
    open_saved(&mut driver, &folder, "a.hexorb", &campaign);
    let has_region =
        |driver: &Driver| driver.state().planet.state.numbers.of(around(0, 0)).is_some();
    for (name, other) in [("Lich lair", "Region 1"), ("Region 1", "Lich lair")] {
        wait_until(&mut driver, has_region);
        command(&mut driver, Key::E);
        driver.run_steps(3);
        let is_shown = |text: &str| driver.query_all_by_value(text).next().is_some();
        assert!(is_shown(name) && !is_shown(other), "{name}");
        press(&mut driver, &["Cancel"]);
        keys(&mut driver, &[Key::H]);
    }
    keys(&mut driver, &[Key::H]);
    assert_eq!(driver.state().planet.state.shown().regions.len(), 1);
    press(&mut driver, &["Play", "Notes"]);
    driver
        .state_mut()
        .planet
        .state
        .apply(SelectionCommand::Select(Some(crate::campaign::Subject::Marker(id))));
    driver.run_steps(2);
    type_into(&mut driver, "Name", "Old mill");
    let marker = driver.state().planet.campaign().marker(id).unwrap();
    assert_eq!([&marker.name, &marker.notes.private], ["Old mill", "A trap"]);
}

#[test]
fn in_the_players_view_neither_a_route_nor_the_party_takes_a_secret_trail() {
    let (mut campaign, ends) = (campaign(), [around(0, 0), around(2, 0)]);
    Arc::make_mut(&mut campaign.travel)
        .set(TravelCondition::Trail, TravelMode::Foot, 500.0)
        .unwrap();
    let route_days = |driver: &mut Driver| {
        wait_until(driver, |driver| driver.state().planet.state.play.journey().is_some());
        driver.state().planet.state.play.journey().unwrap().days()
    };
    let planning = |campaign: &Campaign| {
        let mut driver = drive(Launch { campaign: campaign.clone(), ..Launch::default() });
        settle_people(&mut driver);
        press(&mut driver, &["Play", "Route"]);
        for stop in ends {
            driver.state_mut().planet.state.apply(PlayCommand::AddStop(stop));
        }
        driver
    };
    let without_trail = route_days(&mut planning(&campaign));
    campaign.draw_line(line(DrawnKind::Trail, ends[0], ends[1], true)).unwrap();
    let mut driver = planning(&campaign);
    assert!(route_days(&mut driver) < 0.8 * without_trail);
    keys(&mut driver, &[Key::H]);
    assert_eq!(route_days(&mut driver), without_trail);
    driver.state_mut().planet.state.apply(PlayCommand::FollowRoute);
    settle_people(&mut driver);
    assert_eq!(driver.state().planet.campaign().party.as_ref().unwrap().days, without_trail);
}
