//! An evening's preparation and play, driven by the window's labels and keys, with no GPU.

use std::path::Path;

use egui::{Key, Pos2, vec2};
use egui_kittest::kittest::Queryable;

use super::people::{people, settle_people, shown};
use crate::app::Launch;
use crate::app::tab::TabKind;
use crate::app::testing::driver::{
    Driver, click, command, drag, drive, export_as, keys, press, type_into, type_path, wait_until,
    world,
};
use crate::campaign::{Campaign, CampaignHexes, Party};
use crate::grid::{CellId, Level};
use crate::people::geometry::{Cap, km};
use crate::people::{Density, DrawnKind, Familiarity, PlaceKind, Preference, Rank, Site};
use crate::render::Camera;
use crate::value::unit::Unit;
use crate::world::Terrain;

const MIDDLE: Pos2 = Pos2::new(766.0, 403.0);

fn campaign(driver: &Driver) -> &Campaign {
    driver.state().planet.campaign()
}

fn party(driver: &Driver) -> Party {
    campaign(driver).party.clone().unwrap()
}

fn hex_at(driver: &mut Driver, position: Pos2) -> CellId {
    driver.event(egui::Event::PointerMoved(position));
    driver.run_steps(2);
    driver.state().planet.state.hovered.unwrap()
}

fn fly_to(driver: &mut Driver, place: &str) {
    press(driver, &["Look"]);
    type_into(driver, "Search", place);
    settle_people(driver);
}

/// Exports an SVG from the open export dialog, and returns its text.
fn print(driver: &mut Driver, path: &Path) -> String {
    press(driver, &["SVG"]);
    export_as(driver, "SVG", path);
    press(driver, &["Done"]);
    std::fs::read_to_string(path).unwrap()
}

/// Opens a world with 6-mile hexes, and flies to a town near the largest inland city.
fn at_the_start() -> Driver {
    let mut launch = Launch::default();
    launch.campaign.settle(Density::USUAL, 0);
    let mut driver = drive(launch);
    settle_people(&mut driver);
    press(&mut driver, &["Change"]);
    type_into(&mut driver, "Hex size", "6mi");
    keys(&mut driver, &[Key::A]);
    settle_people(&mut driver);
    let people = people(&driver);
    let inland = people
        .stored_places()
        .into_iter()
        .filter(|place| matches!(place.site, Site::Settled(_, Preference::Water)));
    let city = inland.max_by_key(|city| city.population).unwrap();
    let cap = Cap { middle: city.site.first_cell().point(), radius: km(120.0) };
    let towns = people.places_in(cap, Rank::Towns, Level::clamped(10));
    let (town, _) = towns.into_iter().find(|entry| entry.0.kind == PlaceKind::Town).unwrap();
    fly_to(&mut driver, &format!("{} near {}", town.name, city.name));
    driver
}

#[test]
fn a_campaign_is_prepared_played_printed_saved_and_reopened() {
    let (mut driver, folder) = (at_the_start(), tempfile::tempdir().unwrap());
    let path = |name: &str| folder.path().join(name);
    type_into(&mut driver, "Name", "Saltcote");
    keys(&mut driver, &[Key::Escape, Key::Num0]);
    settle_people(&mut driver);
    let hexes = CampaignHexes { level: Level::clamped(10), unit: Unit::Mi };
    assert!(campaign(&driver).hexes == Some(hexes) && driver.state().title().contains("level 10"));

    let is_free = |at: &Pos2| shown(&driver).iter().all(|entry| !entry.1.expand(4.0).contains(*at));
    let ruin = (0..40).map(|k| MIDDLE + vec2(70.0, 2.0 * k as f32)).find(is_free).unwrap();
    let (start, goal) = (hex_at(&mut driver, MIDDLE), hex_at(&mut driver, ruin));
    driver.get_by_label_contains(" ft high");
    press(&mut driver, &["Play", "Notes"]);
    click(&mut driver, ruin);
    type_into(&mut driver, "Name", "Crow Keep");
    for (field, text) in
        [("Private note", "The reeve is the ghost"), ("Public note", "Lights by night")]
    {
        driver.get_by_role_and_label(egui::accesskit::Role::MultilineTextInput, field).focus();
        driver.run_steps(2);
        driver.event(egui::Event::Text(text.to_owned()));
        driver.run_steps(2);
    }

    press(&mut driver, &["Change", "Lines", "Trail", "Find way"]);
    for at in [MIDDLE, ruin] {
        click(&mut driver, at);
    }
    settle_people(&mut driver);
    let trail = campaign(&driver).drawings.lines[0].clone();
    assert_eq!(
        (trail.kind, trail.cells[0], trail.cells.last()),
        (DrawnKind::Trail, start, Some(&goal))
    );

    press(&mut driver, &["Play", "Horse"]);
    for at in [MIDDLE, ruin] {
        click(&mut driver, at);
    }
    wait_until(&mut driver, |driver| driver.query_by_label("Send the party").is_some());
    let days = driver.state().planet.state.play.journey().unwrap().days();
    press(&mut driver, &["Send the party"]);
    settle_people(&mut driver);
    assert_eq!((party(&driver).cell, party(&driver).days), (goal, days));
    assert!(
        [start, goal].iter().all(|&cell| party(&driver).known.of(cell) == Familiarity::Visited)
    );
    command(&mut driver, Key::Z);
    assert!(party(&driver).cell == start && party(&driver).known.of(goal) < Familiarity::Visited);
    command(&mut driver, Key::Y);

    command(&mut driver, Key::E);
    press(&mut driver, &["More options"]);
    type_into(&mut driver, "Save region as", "Vale");
    let masters = print(&mut driver, &path("own.svg"));
    keys(&mut driver, &[Key::H]);
    settle_people(&mut driver);
    assert!(
        driver.state().scene([1280, 800], None).unwrap().planet.source.known_if_blank().is_some()
    );
    hex_at(&mut driver, MIDDLE + vec2(-420.0, 300.0));
    assert!(driver.query_by_label_contains(" ft high").is_none());
    assert!(!driver.state().title().contains("seed"));
    command(&mut driver, Key::E);
    let players = print(&mut driver, &path("theirs.svg"));
    assert!(masters.contains(">Vale<") && !players.contains("Vale"));
    keys(&mut driver, &[Key::H]);
    for text in ["Saltcote", "Crow Keep", "Lights by night", ">Track<"] {
        assert!(masters.contains(text) && players.contains(text), "{text}");
    }
    assert!(masters.contains("the ghost") && !players.contains("ghost"));
    assert!(masters.matches("<title>").count() > players.matches("<title>").count() + 50);

    wait_until(&mut driver, |driver| driver.state().planet.state.numbers.of(goal).is_some());
    let number = driver.state().planet.state.numbers.of(goal).unwrap().1.to_string();
    assert!([&masters, &players].iter().all(|sheet| sheet.contains(&format!(">{number}<"))));
    fly_to(&mut driver, &number);
    assert_eq!(hex_at(&mut driver, MIDDLE), goal);
    driver.get_by_label_contains(&format!("Vale {number}"));

    let cap = Cap { middle: goal.point(), radius: km(100.0) };
    let near = people(&driver).places_in(cap, Rank::Crossings, Level::clamped(11));
    let (bridge, _) = near.into_iter().find(|entry| entry.0.kind == PlaceKind::Bridge).unwrap();
    fly_to(&mut driver, &bridge.name);
    press(&mut driver, &["Battle"]);
    wait_until(&mut driver, |driver| {
        driver.state().panzer.shown_map().title.contains(&bridge.name)
    });
    assert!(driver.state().front == TabKind::Panzer);

    command(&mut driver, Key::Num1);
    command(&mut driver, Key::S);
    type_path(&mut driver, &path("vale"));
    wait_until(&mut driver, |driver| !driver.state().title().contains("not saved"));
    let (saved, mut driver) = (campaign(&driver).clone(), drive(Launch::default()));
    driver.state_mut().open(path("vale.hexorb"));
    wait_until(&mut driver, |driver| driver.state().title().contains("vale.hexorb"));
    let opened = campaign(&driver);
    assert!(opened.party == saved.party && opened.drawings == saved.drawings);
    assert!(opened.markers == saved.markers && opened.place_edits == saved.place_edits);
    assert!(opened.hexes == Some(hexes) && driver.state().planet.view().unit == Unit::Mi);
}

#[test]
fn lines_realms_names_lakes_and_fields_are_drawn_and_undone_on_a_world_without_people() {
    let (middle, mut launch) = (crate::campaign::tests::play::around(0, 0), Launch::default());
    launch.view.camera = Camera { altitude: 0.045, ..Camera::default() }.over(middle.lat_lon());
    let mut driver = drive(launch);
    settle_people(&mut driver);
    let [left, right, low] =
        [vec2(-150.0, 0.0), vec2(150.0, 0.0), vec2(0.0, 150.0)].map(|by| MIDDLE + by);
    assert_eq!(hex_at(&mut driver, MIDDLE), middle);

    press(&mut driver, &["Change", "Ground", "Water"]);
    click(&mut driver, MIDDLE);
    press(&mut driver, &["Set terrain", "Paint farmland"]);
    click(&mut driver, low);
    settle_people(&mut driver);
    let field = hex_at(&mut driver, low);
    assert_eq!(
        [middle, field].map(|cell| world(&driver).ground(cell).terrain),
        [Terrain::Lake, Terrain::Farmland]
    );
    assert!(campaign(&driver).recipe.strokes.is_empty());

    press(&mut driver, &["Lines"]);
    for at in [left, low, right] {
        click(&mut driver, at);
    }
    assert_eq!(campaign(&driver).drawings.lines.len(), 1);
    press(&mut driver, &["Erase"]);
    click(&mut driver, low);
    assert_eq!(campaign(&driver).drawings.lines.len(), 2);

    press(&mut driver, &["Realms", "Found"]);
    type_into(&mut driver, "Call it", "Hearth");
    drag(&mut driver, left - vec2(0.0, 200.0), right - vec2(0.0, 200.0));
    // The capital joins the realm's undo step only if it is found before the next edit.
    settle_people(&mut driver);
    press(&mut driver, &["Names"]);
    type_into(&mut driver, "Call it", "Crow Wood");
    for at in [left, right] {
        click(&mut driver, at + vec2(0.0, 250.0));
    }
    settle_people(&mut driver);
    let mut kinds: Vec<PlaceKind> = shown(&driver).iter().map(|entry| entry.0.kind()).collect();
    kinds.sort();
    kinds.dedup();
    assert_eq!(kinds, [PlaceKind::Capital, PlaceKind::Realm, PlaceKind::Forest]);
    let lines = &driver.state().planet.state.mapper.shown().unwrap().features.lines;
    assert!(lines.iter().any(|line| line.kind == crate::map::features::LineKind::Border));
    assert!(
        lines
            .iter()
            .any(|line| line.kind == crate::map::features::LineKind::Drawn(DrawnKind::Road))
    );

    press(&mut driver, &["Play", "Party"]);
    click(&mut driver, left);
    settle_people(&mut driver);
    press(&mut driver, &["Reveal", "Visited"]);
    click(&mut driver, right);
    let far = hex_at(&mut driver, right);
    assert_eq!(party(&driver).known.of(far), Familiarity::Visited);
    for _ in 0..9 {
        assert!(campaign(&driver).has_user_edits());
        command(&mut driver, Key::Z);
    }
    assert!(!campaign(&driver).has_user_edits());
}
