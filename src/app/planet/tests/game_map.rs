//! The game map in the planet tab: on the globe, and choosing its region in the export dialog.

use std::collections::BTreeSet;

use egui::accesskit::Role;
use egui::{Key, Pos2};
use egui_kittest::kittest::Queryable;
use glam::DVec3;

use super::people::{people, settle_people, shown};
use crate::app::Launch;
use crate::app::planet::state::WorldCommand;
use crate::app::planet::*;
use crate::app::testing::driver::{
    Driver, command, drag, drive, keys, press, type_path, wait_until, world,
};
use crate::board::{BoardSource, GameBoard};
use crate::grid::{CellId, CellSet, Grid, Level, Region, RegionExtent};
use crate::map::theme::look::Style;
use crate::people::{Density, PlaceId};

const LEVEL: Level = Level::clamped(10);

/// Opens the default world over its largest capital, on level 10.
fn over_a_capital(style: Style) -> (Driver, CellId) {
    let mut launch = Launch::default();
    launch.campaign.settle(Density::USUAL, 0);
    (launch.view.look.style, launch.view.level) = (style, Some(LEVEL));
    let mut driver = drive(launch);
    settle_people(&mut driver);
    let people = people(&driver);
    let capital = people.stored_places().into_iter().max_by_key(|place| place.population).unwrap();
    let middle = people.cell_of(&capital, LEVEL);
    driver
        .state_mut()
        .planet
        .set_camera(Camera { altitude: 0.03, ..Camera::default() }.over(middle.lat_lon()));
    settle_maps(&mut driver);
    (driver, middle)
}

fn settle_maps(driver: &mut Driver) {
    settle_people(driver);
    wait_until(driver, |driver| !driver.state().planet.state.game_mapper.is_busy());
    driver.run_steps(40);
}

/// The places that a sheet prints within some rings of a cell.
fn printed_places(driver: &Driver, middle: CellId, rings: u32) -> BTreeSet<PlaceId> {
    let (world, people) = (world(driver), people(driver));
    let grid =
        Grid::of_any_cells(CellSet::of(Region::new(middle, RegionExtent::Rings(rings)).unwrap()));
    let board = GameBoard::of_any_size(&BoardSource::new(&world, Some(&people), &[]), grid);
    board.places().map(|(_, place)| place.feature.as_ref().unwrap().id).collect()
}

fn places_on_screen(driver: &Driver) -> BTreeSet<PlaceId> {
    shown(driver).into_iter().map(|(id, _)| id).filter(|id| id.kind().is_site()).collect()
}

#[test]
fn the_paper_globe_has_the_sheet_s_places_and_a_slider_thins_them_with_undo() {
    let (mut driver, middle) = over_a_capital(Style::Paper);
    let usual = places_on_screen(&driver);
    assert!(printed_places(&driver, middle, 9).is_subset(&usual) && usual.len() > 30);
    assert!(usual.is_subset(&printed_places(&driver, middle, 40)));

    press(&mut driver, &["Look", "More"]);
    driver.get_by_role_and_label(Role::Slider, "Places").focus();
    driver.run_steps(2);
    keys(&mut driver, &[Key::ArrowLeft]);
    settle_maps(&mut driver);
    assert_eq!(driver.state().planet.state.shown().place_density.get(), 0.75);
    let sparse = places_on_screen(&driver);
    assert!(sparse.len() < usual.len() && printed_places(&driver, middle, 9).is_subset(&sparse));
    keys(&mut driver, &[Key::Escape]);
    command(&mut driver, Key::Z);
    settle_maps(&mut driver);
    assert_eq!(places_on_screen(&driver), usual);
}

#[test]
fn on_the_level_of_a_saved_region_the_natural_globe_shows_the_sheet_s_lone_sites() {
    let (mut driver, middle) = over_a_capital(Style::Natural);
    let printed = printed_places(&driver, middle, 9);
    assert!(
        printed.iter().any(|id| id.kind().is_lone_site())
            && !printed.is_subset(&places_on_screen(&driver))
    );
    let region = Region::new(middle, RegionExtent::Rings(9)).unwrap();
    driver.state_mut().planet.state.apply(WorldCommand::SaveRegion("Home".to_owned(), region));
    settle_maps(&mut driver);
    assert!(printed.is_subset(&places_on_screen(&driver)));
}

fn wait_for(driver: &mut Driver, words: &str) {
    wait_until(driver, |driver| driver.query_by_label_contains(words).is_some());
    driver.run_steps(3);
}

/// The number of sides in the outline of the export dialog's region, and the middles of its four handles.
fn frame(driver: &Driver) -> (usize, [DVec3; 4]) {
    let outline = driver.state().planet.dialogs.overlay(1e-9).outline;
    (outline[0].len(), std::array::from_fn(|k| outline[outline.len() - 4 + k][0]))
}

pub(super) fn on_screen(driver: &Driver, point: DVec3) -> Pos2 {
    driver.state().planet.state.on_screen(point).unwrap()
}

#[test]
fn a_starting_region_is_found_and_its_frame_is_dragged_and_resized_with_the_dialog_open() {
    let (mut driver, _) = over_a_capital(Style::Natural);
    press(&mut driver, &["Export or print…", "Find a starting region"]);
    wait_for(&mut driver, "Find others");
    settle_maps(&mut driver);
    wait_for(&mut driver, "440 hexes");
    assert!(
        driver
            .query_all_by_label_contains(", coast")
            .chain(driver.query_all_by_label_contains(", river"))
            .count()
            >= 3
    );

    let (sides, corners) = frame(&driver);
    let middle = corners[0].midpoint(corners[2]).normalize();
    let (grabbed, shift) = (on_screen(&driver, middle), egui::vec2(-60.0, 45.0));
    let before = on_screen(&driver, corners[0]);
    drag(&mut driver, grabbed, grabbed + shift);
    let (moved_sides, moved) = frame(&driver);
    assert!(moved_sides == sides && on_screen(&driver, moved[0]).distance(before + shift) < 20.0);

    let [corner, opposite] = [0, 2].map(|k| on_screen(&driver, moved[k]));
    drag(&mut driver, corner, corner.lerp(opposite, 0.5));
    wait_for(&mut driver, "110 hexes");
    assert!(on_screen(&driver, frame(&driver).1[2]).distance(opposite) < 25.0);
}

#[test]
fn the_handles_are_on_the_frame_s_corners_for_odd_and_even_sizes() {
    let (mut driver, _) = over_a_capital(Style::Natural);
    press(&mut driver, &["Export or print…"]);
    for side in 5..=8 {
        for field in ["Columns", "× rows"] {
            driver.get_by_role_and_label(Role::SpinButton, field).focus();
            type_path(&mut driver, Path::new(&side.to_string()));
        }
        let region = driver.state().planet.dialogs.framed_region().unwrap();
        let members = region.members();
        let corner_numbers = [[1, 1], [side, 1], [side, side], [1, side]];
        for (handle, number) in frame(&driver).1.into_iter().zip(corner_numbers) {
            let cell = members.iter().find(|member| member.number == number).unwrap().cell;
            // A handle is half a column to the side of its cell, and a quarter or three quarters of a row above or below.
            let hexes = handle.distance(cell.point()) / cell.spacing_rad();
            assert!((0.4..1.0).contains(&hexes), "{number:?} of {side}: {hexes}");
        }
    }
}
