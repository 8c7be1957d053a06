//! The whole window, as a user goes through it.

use egui::accesskit::Role;
use egui::{Event, Key, pos2};
use egui_kittest::kittest::Queryable;

use super::driver::{
    Driver, click, command, drag, drive, export_as, keys, press, settle, type_into, type_path,
    wait_until, world,
};
use crate::app::{Launch, TabKind};
use crate::grid::{CellId, Level};
use crate::world::World;

/// The centre of the map area, in points.
const MIDDLE: egui::Pos2 = pos2(766.0, 403.0);

fn wait_for_title(driver: &mut Driver, test: impl Fn(&str) -> bool) {
    wait_until(driver, |driver| test(&driver.state().title()));
}

fn export(driver: &mut Driver, clicks: &[&str], format: &str, path: &std::path::Path) -> String {
    command(driver, Key::E);
    press(driver, clicks);
    export_as(driver, format, path);
    press(driver, &["Done"]);
    std::fs::read_to_string(path).unwrap()
}

/// A cell of level 7 with a river along one side and the sea beside it.
fn river_mouth(world: &World) -> CellId {
    let mut reader = world.reader();
    Level::BASE
        .cells()
        .find(|&cell| {
            cell.point().y.abs() < 0.6
                && reader.river(cell, 0).is_some()
                && reader.sample(cell.neighbours()[1]).ground.elevation_m < 0.0
        })
        .unwrap()
}

#[test]
fn from_a_new_world_down_to_a_wave_in_its_arena() {
    let (mut driver, folder) = (drive(Launch::default()), tempfile::tempdir().unwrap());
    let path = |name: &str| folder.path().join(name);
    press(&mut driver, &["Change"]);
    type_into(&mut driver, "Seed", "lys");
    settle(&mut driver);
    let mouth = river_mouth(&world(&driver)).at_level(Level::clamped(10));
    press(&mut driver, &["Look"]);
    type_into(&mut driver, "Search", &mouth.to_string());
    settle(&mut driver);
    press(&mut driver, &["Play", "Notes"]);
    click(&mut driver, MIDDLE);
    type_into(&mut driver, "Name", "Port Λυς");
    wait_for_title(&mut driver, |title| title.ends_with("level 10 (not saved)"));
    command(&mut driver, Key::S);
    type_path(&mut driver, &path("home"));
    wait_for_title(&mut driver, |title| title.ends_with("home.hexorb, level 10"));

    let mut driver = drive(Launch::default());
    driver.state_mut().open(path("home.hexorb"));
    wait_for_title(&mut driver, |title| title.contains("home.hexorb"));
    settle(&mut driver);
    type_into(&mut driver, "Search", &mouth.to_string());
    settle(&mut driver);
    let sheet = export(&mut driver, &["More options", "SVG"], "SVG", &path("sheet.svg"));
    assert!(
        sheet.contains(">Port Λυς<")
            && sheet.contains(">River<")
            && sheet.contains(&mouth.to_string())
    );

    press(&mut driver, &["Play", "Open as Panzer map"]);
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
        .find(|(_, cell)| map.cover(cell) == crate::panzer::PanzerCover::Buildings)
        .unwrap();
    assert!(map == saved && map.counters.len() == 1);
    click(&mut driver, MIDDLE);
    driver.event(Event::PointerMoved(MIDDLE + egui::vec2(150.0, 0.0)));
    driver.run_steps(3);
    let tank = map.counters[0].at;
    let sight = map.sight(house, map.hex(tank), Default::default()).unwrap();
    assert!(sight.path.len() > 3);
    let verdict = if sight.visible { "Visible" } else { "Blocked" };
    driver.get_by_label_contains(&format!("{verdict}: {} to {tank}", map.id(house)));

    press(&mut driver, &["Open as arena"]);
    let plan = crate::arena::ArenaSettings::of_hex(&map, house);
    assert!(
        plan.layout == crate::arena::ArenaLayout::Rooms
            && driver.state().title().contains(&plan.seed.to_string())
    );
    assert!(driver.state().front == TabKind::Arena);
    // The hex's own seed changes with the world generator, so the game is played on a fixed one.
    type_into(&mut driver, "Seed", "1");
    // These moves clear the first wave of that seed.
    let moves = "sssssszz555555555555555fwwwwssss5fwfwwfwaasscc5555fwwqqsscc5555555555555f";
    let key_of = |name: char| Key::from_name(&name.to_string()).unwrap();
    keys(&mut driver, &Vec::from_iter(moves.chars().map(key_of)));
    assert!(driver.state().title().contains("seed 1, wave 2"), "{}", driver.state().title());
}

#[test]
fn the_export_dialog_writes_level_5_as_a_mesh() {
    let (mut driver, folder) = (drive(Launch::default()), tempfile::tempdir().unwrap());
    settle(&mut driver);
    keys(&mut driver, &[Key::Minus; 16]);
    keys(&mut driver, &[Key::Plus; 5]);
    export(&mut driver, &[], "OBJ", &folder.path().join("planet.obj"));
    let (models, materials) =
        tobj::load_obj(folder.path().join("planet.obj"), &Default::default()).unwrap();
    let sides = models.iter().flat_map(|model| &model.mesh.face_arities);
    let count = |wanted: u32| sides.clone().filter(|&&sides| sides == wanted).count();
    assert_eq!((count(6), count(5), sides.clone().count()), (10_230, 12, 10_242));
    assert!(materials.unwrap().len() > 8);
}

#[test]
fn strokes_markers_and_rebuilds_are_undone_in_turn() {
    let mut driver = drive(Launch::default());
    keys(&mut driver, &[Key::Minus; 2]);
    press(&mut driver, &["Change", "Ground", "All sea"]);
    settle(&mut driver);
    let middle = CellId::at(crate::grid::LatLon::new(20.0, 0.0).unwrap(), Level::clamped(3));
    let is_water = |driver: &mut Driver| {
        settle(driver);
        world(driver).ground(middle).terrain.is_water()
    };
    assert!(is_water(&mut driver));
    drag(&mut driver, MIDDLE - egui::vec2(60.0, 0.0), MIDDLE + egui::vec2(60.0, 0.0));
    assert!(!is_water(&mut driver));
    press(&mut driver, &["Play", "Notes"]);
    click(&mut driver, MIDDLE);
    type_into(&mut driver, "Name", "Lair");
    press(&mut driver, &["Secret", "Players' view"]);
    assert!(driver.query_by_label_contains("Lair").is_none());
    press(&mut driver, &["Players' view", "Change", "Roll", "Cancel"]);
    assert!(!is_water(&mut driver));
    assert_eq!(driver.get_by_role_and_label(Role::TextInput, "Seed").value().as_deref(), Some("1"));
    press(&mut driver, &["Roll", "Rebuild", "Play", "Notes"]);
    assert!(is_water(&mut driver));
    wait_until(&mut driver, |driver| {
        driver.query_by_label_contains("Lair  town, secret").is_some()
    });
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
        press(&mut driver, &["Play", "Notes"]);
        click(&mut driver, MIDDLE);
        type_into(&mut driver, "Name", "Last Light");
        press(&mut driver, &["Panzer map", "Counters"]);
        click(&mut driver, MIDDLE + egui::vec2(0.0, 200.0));
        std::panic::resume_unwind(Box::new("on purpose"));
    });
    assert!(crashed.is_err_and(|payload| payload.downcast_ref() == Some(&"on purpose")));
    let mut driver = drive(launch());
    let sample_counters = crate::panzer::sample().counters.len();
    let recovered = |driver: &Driver| {
        let shell = driver.state();
        usize::from(shell.planet.campaign().has_user_edits())
            + usize::from(shell.panzer.shown_map().counters.len() > sample_counters)
    };
    // The two questions come in either order, and each copy is read on a thread.
    for count in 1..=2 {
        driver.run_steps(6);
        keys(&mut driver, &[Key::Enter]);
        wait_until(&mut driver, |driver| recovered(driver) >= count);
    }
    press(&mut driver, &["Play", "Notes"]);
    wait_until(&mut driver, |driver| driver.query_by_label_contains("Last Light").is_some());
    assert!(driver.state().title().ends_with("(not saved)"));
    assert_eq!(driver.state().panzer.shown_map().counters.len(), sample_counters + 1);
}
