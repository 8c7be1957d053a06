//! `cell`, `render`, `licences`, and what every command does with bad input.

use crate::program::{Folder, assert_refused, succeed};

#[test]
fn cell_describes_a_place_however_it_is_written() {
    let folder = Folder::new();
    let cell = folder.json("cell --world @default --at -33.9,151.2 --level 16");
    for call in [
        "--at 33.9S,151.2E --level 16",
        "--level 16 --at -33.9, 151.2",
        cell["id"].as_str().unwrap(),
    ] {
        assert_eq!(folder.json(&format!("cell --world @default {call}")), cell);
    }
    let fields: Vec<&str> = cell.as_object().unwrap().keys().map(String::as_str).collect();
    let promised = "area_km2 borders corners cover crossings elevation_m id koppen lat level lon neighbours place places rain_mm realm relief river_sizes rivers road_kinds roads temperature_c terrain water";
    assert_eq!(fields.join(" "), promised);
    assert!(
        (cell["lat"].as_f64().unwrap() + 33.9).abs() < 1e-3
            && (cell["corners"][5][1].as_f64().unwrap() - 151.2).abs() < 2e-3
    );
    let text = folder.run("cell L0-N --radius-km 100");
    assert!(text.contains("pentagon") && text.contains("10,472 km²"), "{text}");
}

#[test]
fn bad_input_gets_one_line_that_names_the_value_and_what_is_allowed() {
    let folder = Folder::new();
    let cases: [(&str, i32, &[&str]); 17] = [
        ("cell --at 0,0 --level 17", 2, &["17", "0 to 16"]),
        ("export a.obj --level -1", 2, &["-1", "0 to 16"]),
        ("--level 17", 2, &["17", "auto", "0 to 16"]),
        ("cell --at 91,0", 2, &["latitude", "91", "-90 to 90"]),
        ("cell --at NaN,0", 2, &["NaN"]),
        ("cell L3-A-8-0", 2, &["L3-A-8-0", "0 to 7"]),
        ("cell", 2, &["id", "--at"]),
        ("export a.obj --land NaN", 2, &["NaN", "0 to 100"]),
        ("export a.obj --relief -2", 2, &["-2", "0 to 200"]),
        ("export a.ply", 2, &["a.ply", ".obj", ".csv"]),
        ("export a.csv --level 11", 2, &["41,943,042", "level 10 or lower"]),
        ("export missing/a.obj", 1, &["missing", "folder"]),
        ("render a.jpg", 2, &["a.jpg", ".png"]),
        ("render a.png --size 0x10", 2, &["0x10", "8192"]),
        ("render a.png --shape solid --level 8", 2, &["0 to 7"]),
        ("render a.png --shape cube", 2, &["cube", "globe, solid"]),
        ("exprot a.obj", 2, &["exprot"]),
    ];
    for (call, status, words) in cases {
        assert_refused(&mut folder.command(call), status, words);
    }
    assert_eq!(folder.count(), 0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_display_or_adapter_is_explained() {
    let folder = Folder::new();
    assert_refused(&mut folder.command(""), 1, &["display", "desktop", "hexorb export"]);
    let without_driver =
        [("WGPU_BACKEND", "vulkan"), ("VK_DRIVER_FILES", "/none"), ("VK_ICD_FILENAMES", "/none")];
    assert_refused(
        folder.command("render a.png").envs(without_driver),
        1,
        &["adapter", "mesa-vulkan-drivers", "hexorb export"],
    );
    // Linux has no Metal.
    assert_refused(
        folder.command("render a.png").env("WGPU_BACKEND", "metal"),
        1,
        &["WGPU_BACKEND names no back end", "`vulkan` or `gl`", "hexorb export"],
    );
    succeed(folder.command("export a.obj").env("WGPU_BACKEND", "metal"));
}

#[test]
#[ignore = "needs Vulkan and OpenGL adapters; scripts/test installs software ones"]
fn render_needs_no_display_and_draws_alike_on_vulkan_and_gl() {
    let folder = Folder::new();
    for view in [
        "--world @default --level 8",
        "--world @default --level 3 --shape solid --relief 80",
        "--world @earth --at 60.6,5.6 --altitude-km 3 --tilt 78 --heading 90",
    ] {
        let [vulkan, gl] = ["vulkan", "gl"].map(|backend| {
            let mut render = folder.command(&format!("render a.png --size 301x200 {view}"));
            succeed(render.env("WGPU_BACKEND", backend));
            folder.read_picture("a.png")
        });
        assert_eq!(vulkan.dimensions(), (301, 200));
        let fraction = |test: fn(u8, u8, u8) -> bool| {
            vulkan.pixels().filter(|p| test(p[0], p[1], p[2])).count() as f64 / 60_200.0
        };
        assert!(fraction(|r, _, b| b > 60 && b / 2 > r) > 0.1, "sea");
        assert!(fraction(|_, g, b| g > 60 && g > b) > 0.05, "land");
        let difference: f64 =
            vulkan.iter().zip(gl.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum();
        assert!(difference / (vulkan.len() as f64) < 1.0, "{view}");
    }
}

#[test]
fn licences_prints_the_notices_of_the_fonts_the_data_and_every_systems_crates() {
    let notices = Folder::new().run("licences");
    let crates = ["wgpu", "x11rb", "windows-sys", "objc2-metal"];
    let others = ["Libertinus", "UBUNTU FONT LICENCE", "Bitstream Vera", "ETOPO", "Zstandard"];
    for name in crates.into_iter().chain(others) {
        assert!(notices.contains(name), "{name}");
    }
    assert!(!notices.contains("proptest"), "a crate that only the tests use is listed");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::new();
    let mut command = folder.command("fov planet 0,-150 --land 0 --level 13 --eye-m 300");
    let mut child = command
        .stdout(std::process::Stdio::piped())
        .stderr(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
