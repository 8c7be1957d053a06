//! The planet tab, driven by its labels and keys, with no GPU.

use egui::accesskit::Role;
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::*;
use crate::app::Launch;
use crate::app::testing::{Driver, command, drive, keys, press, settle, wait_until};
use crate::grid::Level;
use crate::world::{Brush, Terrain};

fn opened() -> Driver {
    let mut driver = drive(Launch::default());
    settle(&mut driver);
    driver
}

#[test]
fn keys_change_the_level_and_leave_the_camera_and_the_world() {
    let mut driver = opened();
    let before = driver.state().planet.scene([1280, 800], None).unwrap();
    driver.get_by_label_contains("10,242 cells\n240 km (149 mi)");
    for _ in 0..4 {
        driver.key_press(Key::Plus);
    }
    settle(&mut driver);
    driver.get_by_label_contains("2,621,442 cells");
    driver.key_press(Key::Minus);
    settle(&mut driver);
    let after = driver.state().planet.scene([1280, 800], None).unwrap();
    assert_eq!((after.planet.level.get(), after.camera), (8, before.camera));
    assert!(std::sync::Arc::ptr_eq(&before.planet.source.world, &after.planet.source.world));
}

#[test]
fn a_typed_seed_makes_its_world_and_its_letters_are_not_shortcuts() {
    let mut driver = opened();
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
fn of_several_quick_changes_the_last_is_what_is_built() {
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
        (&tab.campaign().recipe.settings, 3, true)
    );
}

#[test]
fn the_pointer_describes_its_cell_and_the_legend_lists_what_is_in_view() {
    let mut driver = drive(Launch {
        view: PlanetView { level: Some(Level::clamped(2)), ..Default::default() },
        ..Default::default()
    });
    settle(&mut driver);
    let Viewport { origin_px, size_px, .. } = driver.state().planet.state.viewport.unwrap();
    let [x, y] = [0, 1].map(|k| (origin_px[k] + size_px[k] / 2) as f32);
    driver.hover_at(egui::pos2(x, y - 20.0));
    driver.run_steps(2);
    driver.get_by_label_contains("pentagon L2-A-0-0");
    wait_until(&mut driver, |driver| driver.query_by_label("Water").is_some());
    assert!(driver.query_by_label("Forest").is_none());
}

#[test]
fn a_pinch_zooms_in() {
    let mut driver = opened();
    driver.hover_at(egui::pos2(700.0, 400.0));
    driver.event(egui::Event::Zoom(2.0));
    driver.run_steps(90);
    assert!(
        (driver.state().planet.view().camera.altitude - Camera::default().altitude / 2.0).abs()
            < 1e-3
    );
}

#[test]
fn with_no_dialog_a_path_field_exports_and_a_bad_folder_is_explained() {
    let (mut driver, folder) = (opened(), tempfile::tempdir().unwrap());
    driver.get_by_label("Export…").click();
    for (name, outcome) in [("missing/a", "folder does not exist"), ("a", "Exported")] {
        driver.run_steps(3);
        driver.get_by_label("Choose file…").click();
        crate::app::testing::type_path(&mut driver, &folder.path().join(name));
        wait_until(&mut driver, |driver| driver.query_by_label_contains(outcome).is_some());
    }
    let obj = std::fs::read_to_string(folder.path().join("a.obj")).unwrap();
    assert_eq!(obj.lines().filter(|line| line.starts_with("f ")).count(), 10_242);
}

/// Drags across the middle of the map on the Edit page, with an interruption half way.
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
    press(&mut driver, &["Edit", "Set terrain"]);
    paint(&mut driver, |_| {});
    let undisturbed = driver.state().planet.campaign().recipe.set_cells.clone();
    assert!(
        undisturbed.len() > 3 && undisturbed.values().all(|&terrain| terrain == Terrain::Forest)
    );
    // Another tool, the eraser, and another level.
    for key in [Key::Num2, Key::Num6, Key::Minus] {
        command(&mut driver, Key::Z);
        keys(&mut driver, &[Key::Num5]);
        assert!(!driver.state().planet.campaign().holds_work());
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
        |driver| driver.get_by_label("View").click_accesskit(),
        |driver| command(driver, Key::Num2),
        |driver| {
            command(driver, Key::N);
            driver.get_by_label("Save your changes?");
        },
        |driver| assert!(!driver.state_mut().request_close()),
    ];
    for interrupt in interruptions {
        let mut driver = opened();
        press(&mut driver, &["Edit", "Raise"]);
        paint(&mut driver, |driver| {
            interrupt(driver);
            driver.run_steps(3);
            let stroke = &driver.state().planet.campaign().recipe.strokes[0];
            assert!(stroke.brush == Brush::Raise && stroke.cells.len() > 1);
        });
    }
}
