//! What a new user meets first: the hint, the few controls, the cards and the File menu.

use egui::{Event, pos2};

use super::*;
use crate::app::documents::preferences::{RestoredSettings, TriedControls};
use crate::app::testing::driver::{click, drag};
use crate::campaign::Subject;
use crate::map::theme::look::Style;
use crate::people::{Density, PlaceKind};

/// The middle of the map, in a window of 1280 × 800 points.
const MIDDLE: egui::Pos2 = pos2(766.0, 403.0);

fn shows(driver: &Driver, text: &str) -> bool {
    driver.query_all_by_label_contains(text).next().is_some()
}

#[test]
fn the_first_screen_has_few_controls() {
    let driver = opened();
    let roles = [Role::Button, Role::CheckBox, Role::Slider, Role::TextInput, Role::ComboBox];
    let count: usize = roles.into_iter().map(|role| driver.query_all_by_role(role).count()).sum();
    // Three rows of three alternatives count as one control each: the tabs, the shapes and the pages.
    assert!((10..=13).contains(&(count - 6)), "{count}");
}

#[test]
fn each_part_of_the_hint_goes_once_it_is_tried_and_stays_away() {
    let parts = ["to turn the planet", "to zoom in", "for more or fewer hexes"];
    let mut driver = opened();
    let left = |driver: &Driver| parts.map(|part| shows(driver, part));
    assert_eq!(left(&driver), [true; 3]);
    drag(&mut driver, MIDDLE, MIDDLE + egui::vec2(60.0, 0.0));
    assert_eq!(left(&driver), [false, true, true]);
    keys(&mut driver, &[Key::Minus]);
    assert_eq!(left(&driver), [false, true, false]);

    let folder = tempfile::tempdir().unwrap();
    driver.state().preferences().save(folder.path()).unwrap();
    let tried = RestoredSettings::load(folder.path()).0.tried;
    let mut driver = drive(Launch { tried, ..Default::default() });
    settle(&mut driver);
    assert_eq!(left(&driver), [false, true, false]);
    driver.event(Event::PointerMoved(MIDDLE));
    driver.run_steps(2);
    driver.event(Event::Zoom(2.0));
    driver.run_steps(3);
    assert_eq!((left(&driver), driver.state().planet.tried()), ([false; 3], TriedControls::ALL));
}

#[test]
fn globe_solid_and_paper_are_each_one_click_from_the_others() {
    use {PlanetShape::*, Style::*};
    let mut driver = opened();
    for name in ["Solid", "Paper", "Globe", "Paper", "Solid", "Globe"] {
        press(&mut driver, &[name]);
        let view = driver.state().planet.view();
        let expected = match name {
            "Globe" => (Globe, Natural),
            "Solid" => (Solid, Natural),
            _ => (Globe, Paper),
        };
        assert_eq!((view.shape, view.look.style), expected);
    }
}

#[test]
fn a_typed_count_gives_a_level_that_has_it_or_else_the_nearest_solid() {
    let mut driver = opened();
    type_into(&mut driver, "Number of hexes", "2,562");
    let view = driver.state().planet.view();
    assert_eq!((view.shape, view.level), (PlanetShape::Globe, Some(Level::clamped(4))));
    type_into(&mut driver, "Number of hexes", "2000");
    // GP(13,2) has 10 × (169 + 26 + 4) + 2 cells.
    assert_eq!(driver.state().planet.state.goldberg().unwrap().cell_count(), 1992);
}

#[test]
fn the_solid_has_the_size_that_was_chosen_last() {
    let mut driver = opened();
    let mut solid_after = |key: Key| {
        type_into(&mut driver, "Number of hexes", "2000");
        press(&mut driver, &["Globe"]);
        keys(&mut driver, &[key]);
        press(&mut driver, &["Solid"]);
        driver.state().planet.state.solid_spec().unwrap().cell_count()
    };
    assert_eq!([Key::A, Key::Minus].map(&mut solid_after), [1992, 2562]);
}

#[test]
fn choosing_flat_hexes_that_would_fill_the_view_raises_the_camera() {
    let camera = Camera { altitude: 0.05, ..Camera::default() };
    let mut driver =
        drive(Launch { view: PlanetView { camera, ..Default::default() }, ..Default::default() });
    settle(&mut driver);
    let mut altitude_with = |count: &str| {
        type_into(&mut driver, "Number of hexes", count);
        settle(&mut driver);
        let now = driver.state().planet.view().camera;
        assert!(now.focus().distance(camera.focus()) < 1e-9);
        now.altitude
    };
    assert_eq!(
        altitude_with("10,242"),
        camera.altitude,
        "level 5 shows the ground inside its hexes"
    );
    assert!((1.0..Camera::WHOLE_GLOBE_ALTITUDE).contains(&altitude_with("2,562")));
    assert_eq!(altitude_with("12"), Camera::WHOLE_GLOBE_ALTITUDE);
}

#[test]
fn a_count_that_needs_the_solid_shows_all_of_it() {
    let camera = Camera { altitude: 0.5, ..Camera::default() };
    let mut driver =
        drive(Launch { view: PlanetView { camera, ..Default::default() }, ..Default::default() });
    settle(&mut driver);
    type_into(&mut driver, "Number of hexes", "2000");
    settle(&mut driver);
    assert!(driver.state().planet.view().camera.altitude > Camera::WHOLE_GLOBE_ALTITUDE);
}

#[test]
fn climate_area_and_id_are_on_the_card_and_not_in_the_status_line() {
    for (count, id) in [("10,242", "L5-"), ("500", "G")] {
        let mut driver = opened();
        type_into(&mut driver, "Number of hexes", count);
        settle(&mut driver);
        driver.event(Event::PointerMoved(MIDDLE));
        driver.run_steps(3);
        let status = driver.get_by_label_contains("°N").value().unwrap();
        assert!(status.ends_with(" high") || status.ends_with(" deep"), "{status}");
        let is_id = |text: &str| text.starts_with(id) && text.matches('-').count() >= 2;
        let on_card = |driver: &Driver| {
            let mut labels =
                driver.query_all_by_role(Role::Label).filter_map(|label| label.value());
            [shows(driver, "mm of rain"), shows(driver, "km²"), labels.any(|text| is_id(&text))]
        };
        assert_eq!(on_card(&driver), [false; 3]);
        click(&mut driver, MIDDLE);
        assert_eq!(on_card(&driver), [true; 3]);
        keys(&mut driver, &[Key::Escape]);
        assert_eq!(on_card(&driver), [false; 3]);
    }
}

#[test]
fn find_a_town_goes_to_another_city_each_time_and_stays_on_a_board_game() {
    let mut launch = Launch::default();
    launch.campaign.settle(Density::USUAL, 0);
    let mut driver = drive(launch);
    settle(&mut driver);
    let mut visited: Vec<Option<Subject>> = vec![None];
    for is_board in [false, false, true] {
        if is_board {
            type_into(&mut driver, "Number of hexes", "2000");
            wait_until(&mut driver, |driver| driver.state().planet.has_people_ready());
            settle(&mut driver);
        }
        press(&mut driver, &["Find a town"]);
        wait_until(&mut driver, |driver| {
            let selection = &driver.state().planet.state.selection;
            !visited.contains(&selection.subject()) && selection.facts().is_some()
        });
        settle(&mut driver);
        let state = &driver.state().planet.state;
        let city = state.selection.place(&state.shown()).unwrap().clone();
        assert!(matches!(city.kind, PlaceKind::City | PlaceKind::Capital));
        assert!(
            state.view.camera.focus().distance(city.cell.point())
                < if is_board { 0.06 } else { 1e-3 }
        );
        assert!(if is_board { state.goldberg().is_some() } else { state.level().get() >= 10 });
        visited.push(state.selection.subject());
    }
    let state = &driver.state().planet.state;
    let (board, town) =
        (state.drawn.clone().unwrap().solid.unwrap(), state.selected_point().unwrap());
    let tile = board.board().summary(board.cell_of(state.card_cell().unwrap()).unwrap());
    assert!(tile.place.is_some() && !tile.is_water());
    press(&mut driver, &["Export or print…", "Map to print"]);
    let framed = driver.state().planet.dialogs.framed_region().unwrap().middle();
    assert_eq!(framed, crate::grid::CellId::holding(town, framed.level()));
    press(&mut driver, &["Cancel", "Go there"]);
    settle(&mut driver);
    let state = &driver.state().planet.state;
    assert!(state.level() == Level::MAX && state.view.camera.tilt > 1.0);
    driver.event(Event::PointerMoved(MIDDLE));
    wait_until(&mut driver, |driver| shows(driver, "Built-up area"));
    wait_until(&mut driver, |driver| driver.query_by_label("Built-up").is_some());
    press(&mut driver, &["New world"]);
    settle(&mut driver);
    assert_eq!(driver.state().planet.view().camera.altitude, Camera::WHOLE_GLOBE_ALTITUDE);
}

#[test]
fn the_file_menu_reopens_recent_files_of_any_tab_and_forgets_a_lost_one() {
    let folder = tempfile::tempdir().unwrap();
    let [world, map] = ["home.hexorb", "battle.txt"].map(|name| folder.path().join(name));
    let mut driver = opened();
    for (tab, path) in [("Planet", &world), ("Panzer map", &map)] {
        press(&mut driver, &[tab, "File", "Save as…"]);
        type_path(&mut driver, path);
        wait_until(&mut driver, |driver| driver.state().preferences().recent.first() == Some(path));
    }
    let recent = driver.state().preferences().recent;
    assert_eq!(recent, [map.clone(), world.clone()]);

    let mut driver = drive(Launch { recent, ..Default::default() });
    for name in ["battle.txt", "home.hexorb"] {
        press(&mut driver, &["File", name]);
        wait_until(&mut driver, |driver| driver.state().title().contains(name));
    }
    std::fs::remove_file(&map).unwrap();
    press(&mut driver, &["File", "battle.txt"]);
    wait_until(&mut driver, |driver| shows(driver, "has been moved or deleted"));
    assert_eq!(driver.state().preferences().recent, [world]);
}

#[test]
fn the_sun_slider_appears_with_the_shadows_and_is_remembered() {
    let mut driver = opened();
    assert!(driver.query_by_role_and_label(Role::Slider, "Sun").is_none());
    keys(&mut driver, &[Key::T]);
    settle(&mut driver);
    driver.get_by_role_and_label(Role::Slider, "Sun").focus();
    driver.run_steps(2);
    keys(&mut driver, &[Key::ArrowRight]);
    let hour = driver.state().scene([1280, 800], None).unwrap().light.sun.hour();
    assert!(hour > crate::render::Sun::default().hour());
    assert!(
        driver.state().planet.remembered_view().command_line().contains(&format!("--sun {hour}"))
    );
}

#[test]
fn the_players_get_no_card_of_unknown_ground_and_no_unknown_town() {
    let mut launch = Launch::default();
    launch.campaign.settle(Density::USUAL, 0);
    let mut driver = drive(launch);
    settle(&mut driver);
    // The party starts on the far side of the planet, in the open sea.
    let (world, focus) = (world(&driver), driver.state().planet.view().camera.focus());
    let is_far_out = |cell: &crate::grid::CellId| {
        cell.point().dot(focus) < -0.5
            && cell.rings().take(4).flatten().all(|near| world.ground(near).terrain.is_water())
    };
    let start = Level::DEFAULT.cells().find(is_far_out).unwrap();
    driver.state_mut().planet.state.apply(state::PlayCommand::Place(start));
    wait_until(&mut driver, |driver| driver.state().planet.campaign().party.is_some());
    keys(&mut driver, &[Key::Escape]);
    click(&mut driver, MIDDLE);
    assert!(shows(&driver, "mm of rain"));
    keys(&mut driver, &[Key::H]);
    settle(&mut driver);
    assert!(!shows(&driver, "mm of rain"));
    click(&mut driver, MIDDLE + egui::vec2(40.0, 40.0));
    assert!(!shows(&driver, "mm of rain"));
    press(&mut driver, &["Find a town"]);
    wait_until(&mut driver, |driver| shows(driver, "No city is known"));
}

#[test]
fn a_new_world_leaves_a_saved_one_alone_and_reopening_faces_it_again() {
    let folder = tempfile::tempdir().unwrap();
    let (mut driver, path) = (opened(), folder.path().join("home.hexorb"));
    press(&mut driver, &["File", "Save"]);
    type_path(&mut driver, &path);
    wait_until(&mut driver, |driver| driver.state().title().contains("home.hexorb"));
    let first = world(&driver);
    press(&mut driver, &["New world"]);
    settle(&mut driver);
    assert!(world(&driver).settings().seed() != first.settings().seed());
    assert!(driver.state_mut().planet.files().path.is_none());

    press(&mut driver, &["File", "home.hexorb"]);
    wait_until(&mut driver, |driver| driver.state().title().contains("home.hexorb"));
    settle(&mut driver);
    let focus = driver.state().planet.view().camera.focus();
    assert!(focus.distance(first.most_scenic_place().point()) < 1e-9);
}

#[test]
fn a_game_map_of_a_street_view_starts_on_the_country_around_it() {
    let camera = Camera { altitude: 4e-4, tilt: 1.1, ..Camera::default() };
    let mut driver =
        drive(Launch { view: PlanetView { camera, ..Default::default() }, ..Default::default() });
    settle(&mut driver);
    command(&mut driver, Key::E);
    settle(&mut driver);
    let region = driver.state().planet.dialogs.framed_region().unwrap();
    assert_eq!(region.middle(), crate::grid::CellId::holding(camera.focus(), Level::clamped(10)));
    assert_eq!(driver.state().planet.view().camera.tilt, 0.0);
    press(&mut driver, &["Cancel"]);
    assert_eq!(driver.state().planet.view().camera, camera);
}

#[test]
fn a_click_within_one_slow_frame_moves_a_slider() {
    let click_middle = |driver: &mut Driver, name: &str| {
        let pos = driver.get_by_role_and_label(Role::Slider, name).rect().center();
        driver.event(Event::PointerMoved(pos));
        driver.run_steps(2);
        let (button, modifiers) = (egui::PointerButton::Primary, Modifiers::NONE);
        let events =
            [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
        driver.input_mut().events.extend(events);
        driver.run_steps(2);
        driver.state().planet.view()
    };
    let mut driver = opened();
    assert_eq!(click_middle(&mut driver, "Level").level, Some(Level::clamped(8)));
    keys(&mut driver, &[Key::T]);
    settle(&mut driver);
    let tilt_rad = click_middle(&mut driver, "Tilt").camera.tilt;
    assert!((tilt_rad - Camera::MAX_TILT_RAD / 2.0).abs() < 0.03, "{tilt_rad}");
}
