//! Which files the commands replace, and which only with `--force`.

use std::io::{Cursor, Read, Write};

use serde_json::json;

use crate::program::{Folder, assert_refused};
use crate::saved::with_fixture;

const MAP: &str = "0101 clear\n0102 woods height2\n";

/// Asserts that a command is refused, names the file and `--force`, and leaves the folder as it was.
fn assert_protected(folder: &Folder, name: &str, arguments: &str) {
    let state = || (folder.read_bytes(name), folder.count());
    let before = state();
    assert_refused(&mut folder.command(arguments), 1, &[name, "would lose", "--force"]);
    assert!(state() == before, "{arguments}");
}

/// Copies a world, with a change to one entry of its archive.
fn copy_world(folder: &Folder, [from, to]: [&str; 2], entry: &str, change: impl Fn(&mut Vec<u8>)) {
    let mut old = zip::ZipArchive::new(std::fs::File::open(folder.path(from)).unwrap()).unwrap();
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for index in 0..old.len() {
        let mut file = old.by_index(index).unwrap();
        let name = String::from_utf8(file.name_raw().to_vec()).unwrap();
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).unwrap();
        if name == entry {
            change(&mut bytes);
        }
        new.start_file(name, stored).unwrap();
        new.write_all(&bytes).unwrap();
    }
    folder.write(to, new.finish().unwrap().into_inner());
}

/// Copies the first named world to the second, with a change to its `world.json`.
pub fn edit_json(folder: &Folder, names: [&str; 2], change: impl Fn(&mut serde_json::Value)) {
    copy_world(folder, names, "world.json", |bytes| {
        let mut json = serde_json::from_slice(bytes).unwrap();
        change(&mut json);
        *bytes = serde_json::to_vec(&json).unwrap();
    });
}

#[test]
fn a_world_with_work_is_replaced_only_by_all_of_itself() {
    let folder = with_fixture();
    assert_protected(&folder, "old.hexorb", "export old.hexorb --seed 2");
    assert_protected(&folder, "old.hexorb", "map old.hexorb --world old.hexorb --at 0,0");
    folder.run("export old.hexorb --world ./old.hexorb --region Coast --at 0,0 --rings 2");
    for region in ["Vale", "Coast"] {
        folder.run(&format!("export a.csv --world old.hexorb --region {region}"));
    }
    std::fs::copy(folder.path("old.hexorb"), folder.path("a.csv")).unwrap();
    assert_protected(&folder, "a.csv", "export a.csv --world old.hexorb");
    folder.run("export old.hexorb --seed 2 --people 0 --force");
}

#[test]
fn a_copy_is_replaced_until_it_has_work_of_its_own() {
    let folder = with_fixture();
    let export = "export copy.hexorb --world old.hexorb --radius-km 5000";
    folder.run(export);
    folder.run(export);
    let changes: [fn(&mut serde_json::Value); 3] = [
        |json| json["markers"][0]["note"] = "mine".into(),
        |json| json["regions"]["Mine"] = json["regions"]["Vale"].clone(),
        |json| json["terrain"]["sea_ice"] = "L9-C-5-7".into(),
    ];
    for change in changes {
        edit_json(&folder, ["old.hexorb", "copy.hexorb"], change);
        assert_protected(&folder, "copy.hexorb", export);
        folder.run("export copy.hexorb --world copy.hexorb");
    }
    copy_world(&folder, ["old.hexorb", "copy.hexorb"], "base/heights.f32", |heights| {
        heights[4001] ^= 1
    });
    assert_protected(&folder, "copy.hexorb", export);
}

#[test]
fn fields_and_files_added_by_hand_are_work_but_a_file_manager_s_own_files_are_not() {
    let folder = with_fixture();
    let add_entries = |names: &[&str]| {
        let old = Cursor::new(folder.read_bytes("old.hexorb"));
        let mut archive = zip::ZipWriter::new_append(old).unwrap();
        for &name in names {
            archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        }
        folder.write("file.hexorb", archive.finish().unwrap().into_inner());
    };
    add_entries(&["base/", "base/.DS_Store", "__MACOSX/._world.json", "Thumbs.db"]);
    folder.run("export file.hexorb --world file.hexorb");
    add_entries(&["notes.txt"]);
    edit_json(&folder, ["old.hexorb", "field.hexorb"], |json| json["calendar"] = "lunar".into());
    edit_json(&folder, ["old.hexorb", "marker.hexorb"], |json| {
        json["markers"][0]["ruler"] = "Ada".into()
    });
    for name in ["file.hexorb", "field.hexorb", "marker.hexorb"] {
        folder.run(&format!("export a.csv --world {name} --level 0"));
        assert_protected(&folder, name, &format!("export {name} --world {name}"));
    }
}

#[test]
fn a_world_that_cannot_be_read_is_protected() {
    let folder = with_fixture();
    edit_json(&folder, ["old.hexorb", "newer.hexorb"], |json| json["format"] = 99.into());
    edit_json(&folder, ["old.hexorb", "typo.hexorb"], |json| {
        json["markers"][0]["kind"] = "Hamlett".into()
    });
    folder.write("short.hexorb", &folder.read_bytes("old.hexorb")[..5000]);
    for name in ["newer.hexorb", "typo.hexorb", "short.hexorb"] {
        assert_protected(&folder, name, &format!("export {name} --world old.hexorb"));
    }
}

#[test]
fn a_world_of_settings_alone_is_replaced_only_if_it_says_so_and_that_is_true() {
    let folder = Folder::new();
    let other = "export a.hexorb --seed 9 --people 0";
    folder.run("export plain.hexorb --seed 3 --warmth 4 --people 0.2");
    let changes: [fn(&mut serde_json::Value); 4] = [
        |json| _ = json.as_object_mut().unwrap().remove("settings_only"),
        |json| json["brushed"] = true.into(),
        |json| json["markers"] = json!([{"cell": "L3-N", "kind": "cave"}]),
        |json| json["sea_level_m"] = 50.into(),
    ];
    for change in changes {
        edit_json(&folder, ["plain.hexorb", "a.hexorb"], change);
        assert_protected(&folder, "a.hexorb", other);
    }
    edit_json(&folder, ["plain.hexorb", "a.hexorb"], |_| {});
    folder.run("export a.hexorb --heightmap earth");
    folder.run(other);
}

#[test]
fn a_plain_world_of_an_older_format_is_replaced_only_by_itself() {
    let folder = Folder::new();
    folder.write("a.hexorb", include_bytes!("../fixtures/world-2-earth.hexorb"));
    assert_protected(&folder, "a.hexorb", "export a.hexorb --seed 9 --people 0");
    folder.run("export a.hexorb --world a.hexorb");
}

#[test]
fn a_chosen_hex_size_is_work() {
    let folder = Folder::new();
    let export = "export h.hexorb --seed 5 --people 0.2";
    for _ in 0..2 {
        folder.run(&format!("{export} --hex-size 6mi"));
    }
    for other in ["export h.hexorb --seed 9", export] {
        assert_protected(&folder, "h.hexorb", other);
    }
    let resized = folder.command(&format!("{export} --hex-size 10km")).output().unwrap();
    assert_eq!(resized.status.code(), Some(1));
    folder.run("export h.hexorb --world h.hexorb --hex-size 24mi");
}

#[test]
fn the_players_get_no_world_file() {
    let folder = with_fixture();
    let mut export = folder.command("export p.hexorb --world old.hexorb --players --force");
    assert_refused(&mut export, 2, &["holds the whole planet"]);
    assert_eq!(folder.count(), 1);
}

#[test]
fn an_upgrade_replaces_no_world_of_the_older_ground_that_is_its_input_or_holds_work() {
    let folder = with_fixture();
    std::fs::copy(folder.path("old.hexorb"), folder.path("twin.hexorb")).unwrap();
    let onto_twin = "export twin.hexorb --world old.hexorb --refinement 2";
    assert_protected(&folder, "twin.hexorb", onto_twin);
    edit_json(&folder, ["old.hexorb", "plain.hexorb"], |json| json["markers"] = json!([]));
    let upgrade = "export plain.hexorb --world plain.hexorb --refinement 2";
    assert_protected(&folder, "plain.hexorb", upgrade);
    folder.run(&format!("{upgrade} --force"));
    folder.run(upgrade);
}

#[test]
fn a_world_from_a_picture_is_replaced_only_by_the_same_ground() {
    let folder = Folder::new();
    image::GrayImage::from_fn(16, 8, |x, y| [(9 * x + 7 * y) as u8].into())
        .save(folder.path("h.png"))
        .unwrap();
    for _ in 0..2 {
        folder.run("export a.hexorb --heightmap h.png");
    }
    assert_protected(&folder, "a.hexorb", "export a.hexorb --people 0");
}

#[test]
fn only_an_unedited_cut_is_replaced_by_a_map() {
    let folder = with_fixture();
    let cut = "map m.txt --world old.hexorb --at 49.3,-3.2 --hexes 4x4";
    folder.write("m.txt", "");
    folder.run("map m.txt --seed 4 --land 95 --at 47,9 --hexes 3x3");
    folder.run(cut);
    let edited = folder.read("m.txt").replace("\n0101 ", "\n0101 buildings ");
    for text in [edited.as_str(), MAP, "#####\n#P.R#\n#####\n", "Dear diary\n"] {
        folder.write("m.txt", text);
        assert_protected(&folder, "m.txt", cut);
    }
    folder.run(&format!("{cut} --force"));
}

#[test]
fn a_released_cut_is_replaced_only_while_it_has_its_checksum() {
    let folder = with_fixture();
    let released = include_str!("../fixtures/panzer-1-cut.txt");
    let lines = released.lines().filter(|line| !line.contains("checksum"));
    let cut = "map m.txt --world old.hexorb --at 49.3,-3.2 --hexes 3x3";
    folder.write("m.txt", String::from_iter(lines.flat_map(|line| [line, "\n"])));
    assert_protected(&folder, "m.txt", cut);
    folder.write("m.txt", released.replace('\n', "\r\n"));
    folder.run(cut);
}

#[test]
fn released_exports_are_replaced_only_while_their_checksums_hold() {
    let folder = with_fixture();
    folder.write("m.txt", MAP);
    let region = "--world old.hexorb --level 9 --at 49.3,-3.2 --rings 1";
    for (name, arguments) in [
        ("key.md", format!("export key.md {region}")),
        ("key-map.png", format!("export key.md {region}")),
        ("mesh.mtl", format!("export mesh.obj {region}")),
        ("mesh.json", format!("export mesh.glb {region}")),
        ("map.tmx", "export map.tmx --map m.txt".to_owned()),
    ] {
        let fixtures = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
        let released = std::fs::read(fixtures.join("exports-1").join(name)).unwrap();
        folder.write(name, [b" ", &released[..]].concat());
        assert_protected(&folder, name, &arguments);
        folder.write(name, released);
        folder.run(&arguments);
    }
}

#[test]
fn maps_and_arenas_are_protected_under_any_name_but_plain_tables_are_not() {
    let folder = with_fixture();
    let export = "export a.csv --world old.hexorb --level 0";
    for text in [MAP, "#####\n#P.R#\n#####\n"] {
        folder.write("a.csv", text);
        assert_protected(&folder, "a.csv", export);
    }
    folder.write("a.csv", "year,event\n1066,battle\n");
    folder.run(export);
}

#[test]
fn inputs_are_protected_however_they_are_spelled() {
    let folder = Folder::new();
    image::GrayImage::from_fn(8, 4, |x, _| [30 * x as u8].into())
        .save(folder.path("h.png"))
        .unwrap();
    folder.write("battle.txt", format!("underlay \"h.png\"\n{MAP}"));
    for command in ["export", "render"] {
        for flags in ["h.png --map battle.txt", "./h.png --heightmap h.png --land 50"] {
            assert_protected(&folder, "h.png", &format!("{command} {flags}"));
        }
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("h.png", folder.path("link.png")).unwrap();
        assert_protected(&folder, "link.png", "export link.png --map battle.txt");
    }
    folder.run("export h.png --map battle.txt --force");
}
