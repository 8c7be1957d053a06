//! The exports that a game developer loads, read back by third-party parsers, and the library's path search.

use glam::{DVec3, Vec3};
use hexorb::grid::CellId;
use serde_json::Value;

use crate::program::Folder;
use crate::random::level;
use crate::world::WORLD;

const LAND: &str = "--world @all-land --at 0,18";

fn vector(value: &Value) -> DVec3 {
    DVec3::from_array(std::array::from_fn(|k| value[k].as_f64().unwrap()))
}

#[test]
fn a_glb_has_outward_triangles_whose_uvs_do_not_smear_and_whose_cells_are_in_the_json() {
    for (flags, meshes) in [
        ("--world @default --level 0", 1),
        ("--world @default --level 4 --relief 60", 2),
        (&format!("--level 16 --rings 9 --relief 2 {LAND}"), 2),
    ] {
        let folder = Folder::new();
        folder.run(&format!("export a.glb {flags}"));
        let file = gltf::Gltf::open(folder.path("a.glb")).unwrap();
        let data = folder.read_json("a.json");
        assert_eq!(file.meshes().count(), meshes);
        for primitive in file.meshes().flat_map(|mesh| mesh.primitives()) {
            let reader = primitive.reader(|_| file.blob.as_deref());
            let [points, normals] = [
                reader.read_positions().unwrap().map(Vec3::from).collect::<Vec<_>>(),
                reader.read_normals().unwrap().map(Vec3::from).collect(),
            ];
            let [uvs, cells] = [0, 1]
                .map(|set| reader.read_tex_coords(set).unwrap().into_f32().collect::<Vec<_>>());
            let indices = reader.read_indices().unwrap().into_u32();
            for triangle in Vec::from_iter(indices.map(|k| k as usize)).chunks(3) {
                let [a, b, c] = [0, 1, 2].map(|k| points[triangle[k]].as_dvec3());
                assert!(
                    (b - a).cross(c - a).normalize().dot(normals[triangle[0]].as_dvec3()) > 0.95,
                    "{flags}"
                );
                assert!(
                    triangle.iter().all(|&k| (uvs[k][0] - uvs[triangle[0]][0]).abs() < 0.26),
                    "{flags}"
                );
                let cell = &data["cells"][cells[triangle[0]][0] as usize];
                let (centre, corner) = (
                    vector(&cell["centre"]),
                    vector(&data["corners"][cell["corners"][0].as_u64().unwrap() as usize]),
                );
                let flat = |point: DVec3| {
                    if data["unit"] == "m" {
                        point * DVec3::new(1.0, 0.0, 1.0)
                    } else {
                        point.normalize()
                    }
                };
                assert!(
                    flat(b).distance(flat(centre)) < 1.3 * flat(corner).distance(flat(centre)),
                    "{flags}"
                );
            }
        }
    }
}

#[test]
fn the_json_indexes_its_neighbours_and_both_banks_agree_on_a_river() {
    let folder = Folder::new();
    folder.run("export a.json --level 11 --hexes 40x30 --wetness 3 --land 100 --at 0,18");
    let data = folder.read_json("a.json");
    let (cells, mut rivers) = (data["cells"].as_array().unwrap(), 0);
    assert_eq!(cells.len(), 1200);
    for (index, cell) in cells.iter().enumerate() {
        let id: CellId = cell["id"].as_str().unwrap().parse().unwrap();
        for (side, other) in cell["neighbours"].as_array().unwrap().iter().enumerate() {
            let Some(other) = other.as_u64().map(|k| &cells[k as usize]) else { continue };
            let back =
                other["neighbours"].as_array().unwrap().iter().position(|k| k == index).unwrap();
            let [here, there] = [(cell, side), (other, back)]
                .map(|(cell, side)| cell["rivers"].as_array().unwrap().contains(&side.into()));
            assert!(
                other["id"] == id.neighbours()[side].to_string()
                    && here == there
                    && cell["corners"][side] == other["corners"][(back + 1) % 6]
            );
            rivers += usize::from(here);
        }
    }
    assert!(rivers > 20);
}

#[test]
fn a_regional_obj_is_in_metres_around_its_middle_with_east_along_x() {
    let folder = Folder::new();
    folder.run(&format!("export a.obj --level 16 --rings 2 --relief 1 --by-cell {LAND}"));
    folder.run(&format!("export a.csv --level 16 --rings 2 {LAND}"));
    let rows = folder.read_csv("a.csv");
    let models = tobj::load_obj(folder.path("a.obj"), &tobj::LoadOptions::default()).unwrap().0;
    let tops = models.iter().filter(|model| model.name == "cells").flat_map(|model| {
        model.mesh.indices.chunks(6).map(|face| {
            face.iter()
                .map(|&k| DVec3::from_slice(&model.mesh.positions[3 * k as usize..]))
                .sum::<DVec3>()
                / 6.0
        })
    });
    assert_eq!(rows.len(), 19);
    for (row, top) in rows.iter().zip(tops) {
        let [lat, lon, height_m] = [1, 2, 7].map(|k| row[k].parse::<f64>().unwrap());
        assert!(
            top.distance(DVec3::new((lon - 18.0) * 111_195.0, height_m, -lat * 111_195.0)) < 6.0,
            "{top} {row:?}"
        );
    }
}

#[test]
fn a_heightmap_reads_back_to_the_same_coasts_and_a_layer_shows_its_cells() {
    let folder = Folder::new();
    folder.run("export a.png --world @default --layer elevation --level 7");
    assert_eq!(image::open(folder.path("a.png")).unwrap().color(), image::ColorType::L16);
    folder.run("export a.csv --level 7 --heightmap a.png --height-range -11000,9000");
    let rows = folder.read_csv("a.csv").into_iter();
    let moved = rows
        .zip(level(7).cells())
        .filter(|(row, cell)| row[7].starts_with('-') != (WORLD.ground(*cell).elevation_m < 0.0))
        .count();
    assert!(moved < 20, "{moved} of 163,842 cells changed sides");

    folder.run("export b.png --world @default --level 2 --size 361x180");
    let picture = folder.read_picture("b.png");
    for cell in level(2).cells() {
        let [x, y] = [
            (cell.lat_lon().lon_deg() + 180.0).min(360.0),
            (90.0 - cell.lat_lon().lat_deg()).min(179.0),
        ];
        let [_, green, blue] = picture[(x as u32, y as u32)].0;
        assert_eq!(blue > green, WORLD.ground(cell).terrain.is_water());
    }
}

#[test]
fn the_cheapest_path_costs_what_bellman_ford_finds() {
    let (level, cost) = (level(3), |from: CellId, to: CellId| {
        (!(to.index() * 31).is_multiple_of(7))
            .then(|| 1.0 + ((from.index() * 7 + to.index() * 13) % 5) as f64)
    });
    for start in level.pentagons().step_by(5) {
        let mut min_cost = vec![f64::INFINITY; level.cell_count() as usize];
        min_cost[start.index() as usize] = 0.0;
        for (from, to) in (0..60)
            .flat_map(|_| level.cells())
            .flat_map(|from| from.neighbours().into_iter().map(move |to| (from, to)))
        {
            min_cost[to.index() as usize] = min_cost[to.index() as usize]
                .min(min_cost[from.index() as usize] + cost(from, to).unwrap_or(f64::INFINITY));
        }
        for goal in level.cells().step_by(3) {
            let path = start.cheapest_path(goal, 1.0, cost).unwrap();
            assert_eq!(
                path.as_ref().map_or(f64::INFINITY, |path| path.cost),
                min_cost[goal.index() as usize]
            );
            assert!(path.is_none_or(|path| {
                path.cells.windows(2).map(|step| cost(step[0], step[1]).unwrap()).sum::<f64>()
                    == path.cost
            }));
        }
    }
    let cell = level.cells().next().unwrap();
    assert!(cell.cheapest_path(cell.neighbours()[0], 1.0, |_, _| Some(f64::NAN)).is_err());
}
