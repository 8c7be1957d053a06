//! The whole window, as a user goes through it, and as a monkey does.

use std::sync::Arc;

use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, pos2};
use egui_kittest::kittest::Queryable;

use super::testing::{
    Driver, click, drag, drive, keys, press, settle, type_into, type_path, wait_until,
};
use super::{Launch, TabKind};
use crate::grid::{CellId, Level};
use crate::world::{Reader, Seed, World};

const MIDDLE: egui::Pos2 = pos2(766.0, 403.0);

fn world(driver: &Driver) -> Arc<World> {
    driver.state().scene([1280, 800], None).unwrap().subject.skin.world
}

fn command(driver: &mut Driver, key: Key) {
    driver.key_press_modifiers(Modifiers::COMMAND, key);
    driver.run_steps(3);
}

fn wait_for_title(driver: &mut Driver, test: impl Fn(&str) -> bool) {
    wait_until(driver, |driver| test(&driver.state().title()));
}

fn export(driver: &mut Driver, format: &str, path: &std::path::Path) -> String {
    command(driver, Key::E);
    press(driver, &[format, "Choose file…"]);
    type_path(driver, path);
    wait_until(driver, |driver| driver.query_by_label_contains("Exported").is_some());
    std::fs::read_to_string(path).unwrap()
}

/// A cell of level 7 with a river along one side and the sea beside it.
fn river_mouth(world: &World) -> CellId {
    let mut reader = Reader::new(world, Level::BASE);
    Level::BASE
        .cells()
        .find(|&cell| {
            cell.point().y.abs() < 0.6
                && reader.river(cell, 0).is_some()
                && reader.plot(cell.neighbours()[1]).ground.elevation_m < 0.0
        })
        .unwrap()
}

#[test]
fn from_a_new_world_down_to_a_wave_in_its_arena() {
    let (mut driver, folder) = (drive(Launch::default()), tempfile::tempdir().unwrap());
    let path = |name: &str| folder.path().join(name);
    type_into(&mut driver, "Seed", "lys");
    settle(&mut driver);
    let mouth = river_mouth(&world(&driver)).at_level(Level::clamped(10));
    press(&mut driver, &["View"]);
    type_into(&mut driver, "Fly to", &mouth.to_string());
    driver.run_steps(400);
    settle(&mut driver);
    press(&mut driver, &["Notes"]);
    click(&mut driver, MIDDLE);
    type_into(&mut driver, "Name", "Port Λυς");
    wait_for_title(&mut driver, |title| title.ends_with("level 10 (not saved)"));
    command(&mut driver, Key::S);
    type_path(&mut driver, &path("home"));
    wait_for_title(&mut driver, |title| title.ends_with("home.hexorb, level 10"));

    let mut driver = drive(Launch { view: driver.state().planet.view, ..Default::default() });
    driver.state_mut().open(path("home.hexorb"));
    wait_for_title(&mut driver, |title| title.contains("home.hexorb"));
    settle(&mut driver);
    let sheet = export(&mut driver, "SVG", &path("sheet.svg"));
    assert!(
        sheet.contains(">Port Λυς<")
            && sheet.contains(">River<")
            && sheet.contains(&mouth.to_string())
    );

    press(&mut driver, &["Open as Panzer map"]);
    assert_eq!(
        driver.state().panzer.shown_map().origin.unwrap().cell.at_level(mouth.level()),
        mouth
    );
    keys(&mut driver, &[Key::Num3, Key::B]);
    click(&mut driver, MIDDLE);
    keys(&mut driver, &[Key::Num2]);
    click(&mut driver, MIDDLE + egui::vec2(150.0, 0.0));
    command(&mut driver, Key::S);
    type_path(&mut driver, &path("battle"));
    wait_for_title(&mut driver, |title| title.ends_with("battle.txt"));
    let saved = driver.state().panzer.shown_map().clone();

    let mut driver = drive(Launch::default());
    driver.state_mut().open(path("battle.txt"));
    wait_for_title(&mut driver, |title| title.ends_with("battle.txt"));
    let map = driver.state().panzer.shown_map().clone();
    let (house, _) = map
        .cells_in(map.bounds())
        .find(|(_, cell)| map.cover(cell) == crate::panzer::Cover::Buildings)
        .unwrap();
    assert!(
        map == saved
            && map.counters.len() == 1
            && map
                .sight(house, map.hex(map.counters[0].at), Default::default())
                .unwrap()
                .path
                .len()
                > 3
    );
    click(&mut driver, MIDDLE);
    press(&mut driver, &["Open as arena"]);
    let plan = crate::arena::Plan::of_hex(&map, house);
    assert!(
        plan.layout == crate::arena::Layout::Rooms
            && driver.state().title().contains(&plan.seed.to_string())
    );
    for _ in 0..300 {
        if driver.state().title().contains("wave 1") {
            driver.key_press(Key::F);
            driver.key_press(Key::Space);
            driver.run_steps(2);
        }
    }
    assert!(driver.state().front == TabKind::Arena && driver.state().arena.score() > 0);
}

#[test]
fn strokes_markers_and_rebuilds_are_undone_in_turn() {
    let mut driver = drive(Launch::default());
    keys(&mut driver, &[Key::Minus; 2]);
    press(&mut driver, &["Edit", "All sea"]);
    settle(&mut driver);
    let middle = CellId::at(crate::grid::LatLon::new(20.0, 0.0).unwrap(), Level::clamped(3));
    let is_water = |driver: &mut Driver| {
        settle(driver);
        world(driver).ground(middle).terrain.is_water()
    };
    assert!(is_water(&mut driver));
    drag(&mut driver, MIDDLE - egui::vec2(60.0, 0.0), MIDDLE + egui::vec2(60.0, 0.0));
    assert!(!is_water(&mut driver));
    press(&mut driver, &["Notes"]);
    click(&mut driver, MIDDLE);
    type_into(&mut driver, "Name", "Lair");
    press(&mut driver, &["Secret", "Players' view"]);
    assert!(driver.query_by_label_contains("Lair").is_none());
    press(&mut driver, &["Players' view", "World", "Roll", "Cancel"]);
    assert_eq!(
        (
            is_water(&mut driver),
            driver.get_by_role_and_label(Role::TextInput, "Seed").value().as_deref()
        ),
        (false, Some("1"))
    );
    press(&mut driver, &["Roll", "Rebuild", "Notes"]);
    assert!(is_water(&mut driver) && driver.query_by_label("Lair (secret)").is_some());
    for water in [false, false, false, false, true] {
        command(&mut driver, Key::Z);
        assert_eq!(is_water(&mut driver), water);
    }
    command(&mut driver, Key::Y);
    assert!(!is_water(&mut driver) && !driver.state_mut().request_close());
    press(&mut driver, &["Discard them"]);
    assert!(driver.state().may_close());
}

#[test]
fn a_panic_leaves_the_edited_world_and_map_to_be_recovered() {
    let home = tempfile::tempdir().unwrap();
    let launch = || Launch { home: Some(home.path().to_owned()), ..Default::default() };
    let crashed = std::panic::catch_unwind(|| {
        let mut driver = drive(launch());
        settle(&mut driver);
        press(&mut driver, &["Notes"]);
        click(&mut driver, MIDDLE);
        type_into(&mut driver, "Name", "Last Light");
        press(&mut driver, &["Panzer map", "Counters"]);
        click(&mut driver, MIDDLE + egui::vec2(0.0, 200.0));
        std::panic::resume_unwind(Box::new("on purpose"));
    });
    assert!(crashed.is_err_and(|payload| payload.downcast_ref() == Some(&"on purpose")));
    let mut driver = drive(launch());
    for _ in 0..2 {
        driver.run_steps(6);
        keys(&mut driver, &[Key::Enter]);
        wait_until(&mut driver, |driver| driver.query_by_label_contains("Opening the").is_none());
    }
    press(&mut driver, &["Notes"]);
    assert!(
        driver.query_by_label("Last Light").is_some()
            && driver.state().title().ends_with("(not saved)")
    );
    assert_eq!(
        driver.state().panzer.shown_map().counters.len(),
        crate::panzer::sample().counters.len() + 1
    );
}

#[test]
fn a_monkey_causes_no_panic_and_leaves_no_stale_world() {
    // Enter and Ctrl+S are left out, since they would write wherever the tests run.
    const KEYS: [Key; 22] = [
        Key::N,
        Key::Plus,
        Key::Minus,
        Key::A,
        Key::S,
        Key::T,
        Key::V,
        Key::L,
        Key::M,
        Key::H,
        Key::R,
        Key::Z,
        Key::C,
        Key::F,
        Key::Escape,
        Key::Escape,
        Key::Delete,
        Key::Num1,
        Key::Num2,
        Key::Num3,
        Key::Num5,
        Key::ArrowUp,
    ];
    const COMMANDS: [Key; 8] =
        [Key::Z, Key::Z, Key::Y, Key::Num1, Key::Num1, Key::Num2, Key::Num3, Key::E];
    const BUTTONS: [&str; 13] = [
        "World",
        "View",
        "Sight",
        "Edit",
        "Notes",
        "Rebuild",
        "Discard them",
        "Cancel",
        "Open as arena",
        "Set terrain",
        "Secret",
        "GeoJSON",
        "PDF",
    ];
    let (mut driver, mut seed) = (drive(Launch::default()), Seed::from(9));
    let mut roll = |sides: usize| {
        seed = seed.mix(1);
        seed.bits() as usize % sides
    };
    settle(&mut driver);
    for _ in 0..3000 {
        let [from, to] = [(); 2].map(|()| pos2(260.0 + roll(1020) as f32, 40.0 + roll(720) as f32));
        let asking = driver.ctx.memory(|memory| memory.top_modal_layer().is_some());
        match roll(12) {
            0..3 => driver.key_press(KEYS[roll(KEYS.len())]),
            3 => driver.key_press_modifiers(Modifiers::COMMAND, COMMANDS[roll(COMMANDS.len())]),
            4..8 => driver
                .query_all_by_role_and_label(Role::Button, BUTTONS[roll(BUTTONS.len())])
                .take(1)
                .for_each(|button| button.click_accesskit()),
            8 if !asking => click(&mut driver, from),
            9 if !asking => drag(&mut driver, from, to),
            10 => driver.event(Event::Zoom([0.2, 6.0][roll(2)])),
            _ => drop(
                driver.set_size(
                    [
                        [0.0, 0.0],
                        [300.0, 90.0],
                        [1280.0, 800.0],
                        [1280.0, 800.0],
                        [1280.0, 800.0],
                        [1280.0, 800.0],
                    ][roll(6)]
                    .into(),
                ),
            ),
        }
        driver.step();
        driver.state_mut().planet.pretend_drawn();
    }
    driver.set_size([1280.0, 800.0].into());
    keys(&mut driver, &[Key::Escape; 4]);
    command(&mut driver, Key::Num1);
    settle(&mut driver);
    assert!(*world(&driver).recipe() == driver.state().planet.campaign().recipe);
}
