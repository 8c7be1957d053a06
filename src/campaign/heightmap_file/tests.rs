//! Imports of the kinds of picture that users bring. Most fixtures show two cones that cover 13.7% of the planet.

use std::path::{Path, PathBuf};

use image::{GrayImage, Luma};

use super::*;
use crate::grid::LatLon;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/heightmaps").join(name)
}

fn load(path: &Path, options: HeightmapOptions) -> Result<ImportedHeightmap, ImageError> {
    super::load(path, options, PlacementRequest::default(), 6371.0)
}

fn imported(name: &str) -> ImportedHeightmap {
    load(&fixture(name), HeightmapOptions::default()).unwrap_or_else(|error| panic!("{error}"))
}

/// The message with which a picture is refused.
fn refusal(path: &Path) -> String {
    load(path, HeightmapOptions::default()).err().expect("it is refused").to_string()
}

fn drawn(picture: &GrayImage, options: HeightmapOptions) -> ImportedHeightmap {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.bmp");
    picture.save(&path).unwrap();
    load(&path, options).unwrap()
}

fn land_percent(imported: &ImportedHeightmap) -> f64 {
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
fn a_clearly_marked_sea_keeps_its_coast() {
    for name in
        ["black-sea.png", "transparent-sea.png", "ink-on-transparent.png", "atlas-colours.png"]
    {
        assert!((land_percent(&imported(name)) - 13.7).abs() < 0.6, "{name}");
    }
    let black_sea = |options| load(&fixture("black-sea.png"), options).unwrap();
    let in_metres = HeightmapOptions { range_m: Some([0.0, 4000.0]), ..Default::default() };
    assert!((land_percent(&black_sea(in_metres)) - 13.7).abs() < 0.6);
    let flooded = HeightmapOptions { follows_land_percent: true, ..Default::default() };
    assert_eq!(black_sea(flooded).heightmap.drawn_land_percent(), None);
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
fn an_unusable_picture_is_refused_with_a_remedy() {
    for (name, words) in [("blank.png", "no relief"), ("mollweide.tif", "gdalwarp -t_srs")] {
        let error = refusal(&fixture(name));
        assert!(error.contains(words), "{error}");
    }
    let regional = refusal(&fixture("hill.tif"));
    assert!(
        regional.contains("its land would vanish") && regional.ends_with("--radius-km 100"),
        "{regional}"
    );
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
fn nodata_is_sea_in_a_sparse_tiff_and_under_a_mask() {
    // The masked pixels hold 8,888.
    for name in ["sparse.tif", "internal-mask.tif"] {
        let imported = imported(name);
        assert!((land_percent(&imported) - 13.7).abs() < 0.5, "{name}");
        assert!(imported.heightmap.heights_m().unwrap()[1] < 4001.0, "{name}");
    }
}

#[test]
fn an_equirectangular_tiff_may_be_in_kilometres_from_a_false_origin() {
    let picture = HeightmapPicture::open(&fixture("kilometres.tif")).unwrap();
    let extent = picture.extent().unwrap();
    let ends = [extent.lons, extent.lats].concat();
    let mut pairs = ends.iter().zip([-180.0, 180.0, 90.0, -90.0]);
    assert!(pairs.all(|(found, expected)| (found - expected).abs() < 0.1), "{extent}");
}

/// The built-in Earth in 8 bits, with black and white at these heights.
fn clipped_earth([black_m, white_m]: [f32; 2]) -> GrayImage {
    let earth = earth(HeightmapOptions::default());
    let grey = |shade: &f32| {
        (255.0 * (20_000.0 * shade - 11_000.0 - black_m) / (white_m - black_m)).round() as u8
    };
    let [width, height] = earth.size.map(|side| side as u32);
    GrayImage::from_raw(width, height, earth.shades.iter().map(grey).collect()).unwrap()
}

#[test]
fn earth_has_about_its_own_land_wherever_its_sea_floor_is_clipped() {
    assert!((land_percent(&imported("floor-clipped.png")) - 29.0).abs() < 0.5);
    for black_m in [-5000.0, -4000.0, -3000.0, -2000.0, -1000.0, 0.0] {
        for white_m in [3000.0, 8848.0] {
            let imported = drawn(&clipped_earth([black_m, white_m]), HeightmapOptions::default());
            let land = land_percent(&imported);
            assert!((27.5..32.5).contains(&land), "{black_m} to {white_m} m: {land}");
        }
    }
}

#[test]
fn an_ambiguous_coast_is_refused_until_the_land_percentage_is_given() {
    let folder = tempfile::tempdir().unwrap();
    let white_sea = folder.path().join("white-sea.png");
    let mut picture = image::open(fixture("black-sea.png")).unwrap();
    picture.invert();
    picture.save(&white_sea).unwrap();
    for (path, words) in [(fixture("shelf.png"), "--land, which is 80.3"), (white_sea, "--invert")]
    {
        let error = refusal(&path);
        assert!(error.contains(words), "{error}");
        let settled = HeightmapOptions { follows_land_percent: true, ..Default::default() };
        assert!(!load(&path, settled).unwrap().heightmap.sets_coast());
    }
}

#[test]
fn an_oval_map_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("oval.png");
    let oval = image::GrayAlphaImage::from_fn(360, 180, |x, y| {
        let away = ((f64::from(x) - 179.5) / 180.0).hypot((f64::from(y) - 89.5) / 90.0);
        image::LumaA([(x / 2) as u8, if away < 1.0 { 255 } else { 0 }])
    });
    oval.save(&path).unwrap();
    let error = refusal(&path);
    assert!(error.contains("oval"), "{error}");
}

/// Loads a ramp from 0 at its left to 179 at its right, with one side file.
fn with_side_file(name: &str, contents: impl AsRef<[u8]>) -> Result<ImportedHeightmap, ImageError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.png");
    GrayImage::from_fn(180, 90, |x, _| Luma([x as u8])).save(&path).unwrap();
    std::fs::write(folder.path().join(name), contents).unwrap();
    load(&path, HeightmapOptions::default())
}

#[test]
fn an_aux_xml_file_gives_the_scale_the_offset_and_nodata() {
    let xml = b"<PAMDataset><PAMRasterBand band=\"1\"><Description>H\xf6he</Description>
        <NoDataValue>1.79000000000000E+02</NoDataValue><Offset>-2690</Offset><Scale>20</Scale>
        </PAMRasterBand></PAMDataset>";
    let imported = with_side_file("map.png.aux.xml", xml).unwrap();
    assert_eq!(imported.heightmap.heights_m(), Some([-2690.0, 20.0 * 178.0 - 2690.0]));
    // Columns 135 to 178 are above the sea.
    assert!((land_percent(&imported) - 100.0 * 44.0 / 180.0).abs() < 1e-6);
    assert_eq!(imported.warnings, [""; 0]);
}

#[test]
fn a_side_file_places_the_picture() {
    let from_greenwich = [
        ("map.pgw", "2\r\n0\r\n0\r\n-2\r\n1\r\n89\r\n"),
        ("map.png.aux.xml", "<GeoTransform> 0.0e+00, 2, 0, 90, 0, -2</GeoTransform>"),
    ];
    for (name, contents) in from_greenwich {
        let shades = with_side_file(name, contents).unwrap().heightmap.shades;
        let greys = [0, 89, 90].map(|x| (255.0 * shades[x]).round());
        assert_eq!(greys, [90.0, 179.0, 0.0]);
    }
    let error = with_side_file("map.wld", "2 0 x").err().unwrap().to_string();
    assert!(error.contains("six numbers") && error.contains("map.wld"), "{error}");
    let regional =
        with_side_file("map.wld", "0.1 0 0 -0.1 6.05 46.95").unwrap().heightmap.options.placement;
    assert!(
        regional.unwrap().centre.point().distance(LatLon::new(42.5, 15.0).unwrap().point()) < 1e-9
    );
}

#[test]
fn every_kind_of_picture_can_be_a_flat_map_with_the_same_land() {
    let request = PlacementRequest {
        centre: LatLon::new(50.0, 10.0).ok(),
        width_km: Some(5000.0),
        turn_deg: 0.0,
    };
    let land_percent = |name: &str| {
        land_percent(&super::load(&fixture(name), Default::default(), request, 6371.0).unwrap())
    };
    let in_metres = land_percent("int16.tif");
    assert!((8.0..13.0).contains(&in_metres), "{in_metres}");
    for name in [
        "float32.tif",
        "terrarium.png",
        "uint16-nodata.tif",
        "black-sea.png",
        "transparent-sea.png",
        "ink-on-transparent.png",
        "atlas-colours.png",
    ] {
        assert!((land_percent(name) - in_metres).abs() < 0.6, "{name}");
    }
}

#[test]
fn the_stated_share_of_land_is_that_of_the_planet_at_any_sea_level() {
    use crate::grid::Level;
    for (name, sea_level_m) in
        [("int16.tif", 500.0), ("black-sea.png", 300.0), ("black-sea.png", -100.0)]
    {
        let imported = imported(name);
        let settings = Settings::default().with_relief_of(imported.heightmap.clone());
        let settings = settings.with_sea_level_m(sea_level_m).unwrap();
        let world = crate::world::World::new(&settings);
        let (mut reader, mut land, mut all) = (world.reader(), 0.0, 0.0);
        for cell in Level::BASE.cells() {
            let area = cell.area_km2(1.0);
            all += area;
            land += if reader.ground(cell).elevation_m > 0.0 { area } else { 0.0 };
        }
        let summary = imported.summary(&settings);
        let stated = summary.rsplit("; ").next().unwrap().trim_end_matches("% land");
        let error = stated.parse::<f64>().unwrap() - 100.0 * land / all;
        assert!(error.abs() < 0.5, "{summary}, and {} in fact", 100.0 * land / all);
    }
}
