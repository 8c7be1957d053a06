//! Saved worlds keep their recorded ground, and survive upgrades, crashes and interrupted saves.

use crate::desktop::Desktop;
use crate::overwrite::edit_json;
use crate::program::{Folder, assert_refused, wait_for};

/// A folder with a world of format 1 as `old.hexorb`.
pub fn with_fixture() -> Folder {
    let folder = Folder::new();
    folder.write("old.hexorb", include_bytes!("../fixtures/world-1.hexorb"));
    folder
}

/// The record follows a river through every level, and a range, a coast, a pentagon and painted ground
/// through four. If this fails, refinement has changed under every saved world: fix the code, never the record.
#[test]
fn a_world_of_format_1_has_its_recorded_ground_on_every_level() {
    check_cells(&with_fixture(), include_str!("../fixtures/world-1-cells.jsonl"));
}

/// The record of refinement 2 also has each cell's realm and places. It covers a moved town, a range, the
/// party, a pentagon and painted ground.
#[test]
fn a_world_of_format_2_has_its_recorded_ground_on_every_level() {
    let folder = Folder::new();
    folder.write("old.hexorb", include_bytes!("../fixtures/world-2.hexorb"));
    // The record has the ground's own rivers. A table lists the rivers that the owner drew too.
    edit_json(&folder, ["old.hexorb"; 2], |world| {
        world["lines"].as_array_mut().unwrap().retain(|line| line["kind"] != "river");
    });
    check_cells(&folder, include_str!("../fixtures/world-2-cells.jsonl"));
}

fn check_cells(folder: &Folder, record: &str) {
    let lines: Vec<&str> = record.lines().collect();
    assert_eq!(lines.len(), 17 + 4 * 4);
    for line in lines {
        let recorded: serde_json::Value = serde_json::from_str(line).unwrap();
        folder.run(&format!(
            "export a.json --world old.hexorb --rings 1 --level {} --at {}",
            recorded["level"],
            recorded["at"].as_str().unwrap()
        ));
        let now = folder.read_json("a.json");
        for (k, cell) in recorded["cells"].as_array().unwrap().iter().enumerate() {
            for (field, value) in cell.as_object().unwrap() {
                assert_eq!(&now["cells"][k][field], value, "{field} of {}", cell["id"]);
            }
        }
    }
}

#[test]
fn a_saved_heightmap_needs_no_picture_and_serves_every_command() {
    let folder = Folder::new();
    folder.run("export a.hexorb --heightmap earth --hex-size 6mi");
    let everest = "cell --at 28,87 --level 13";
    assert_eq!(
        folder.json(&format!("{everest} --world a.hexorb")),
        folder.json(&format!("{everest} --heightmap earth --hex-size 6mi"))
    );
    let sight = folder.json("los planet 0,-150 0,-149 --level 10 --eye-m 3000 --world a.hexorb");
    // Six miles at level 10 makes the radius 8,210 km.
    assert!(
        sight["visible"] == true && (sight["distance_km"].as_f64().unwrap() - 143.0).abs() < 10.0,
        "{sight}"
    );
    assert_eq!(
        folder.json("los planet 0,-150 0,-149 --level 10 --world a.hexorb")["visible"],
        false
    );
    let field = folder.json("fov planet 0,-150 --level 16 --range 1 --world a.hexorb");
    assert_eq!(field["visible"].as_array().unwrap().len(), 7);
    assert_refused(
        &mut folder.command("fov planet 28,87 --level 16 --world a.hexorb"),
        2,
        &["300", "would do"],
    );
    let (stdout, stderr) = folder.run_with_stderr("cell --at 0,0 --hex-size 10km");
    assert!(stderr.contains("level 9 on a radius of 4,25") && stdout.contains("level 9"));
}

/// The `world.json` inside a world file.
fn world_json(folder: &Folder, name: &str) -> serde_json::Value {
    let mut archive =
        zip::ZipArchive::new(std::fs::File::open(folder.path(name)).unwrap()).unwrap();
    serde_json::from_reader(archive.by_name("world.json").unwrap()).unwrap()
}

#[test]
fn a_copy_on_refinement_2_keeps_the_continents_and_the_work_and_its_sea_can_move() {
    let folder = with_fixture();
    let flood = "export copy.hexorb --world old.hexorb --sea-level 120";
    assert_refused(&mut folder.command(flood), 2, &["sea level", "--refinement 2"]);
    folder.run("export copy.hexorb --world old.hexorb --refinement 2");
    let [old_water, new_water] = ["old", "copy"].map(|name| {
        folder.run(&format!("export a.csv --world {name}.hexorb --level 4"));
        let rows = folder.read("a.csv");
        Vec::from_iter(rows.lines().filter_map(|row| row.split(',').nth(6)?.parse::<bool>().ok()))
    });
    let moved = old_water.iter().zip(&new_water).filter(|(old, new)| old != new).count();
    assert!(old_water.len() == 2562 && moved < 26, "{moved} of {}", old_water.len());

    folder.run("export copy.hexorb --world copy.hexorb --sea-level 120");
    let [old, copy] = ["old.hexorb", "copy.hexorb"].map(|name| world_json(&folder, name));
    assert!(copy["format"] == 3 && copy["refinement"] == 2 && copy["sea_level_m"] == 120.0);
    assert!(copy["regions"] == old["regions"] && copy["terrain"] == old["terrain"]);
    assert!(
        copy["markers"][0]["name"] == old["markers"][0]["name"] && copy["markers"][0]["id"] == 0
    );
    assert!(copy["brushed"] == true && copy["next_marker_id"].is_u64());
    let [flooded_m, drained_m] = ["", "--sea-level -100"].map(|flag| {
        let cell = folder.json(&format!("cell L12-C-900-700 --world copy.hexorb {flag}"));
        cell["elevation_m"].as_f64().unwrap()
    });
    assert!((drained_m - flooded_m - 220.0).abs() < 0.2, "{flooded_m} {drained_m}");
    for (flags, word) in [
        ("--world copy.hexorb --refinement 1", "cannot go back"),
        ("--refinement 3", "1 or 2"),
        ("--sea-level 501", "500"),
    ] {
        assert_refused(&mut folder.command(&format!("cell L0-N {flags}")), 2, &[word]);
    }
}

#[test]
fn a_whole_planet_picture_reads_no_finer_a_level_than_suits_its_pixels() {
    let folder = Folder::new();
    let [deep, base] = [16, 7].map(|level| {
        folder.run(&format!("export a.png --world @default --size 200x100 --level {level}"));
        folder.read_bytes("a.png")
    });
    assert!(deep == base);
}

/// A limit on file size makes the system kill the program in the middle of writing.
#[test]
#[cfg(unix)]
fn a_kill_in_the_middle_of_a_save_leaves_a_whole_world() {
    let folder = with_fixture();
    let before = folder.read_bytes("old.hexorb");
    let export = "export old.hexorb --world old.hexorb --radius-km 5000";
    let mut shell = folder.command_after("ulimit -c 0; ulimit -f 8", export);
    assert_eq!(shell.status().unwrap().code(), None, "it was not killed");
    assert_eq!(folder.count(), 2, "it had not begun to write");
    assert!(folder.read_bytes("old.hexorb") == before);
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a graphics adapter; scripts/test installs them"]
fn unsaved_work_is_recovered_after_a_crash() {
    let folder = with_fixture();
    let mut desktop = Desktop::open(&folder, "old.hexorb");
    desktop.wait_for_title("old.hexorb");
    desktop.wait_for_text("Altitude");
    desktop.send("key --delay 0 n");
    desktop.wait_for_text("Rebuild the world?");
    desktop.send("key --delay 0 Return");
    desktop.wait_for_title("not saved");
    wait_for("the copy", || folder.path("home/recovery/world-1.hexorb").exists().then_some(()));
    drop(desktop);

    let mut desktop = Desktop::open(&folder, "");
    desktop.wait_for_text("Recover the world?");
    desktop.send("key --delay 0 Return");
    desktop.wait_for_title("(not saved)");
    desktop.wait_for_title("old.hexorb");
    desktop.send("key --delay 0 ctrl+s");
    wait_for("the copy to go", || {
        (!folder.path("home/recovery/world-1.hexorb").exists()).then_some(())
    });
    folder.run("export a.csv --world old.hexorb --region Vale");
    assert!(
        folder.read("a.csv").contains("Zürich")
            && folder.read_bytes("old.hexorb") != include_bytes!("../fixtures/world-1.hexorb")
    );
}

/// Each line of the record is a hex, followed by every hex visible from it in the release that cut the map.
#[test]
fn a_released_cut_has_its_recorded_fields_of_view() {
    let folder = Folder::new();
    folder.write("m.txt", include_bytes!("../fixtures/panzer-1-cut.txt"));
    let record = include_str!("../fixtures/panzer-1-cut-fields.txt");
    assert_eq!(record.lines().count(), 4);
    for (from, seen) in record.lines().filter_map(|line| line.split_once(' ')) {
        let now = folder.run(&format!("fov m.txt {from}"));
        assert!(now.split_whitespace().eq(seen.split_whitespace()), "{from}");
    }
}
