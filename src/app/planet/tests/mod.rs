//! The planet tab, driven by its labels and keys, with no GPU.

mod campaign;
mod export;
mod first_minutes;
mod game_map;
mod notes;
mod own_map;
mod people;
mod play;
mod players_screen;
mod solid;

use egui::accesskit::Role;
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::*;
use crate::app::Launch;
use crate::app::testing::driver::{
    Driver, command, drive, keys, press, settle, type_into, type_path, wait_until, world,
};
use crate::grid::Level;
use crate::map::theme::detail::Detail;
use crate::world::{Brush, Refinement, Terrain};

fn opened() -> Driver {
    let mut driver = drive(Launch::default());
    settle(&mut driver);
    driver
}

#[test]
fn keys_change_the_level_and_leave_the_camera_and_the_world() {
    let mut driver = opened();
    let before = driver.state().planet.scene([1280, 800], None).unwrap();
    let hexes = |driver: &Driver| driver.get_by_label("Number of hexes").value().unwrap();
    assert_eq!(hexes(&driver), "10,242");
    driver.get_by_label_contains("240 km (149 mi)");
    for _ in 0..4 {
        driver.key_press(Key::Plus);
    }
    settle(&mut driver);
    assert_eq!(hexes(&driver), "2,621,442");
    driver.key_press(Key::Minus);
    settle(&mut driver);
    let after = driver.state().planet.scene([1280, 800], None).unwrap();
    assert_eq!((after.planet.level.get(), after.camera), (8, before.camera));
    assert!(std::sync::Arc::ptr_eq(&before.planet.source.world, &after.planet.source.world));
}

#[test]
fn keys_and_controls_choose_the_detail_and_the_big_hexes() {
    let mut driver = opened();
    let drawn = |driver: &mut Driver| {
        settle(driver);
        let planet = driver.state().planet.state.planet().unwrap();
        (planet.drawn_detail(), planet.outline_level.map(Level::get))
    };
    assert_eq!(drawn(&mut driver), (Detail::Full, None));
    keys(&mut driver, &[Key::D, Key::B]);
    assert_eq!(drawn(&mut driver), (Detail::Hexes, Some(3)));
    press(&mut driver, &["Look", "More", "Full", "Big hexes"]);
    assert_eq!(drawn(&mut driver), (Detail::Full, None));
    keys(&mut driver, &[Key::L]);
    assert_eq!(drawn(&mut driver), (Detail::Relief, None), "another layer has one value to a hex");
}

#[test]
fn the_view_opens_on_the_most_scenic_side_unless_a_place_is_given() {
    let looks_at_land = |driver: &Driver| {
        let place = world(driver).most_scenic_place();
        driver.state().planet.view().camera.focus().distance(place.point()) < 1e-9
    };
    let view = PlanetView { seeks_land: true, ..Default::default() };
    let mut seeking = drive(Launch { view, ..Default::default() });
    settle(&mut seeking);
    assert!(looks_at_land(&seeking));

    let mut placed = opened();
    assert_eq!(placed.state().planet.view().camera, Camera::default());
    keys(&mut placed, &[Key::N]);
    settle(&mut placed);
    assert!(looks_at_land(&placed), "a new planet");
}

#[test]
fn the_opening_view_holds_all_of_the_tallest_solid() {
    let view = PlanetView {
        shape: PlanetShape::Solid,
        is_plain: true,
        relief: crate::board::ReliefScale::new(200.0).unwrap(),
        ..Default::default()
    };
    let mut launch = Launch { view, ..Default::default() };
    launch.campaign.recipe.settings =
        crate::world::Settings::default().with_radius_km(100.0).unwrap();
    let mut driver = drive(launch);
    settle(&mut driver);
    let scene = driver.state().planet.scene([1280, 800], None).unwrap();
    let (view, radius) =
        (scene.view_of(&scene.planet), scene.planet.solid.as_ref().unwrap().highest_radius());
    let width = 2.0 * view.focal_length() * (radius / view.eye.length()).asin().tan();
    assert!(
        radius > 5.0 && (0.9..1.0).contains(&(width / view.size.min_element())),
        "{radius}, {width}"
    );
}

#[test]
fn a_typed_seed_makes_its_world_and_its_letters_are_not_shortcuts() {
    let mut driver = opened();
    press(&mut driver, &["Change"]);
    driver.get_by_role_and_label(Role::TextInput, "Seed").focus();
    driver.run_steps(2);
    driver.key_press_modifiers(Modifiers::COMMAND, Key::A);
    driver.key_press(Key::G);
    driver.event(egui::Event::Text("gondor".into()));
    driver.key_press(Key::Enter);
    settle(&mut driver);
    let tab = &driver.state().planet;
    assert_eq!(
        tab.state.drawn.as_ref().unwrap().source.world.settings().seed(),
        "gondor".parse().unwrap()
    );
    assert!(tab.view().decorations.grid);
    assert_eq!(driver.state_mut().title(), "hexorb – seed gondor, level 5");
}

#[test]
fn after_several_quick_changes_the_last_one_is_built() {
    let mut driver = opened();
    for key in [Key::N, Key::S, Key::Minus, Key::N, Key::Minus] {
        driver.key_press(key);
        driver.step();
    }
    settle(&mut driver);
    let tab = &driver.state().planet;
    let shown = tab.state.drawn.as_ref().unwrap();
    assert_eq!(
        (shown.source.world.settings(), shown.level.get(), shown.solid.is_some()),
        (&tab.campaign().recipe.settings, 2, true)
    );
}

#[test]
fn the_pointer_describes_its_cell_and_the_legend_lists_what_is_in_view() {
    let view = PlanetView { level: Some(Level::clamped(2)), ..Default::default() };
    let mut driver = drive(Launch { view, ..Default::default() });
    settle(&mut driver);
    let PlanetViewport { origin_px, size_px, .. } = driver.state().planet.state.viewport.unwrap();
    let [x, y] = [0, 1].map(|k| (origin_px[k] + size_px[k] / 2) as f32);
    driver.hover_at(egui::pos2(x, y - 20.0));
    driver.run_steps(2);
    // The pentagon of diamond A is at the latitude whose tangent is 1/2.
    driver.get_by_label_contains("26.57°N, 0.00°E");
    wait_until(&mut driver, |driver| driver.query_by_label("Water").is_some());
    driver.get_by_label("Pentagon");
    assert!(driver.query_by_label("Forest").is_none());
}

#[test]
fn a_pinch_zooms_in() {
    let mut driver = opened();
    driver.hover_at(egui::pos2(700.0, 400.0));
    driver.event(egui::Event::Zoom(2.0));
    driver.run_steps(90);
    let altitude = driver.state().planet.view().camera.altitude;
    assert!((altitude - Camera::default().altitude / 2.0).abs() < 1e-3);
}

#[test]
fn with_no_dialog_a_path_field_exports_and_a_bad_folder_is_explained() {
    let (mut driver, folder) = (opened(), tempfile::tempdir().unwrap());
    driver.get_by_label("Export or print…").click();
    for (name, outcome) in [("missing/a", "folder does not exist"), ("a", "Exported")] {
        driver.run_steps(3);
        driver.get_by_label("Export OBJ…").click();
        type_path(&mut driver, &folder.path().join(name));
        wait_until(&mut driver, |driver| driver.query_by_label_contains(outcome).is_some());
    }
    let obj = std::fs::read_to_string(folder.path().join("a.obj")).unwrap();
    assert_eq!(obj.lines().filter(|line| line.starts_with("f ")).count(), 10_242);
}

#[test]
fn close_up_the_export_dialog_starts_on_a_sheet_and_says_its_pages_beforehand() {
    let mut driver = opened();
    driver.state_mut().planet.set_camera(Camera { altitude: 0.3, ..Camera::default() });
    driver.run_steps(3);
    driver.get_by_label("Export or print…").click();
    let wait_for = |driver: &mut Driver, words: &str| {
        wait_until(driver, |driver| driver.query_by_label_contains(words).is_some());
    };
    wait_for(&mut driver, "mm on 1 page, with hexes");
    for (field, value) in [("Columns", "12"), ("× rows", "30")] {
        driver.get_by_role_and_label(Role::SpinButton, field).focus();
        type_path(&mut driver, Path::new(value));
    }
    wait_for(&mut driver, "360 hexes");
    press(&mut driver, &["More options"]);
    driver.get_by_role_and_label(Role::Slider, "Hex on paper").focus();
    for _ in 0..12 {
        driver.run_steps(1);
        driver.key_press(Key::ArrowRight);
    }
    // 366 mm of hexes, a title and a legend take two upright pages.
    wait_for(&mut driver, "on 2 pages, with hexes of 12.0 mm");
    let outline = driver.state().planet.dialogs.overlay(1e-4).outline;
    // The region has one outline, and a handle at each corner.
    assert!(outline.len() == 5 && outline[0].len() == 4 * (12 + 30) - 1, "{}", outline[0].len());

    press(&mut driver, &["Cancel"]);
    driver.get_by_label("Export or print…").click();
    wait_for(&mut driver, "360 hexes");
}

/// Drags across the middle of the map with a brush, with an interruption half way.
fn paint(driver: &mut Driver, interrupt: impl FnOnce(&mut Driver)) {
    let [start, middle, end] = [700.0, 760.0, 820.0].map(|x| egui::pos2(x, 400.0));
    let button = |pos, pressed| egui::Event::PointerButton {
        pos,
        button: egui::PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let send = |driver: &mut Driver, events: &[egui::Event]| {
        for event in events {
            driver.event(event.clone());
            driver.run_steps(2);
        }
    };
    send(
        driver,
        &[egui::Event::PointerMoved(start), button(start, true), egui::Event::PointerMoved(middle)],
    );
    interrupt(driver);
    send(driver, &[egui::Event::PointerMoved(end), button(end, false)]);
}

#[test]
fn a_stroke_keeps_the_brush_and_the_level_that_it_started_with() {
    let mut driver = opened();
    press(&mut driver, &["Change", "Ground", "Set terrain"]);
    paint(&mut driver, |_| {});
    let undisturbed = driver.state().planet.campaign().recipe.set_cells.clone();
    assert!(
        undisturbed.len() > 3 && undisturbed.values().all(|&terrain| terrain == Terrain::Forest)
    );
    // Another tool, the eraser, and another level.
    for key in [Key::Num2, Key::Num6, Key::Minus] {
        command(&mut driver, Key::Z);
        keys(&mut driver, &[Key::Num5]);
        assert!(!driver.state().planet.campaign().has_user_edits());
        paint(&mut driver, |driver| {
            keys(driver, &[key]);
            if key == Key::Minus {
                let state = &mut driver.state_mut().planet.state;
                state.apply(BrushCommand::SetTerrain(Terrain::Desert));
                state.apply(BrushCommand::SetRings(3));
            }
        });
        let recipe = &driver.state().planet.campaign().recipe;
        assert!(recipe.set_cells == undisturbed && recipe.strokes.is_empty(), "{key:?}");
    }
}

#[test]
fn a_stroke_is_kept_when_the_page_the_tab_or_the_world_is_about_to_change() {
    let interruptions: [fn(&mut Driver); 4] = [
        |driver| driver.get_by_label("Look").click_accesskit(),
        |driver| command(driver, Key::Num2),
        |driver| {
            command(driver, Key::N);
            driver.get_by_label("Save your changes to the world?");
        },
        |driver| assert!(!driver.state_mut().request_close()),
    ];
    for interrupt in interruptions {
        let mut driver = opened();
        press(&mut driver, &["Change", "Ground", "Raise"]);
        paint(&mut driver, |driver| {
            interrupt(driver);
            driver.run_steps(3);
            let stroke = &driver.state().planet.campaign().recipe.strokes[0];
            assert!(stroke.brush == Brush::Raise && stroke.cells.len() > 1);
        });
    }
}

/// Copies a world of refinement 1 into `folder`, and opens the window on the copy.
fn opened_on_old_world(folder: &Path) -> (Driver, PathBuf) {
    let path = folder.join("old.hexorb");
    std::fs::write(&path, include_bytes!("../../../../tests/fixtures/world-1.hexorb")).unwrap();
    let campaign = crate::campaign::file::load(&path).unwrap();
    let mut driver =
        drive(Launch { campaign, world_path: Some(path.clone()), ..Launch::default() });
    settle(&mut driver);
    (driver, path)
}

fn raise_the_sea(driver: &mut Driver) -> f64 {
    driver.get_by_role_and_label(Role::Slider, "Sea level").focus();
    driver.run_steps(2);
    keys(driver, &[Key::ArrowRight]);
    driver.state().planet.campaign().recipe.settings.sea_level_m()
}

#[test]
fn an_old_world_is_copied_to_the_new_ground_where_its_sea_can_rise() {
    let folder = tempfile::tempdir().unwrap();
    let (mut driver, path) = opened_on_old_world(folder.path());
    let old = driver.state().planet.campaign().clone();
    press(&mut driver, &["Change"]);
    driver.get_by_label_contains("whose sea is fixed");
    assert_eq!(raise_the_sea(&mut driver), 0.0);

    press(&mut driver, &["Copy to the new ground…", "Make a copy"]);
    assert!(raise_the_sea(&mut driver) > 0.0);
    let tab = &driver.state().planet;
    let copy = tab.campaign();
    assert!(copy.markers == old.markers && copy.recipe.set_cells == old.recipe.set_cells);
    assert!(tab.state.world.is_unsaved() && tab.state.world.pending_rebuild().is_none());

    command(&mut driver, Key::S);
    let copy_path = folder.path().join("copy.hexorb");
    type_path(&mut driver, &copy_path);
    wait_until(&mut driver, |driver| !driver.state().planet.state.world.is_unsaved());
    let [old, copy] = [path, copy_path].map(|path| crate::campaign::file::load(&path).unwrap());
    assert_eq!(old.recipe.settings.refinement, Refinement::V1);
    assert!(copy.recipe.settings.sea_level_m() > 0.0);
}

#[test]
fn an_old_world_keeps_its_refinement_until_its_ground_is_regenerated() {
    let folder = tempfile::tempdir().unwrap();
    let (mut driver, _) = opened_on_old_world(folder.path());
    let settings = |driver: &Driver| driver.state().planet.campaign().recipe.settings.clone();
    let warmer = settings(&driver).with_warmth_c(9.0).unwrap();
    driver.state_mut().planet.state.apply(WorldCommand::SetSettings(warmer.clone()));
    driver.run_steps(3);
    driver.get_by_label_contains("hundreds of metres");
    press(&mut driver, &["Rebuild"]);
    assert_eq!(settings(&driver), warmer);
    keys(&mut driver, &[Key::N]);
    press(&mut driver, &["Rebuild"]);
    assert_eq!(settings(&driver).refinement, Refinement::LATEST);
}

#[test]
fn a_hex_size_that_is_undone_is_no_longer_reported() {
    let mut driver = opened();
    press(&mut driver, &["Change"]);
    type_into(&mut driver, "Hex size", "6mi");
    driver.run_steps(3);
    driver.get_by_label_contains("on a radius of");
    driver.ctx.memory_mut(|memory| memory.stop_text_input());
    for _ in 0..2 {
        command(&mut driver, Key::Z);
    }
    driver.run_steps(3);
    assert!(driver.query_by_label_contains("on a radius of").is_none());
}
