//! What is made of pictures as people get them. Most show two cones, which are 13.7% of the planet.

use std::path::{Path, PathBuf};

use image::{GrayImage, Luma};

use super::*;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/heightmaps").join(name)
}

fn imported(name: &str) -> Imported {
    load(&fixture(name), HeightmapOptions::default()).unwrap_or_else(|error| panic!("{error}"))
}

fn drawn(picture: &GrayImage, options: HeightmapOptions) -> Imported {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.bmp");
    picture.save(&path).unwrap();
    load(&path, options).unwrap()
}

fn land_percent(imported: &Imported) -> f64 {
    imported.heightmap.drawn_land_percent().unwrap_or_else(|| panic!("{}", imported.description))
}

#[test]
fn samples_that_are_metres_are_read_as_metres() {
    for name in ["int16.tif", "float32.tif", "rgb-float.tif", "terrarium.png", "uint16-nodata.tif"]
    {
        let imported = imported(name);
        let [_, top_m] = imported.heightmap.heights_m().expect(name);
        assert!((3850.0..4001.0).contains(&top_m), "{name}: {top_m}");
        assert!((land_percent(&imported) - 13.7).abs() < 0.5, "{name}");
        assert_eq!(imported.warnings, [""; 0]);
    }
}

#[test]
fn a_sea_that_is_plainly_marked_stays() {
    for name in
        ["black-sea.png", "transparent-sea.png", "ink-on-transparent.png", "atlas-colours.png"]
    {
        assert!((land_percent(&imported(name)) - 13.7).abs() < 0.6, "{name}");
    }
    let in_metres = HeightmapOptions { range_m: Some([0.0, 4000.0]), ..Default::default() };
    assert!(
        (land_percent(&load(&fixture("black-sea.png"), in_metres).unwrap()) - 13.7).abs() < 0.6
    );
    let flooded = HeightmapOptions { follows_land_percent: true, ..Default::default() };
    assert_eq!(
        load(&fixture("black-sea.png"), flooded).unwrap().heightmap.drawn_land_percent(),
        None
    );
}

#[test]
fn an_outline_is_filled_and_can_be_inverted() {
    let ring = GrayImage::from_fn(360, 180, |x, y| {
        let away = (f64::from(x) - 180.0).hypot(f64::from(y) - 90.0);
        Luma([if (away - 30.0).abs() < 1.0 { 0 } else { 255 }])
    });
    let land = land_percent(&drawn(&ring, HeightmapOptions::default()));
    assert!((6.0..7.6).contains(&land), "{land}");
    let inverted = drawn(&ring, HeightmapOptions { is_inverted: true, ..Default::default() });
    assert!((land_percent(&inverted) + land - 100.0).abs() < 0.01);
}

#[test]
fn what_cannot_be_understood_is_named_with_its_cure() {
    for (name, words) in [("blank.png", "no relief"), ("uint16-regional.tif", "6°E to 10°E")] {
        let error =
            load(&fixture(name), HeightmapOptions::default()).err().expect(name).to_string();
        assert!(error.contains(words), "{error}");
    }
    assert!(imported("atlas-colours.png").warnings[0].contains("use a grey picture"));
}

#[test]
fn a_plain_above_black_is_land_and_a_caption_does_not_flatten_a_relief() {
    let plain = GrayImage::from_fn(360, 180, |x, _| Luma([(x / 2).max(64) as u8]));
    let in_metres = HeightmapOptions { range_m: Some([0.0, 4000.0]), ..Default::default() };
    assert!(land_percent(&drawn(&plain, in_metres)) > 99.9);
    let captioned = GrayImage::from_fn(360, 180, |x, y| match (x, y) {
        (200..260, 20) => Luma([255]),
        (..40, _) => Luma([1 + 2 * x as u8]),
        _ => Luma([0]),
    });
    let imported = drawn(&captioned, HeightmapOptions::default());
    assert!(imported.description.contains("shades of height"), "{}", imported.description);
}

#[test]
fn ink_on_shaded_grainy_paper_is_land() {
    let photo = GrayImage::from_fn(360, 180, |x, y| {
        let is_ink = (f64::from(x) - 180.0).hypot(f64::from(y) - 90.0) < 30.0;
        Luma([(if is_ink { 20 } else { 230 - y / 4 } + (x * 7 + y * y * 13) % 25) as u8])
    });
    let land = land_percent(&drawn(&photo, HeightmapOptions::default()));
    assert!((6.0..7.6).contains(&land), "{land}");
}

#[test]
fn the_tiles_that_a_sparse_tiff_leaves_out_are_nodata_and_a_sidecar_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sparse.tif");
    std::fs::copy(fixture("sparse.tif"), &path).unwrap();
    std::fs::write(path.with_added_extension("aux.xml"), "<Scale>2</Scale>").unwrap();
    let imported = load(&path, HeightmapOptions::default()).unwrap();
    assert!((land_percent(&imported) - 13.7).abs() < 0.5);
    assert!(imported.warnings[0].contains("sparse.tif.aux.xml"));
}

#[test]
fn a_sidecar_that_is_not_utf8_is_named_too() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sparse.tif");
    std::fs::copy(fixture("sparse.tif"), &path).unwrap();
    let notes = b"<Description>H\xf6he</Description><Scale>2</Scale>";
    std::fs::write(path.with_added_extension("aux.xml"), notes).unwrap();
    let imported = load(&path, HeightmapOptions::default()).unwrap();
    assert!(imported.warnings[0].contains("sparse.tif.aux.xml"));
}
