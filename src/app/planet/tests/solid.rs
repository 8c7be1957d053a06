//! The solid's controls, and what the rest of the tab does on it.

use std::sync::Arc;

use super::*;
use crate::app::testing::driver::{click, export_as};
use crate::grid::Goldberg;
use crate::render::SolidModel;

fn solid(driver: &mut Driver) -> Arc<SolidModel> {
    settle(driver);
    driver.state().planet.scene([1280, 800], None).unwrap().planet.solid.unwrap()
}

/// Opens the window on a board game of 1,512 cells.
fn on_goldberg_grid() -> Driver {
    let mut driver = opened();
    keys(&mut driver, &[Key::S]);
    settle(&mut driver);
    type_into(&mut driver, "Number of hexes", "1,500");
    assert_eq!(solid(&mut driver).grid().cell_count(), 1512);
    driver
}

#[test]
fn the_count_is_typed_or_stepped_and_one_switch_gives_plain_prisms() {
    let mut driver = on_goldberg_grid();
    let before = world(&driver);
    keys(&mut driver, &[Key::Plus]);
    let stepped = solid(&mut driver);
    assert!(stepped.is_board_game() && (1513..1700).contains(&stepped.grid().cell_count()));
    assert!(Arc::ptr_eq(&before, &world(&driver)));

    type_into(&mut driver, "Number of hexes", "5");
    driver.get_by_label_contains("from 12 to 1,100,000");
    press(&mut driver, &["Look", "More", "Plain prisms"]);
    let plain = solid(&mut driver);
    assert!(!plain.is_board_game() && plain.spec == stepped.spec);
}

#[test]
fn the_card_names_a_goldberg_cell_and_an_observer_sees_from_it() {
    let mut driver = on_goldberg_grid();
    let middle = egui::pos2(760.0, 400.0);
    click(&mut driver, middle);
    driver.get_by_label_contains("G9-5-");
    press(&mut driver, &["Play", "Sight"]);
    click(&mut driver, middle);
    let seen = |driver: &Driver| driver.state().planet.state.planet()?.source.visible.clone();
    wait_until(&mut driver, |driver| seen(driver).is_some());
    assert!(!seen(&driver).unwrap().cells.is_empty());
}

#[test]
fn a_click_anywhere_on_a_town_s_tile_selects_it_and_no_brush_paints_a_hidden_level() {
    let mut launch = Launch::default();
    launch.campaign.settle(crate::people::Density::USUAL, 0);
    (launch.view.shape, launch.view.solid_cells) =
        (PlanetShape::Solid, SolidCells::Goldberg(Goldberg::nearest(1500).unwrap()));
    let mut driver = drive(launch);
    let shown = |driver: &Driver| driver.state().planet.state.planet()?.solid;
    wait_until(&mut driver, |driver| shown(driver).is_some_and(|solid| solid.labels.is_some()));
    let solid = solid(&mut driver);
    let (cell, town) = solid.board().places().next().unwrap();
    driver
        .state_mut()
        .planet
        .set_camera(Camera { altitude: 0.4, ..Camera::default() }.over(solid.grid().lat_lon(cell)));
    settle(&mut driver);
    let near_its_edge = egui::pos2(766.0, 500.0);
    click(&mut driver, near_its_edge);
    assert_eq!(
        driver.state().planet.state.selection.subject(),
        town.feature.as_ref().map(|town| crate::campaign::Subject::Place(town.id))
    );

    let before = driver.state().planet.campaign().recipe.clone();
    press(&mut driver, &["Change", "Ground"]);
    click(&mut driver, egui::pos2(500.0, 500.0));
    assert!(driver.state().planet.campaign().recipe == before);
    press(&mut driver, &["Show a level"]);
    assert_eq!(driver.state().planet.state.goldberg(), None);
}

#[test]
fn the_export_dialog_starts_on_the_grid_or_the_slab_that_is_shown() {
    let (mut driver, folder) = (on_goldberg_grid(), tempfile::tempdir().unwrap());
    let export = |driver: &mut Driver, name: &str| {
        press(driver, &["Export or print…"]);
        export_as(driver, "OBJ", &folder.path().join(name));
        std::fs::read_to_string(folder.path().join(name))
            .unwrap()
            .lines()
            .next()
            .unwrap()
            .to_owned()
    };
    assert!(export(&mut driver, "planet.obj").contains("GP(9,5), with pieces"));
    press(&mut driver, &["Look", "More", "Slab"]);
    let middle = solid(&mut driver).slab().unwrap().middle();
    assert!(
        export(&mut driver, "slab.obj")
            .contains(&format!("with pieces. Metres from sea level under {middle}"))
    );
}
