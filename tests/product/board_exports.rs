//! Exports of Goldberg grids, of the board game, of solids to print, and of heights.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Quat, Vec3};
use hexorb::board::GameBoard;
use hexorb::files::Exporter;
use hexorb::grid::{CellId, Goldberg, Grid, LatLon};
use serde_json::{Value, json};

use crate::program::{Folder, assert_refused};
use crate::random::level;
use crate::world::WORLD;

const PLANET: &str = "--world @seed-5 --cells 1500";
const SLAB: &str = "--world @seed-5 --level 10 --at 49.3,-3.2 --hexes 12x9";

#[test]
fn every_table_and_the_cell_command_tell_the_same_of_a_goldberg_cell() {
    let folder = Folder::new();
    for file in ["a.json", "a.csv", "a.geojson", "rivers.geojson --layer rivers"] {
        assert_eq!(folder.run_with_stderr(&format!("export {file} {PLANET}")).1, "");
    }
    let (data, rows, polygons) =
        (folder.read_json("a.json"), folder.read_csv("a.csv"), folder.read_json("a.geojson"));
    let cells = data["cells"].as_array().unwrap();
    assert_eq!((&data["goldberg"], cells.len(), rows.len()), (&json!([9, 5]), 1512, 1512));
    assert_eq!(data["corners"].as_array().unwrap().len(), 2 * 1510);
    for (k, (cell, row)) in cells.iter().zip(&rows).enumerate() {
        let properties = &polygons["features"][k]["properties"];
        let texts = [&cell["relief"], &cell["cover"], &cell["place"]["name"]]
            .map(|text| text.as_str().unwrap_or(""));
        assert!(
            row.iter().skip(row.len() - 3).eq(texts) && cell["id"] == format!("G9-5-{k}"),
            "{row:?}"
        );
        assert!(
            ["id", "terrain", "relief", "cover", "realm"]
                .iter()
                .all(|field| properties[field] == cell[field])
        );
    }
    let sides = |cell: &Value, field: &str| cell[field].as_array().unwrap().len();
    let river_sides: usize = cells.iter().map(|cell| sides(cell, "rivers")).sum();
    let lines = folder.read_json("rivers.geojson");
    let banks = lines["features"]
        .as_array()
        .unwrap()
        .iter()
        .map(|line| ["left", "right"].map(|bank| line["properties"][bank].to_string()));
    assert_eq!(2 * BTreeSet::from_iter(banks).len(), river_sides);

    let town = cells
        .iter()
        .find(|cell| {
            sides(cell, "rivers") > 0 && sides(cell, "roads") > 0 && !cell["place"].is_null()
        })
        .unwrap();
    let by_id = folder.json(&format!("cell {} --world @seed-5", town["id"].as_str().unwrap()));
    assert_eq!(by_id, folder.json(&format!("cell --at={},{} {PLANET}", town["lat"], town["lon"])));
    for field in
        ["id", "terrain", "water", "relief", "cover", "place", "places", "realm", "roads", "rivers"]
    {
        assert_eq!(by_id[field], town[field], "{field}");
    }
}

#[test]
fn a_region_s_json_and_the_cell_command_agree_and_a_whole_level_has_no_summaries() {
    let folder = Folder::new();
    folder.run(&format!("export a.json {SLAB}"));
    let data = folder.read_json("a.json");
    let cells = data["cells"].as_array().unwrap();
    for cell in [&cells[0], cells.iter().find(|cell| !cell["place"].is_null()).unwrap()] {
        let report = folder.json(&format!("cell {} --world @seed-5", cell["id"].as_str().unwrap()));
        assert!(report["relief"].is_string());
        assert!(
            ["relief", "cover", "place", "roads", "rivers"]
                .iter()
                .all(|field| report[field] == cell[field]),
            "{report} {cell}"
        );
    }
    folder.run("export b.json --world @seed-5 --level 2");
    assert!(!folder.read("b.json").contains("relief"));
}

#[test]
fn equal_inputs_give_equal_bytes_on_any_number_of_threads_and_in_the_library() {
    let folder = Folder::new();
    for (file, flags) in
        [("a.glb", "--pieces"), ("a.obj", "--pieces"), ("a.stl", ""), ("a.json", "")]
    {
        for area in ["--world @seed-5 --cells 9000", SLAB] {
            let [first, second] = ["1", "3"].map(|threads| {
                let mut command = folder.command(&format!("export {file} {flags} {area} --force"));
                crate::program::succeed(command.env("RAYON_NUM_THREADS", threads));
                folder.read_bytes(file)
            });
            assert!(first == second, "{file} {area}");
        }
    }
    let board = GameBoard::new(&WORLD, None, Grid::goldberg(Goldberg::new(4, 7).unwrap())).unwrap();
    let (exporter, mut files) = (Exporter::of_board(&WORLD, &board), [(); 4].map(|()| Vec::new()));
    exporter.with_pieces(true).write_glb(&mut files[0]).unwrap();
    exporter.write_stl(&mut files[1], 120.0).unwrap();
    exporter.write_obj(&mut files[2], "b.mtl").unwrap();
    exporter.write_geojson(&mut files[3]).unwrap();
    for (arguments, bytes) in
        ["b.glb --pieces", "b.stl", "b.obj", "b.geojson"].into_iter().zip(files)
    {
        folder.run(&format!("export {arguments} --goldberg 4,7 --people 0"));
        assert!(folder.read_bytes(arguments.split(' ').next().unwrap()) == bytes, "{arguments}");
    }
}

#[test]
fn a_glb_s_pieces_are_shared_meshes_on_their_cells_and_an_obj_has_the_same_triangles() {
    for area in [PLANET, SLAB] {
        let folder = Folder::new();
        folder.run(&format!("export a.glb --pieces {area}"));
        let (file, data) =
            (gltf::Gltf::open(folder.path("a.glb")).unwrap(), folder.read_json("a.json"));
        let flat =
            |point: Vec3| if data["unit"] == "m" { point.with_y(0.0) } else { point.normalize() };
        let centre = |cell: &Value| {
            flat(Vec3::from_array(serde_json::from_value(cell["centre"].clone()).unwrap()))
        };
        let centres = Vec::from_iter(data["cells"].as_array().unwrap().iter().map(centre));
        let neighbour = data["cells"][50]["neighbours"][0].as_u64().unwrap() as usize;
        let is_in = |point: Vec3, cell: usize| {
            flat(point).distance(centres[cell]) < 0.75 * centres[50].distance(centres[neighbour])
        };

        let [cells, pieces] =
            Vec::from_iter(file.default_scene().unwrap().nodes()).try_into().unwrap();
        assert_eq!((cells.name(), pieces.name()), (Some("cells"), Some("pieces")));
        let primitive = cells.mesh().unwrap().primitives().next().unwrap();
        let reader = primitive.reader(|_| file.blob.as_deref());
        let indices =
            Vec::from_iter(reader.read_tex_coords(1).unwrap().into_f32().map(|uv| uv[0] as usize));
        assert!(
            reader
                .read_positions()
                .unwrap()
                .zip(&indices)
                .all(|(point, &cell)| is_in(point.into(), cell))
        );
        assert_eq!(BTreeSet::from_iter(&indices).len(), centres.len());
        for piece in pieces.children() {
            let cell = piece.name().unwrap().rsplit('_').nth(1).unwrap().parse().unwrap();
            let (foot, rotation, _) = piece.transform().decomposed();
            let up = if data["unit"] == "m" { Vec3::Y } else { centres[cell] };
            assert!(
                is_in(foot.into(), cell) && (Quat::from_array(rotation) * Vec3::Y).dot(up) > 0.99
            );
        }
        assert!(pieces.children().len() > 3 * file.meshes().len());

        let triangles_of = |node: gltf::Node<'_>| {
            node.mesh().unwrap().primitives().next().unwrap().indices().unwrap().count() / 3
        };
        let triangles: usize = pieces.children().chain([cells]).map(triangles_of).sum();
        assert!(triangles < 400 * centres.len());
        folder.run(&format!("export a.obj --pieces {area}"));
        let (models, materials) =
            tobj::load_obj(folder.path("a.obj"), &Default::default()).unwrap();
        assert_eq!(
            models.iter().map(|model| model.mesh.indices.len() / 3).sum::<usize>(),
            triangles
        );
        let used = BTreeSet::from_iter(models.iter().map(|model| model.mesh.material_id.unwrap()));
        assert!(used.len() == models.len() && used.len() > 12 && materials.unwrap().len() < 256);
    }
}

/// Exports an STL, asserts that it is one closed and consistently wound surface of a ball, and returns its vertices.
fn watertight_vertices(flags: &str) -> Vec<Vec3> {
    let folder = Folder::new();
    folder.run(&format!("export a.stl {flags}"));
    let bytes = folder.read_bytes("a.stl");
    let records = bytes[84..].as_chunks::<50>().0;
    assert!(
        bytes.len() == 84 + 50 * records.len()
            && bytes[80..84] == (records.len() as u32).to_le_bytes()
    );
    let (mut vertices, mut edges, mut volume) = (BTreeMap::new(), BTreeSet::new(), 0.0);
    for record in records {
        let numbers = Vec::from_iter(
            record.as_chunks::<4>().0.iter().map(|&number| f32::from_le_bytes(number)),
        );
        let [normal, a, b, c] = [0, 3, 6, 9].map(|k| Vec3::from_slice(&numbers[k..]));
        assert!(normal.is_normalized(), "{flags}: a triangle has no area");
        volume += a.as_dvec3().dot(b.as_dvec3().cross(c.as_dvec3()));
        let keys = [a, b, c].map(|point| point.to_array().map(f32::to_bits));
        vertices.extend(keys.into_iter().zip([a, b, c]));
        assert!(
            (0..3).all(|k| edges.insert((keys[k], keys[(k + 1) % 3]))),
            "{flags}: an edge has over two faces"
        );
    }
    assert!(edges.iter().all(|&(from, to)| edges.contains(&(to, from))), "{flags}: it has a hole");
    assert!(volume > 0.0 && vertices.len() + records.len() - edges.len() / 2 == 2, "{flags}");
    vertices.into_values().collect()
}

fn range(values: impl Iterator<Item = f32> + Clone) -> [f32; 2] {
    [f32::min, f32::max].map(|pick| values.clone().reduce(pick).unwrap())
}

#[test]
fn an_stl_of_the_planet_is_watertight_with_grooves_and_land_up_to_a_tenth_of_its_radius() {
    for (flags, radius_mm, highest) in [
        ("--cells 12", 60.0, 1.03..1.11),
        ("--goldberg 2,1 --diameter-mm 50", 25.0, 1.03..1.11),
        ("--cells 1500", 60.0, 1.08..1.11),
        ("", 60.0, 1.08..1.11),
        ("--level 4 --relief 30", 60.0, 1.005..1.04),
        ("--level 3 --relief 0", 60.0, 0.999..1.001),
    ] {
        let vertices = watertight_vertices(&format!("--world @seed-5 {flags}"));
        let radii = || vertices.iter().map(|point| point.length());
        let [low, high] = range(radii());
        assert!(
            highest.contains(&(high / radius_mm)) && low < radius_mm - 0.3,
            "{flags}: {low} to {high}"
        );
        assert!(
            4 * radii().filter(|radius| (radius - radius_mm).abs() < 1e-3).count() > vertices.len(),
            "{flags}"
        );
    }
}

#[test]
fn an_stl_of_a_region_is_watertight_and_stands_on_a_flat_floor() {
    for (flags, size_mm) in [
        (format!("{SLAB} --hex-mm 10"), [107.0, 95.0]),
        (
            "--world @seed-5 --level 16 --at 49.3,-3.2 --rings 6 --relief 2".to_owned(),
            [137.0, 154.0],
        ),
        ("--world @seed-5 --level 4 --at 90,0 --rings 5 --hex-mm 12".to_owned(), [135.0, 135.0]),
    ] {
        let vertices = watertight_vertices(&flags);
        let [x, y, [bottom, top]] =
            [0, 1, 2].map(|axis| range(vertices.iter().map(move |point| point[axis])));
        let is_about = |([low, high], mm): ([f32; 2], f32)| ((high - low) / mm - 1.0).abs() < 0.2;
        assert!([x, y].into_iter().zip(size_mm).all(is_about), "{flags}: {x:?} {y:?}");
        assert!(
            bottom == 0.0
                && (3.0..40.0).contains(&top)
                && vertices.iter().all(|point| point.z == 0.0 || point.z > 1.5),
            "{flags}"
        );
    }
}

#[test]
fn an_r16_has_the_png_s_values_and_a_geotiff_of_the_planet_reads_back() {
    let folder = Folder::new();
    for (area, png_flags) in [
        ("--world @default --size 300x150", "--layer elevation"),
        (&format!("{SLAB} --size 65x65"), "--smooth"),
    ] {
        assert!(folder.run(&format!("export a.r16 {area}")).contains("65535 is"));
        folder.run(&format!("export a.png {area} {png_flags}"));
        let greys = image::open(folder.path("a.png")).unwrap().into_luma16().into_raw();
        assert!(
            greys.into_iter().flat_map(u16::to_le_bytes).eq(folder.read_bytes("a.r16")),
            "{area}"
        );
    }
    folder.run("export a.tif --world @default");
    folder.run("export a.csv --level 7 --heightmap a.tif --people 0");
    let rows = folder.read_csv("a.csv").into_iter().zip(level(7).cells());
    let moved = rows
        .filter(|(row, cell)| row[7].starts_with('-') != (WORLD.ground(*cell).elevation_m < 0.0))
        .count();
    assert!(moved < 20, "{moved} of 163,842 cells changed sides");
}

#[test]
#[ignore = "needs GDAL's gdallocationinfo; scripts/test installs it"]
fn gdal_finds_each_height_of_a_geotiff_in_its_place() {
    let folder = Folder::new();
    for (area, [lat, lon], number) in [
        ("", [-31.0, 40.0], 7),
        ("--level 9 --at -31,40 --rings 6", [-31.4, 40.3], 12),
        ("--level 9 --at 90,0 --rings 6", [89.5, 100.0], 12),
        ("--level 9 --at -90,0 --rings 6", [-89.5, -30.0], 12),
    ] {
        folder.run(&format!("export a.tif --world @default {area}"));
        let cell = CellId::at(LatLon::new(lat, lon).unwrap(), level(number));
        let [lon, lat] =
            [cell.lat_lon().lon_deg(), cell.lat_lon().lat_deg()].map(|degrees| degrees.to_string());
        let height_m: f64 = folder
            .tool("gdallocationinfo", &["-valonly", "-wgs84", "a.tif", &lon, &lat])
            .trim()
            .parse()
            .unwrap();
        assert!(
            (height_m - WORLD.ground(cell).elevation_m).abs() < 12.0,
            "{area}: {height_m} for {:?}",
            WORLD.ground(cell)
        );
    }
}

#[test]
fn a_grid_out_of_range_or_out_of_place_is_refused_with_its_limits() {
    let folder = Folder::new();
    for (arguments, words) in [
        ("export a.obj --cells 11", &["12", "1,100,000"][..]),
        ("export a.obj --cells 1100001", &["12", "1,100,000"]),
        ("render a.png --cells -5", &["12", "1,100,000"]),
        ("cell --at 0,0 --goldberg 0,0", &["12", "1,100,000"]),
        ("export a.obj --goldberg 4294967295,4294967295", &["12", "1,100,000"]),
        ("export a.obj --goldberg 332,0", &["12", "1,100,000"]),
        ("cell G1-1-32", &["0 to 31"]),
        ("export a.obj --cells 100 --level 3", &["--cells", "--level"]),
        ("export a.obj --cells 100 --at 0,0 --rings 3", &["--cells", "--at"]),
        ("export a.pdf --cells 100", &["GP(3,0)", ".stl"]),
        ("export a.tif --cells 100", &["GP(3,0)", ".stl"]),
        ("export a.glb --cells 200000 --pieces", &["163,842"]),
        ("export a.stl --diameter-mm 0", &["10", "2000"]),
        ("export a.stl --level 9", &["655,362"]),
        ("export a.stl --level 2 --at 0,0 --rings 5", &["60°"]),
    ] {
        assert_refused(&mut folder.command(arguments), 2, words);
    }
    assert_eq!(folder.count(), 0);
}
