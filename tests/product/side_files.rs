//! The files beside a mesh, which are replaced without `--force` only while their checksums match.

use std::collections::BTreeSet;

use crate::program::{Folder, assert_refused};

const WORLD: &str = "--world @default";
const SMALL_TEXTURE: &str = "--texture --detail hexes --size 96x64";

/// Asserts that an export is refused, names the side file and `--force`, and changes no file.
fn assert_protected(folder: &Folder, side_file: &str, export: &str) {
    let contents = || -> BTreeSet<_> {
        let entries = std::fs::read_dir(folder.path("")).unwrap();
        let paths = entries.map(|entry| entry.unwrap().path());
        paths.map(|path| (std::fs::read(&path).ok(), path)).collect()
    };
    let before = contents();
    assert_refused(&mut folder.command(export), 1, &[side_file, "--force"]);
    assert!(contents() == before, "{export}");
}

#[test]
fn unedited_side_files_are_replaced_by_those_of_any_other_export() {
    let folder = Folder::new();
    for mesh in ["a.obj", "a.glb"] {
        for flags in [
            format!("{WORLD} --level 9 --at 0,0 --rings 1"),
            format!("{WORLD} --level 1 {SMALL_TEXTURE}"),
            format!("--world @seed-5 --people 0 --level 0 {SMALL_TEXTURE}"),
            format!("{WORLD} --level 0"),
        ] {
            folder.run(&format!("export {mesh} {flags}"));
        }
    }
    assert_eq!(folder.read("a.json").matches("\"id\"").count(), 12);
    assert!(folder.read("a.mtl").contains("newmtl ocean"));
}

#[test]
fn any_edit_to_a_side_file_protects_it() {
    for (mesh, flags, side_file, from, to) in [
        ("a.glb", "", "a.json", "\"terrain\":\"land\"", "\"terrain\":\"desert\""),
        ("a.glb", "", "a.json", "\"sides\":5", "\"sides\":6"),
        ("a.glb", "", "a.json", "\"}\n", "\",\"owner\":\"me\"}\n"),
        ("a.obj", "", "a.mtl", "Kd 0.", "Kd 1."),
        ("a.obj", SMALL_TEXTURE, "a.mtl", "a-texture.png", "my-texture.png"),
    ] {
        let folder = Folder::new();
        let export = format!("export {mesh} {WORLD} --level 2 {flags}");
        folder.run(&export);
        let unedited = folder.read(side_file);
        assert!(unedited.contains(from), "{from}");
        folder.write(side_file, unedited.replacen(from, to, 1));
        assert_protected(&folder, side_file, &export);
        folder.run(&format!("{export} --force"));
        assert_eq!(folder.read(side_file), unedited);
    }
}

#[test]
fn a_texture_that_has_been_painted_on_is_protected() {
    let folder = Folder::new();
    let export = format!("export a.obj {WORLD} --level 1 {SMALL_TEXTURE}");
    folder.run(&export);
    let mut picture = folder.read_picture("a-texture.png");
    picture[(5, 5)] = [255, 0, 255].into();
    picture.save(folder.path("a-texture.png")).unwrap();
    assert_protected(&folder, "a-texture.png", &export);
}

#[test]
fn a_side_file_without_a_checksum_is_protected() {
    let folder = Folder::new();
    for (mesh, side_file, checksum, old_ending) in
        [("a.obj", "a.mtl", "# hexorb checksum", ""), ("a.glb", "a.json", ",\"checksum\"", "}\n")]
    {
        let export = format!("export {mesh} {WORLD} --level 0");
        folder.run(&export);
        let older = folder.read(side_file).split_once(checksum).unwrap().0.to_owned() + old_ending;
        for text in [older.as_str(), "mine"] {
            folder.write(side_file, text);
            assert_protected(&folder, side_file, &export);
        }
    }
}

#[test]
fn a_json_table_and_a_glb_of_one_name_can_be_exported_in_either_order() {
    let folder = Folder::new();
    let [table, mesh] = ["g.json", "g.glb"].map(|name| format!("export {name} {WORLD} --level 1"));
    for export in [&table, &mesh, &table] {
        folder.run(export);
    }
    let text = folder.read("g.json");
    let json: serde_json::Value = serde_json::from_str(&text).unwrap();
    let fields = BTreeSet::from_iter(json.as_object().unwrap().keys().map(String::as_str));
    assert_eq!(fields, ["level", "radius_km", "unit", "corners", "cells", "checksum"].into());

    folder.write("g.json", text.replacen("\"level\":1", "\"level\":2", 1));
    assert_protected(&folder, "g.json", &mesh);
    // When the JSON is the export's own target it counts as a plain table, which is always replaced.
    folder.run(&table);
    assert_eq!(folder.read("g.json"), text);
}
