//! Placing a flat map, tracing a picture, and importing a world and a list of places.

use std::path::Path;

use super::*;
use crate::app::testing::driver::drag;
use crate::grid::LatLon;
use crate::world::Placement;

/// Presses a button that asks for a file, gives it one, and waits for the label that follows.
fn open_with(driver: &mut Driver, button: &str, path: &Path, label: &str) {
    press(driver, &[if button == "Open…" { "File" } else { "Change" }, button]);
    type_path(driver, path);
    wait_for_label(driver, label);
}

fn wait_for_label(driver: &mut Driver, label: &str) {
    wait_until(driver, |driver| driver.query_all_by_label_contains(label).next().is_some());
    driver.run_steps(3);
}

/// Presses Use it once the map's cells have been counted where it lies now.
fn use_it(driver: &mut Driver) {
    use egui_kittest::kittest::NodeT;
    wait_until(driver, |driver| !driver.get_by_label("Use it").accesskit_node().is_disabled());
    press(driver, &["Use it"]);
}

fn placement(driver: &Driver) -> Placement {
    driver.state().planet.dialogs.overlay(1.0).picture.unwrap().placement
}

/// Where a position on the map that is being placed is in the window.
fn on_screen(driver: &Driver, x: f64, y: f64) -> egui::Pos2 {
    let state = &driver.state().planet.state;
    let (scene, point) = (
        state.drawn.as_ref().unwrap(),
        placement(driver).projection().point_at(glam::DVec2::new(x, y)),
    );
    let at = scene.place(&scene.camera_view(state.view.camera, state.map_size()), point).unwrap();
    let [left, top] = state.viewport.unwrap().origin_px;
    egui::pos2(left as f32 + at.x as f32, top as f32 + at.y as f32)
}

fn save_island(path: &Path) {
    let shade = |x: u32, y: u32| {
        if (f64::from(x) - 60.0).hypot(f64::from(y) - 45.0) < 30.0 { 255 } else { 0 }
    };
    image::GrayImage::from_fn(120, 90, |x, y| image::Luma([shade(x, y)])).save(path).unwrap();
}

#[test]
fn a_flat_map_is_dragged_scaled_and_turned_and_a_small_one_is_offered_a_smaller_planet() {
    let (mut driver, folder) = (opened(), tempfile::tempdir().unwrap());
    let path = folder.path().join("island.png");
    save_island(&path);
    open_with(&mut driver, "My map…", &path, "base cells");
    let (start, grabbed) = (placement(&driver), on_screen(&driver, 0.3, 0.6));
    drag(&mut driver, grabbed, grabbed + egui::vec2(60.0, -30.0));
    assert!(on_screen(&driver, 0.3, 0.6).distance(grabbed + egui::vec2(60.0, -30.0)) < 1.0);
    let [corner, halfway] = [1.0, 0.75].map(|along| on_screen(&driver, along, along));
    drag(&mut driver, corner, halfway);
    assert!((placement(&driver).width_rad / start.width_rad - 0.5).abs() < 0.01);
    let (knob, right) = (on_screen(&driver, 0.5, -0.12), on_screen(&driver, 1.0, 0.5));
    drag(&mut driver, knob, right);
    assert_eq!(placement(&driver).turn_deg, 90.0);

    type_into(&mut driver, "Centre", "40N, 10W");
    type_into(&mut driver, "Width", "100km");
    wait_for_label(&mut driver, "would vanish");
    press(&mut driver, &["Use it"]);
    assert!(driver.state().planet.campaign().recipe.settings.heightmap.is_none());
    press(&mut driver, &["Use a planet of 199 km"]);
    use_it(&mut driver);
    settle(&mut driver);
    let (world, centre) = (world(&driver), LatLon::new(40.0, -10.0).unwrap());
    assert!(!world.ground(crate::grid::CellId::at(centre, Level::BASE)).terrain.is_water());
    let command = driver.state().planet.remembered_view().command_line();
    assert!(
        command.contains("--radius-km 199.09375")
            && command.contains("--turn 90 --centre 40,-10 --width 100km"),
        "{command}"
    );
}

#[test]
fn a_tracing_and_a_list_of_places_are_undone_and_the_players_get_no_tracing() {
    let (mut driver, folder) = (opened(), tempfile::tempdir().unwrap());
    let [scan, list] = ["scan.png", "list.csv"].map(|name| folder.path().join(name));
    save_island(&scan);
    open_with(&mut driver, "Trace…", &scan, "Opacity");
    use_it(&mut driver);
    assert_eq!(driver.state().planet.campaign().tracing.as_ref().unwrap().image, scan);
    assert!(driver.state().planet.state.players_campaign().tracing.is_none());

    std::fs::write(&list, "name,lat,lon\nOak,1,2\nElm,95,2\n").unwrap();
    open_with(&mut driver, "Places…", &list, "line 3");
    assert!(driver.state().planet.campaign().markers.is_empty());
    std::fs::write(&list, "name,lat,lon\nOak,1,2\nElm,5,2\n").unwrap();
    open_with(&mut driver, "Places…", &list, "added 2 markers");
    press(&mut driver, &["OK"]);
    let contents = |driver: &Driver| {
        let campaign = driver.state().planet.campaign();
        (campaign.markers.len(), campaign.tracing.is_some())
    };
    for expected in [(2, true), (0, true), (0, false)] {
        assert_eq!(contents(&driver), expected);
        command(&mut driver, Key::Z);
    }
}

#[test]
fn opening_an_export_of_azgaar_gives_an_unsaved_world_with_no_file() {
    let mut driver = opened();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/azgaar-new.json");
    open_with(&mut driver, "Open…", &path, "base cells");
    use_it(&mut driver);
    wait_for_label(&mut driver, "2 states, 3 towns");
    press(&mut driver, &["OK"]);
    let tab = &mut driver.state_mut().planet;
    assert!(tab.files().path.is_none() && tab.state.world.is_unsaved());
    assert_eq!(tab.campaign().markers[0].name, "Deep Hole");
    tab.state.world.undo();
    assert!(tab.campaign().markers.is_empty() && tab.campaign().has_imported_people());
    assert!(tab.state.world.is_unsaved());

    press(&mut driver, &["Change"]);
    driver.get_by_role_and_label(Role::Slider, "People").focus();
    keys(&mut driver, &[Key::ArrowLeft; 12]);
    let campaign = driver.state().planet.campaign();
    assert!(campaign.has_imported_people() && campaign.density().get() == 0.1);
}
