//! Meshes for game engines (by material, textured and smooth), terrain heightmaps, and tabletop pictures.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, DVec3, Vec3};
use hexorb::grid::{CellId, LatLon};
use image::RgbImage;

use crate::program::{Folder, assert_refused};
use crate::random::level;
use crate::world::WORLD;

const HILLS: &str = "--world @all-land --at 0,18 --level 13 --hexes 14x12";

/// Exports the default world, which must print nothing to standard output, and returns standard error.
fn export(folder: &Folder, flags: &str) -> String {
    let (stdout, stderr) = folder.run_with_stderr(&format!("export --world @default {flags}"));
    assert!(stdout.is_empty(), "{flags}");
    stderr
}

/// Each face of an OBJ as its material, its vertex numbers and the text of its normal.
fn faces(obj: &str) -> Vec<(&str, Vec<&str>, &str)> {
    let (mut material, mut normals, mut faces) = ("", Vec::new(), Vec::new());
    for (keyword, rest) in obj.lines().filter_map(|line| line.split_once(' ')) {
        match keyword {
            "usemtl" => material = rest,
            "vn" => normals.push(rest),
            "f" => {
                let normal: usize = rest.rsplit('/').next().unwrap().parse().unwrap();
                let vertices = rest.split(' ').map(|point| point.split('/').next().unwrap());
                faces.push((material, vertices.collect(), normals[normal - 1]));
            }
            _ => {}
        }
    }
    faces
}

#[test]
fn an_obj_has_one_run_of_faces_for_each_material_and_the_same_faces_as_by_cell() {
    let folder = Folder::new();
    let hint = export(&folder, "a.obj --level 6 --relief 30 --by-cell");
    assert!(hint.lines().count() == 1 && hint.contains("Godot"), "{hint}");
    assert_eq!(export(&folder, "b.obj --level 6 --relief 30"), "");
    assert_eq!(export(&folder, "c.obj --level 1 --by-cell"), "");
    let (by_cell, by_material) = (folder.read("a.obj"), folder.read("b.obj"));
    let runs: Vec<&str> = by_material.lines().filter(|line| line.starts_with("usemtl")).collect();
    assert!(runs.len() > 10 && runs.len() == BTreeSet::from_iter(&runs).len());
    assert!(BTreeSet::from_iter(faces(&by_cell)) == BTreeSet::from_iter(faces(&by_material)));
    assert_eq!(faces(&by_cell).len(), faces(&by_material).len());

    let materials = tobj::load_mtl(folder.path("b.mtl")).unwrap().0;
    let sea =
        materials.iter().find(|material| material.name == "deep_ocean").unwrap().diffuse.unwrap();
    assert!(sea[2] > 0.25 && sea[2] > 2.0 * sea[0], "{sea:?}");
}

#[test]
fn an_obj_s_numbers_say_which_cell_a_top_belongs_to() {
    let folder = Folder::new();
    for (flags, is_smooth) in [
        ("--world @default --level 3 --relief 30".to_owned(), false),
        (format!("{HILLS} --relief 2"), false),
        (format!("{HILLS} --smooth"), true),
    ] {
        folder.run(&format!("export a.obj {flags}"));
        let area = flags.split(" --relief").next().unwrap().trim_end_matches(" --smooth");
        folder.run(&format!("export a.json {area}"));
        let table = folder.read_json("a.json");
        let [cells, corners] = ["cells", "corners"].map(|name| table[name].as_array().unwrap());
        let obj = folder.read("a.obj");
        let points: Vec<DVec3> = (obj.lines().filter_map(|line| line.strip_prefix("v ")))
            .map(|line| line.split(' ').map(|number| number.parse().unwrap()).collect())
            .map(|numbers: Vec<f64>| DVec3::from_slice(&numbers))
            .collect();
        let without_height = |point: DVec3| match table["unit"] == "m" {
            true => point.with_y(0.0) / 1000.0,
            false => point.normalize() * 1000.0,
        };
        let mut found = BTreeSet::new();
        for face in obj.lines().filter_map(|line| line.strip_prefix("f ")) {
            let first = face.split(' ').next().unwrap().split_once("//").unwrap();
            let [vertex, normal] =
                [first.0, first.1].map(|number| number.parse::<usize>().unwrap() - 1);
            let index = if is_smooth { vertex - corners.len() } else { normal };
            // The walls' normals come after the cells'.
            let Some(cell) = cells.get(index) else { continue };
            let first_corner = &corners[cell["corners"][0].as_u64().unwrap() as usize];
            let expected = if is_smooth { &cell["centre"] } else { first_corner };
            let expected: [f64; 3] = serde_json::from_value(expected.clone()).unwrap();
            let apart = without_height(points[vertex]).distance(without_height(expected.into()));
            assert!(apart < 0.02, "{flags}: cell {index} is {apart} away");
            found.insert(index);
        }
        assert_eq!(found.len(), cells.len(), "{flags}");
    }
}

/// Godot takes the last of `Ks` and `1 - Ns / 1000` as how metallic a material is.
#[test]
fn no_material_has_a_highlight_or_an_exponent_that_godot_would_take_for_metal() {
    let folder = Folder::new();
    for flags in ["", "--texture --detail hexes --size 96x64"] {
        export(&folder, &format!("a.obj --level 1 {flags}"));
        let materials = tobj::load_mtl(folder.path("a.mtl")).unwrap().0;
        assert!(!materials.is_empty());
        for material in materials {
            assert_eq!((material.specular, material.shininess), (Some([0.0; 3]), None));
        }
    }
}

/// Godot shares the materials of one name among all the meshes in a folder.
#[test]
fn materials_have_the_same_name_only_if_they_are_alike() {
    let folder = Folder::new();
    let texture = "--texture --detail hexes --size 96x64";
    let name = |file: &str, flags: &str| -> String {
        folder.run(&format!("export {file} --people 0 --level 1 {flags}"));
        if file == "a.obj" {
            let (models, materials) =
                tobj::load_obj(folder.path(file), &Default::default()).unwrap();
            return materials.unwrap()[models[0].mesh.material_id.unwrap()].name.clone();
        }
        let gltf = gltf::Gltf::open(folder.path(file)).unwrap();
        gltf.materials().next().unwrap().name().unwrap().to_owned()
    };
    for file in ["a.obj", "a.glb"] {
        let textured = |world: &str| name(file, &format!("--world {world} {texture}"));
        let names = [name(file, "--world @default"), textured("@default"), textured("@seed-5")];
        assert_eq!(BTreeSet::from_iter(&names).len(), 3, "{names:?}");
    }
}

/// Godot 3 reads colours that are normalised integers as white.
#[test]
fn a_glb_s_colours_are_linear_floats() {
    let folder = Folder::new();
    folder.run("export a.glb --world @default --level 3 --style paper");
    folder.run("export a.png --world @default --level 3 --style paper --size 360x180");
    let file = gltf::Gltf::open(folder.path("a.glb")).unwrap();
    let primitive = file.meshes().next().unwrap().primitives().next().unwrap();
    let reader = primitive.reader(|_| file.blob.as_deref());
    let Some(gltf::mesh::util::ReadColors::RgbF32(colours)) = reader.read_colors(0) else {
        panic!("three floats")
    };
    let to_srgb = |linear: f32| (255.0 * (1.055 * linear.powf(1.0 / 2.4) - 0.055)).round() as u8;
    let in_mesh: BTreeSet<[u8; 3]> = colours.map(|colour| colour.map(to_srgb)).collect();
    let picture = folder.read_picture("a.png");
    assert!(in_mesh.len() > 3);
    assert_eq!(in_mesh, picture.pixels().map(|pixel| pixel.0).collect());
}

/// Each triangle's vertices, as a position and a UV whose origin is the texture's top left.
type Triangles = Vec<[(DVec3, DVec2); 3]>;

fn load_obj(folder: &Folder) -> (Triangles, RgbImage) {
    let options = tobj::LoadOptions { triangulate: true, single_index: true, ..Default::default() };
    let (models, materials) = tobj::load_obj(folder.path("a.obj"), &options).unwrap();
    let [material] = &materials.unwrap()[..] else { panic!("one material") };
    let mesh = &models[0].mesh;
    let point = |k: u32| {
        let uv = DVec2::from_slice(&mesh.texcoords[2 * k as usize..]);
        (DVec3::from_slice(&mesh.positions[3 * k as usize..]), DVec2::new(uv.x, 1.0 - uv.y))
    };
    let picture = image::open(folder.path(material.diffuse_texture.as_ref().unwrap())).unwrap();
    (
        mesh.indices.as_chunks().0.iter().map(|triangle| triangle.map(point)).collect(),
        picture.into_rgb8(),
    )
}

fn load_glb(folder: &Folder) -> (Triangles, RgbImage) {
    let file = gltf::Gltf::open(folder.path("a.glb")).unwrap();
    let (blob, primitive) =
        (file.blob.as_deref(), file.meshes().next().unwrap().primitives().next().unwrap());
    let reader = primitive.reader(|_| blob);
    assert!(reader.read_colors(0).is_none());
    let uvs = reader.read_tex_coords(0).unwrap().into_f32();
    let points: Vec<(DVec3, DVec2)> = (reader.read_positions().unwrap().zip(uvs))
        .map(|(point, uv)| (Vec3::from(point).as_dvec3(), uv.map(f64::from).into()))
        .collect();
    let indices: Vec<u32> = reader.read_indices().unwrap().into_u32().collect();
    let texture = primitive.material().pbr_metallic_roughness().base_color_texture().unwrap();
    let gltf::image::Source::View { view, .. } = texture.texture().source().source() else {
        panic!("the picture is inside")
    };
    let picture =
        image::load_from_memory(&blob.unwrap()[view.offset()..][..view.length()]).unwrap();
    (
        indices.as_chunks().0.iter().map(|triangle| triangle.map(|k| points[k as usize])).collect(),
        picture.into_rgb8(),
    )
}

#[test]
fn a_texture_puts_sea_on_the_sea_and_is_nowhere_smeared() {
    for extension in ["obj", "glb"] {
        let folder = Folder::new();
        // The second run replaces the first's files unasked.
        for _ in 0..2 {
            let flags = format!("a.{extension} --texture --level 3 --detail hexes --size 1200x800");
            assert_eq!(export(&folder, &flags), "");
        }
        let (triangles, picture) =
            if extension == "obj" { load_obj(&folder) } else { load_glb(&folder) };
        assert_eq!((triangles.len(), picture.dimensions()), (4 * 642 - 12, (1200, 800)));
        let mut wrong = 0;
        for triangle in triangles {
            let pixels = triangle.map(|point| point.1 * DVec2::new(1200.0, 800.0));
            for (a, b) in [(0, 1), (1, 2), (2, 0)] {
                let px_per_rad =
                    pixels[a].distance(pixels[b]) / triangle[a].0.distance(triangle[b].0);
                assert!((140.0..620.0).contains(&px_per_rad), "{px_per_rad} at {triangle:?}");
            }
            let (point, pixel) = (
                triangle.iter().map(|vertex| vertex.0).sum::<DVec3>(),
                pixels.iter().sum::<DVec2>() / 3.0,
            );
            let place = LatLon::new(
                point.normalize().y.asin().to_degrees(),
                point.x.atan2(point.z).to_degrees(),
            );
            let terrain = WORLD.ground(CellId::at(place.unwrap(), level(3))).terrain;
            let [red, green, blue] = picture[(pixel.x as u32, pixel.y as u32)].0;
            let is_icy = red > 170 && blue > 200;
            wrong += usize::from(!is_icy && (blue > green) != terrain.is_water());
        }
        assert!(wrong < 25, "{wrong} triangles have the wrong colour");
    }
}

#[test]
fn a_texture_never_replaces_its_own_heightmap() {
    let folder = Folder::new();
    folder.run("export a-texture.png --world @default --layer elevation --size 200x100");
    let before = folder.read_bytes("a-texture.png");
    let output =
        folder.command("export a.obj --texture --heightmap a-texture.png").output().unwrap();
    assert!(!output.status.success() && folder.read_bytes("a-texture.png") == before);
}

#[test]
fn a_smooth_region_is_one_surface_that_its_heightmap_agrees_with() {
    let folder = Folder::new();
    let measures = folder.run(&format!("export h.png --smooth --size 257x257 {HILLS}"));
    let after = |words: &str| -> f64 {
        measures.split_once(words).unwrap().1.split(' ').next().unwrap().parse().unwrap()
    };
    let (black_m, white_m) = (after("black is "), after("and white "));
    let image::DynamicImage::ImageLuma16(heights) = image::open(folder.path("h.png")).unwrap()
    else {
        panic!("16-bit grey")
    };
    assert_eq!(heights.dimensions(), (257, 257));
    for extension in ["obj", "glb"] {
        folder.run(&format!("export a.{extension} --smooth --texture --size 257x257 {HILLS}"));
        let (triangles, _) = if extension == "obj" { load_obj(&folder) } else { load_glb(&folder) };
        assert_eq!(triangles.len(), 6 * 14 * 12);
        let (mut edges, mut error_m) = (BTreeMap::new(), 0.0);
        for triangle in &triangles {
            let [a, b, c] = triangle.map(|vertex| vertex.0);
            assert!((b - a).cross(c - a).y > 0.0);
            for (from, to) in [(a, b), (b, c), (c, a)] {
                *edges.entry((from + to).as_vec3().to_array().map(f32::to_bits)).or_insert(0) += 1;
            }
            let pixel = (triangle[0].1 * 257.0).as_uvec2();
            let fraction = f64::from(heights[(pixel.x, pixel.y)][0]) / 65_535.0;
            error_m +=
                (black_m + fraction * (white_m - black_m) - a.y).abs() / triangles.len() as f64;
        }
        assert_eq!(edges.values().filter(|&&faces| faces != 2).count(), 4 * (14 + 12) - 2);
        assert!(error_m < 0.15 * (white_m - black_m) + 5.0, "{error_m} m in {measures}");
    }
    assert_refused(&mut folder.command("export h.png --smooth"), 2, &["region"]);
    assert_refused(&mut folder.command("export a.glb --texture --size 30000x20000"), 2, &["8193"]);
}

#[test]
fn a_glb_also_splits_a_cell_s_index_into_two_numbers_below_2048() {
    let folder = Folder::new();
    folder.run("export a.glb --world @default --level 6");
    let file = gltf::Gltf::open(folder.path("a.glb")).unwrap();
    let primitive = file.meshes().next().unwrap().primitives().next().unwrap();
    let reader = primitive.reader(|_| file.blob.as_deref());
    let [whole, parts] =
        [1, 2].map(|set| reader.read_tex_coords(set).unwrap().into_f32().collect::<Vec<_>>());
    assert_eq!(whole.last().unwrap()[0], 40_961.0);
    for (whole, [low, high]) in whole.into_iter().zip(parts) {
        assert!(low < 2048.0 && low + 2048.0 * high == whole[0]);
    }
}

#[test]
fn a_tabletop_picture_says_how_to_set_the_grid() {
    let folder = Folder::new();
    folder.write("odd.txt", "columns odd-lower\n0101 grass\n0202 grass\n");
    folder.write("even.txt", "0101 grass\n0202 grass\n");
    let region = "--world @default --people 0 --detail hexes --at 0,18 --level 9";
    for (flags, stagger) in [
        (format!("{region} --hexes 5x4"), "Even"),
        (format!("{region} --rings 3"), "Odd"),
        (format!("{region} --rings 2"), "Even"),
        ("--map odd.txt".to_owned(), "Odd"),
        ("--map even.txt".to_owned(), "Even"),
    ] {
        let message = folder.run(&format!("export a.png --hex-px 70 {flags}"));
        let (width, height) = image::image_dimensions(folder.path("a.png")).unwrap();
        assert!(
            message.contains(&format!("Columns, {stagger}; grid size 70")),
            "{flags}: {message}"
        );
        // Roll20's hexes are 70 pixels high. Those of its legacy engine step 69.585 across and 79.689 down.
        let [legacy_width, legacy_height] =
            [f64::from(width) * 69.585 / 60.622, f64::from(height) * 79.689 / 70.0].map(f64::round);
        let [down, legacy_down] = if stagger == "Even" { [0, 0] } else { [35, 40] };
        let [current, legacy] = [2, 3].map(|line| message.lines().nth(line).unwrap());
        assert!(
            current.contains(&format!("picture size {width} x {height} "))
                && current.contains(&format!("and {down} pixels from the top"))
                && legacy.contains(&format!("picture size {legacy_width} x {legacy_height} "))
                && legacy.contains(&format!("and {legacy_down} pixels from the top")),
            "{message}"
        );
    }
}
