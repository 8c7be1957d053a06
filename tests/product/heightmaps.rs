//! Planets from heightmaps in many file formats.
//!
//! Each fixture shows a high cone at 20°N 60°W and a lower one at 25°S 70°E.

use std::path::Path;

use crate::program::{Folder, assert_refused};

/// Imports a fixture. Returns each level-3 cell's latitude, longitude and height in metres, and standard error.
fn heights(name: &str, flags: &str) -> (Vec<[f64; 3]>, String) {
    let folder = Folder::new();
    let fixture =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/heightmaps").join(name);
    std::fs::copy(fixture, folder.path(name)).unwrap();
    let (_, stderr) =
        folder.run_with_stderr(&format!("export a.csv --level 3 --heightmap {name} {flags}"));
    let rows = folder.read_csv("a.csv");
    (rows.iter().map(|row| [1, 2, 7].map(|k| row[k].parse().unwrap())).collect(), stderr)
}

fn is_near([lat, lon, _]: [f64; 3], place: [f64; 2], degrees: f64) -> bool {
    (lat - place[0]).hypot((lon - place[1]) * lat.to_radians().cos()) < degrees
}

#[test]
fn every_kind_of_picture_gives_the_same_two_islands() {
    for (name, flags, east_deg) in [
        ("control-grey16.png", "--height-range -4000,4000", 0.0),
        ("int16.tif", "", 0.0),
        ("int16.tif", "--turn 50", 50.0),
        ("uint16-nodata.tif", "", 0.0),
        ("uint16-0-360.tif", "--land 14", 0.0),
        ("palette.tif", "--land 14", 0.0),
        ("grey.webp", "--land 14", 0.0),
        ("black-sea.png", "", 0.0),
        ("ink-on-transparent.png", "", 0.0),
    ] {
        let (cells, stderr) = heights(name, flags);
        assert!(
            stderr.lines().count() == 1
                && stderr.contains("360 × 180")
                && stderr.contains("% land"),
            "{stderr}"
        );
        let cones = [[20.0, -60.0 + east_deg], [-25.0, 70.0 + east_deg]];
        for &cell in &cells {
            let within = |degrees: f64| cones.iter().any(|&cone| is_near(cell, cone, degrees));
            assert!(
                if cell[2] >= 0.0 { within(48.0) } else { !within(15.0) },
                "{name} {flags}: {cell:?}"
            );
        }
        let highest_m = cells.iter().map(|cell| cell[2]).fold(0.0, f64::max);
        assert!(highest_m > 1000.0, "{name}: {highest_m}");
    }
}

#[test]
fn a_scan_in_a_compressed_colour_tiff_is_read() {
    assert!(heights("scan-jpeg-ycbcr.tif", "").0.iter().any(|cell| cell[2] > 0.0));
}

#[test]
fn an_odd_heightmap_is_stretched_with_a_warning_and_a_broken_one_refused() {
    let folder = Folder::new();
    for name in ["a.png", "a.jpg", "a.bmp"] {
        image::RgbImage::from_fn(90, 90, |_, y| image::Rgb([(250 - 2 * y) as u8; 3]))
            .save(folder.path(name))
            .unwrap();
        let cell = format!("cell --at 60,0 --level 7 --json --land 40 --heightmap {name}");
        let (stdout, stderr) = folder.run_with_stderr(&cell);
        assert!(stderr.contains("stretched") && stdout.contains("\"water\":false"));
    }
    let jpeg = folder.read_bytes("a.jpg");
    folder.write("b.jpg", &jpeg[..jpeg.len() - 40]);
    assert_refused(&mut folder.command("cell L0-N --heightmap b.jpg"), 1, &["cut short"]);
    folder.write("b.png", &folder.read_bytes("a.png")[..60]);
    assert_refused(&mut folder.command("cell L0-N --heightmap b.png"), 1, &["b.png"]);
}

#[test]
fn settings_take_the_share_of_land_of_a_heightmap_that_sets_the_coast() {
    use hexorb::world::Settings;
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/heightmaps");
    let with = |settings: Settings, name: &str| settings.with_heightmap(folder.join(name), None);
    let cones = with(Settings::default(), "black-sea.png").unwrap();
    assert_eq!(cones.land_percent(), 14.0);
    assert_eq!(with(Settings::default(), "int16.tif").unwrap().land_percent(), 14.0);
    assert_eq!(with(cones, "floor-clipped.png").unwrap().land_percent(), 29.0);
    assert_eq!(Settings::default().with_earth().land_percent(), 29.0);
    assert!(with(Settings::default(), "shelf.png").is_err());
    let chosen = Settings::default().with_land_percent(22.0).unwrap();
    assert_eq!(with(chosen, "shelf.png").unwrap().land_percent(), 22.0);
}
