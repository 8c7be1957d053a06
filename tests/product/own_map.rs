//! Flat maps of part of a world, regional GeoTIFFs, tracings and lists of places.

use std::f64::consts::TAU;

use glam::DVec3;
use hexorb::files::WorldFile;
use hexorb::grid::{CellId, LatLon, Level};
use hexorb::world::{Ground, World};
use image::{GrayImage, Luma};
use serde_json::Value;

use crate::program::{Folder, assert_refused};

/// The `world.json` of a saved world.
pub fn world_json(folder: &Folder, name: &str) -> Value {
    let mut archive =
        zip::ZipArchive::new(std::fs::File::open(folder.path(name)).unwrap()).unwrap();
    serde_json::from_reader(archive.by_name("world.json").unwrap()).unwrap()
}

/// Saves `map.png`, of 400 × 300 pixels, whose shades are given by the offset from its centre in map widths.
fn draw(folder: &Folder, shade: impl Fn(f64, f64) -> f64) {
    let offset = |pixel: u32, middle: f64| (f64::from(pixel) + 0.5 - middle) / 400.0;
    let picture = GrayImage::from_fn(400, 300, |x, y| {
        Luma([(255.0 * shade(offset(x, 200.0), offset(y, 150.0))) as u8])
    });
    picture.save(folder.path("map.png")).unwrap();
}

fn draw_round_island(folder: &Folder) {
    draw(folder, |x, y| f64::from(x.hypot(y) < 0.25));
}

fn made(folder: &Folder, flags: &str) -> (World, String) {
    let (_, stderr) = folder.run_with_stderr(&format!("export w.hexorb --force {flags}"));
    (WorldFile::open(folder.path("w.hexorb")).unwrap().into_world(), stderr)
}

/// The ground of a level at a distance and a bearing from a place.
fn ground_from(world: &World, centre: &str, (km, bearing_rad): (f64, f64), level: u8) -> Ground {
    let centre = DVec3::from(centre.parse::<LatLon>().unwrap().xyz());
    let east = DVec3::Y.cross(centre).normalize();
    let (along, angle) = (
        centre.cross(east) * bearing_rad.cos() + east * bearing_rad.sin(),
        km / world.settings().radius_km(),
    );
    let place = LatLon::from_xyz((centre * angle.cos() + along * angle.sin()).into()).unwrap();
    world.ground(CellId::at(place, Level::new(level).unwrap()))
}

#[test]
fn a_round_island_stays_round_and_of_its_size_anywhere() {
    let folder = Folder::new();
    draw_round_island(&folder);
    for (centre, rest) in [("0,20", "generated"), ("70,-40", "generated"), ("-25,180", "ocean")] {
        let (world, stderr) = made(
            &folder,
            &format!("--heightmap map.png --centre {centre} --width 2000mi --rest {rest}"),
        );
        assert!(stderr.contains("base cells") && !stderr.contains("warning"), "{stderr}");
        for level in [7, 10] {
            // The island's radius is 500 miles, or 805 km. Each ray counts its land in steps of 10 km.
            let radii_km = Vec::from_iter((0..24).map(|ray| {
                let is_land = |step: &u32| {
                    ground_from(
                        &world,
                        centre,
                        (10.0 * f64::from(*step) + 5.0, TAU * f64::from(ray) / 24.0),
                        level,
                    )
                    .elevation_m
                        >= 0.0
                };
                10.0 * (0..115).filter(is_land).count() as f64
            }));
            let mean_km = radii_km.iter().sum::<f64>() / 24.0;
            assert!((mean_km - 805.0).abs() < 20.0, "{centre} on level {level}: {radii_km:?}");
            assert!(
                radii_km.iter().all(|km| (km - 805.0).abs() < 70.0),
                "{centre} on level {level}: {radii_km:?}"
            );
        }
        let far = Vec::from_iter(Level::new(3).unwrap().cells().filter(|cell| {
            DVec3::from(cell.lat_lon().xyz()).dot(centre.parse::<LatLon>().unwrap().xyz().into())
                < 0.8
        }));
        let land = far.iter().filter(|&&cell| !world.ground(cell).terrain.is_water()).count()
            as f64
            / far.len() as f64;
        assert!(
            if rest == "ocean" { land == 0.0 } else { (0.2..0.4).contains(&land) },
            "{rest}: {land}"
        );
    }
}

#[test]
fn land_that_runs_off_the_map_goes_on_without_a_step_and_ends_in_a_ragged_coast() {
    let folder = Folder::new();
    // Ground that rises to the east, where it leaves the picture at 1,500 m.
    draw(&folder, |x, _| 0.5 + x);
    let (world, _) = made(
        &folder,
        "--heightmap map.png --height-range -1500,1500 --centre 10,10 --width 3000km --rest ocean",
    );
    let height_m = |east_km: f64, north_km: f64| {
        ground_from(&world, "10,10", (east_km.hypot(north_km), east_km.atan2(north_km)), 7)
            .elevation_m
    };
    let (mut shores_km, norths_km) = (Vec::new(), (-8..=8).map(|step| 100.0 * f64::from(step)));
    for north_km in norths_km {
        assert!((height_m(750.0, north_km) - 750.0).abs() < 80.0);
        let [inside_m, outside_m] = [1460.0, 1550.0].map(|east_km| height_m(east_km, north_km));
        assert!((inside_m - outside_m).abs() < 400.0, "{north_km}: {inside_m} and {outside_m}");
        shores_km.extend(
            (0..60).map(|step| 1500 + 30 * step).find(|&km| height_m(km.into(), north_km) < 0.0),
        );
    }
    assert!(
        shores_km.len() == 17
            && shores_km.iter().max().unwrap() - shores_km.iter().min().unwrap() > 150,
        "{shores_km:?}"
    );
}

#[test]
fn north_is_up_until_the_map_is_turned_and_the_hex_size_keeps_its_true_size() {
    let folder = Folder::new();
    draw(&folder, |x, y| f64::from(x.abs() < 0.08 && (-0.35..0.0).contains(&y)));
    for (flags, land_rad) in [("--hex-size 6mi", 0.0), ("--turn 90", TAU / 4.0)] {
        let (world, _) = made(
            &folder,
            &format!("--heightmap map.png --centre 40,0 --width 4000km --rest ocean {flags}"),
        );
        let is_land = |km: f64, turn: f64| {
            ground_from(&world, "40,0", (km, land_rad + TAU * turn), 7).elevation_m >= 0.0
        };
        assert_eq!(
            [0.0, 0.25, 0.5, 0.75].map(|turn| is_land(1320.0, turn)),
            [true, false, false, false],
            "{flags}"
        );
        assert!(!is_land(1480.0, 0.0), "{flags}");
    }
}

#[test]
fn a_map_with_too_few_cells_gets_the_offer_of_a_planet_that_keeps_it() {
    let folder = Folder::new();
    draw_round_island(&folder);
    let flags = "--heightmap map.png --centre 40,0 --rest ocean --width";
    let (_, stderr) = made(&folder, &format!("{flags} 900km"));
    assert!(
        stderr.contains("too few to keep its shape") && stderr.contains("--radius-km 1592.75"),
        "{stderr}"
    );
    let tiny = format!("cell --at 40,0 {flags} 100km");
    assert_refused(&mut folder.command(&tiny), 1, &["vanish", "--radius-km 199.094"]);
    let (world, stderr) = made(&folder, &format!("{flags} 100km --radius-km 199.094"));
    assert!(!stderr.contains("warning"), "{stderr}");
    assert_eq!(
        [22.0, 28.0].map(|km| ground_from(&world, "40,0", (km, 1.0), 7).elevation_m >= 0.0),
        [true, false]
    );
    for (flags, words) in [
        ("--width 900km", "both --centre and --width"),
        ("--centre 0,0 --width 30000km", "20,015 km"),
    ] {
        assert_refused(
            &mut folder.command(&format!("cell L0-N --heightmap map.png {flags}")),
            1,
            &[words],
        );
    }
}

#[test]
#[ignore = "needs GDAL's gdalwarp; scripts/test installs it"]
fn a_regional_geotiff_places_itself_in_degrees_and_in_common_projections() {
    let folder = Folder::new();
    // A cone of 2,000 m at 46°N 12°E, in the north-east of a tile that is 8° wide.
    draw(&folder, |x, y| 1.0 - 5.0 * (x - 0.25).hypot(y + 0.125));
    let gdal =
        |tool: &str, arguments: &str| folder.tool(tool, &Vec::from_iter(arguments.split(' ')));
    gdal(
        "gdal_translate",
        "-q -ot Int16 -scale 0 255 -500 2000 -a_srs EPSG:4326 -a_ullr 6 48 14 42 map.png 4326.tif",
    );
    for code in [4326, 32_632, 3857, 3035] {
        if code != 4326 {
            gdal(
                "gdalwarp",
                &format!("-q -t_srs EPSG:{code} -dstnodata -32768 4326.tif {code}.tif"),
            );
        }
        // On a planet of an eighth of Earth's radius, the cone keeps its 190 km and its bearing from the tile's centre.
        let (world, _) =
            made(&folder, &format!("--heightmap {code}.tif --radius-km 796 --rest ocean"));
        let height_m = |bearing_deg: f64| {
            ground_from(&world, "45,10", (191.5, bearing_deg.to_radians()), 7).elevation_m
        };
        assert!(
            height_m(53.8) > 1500.0 && height_m(-53.8) < 0.0 && height_m(126.0) < 0.0,
            "{code}: {}",
            height_m(53.8)
        );
    }
    let (world, _) = made(&folder, "--heightmap 4326.tif");
    assert!(ground_from(&world, "46,12", (0.0, 0.0), 7).elevation_m > 900.0);
}

#[test]
fn a_world_remembers_its_tracing_by_a_relative_path() {
    let folder = Folder::new();
    draw_round_island(&folder);
    std::fs::create_dir(folder.path("worlds")).unwrap();
    folder.run("export worlds/a.hexorb --people 0 --trace map.png --centre 10,20 --width 6371km");
    let tracing = &world_json(&folder, "worlds/a.hexorb")["tracing"];
    assert_eq!(
        (&tracing["image"], &tracing["placement"]["width_rad"], &tracing["opacity_percent"]),
        (&"../map.png".into(), &1.0.into(), &50.into())
    );
    folder.run("export b.hexorb --world worlds/a.hexorb");
    assert_eq!(world_json(&folder, "b.hexorb")["tracing"]["image"], "map.png");
    assert_refused(&mut folder.command("export map.png --world b.hexorb"), 1, &["inputs"]);
    assert_refused(&mut folder.command("export b.hexorb --people 0"), 1, &["--force"]);
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn a_tracing_is_drawn_for_the_game_master_and_never_for_the_players() {
    let folder = Folder::new();
    image::RgbImage::from_pixel(40, 30, image::Rgb([255, 0, 255]))
        .save(folder.path("scan.png"))
        .unwrap();
    let pixels = |flags: &str| {
        folder.run(&format!("render a.png --size 200x200 --people 0 --at 10,20 {flags}"));
        let picture = folder.read_picture("a.png");
        [picture[(100, 100)].0, picture[(100, 30)].0]
    };
    let traced = "--trace scan.png --centre 10,20 --width 3000km";
    let ([middle, beyond], plain) = (pixels(traced), pixels(""));
    let is_half_magenta = (0..3).all(|k| {
        (i32::from(middle[k]) - (i32::from(plain[0][k]) + [255, 0, 255][k]) / 2).abs() < 6
    });
    assert!(is_half_magenta && beyond == plain[1], "{middle:?} over {plain:?}");
    assert_eq!(pixels(&format!("{traced} --players")), pixels("--players"));
}

#[test]
fn our_own_places_read_back_as_no_change_and_an_edited_one_as_an_edit() {
    let folder = Folder::new();
    folder.run("export w.hexorb --seed 5 --region Vale --level 10 --at 49.3,-3.2 --hexes 8x8");
    folder.run("export p.geojson --layer places --world w.hexorb --region Vale");
    let mut list = folder.read_json("p.geojson");
    let count = list["features"].as_array().unwrap().len();
    let (_, stderr) =
        folder.run_with_stderr("export same.hexorb --world w.hexorb --places p.geojson");
    assert!(
        count > 10 && stderr.contains(&format!("{count} places were already there")),
        "{stderr}"
    );
    assert_eq!(world_json(&folder, "same.hexorb"), world_json(&folder, "w.hexorb"));

    folder.run("export other.hexorb --seed 6 --people 0 --places p.geojson");
    let markers = &world_json(&folder, "other.hexorb")["markers"];
    assert_eq!(
        (markers.as_array().unwrap().len(), &markers[0]["name"]),
        (count, &list["features"][0]["properties"]["name"])
    );

    // With more land, the same seed has some of the same ids and positions, under other names.
    folder.run("export all.geojson --layer places --seed 5 --land 45");
    folder.run("export mixed.hexorb --world w.hexorb --places all.geojson");
    let edits = world_json(&folder, "mixed.hexorb")["places"].take();
    let own = folder.run("places --world w.hexorb");
    assert!(
        edits
            .as_array()
            .into_iter()
            .flatten()
            .all(|edit| own.contains(edit["name"].as_str().unwrap()))
    );

    list["features"][0]["properties"]["name"] = "Renamed".into();
    folder.write("p.geojson", list.to_string());
    folder.run("export w.hexorb --world w.hexorb --places p.geojson");
    let edits = &world_json(&folder, "w.hexorb")["places"];
    assert_eq!(
        (edits.as_array().unwrap().len(), &edits[0]["id"], &edits[0]["name"]),
        (1, &list["features"][0]["properties"]["id"], &"Renamed".into())
    );
}

#[test]
fn hex_numbers_need_a_region_and_a_bad_row_leaves_the_world_as_it_was() {
    let folder = Folder::new();
    folder.run("export w.hexorb --people 0 --region Vale --level 10 --at 49.3,-3.2 --hexes 8x8");
    let before = folder.read_bytes("w.hexorb");
    let add = "export w.hexorb --world w.hexorb --places p.csv";
    folder.write("p.csv", "Name;Kind;Hex\n=Oak;inn;305\nFar;ruin;0999\n");
    assert_refused(&mut folder.command(add), 1, &["p.csv, line 3", "no hex 0999"]);
    assert_refused(&mut folder.command("cell L0-N --places p.csv"), 1, &["line 2", "saved region"]);
    assert!(folder.read_bytes("w.hexorb") == before);

    folder.write("p.csv", "Name;Kind;Hex;Notes\n=Oak;inn;305;Two *beds*\nElm;town;0305;\n");
    folder.run(add);
    folder.run("export cells.csv --world w.hexorb --region Vale");
    let rows = folder.read_csv("cells.csv");
    assert_eq!(rows.iter().find(|row| &row[12] == "0305").unwrap().get(14), Some("'=Oak\nElm"));
    // The table of cells reads back too, and adds nothing twice.
    let with_places = world_json(&folder, "w.hexorb");
    for name in ["p.csv", "cells.csv"] {
        folder.run(&format!("export w.hexorb --world w.hexorb --places {name}"));
        assert_eq!(world_json(&folder, "w.hexorb"), with_places, "{name}");
    }
}

#[test]
fn a_list_adds_to_the_city_that_it_names_and_tells_of_a_town_at_sea() {
    let folder = Folder::new();
    draw_round_island(&folder);
    made(&folder, "--heightmap map.png --centre 45,10 --width 3000km --rest ocean --people 1");
    folder.run("export p.geojson --layer places --world w.hexorb");
    let list = folder.read_json("p.geojson");
    let is_city = |feature: &&Value| feature["properties"]["kind"] == "city";
    let city = list["features"].as_array().unwrap().iter().find(is_city).unwrap();
    let (name, at) = (&city["properties"]["name"], &city["geometry"]["coordinates"]);
    let add = |hidden: &str| {
        let rows = format!(
            "{name},{:.1},{},Spies,{hidden}\nWet,0,0,,{hidden}\n",
            at[1].as_f64().unwrap(),
            at[0]
        );
        folder.write("p.csv", format!("name,lat,lon,notes,hidden\n{rows}"));
        folder.run_with_stderr("export w.hexorb --world w.hexorb --places p.csv").1
    };
    let stderr = add("no");
    assert!(
        stderr.contains(
            "added 1 marker, and changed 1 place; 1 marker lies in the open sea: \"Wet\""
        ),
        "{stderr}"
    );
    // Making them secret loses nothing, so it needs no --force.
    assert!(add("yes").contains("added 0 markers, and changed 2 places"));
    let world = world_json(&folder, "w.hexorb");
    assert_eq!((&world["places"][0]["name"], &world["places"][0]["secret"]), (name, &true.into()));
}
