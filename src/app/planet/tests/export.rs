//! The export dialog: its purposes, what it starts on, and the files that it writes.

use std::collections::BTreeSet;

use egui::accesskit::Toggled;
use egui_kittest::kittest::NodeT;

use super::people::settle_people;
use super::*;
use crate::app::testing::driver::{export_as, wait_for_label};
use crate::export::job::Format;
use crate::grid::Goldberg;
use crate::map::theme::look::Style;
use crate::people::Density;

const PURPOSES: [&str; 4] = ["3D model", "Map to print", "Virtual tabletop", "Data"];

fn opened_on(change: impl FnOnce(&mut Launch)) -> Driver {
    let mut launch = Launch::default();
    change(&mut launch);
    let mut driver = drive(launch);
    settle_people(&mut driver);
    driver
}

fn close_up(launch: &mut Launch) {
    launch.view.camera.altitude = 0.05;
}

/// An inhabited board game of 1,512 cells.
fn board_game(launch: &mut Launch) {
    launch.campaign.settle(Density::USUAL, 0);
    launch.view.shape = PlanetShape::Solid;
    launch.view.solid_cells = SolidCells::Goldberg(Goldberg::new(9, 5).unwrap());
}

fn is_on(driver: &Driver, label: &str) -> bool {
    driver.get_by_label(label).accesskit_node().toggled() == Some(Toggled::True)
}

fn main_button(format: Format) -> String {
    format!("Export {}…", format.title())
}

#[test]
fn an_obj_takes_two_clicks_and_a_name_and_the_user_is_told_where_it_went() {
    let (mut driver, folder) = (opened_on(|_| {}), tempfile::tempdir().unwrap());
    press(&mut driver, &["Export or print…", "Export OBJ…"]);
    let suggested = driver.get_by_role_and_label(Role::TextInput, "Path").value().unwrap();
    assert_eq!(Path::new(&suggested).file_name().unwrap(), "planet.obj");
    type_path(&mut driver, &folder.path().join("first"));
    wait_for_label(&mut driver, "Exported first.obj");
    driver.get_by_label(&format!("In the folder {}", folder.path().display()));
    driver.get_by_label("Keep first.mtl beside it.");

    // The next export is offered the same folder, and typing replaces only the name.
    press(&mut driver, &["Export or print…", "Export OBJ…"]);
    driver.event(egui::Event::Text("second".to_owned()));
    keys(&mut driver, &[Key::Enter]);
    wait_for_label(&mut driver, "Exported second.obj");
    let obj = std::fs::read_to_string(folder.path().join("second.obj")).unwrap();
    assert_eq!(obj.lines().filter(|line| line.starts_with("f ")).count(), 10 * 4_usize.pow(5) + 2);
}

#[test]
fn the_dialog_starts_on_what_is_on_screen_whatever_was_chosen_last() {
    let paper = |launch: &mut Launch| launch.view.look.style = Style::Paper;
    let views: [(fn(&mut Launch), _, _); 4] = [
        (|_| {}, "3D model", "10,242 hexes: "),
        (board_game, "3D model", "1,512 hexes: "),
        (paper, "Map to print", "10,242 hexes: "),
        (close_up, "Map to print", "with hexes of"),
    ];
    for (view, purpose, contents) in views {
        let mut driver = opened_on(view);
        press(&mut driver, &["Export or print…", "Data", "Cancel", "Export or print…"]);
        let chosen = PURPOSES.into_iter().filter(|name| is_on(&driver, name));
        assert_eq!(Vec::from_iter(chosen), [purpose]);
        wait_for_label(&mut driver, contents);
    }
}

#[test]
fn every_format_is_written_under_some_purpose() {
    let (mut driver, folder) = (opened_on(close_up), tempfile::tempdir().unwrap());
    press(&mut driver, &["Export or print…"]);
    for field in ["Columns", "× rows"] {
        driver.get_by_role_and_label(Role::SpinButton, field).focus();
        type_path(&mut driver, Path::new("3"));
    }
    press(&mut driver, &["More options", "Cancel"]);
    let ways: [(&[&str], Format, &[u8]); 13] = [
        (&["PDF"], Format::Pdf, b"%PDF"),
        (&["SVG"], Format::Svg, b"<svg"),
        (&["Markdown"], Format::Markdown, b"-map.png"),
        (&["Virtual tabletop"], Format::Png, b"flat-topped hexes 100"),
        (&["3D model", "OBJ"], Format::Obj, b"mtllib"),
        (&["3D model", "glTF"], Format::Glb, b"glTF"),
        (&["3D model", "STL"], Format::Stl, b""),
        (&["Data", "CSV"], Format::Csv, b"id,lat,lon"),
        (&["Data", "JSON"], Format::Json, b"\"corners\""),
        (&["Data", "GeoJSON"], Format::GeoJson, b"Polygon"),
        (&["Data", "Heightmap", "GeoTIFF"], Format::Tif, b"II*"),
        (&["Data", "Heightmap", "R16"], Format::R16, b""),
        (&["Data", "Heightmap", "PNG"], Format::Png, b"black is"),
    ];
    for (k, (clicks, format, mark)) in ways.into_iter().enumerate() {
        press(&mut driver, &["Export or print…"]);
        press(&mut driver, clicks);
        let path = folder.path().join(k.to_string());
        export_as(&mut driver, format.title(), &path);
        let bytes = std::fs::read(path.with_extension(format.extension())).unwrap();
        let is_marked = (0..bytes.len()).any(|at| bytes[at..].starts_with(mark));
        let is_whole = match format {
            // A header of 80 bytes, the number of triangles, and 50 bytes for each.
            Format::Stl => {
                bytes.len()
                    == 84 + 50 * u32::from_le_bytes(bytes[80..84].try_into().unwrap()) as usize
            }
            // The maps have brought the view close, so this is a region's heightmap, at two bytes a pixel.
            Format::R16 => bytes.len() == 2 * 1025 * 1025,
            _ => true,
        };
        assert!(is_marked && is_whole, "{clicks:?}");
    }
    let of_planet = |format: &Format| !format.is_foreign_map() && *format != Format::World;
    assert_eq!(
        BTreeSet::from_iter(ways.iter().map(|way| way.1.extension())),
        Format::ALL.into_iter().filter(of_planet).map(Format::extension).collect()
    );
}

#[test]
fn a_map_of_a_solid_finds_a_region_to_play_in_and_a_model_goes_back_to_the_solid() {
    let (mut driver, folder) = (opened_on(board_game), tempfile::tempdir().unwrap());
    let solid = driver.state().planet.state.solid_spec();
    for way_back in [&["3D model", "Cancel"][..], &["Cancel"]] {
        press(&mut driver, &["Export or print…", "Map to print"]);
        wait_for_label(&mut driver, "440 hexes: ");
        // No renderer has replaced the solid yet, so the camera waits.
        driver.run_steps(60);
        assert!(driver.state().planet.view().camera.altitude > 2.0);
        settle_people(&mut driver);
        let state = &driver.state().planet.state;
        assert!(state.solid_spec().is_none() && state.level().get() == 10);
        press(&mut driver, way_back);
        settle_people(&mut driver);
        assert!(driver.state().planet.state.solid_spec() == solid);
        assert!(driver.state().planet.view().camera.altitude > 2.0);
    }
    press(&mut driver, &["Export or print…", "Map to print", "More options"]);
    wait_for_label(&mut driver, "440 hexes: ");
    press(&mut driver, &["SVG"]);
    export_as(&mut driver, "SVG", &folder.path().join("map.svg"));
    let sheet = std::fs::read_to_string(folder.path().join("map.svg")).unwrap();
    assert!(sheet.contains(">0101<") && sheet.contains("id=\"Roads\""));
    assert!(
        driver.state().planet.state.solid_spec() == solid,
        "the solid is back after the export"
    );
}

#[test]
fn a_tabletop_picture_comes_with_its_grid_settings_and_its_switches_leave_the_sheet_alone() {
    let (mut driver, folder) = (opened_on(close_up), tempfile::tempdir().unwrap());
    let sheet = |driver: &mut Driver, name: &str| {
        export_as(driver, "PDF", &folder.path().join(name));
        std::fs::read(folder.path().join(name)).unwrap()
    };
    press(&mut driver, &["Export or print…"]);
    driver.get_by_role_and_label(Role::SpinButton, "× rows").focus();
    type_path(&mut driver, Path::new("4"));
    let before = sheet(&mut driver, "before.pdf");

    press(
        &mut driver,
        &["Export or print…", "Virtual tabletop", "More options", "Numbers", "Atlas"],
    );
    wait_for_label(&mut driver, "Hexagonal Columns, Even; grid size 100");
    press(&mut driver, &["Roll20"]);
    export_as(&mut driver, "PNG", &folder.path().join("table.png"));
    driver.get_by_label_contains("Roll20: grid type Hex (H)");
    // Four rows of 70 pixels, and half a hex more for the lower columns.
    assert_eq!(image::image_dimensions(folder.path().join("table.png")).unwrap().1, 315);

    press(&mut driver, &["Export or print…"]);
    assert!(sheet(&mut driver, "after.pdf") == before);
}

#[test]
fn the_players_copy_stays_ticked_and_in_sight_under_every_purpose() {
    let mut driver = opened_on(close_up);
    press(&mut driver, &["Export or print…", "Players' copy"]);
    for purpose in PURPOSES {
        press(&mut driver, &[purpose]);
        assert!(is_on(&driver, "Players' copy"), "{purpose}");
    }
    press(&mut driver, &["Export CSV…"]);
    let suggested = driver.get_by_role_and_label(Role::TextInput, "Path").value().unwrap();
    assert!(suggested.ends_with("region-players.csv"), "{suggested}");
}

#[test]
fn in_a_small_window_the_main_button_is_in_view_and_the_frame_is_beside_the_dialog() {
    let mut driver = opened_on(close_up);
    driver.set_size(egui::vec2(1024.0, 640.0));
    settle(&mut driver);
    press(&mut driver, &["Export or print…"]);
    let formats = [Format::Obj, Format::Pdf, Format::Png, Format::Csv];
    for (purpose, format) in PURPOSES.into_iter().zip(formats) {
        press(&mut driver, &[purpose, "More options"]);
        driver.run_steps(20);
        let button = driver.get_by_label(&main_button(format)).rect();
        assert!(button.bottom() < 630.0 && driver.get_by_label(purpose).rect().top() > 0.0);
        let outline = driver.state().planet.dialogs.overlay(1e-9).outline;
        let corners = outline[outline.len() - 4..].iter().map(|handle| handle[0]);
        for corner in corners.map(|corner| super::game_map::on_screen(&driver, corner)) {
            assert!(corner.x > button.right() + 20.0, "{purpose}: {corner}");
        }
    }
}
