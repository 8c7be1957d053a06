//! Exports, read back by third-party parsers.

use std::collections::BTreeSet;

use glam::DVec3;
use hexorb::grid::CellId;

use crate::program::{Folder, assert_refused};
#[cfg(unix)]
use crate::program::{KilledOnDrop, send_signal, wait_for};
use crate::random::level;
use crate::world::WORLD;

struct Face {
    group: String,
    material: String,
    points: Vec<DVec3>,
    normal: DVec3,
}

/// Exports the default world as OBJ, checks that it is a closed surface, and returns its faces.
fn exported_faces(flags: &str) -> Vec<Face> {
    let folder = Folder::new();
    folder.run(&format!("export a.obj --world @default {flags}"));
    let (models, materials) =
        tobj::load_obj(folder.path("a.obj"), &tobj::LoadOptions::default()).unwrap();
    let materials = materials.unwrap();
    let mut faces = Vec::new();
    for tobj::Model { mesh, name } in models {
        let vector = |from: &[f64], k: u32| DVec3::from_slice(&from[3 * k as usize..]);
        let mut start = 0;
        for &sides in &mesh.face_arities {
            let indices = &mesh.indices[start..][..sides as usize];
            faces.push(Face {
                group: name.clone(),
                material: materials[mesh.material_id.unwrap()].name.clone(),
                points: indices.iter().map(|&k| vector(&mesh.positions, k)).collect(),
                normal: vector(&mesh.normals, mesh.normal_indices[start]),
            });
            start += sides as usize;
        }
    }
    let vertices = folder.read("a.obj").lines().filter(|line| line.starts_with("v ")).count();
    assert_closed_and_outward(&faces, vertices);
    faces
}

fn assert_closed_and_outward(faces: &[Face], vertices: usize) {
    let mut edges = BTreeSet::new();
    for Face { points, normal, .. } in faces {
        let mut area = DVec3::ZERO;
        for (a, b) in points.iter().zip(points.iter().cycle().skip(1)) {
            assert!(a != b && edges.insert([a, b].map(|point| point.to_array().map(f64::to_bits))));
            area += (*a - points[0]).cross(*b - points[0]);
        }
        assert!(area.normalize().dot(*normal) > 0.99);
    }
    assert!(edges.iter().all(|&[a, b]| edges.contains(&[b, a])), "an edge has only one face");
    assert_eq!(vertices + faces.len() - edges.len() / 2, 2);
}

#[test]
fn an_obj_by_cell_has_each_cell_in_order_with_its_corners_and_terrain() {
    for number in [0, 3, 5] {
        let faces = exported_faces(&format!("--level {number} --by-cell"));
        assert_eq!(faces.len() as u64, level(number).cell_count());
        for (face, cell) in faces.iter().zip(level(number).cells()) {
            assert_eq!(
                (face.material.as_str(), face.points.len()),
                (WORLD.ground(cell).terrain.name(), cell.corners().len())
            );
            let mut corners = face.points.iter().zip(cell.corners());
            assert!(corners.all(|(point, corner)| point.distance(corner.into()) < 1e-7));
        }
    }
}

#[test]
fn with_relief_an_obj_is_still_closed_and_by_cell_its_walls_are_a_group() {
    assert!(exported_faces("--level 5 --relief 40").len() > 10_242);
    for (number, relief) in [(0, 200.0), (5, 40.0), (6, 1.0)] {
        let faces = exported_faces(&format!("--level {number} --relief {relief} --by-cell"));
        let (tops, walls) = faces.split_at(level(number).cell_count() as usize);
        assert!(!walls.is_empty() && walls.iter().all(|face| face.group == "walls"));
        for (face, cell) in tops.iter().zip(level(number).cells()) {
            let radius = 1.0 + relief * WORLD.ground(cell).surface_m / 6_371_000.0;
            assert!(
                face.group == "cells"
                    && face.points.iter().all(|point| (point.length() - radius).abs() < 1e-6)
            );
        }
    }
}

#[test]
fn a_csv_has_each_cell_in_order_as_it_is_when_asked_alone() {
    let folder = Folder::new();
    folder.run("export a.CSV --world @default --level 8");
    let mut reader = csv::Reader::from_path(folder.path("a.CSV")).unwrap();
    let header = reader.headers().unwrap().iter().collect::<Vec<_>>().join(",");
    assert_eq!(
        header,
        "id,lat,lon,sides,area_km2,terrain,water,elevation_m,temperature_c,rain_mm,koppen,neighbours,\
         number,marker,name,note,realm,places"
    );
    let (mut count, mut area_km2) = (0, 0.0);
    for row in reader.records().map(Result::unwrap) {
        let (cell, number) =
            (row[0].parse::<CellId>().unwrap(), |k: usize| row[k].parse::<f64>().unwrap());
        assert_eq!(cell.index(), count);
        (count, area_km2) = (count + 1, area_km2 + number(4));
        if count % 37 == 0 || cell.is_pentagon() {
            let (ground, place) = (WORLD.ground(cell), cell.lat_lon());
            assert!(
                (number(1) - place.lat_deg()).abs() < 1e-6
                    && (number(2) - place.lon_deg()).abs() < 1e-6
            );
            assert_eq!([&row[5], &row[10]], [ground.terrain.name(), ground.koppen.code()]);
            assert_eq!(row[6].parse(), Ok(ground.terrain.is_water()));
            for (k, value) in
                [(7, ground.elevation_m), (8, ground.temperature_c), (9, ground.rain_mm)]
            {
                assert!((number(k) - value).abs() <= 0.050_001);
            }
            assert!(
                row[11].split(' ').map(|id| id.parse::<CellId>().unwrap()).eq(cell.neighbours())
            );
            assert_eq!(number(3), cell.neighbours().len() as f64);
        }
    }
    assert_eq!(count, 655_362);
    assert!((area_km2 / (4.0 * std::f64::consts::PI * 6371.0 * 6371.0) - 1.0).abs() < 1e-9);
}

#[test]
fn only_a_csv_that_can_hold_names_starts_with_a_byte_order_mark() {
    let folder = crate::saved::with_fixture();
    for (flags, start) in [
        ("--world @seed-5 --level 2", "\u{feff}id,lat,"),
        ("--world old.hexorb --region Vale", "\u{feff}id,lat,"),
        ("--world @default --people 0 --level 2", "id,lat,"),
        ("--world @default --people 0 --level 9 --at 0,0 --rings 2", "id,lat,"),
    ] {
        folder.run(&format!("export a.csv {flags}"));
        let text = folder.read("a.csv");
        assert!(text.starts_with(start), "{flags}");
        assert_eq!(text.is_ascii(), start.is_ascii(), "{flags}");
    }
}

#[test]
fn a_failed_export_leaves_the_old_file_whole() {
    let folder = Folder::new();
    folder.write("a.obj", "old");
    std::fs::create_dir(folder.path("a.mtl")).unwrap();
    assert_refused(&mut folder.command("export a.obj --world @default"), 1, &["a.mtl", "folder"]);
    assert_eq!((folder.read("a.obj").as_str(), folder.count()), ("old", 2));
}

/// A limit on the size of files makes writes fail part of the way through, as a full disk does.
#[test]
#[cfg(unix)]
fn running_out_of_room_leaves_the_old_file_whole_and_no_temporary_file() {
    let sheet = "--level 8 --at 0,0 --hexes 30x30";
    for (ending, flags) in [
        ("obj", ""),
        ("glb", ""),
        ("csv", ""),
        ("json", ""),
        ("geojson", ""),
        ("png", ""),
        ("hexorb", ""),
        ("svg", sheet),
        ("pdf", sheet),
    ] {
        let (folder, name) = (Folder::new(), format!("a.{ending}"));
        folder.write(&name, "old");
        let export = format!("export {name} --world @default {flags} --force");
        let mut shell = folder.command_after("trap '' XFSZ; ulimit -f 8", &export);
        assert_refused(&mut shell, 1, &["cannot write"]);
        assert_eq!((folder.read(&name).as_str(), folder.count()), ("old", 1), "{name}");
    }
}

#[test]
#[cfg(unix)]
fn a_read_only_folder_is_refused_and_left_as_it_was() {
    use std::os::unix::fs::MetadataExt;
    use std::os::unix::process::CommandExt;
    const NOBODY: u32 = 65534;

    // Root may write anywhere, so root runs the program as the user nobody, who needs a readable copy.
    let folder = Folder::new();
    folder.write("a.csv", "old");
    folder.tool("cp", &[env!("CARGO_BIN_EXE_hexorb"), "hexorb"]);
    folder.tool("chmod", &["a=rwx", "a.csv", "hexorb"]);
    folder.tool("chmod", &["a=rx", "."]);
    for name in ["a.csv", "new.obj", "new.hexorb"] {
        let mut command = std::process::Command::new(folder.path("hexorb"));
        command.args(["export", name, "--people", "0"]).current_dir(folder.path(""));
        if folder.path("a.csv").metadata().unwrap().uid() == 0 {
            command.uid(NOBODY);
        }
        assert_refused(&mut command, 1, &["cannot write", name]);
    }
    folder.tool("chmod", &["u+w", "."]);
    assert_eq!((folder.read("a.csv").as_str(), folder.count()), ("old", 2));
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = Folder::new();
    folder.write("a.csv", "old");
    let mut permissions = folder.path("a.csv").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("a.csv"), permissions).unwrap();
    assert_refused(
        &mut folder.command("export a.csv --world @default"),
        1,
        &["a.csv", "read-only"],
    );
    assert_eq!((folder.read("a.csv").as_str(), folder.count()), ("old", 1));
}

/// Starts an export over an old file, signals it once it is writing, and returns its exit code. `hangup` is the
/// flag of `env` that sets how SIGHUP is handled, which would otherwise depend on how the tests were started.
#[cfg(target_os = "linux")]
fn signal_export(folder: &Folder, hangup: &str, level: &str, signal: &str) -> Option<i32> {
    folder.write("a.obj", "old");
    let export = format!("export a.obj --world @default --level {level}");
    let mut child = std::process::Command::new("env")
        .args([hangup, env!("CARGO_BIN_EXE_hexorb")])
        .args(crate::program::split_arguments(&export))
        .current_dir(folder.path(""))
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    wait_for("a temporary file", || (folder.count() > 1).then_some(()));
    send_signal(&child, signal);
    child.wait().unwrap().code()
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupted_export_leaves_the_old_file_whole_and_no_temporary_file() {
    for signal in ["INT", "TERM", "HUP"] {
        let folder = Folder::new();
        assert_eq!(signal_export(&folder, "--default-signal=HUP", "10", signal), Some(1));
        assert_eq!((folder.read("a.obj").as_str(), folder.count()), ("old", 1), "{signal}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_export_under_nohup_outlives_a_hangup() {
    let folder = Folder::new();
    assert_eq!(signal_export(&folder, "--ignore-signal=HUP", "8", "HUP"), Some(0));
    assert!(folder.path("a.obj").metadata().unwrap().len() > 1_000_000);
}

#[test]
#[cfg(unix)]
fn the_next_save_removes_a_killed_save_s_temporary_file_and_no_other() {
    let folder = Folder::new();
    let users_files = [".hexorb-backup", ".hexorb-partial-notes.tmp", "partial.tmp"];
    users_files.iter().for_each(|name| folder.write(name, "mine"));
    let save = || folder.run("export small.csv --world @default --people 0 --level 0");
    save();
    let mut export = folder.command("export a.csv --world @default --people 0 --level 10");
    let writer = KilledOnDrop(export.spawn().unwrap());
    let temporary = wait_for("a temporary file with rows in it", || {
        let entries = std::fs::read_dir(folder.path("")).unwrap().flatten();
        let mut paths = entries.map(|entry| entry.path());
        paths.find(|path| path.metadata().is_ok_and(|found| found.len() > 100_000))
    });
    send_signal(&writer.0, "STOP");
    save();
    assert!(temporary.exists(), "its writer is still running");
    drop(writer);
    assert!(temporary.exists(), "SIGKILL gives its writer no time to remove it");
    save();
    assert!(!temporary.exists());
    assert!(users_files.iter().all(|name| folder.read(name) == "mine"));
    assert_eq!(folder.count(), users_files.len() + 1);
}
