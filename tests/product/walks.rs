//! From a new world to a wave in its arena, in the real window, on two screens and two back ends.

use std::sync::LazyLock;

use hexorb::grid::{CellId, Level};
use hexorb::world::{Settings, World};

use crate::desktop::{Desktop, Screen};
use crate::program::{Folder, wait_for};

/// The centre of the map area in a window of 1280 × 720 points, where the camera's target is drawn.
const MAP_CENTRE_PT: [u32; 2] = [766, 363];
/// A point six columns east of the centre on a newly opened Panzer map.
const EAST_PT: [u32; 2] = [916, 363];

/// A level-10 cell of seed 5, north of the equator and near a river's mouth.
static RIVER_MOUTH: LazyLock<CellId> = LazyLock::new(|| {
    let world = World::new(&Settings::default().with_seed(5.into()));
    let mut reader = world.reader();
    let mouth = Level::new(7).unwrap().cells().find(|&cell| {
        (10.0..40.0).contains(&cell.lat_lon().lat_deg())
            && reader.rivers(cell)[0].is_some()
            && reader.ground(cell.neighbours()[1]).elevation_m < 0.0
    });
    CellId::at(mouth.unwrap().lat_lon(), Level::new(10).unwrap())
});

/// Exports in the format of the extension of `name`, and returns the file's text.
fn export(desktop: &mut Desktop, folder: &Folder, name: &str) -> String {
    desktop.press("ctrl+e");
    desktop.wait_for_text("What is the export for?");
    desktop.press("Return");
    desktop.wait_for_text("Path");
    desktop.answer(name);
    let text = wait_for(name, || std::fs::read_to_string(folder.path(name)).ok());
    desktop.click("Done");
    desktop.wait_for_no_text("Exported");
    text
}

fn save(desktop: &mut Desktop, name: &str) {
    desktop.press("ctrl+s");
    desktop.wait_for_text("Path");
    desktop.answer(name);
    desktop.wait_for_title(name);
}

fn walk(scale: u32, backend: &'static str) {
    let folder = Folder::new();
    let mouth = RIVER_MOUTH.to_string();
    let open = |arguments: &str, title: &str| {
        let mut desktop =
            Desktop::open_on(Screen { size_pt: [1280, 720], scale, backend }, &folder, arguments);
        desktop.wait_for_title(title);
        desktop.wait_for_picture("the first view", |picture| {
            picture.dimensions() == (1280 * scale, 720 * scale)
                && picture[(766 * scale, 300 * scale)].0.iter().any(|&channel| channel > 45)
        });
        desktop
    };

    let mut desktop = open("--seed 5", "seed 5, level 5");
    let mesh = export(&mut desktop, &folder, "planet.obj");
    assert_eq!(mesh.lines().filter(|line| line.starts_with("f ")).count(), 10_242);
    desktop.click("a name, or 48N, 11E");
    desktop.answer(&mouth);
    desktop.wait_for_title("level 10");
    desktop.click("Play");
    desktop.click("Notes");
    desktop.click_at(MAP_CENTRE_PT);
    desktop.wait_for_title("not saved");
    desktop.answer("Lysmouth");
    save(&mut desktop, "lys.hexorb");
    desktop.quit();

    let middle = folder.json(&format!("cell {mouth} --world lys.hexorb"));
    let view = format!("lys.hexorb --at {},{} --altitude-km 346", middle["lat"], middle["lon"]);
    let mut desktop = open(&view, "lys.hexorb, level 10");
    let sheet = export(&mut desktop, &folder, "sheet.svg");
    assert!([">Lysmouth<", ">River<", &mouth].iter().all(|part| sheet.contains(part)));
    desktop.press("m");
    desktop.wait_for_text("Counters");
    desktop.wait_for_title("°N");
    // Edit mode with the buildings brush, and then counters mode.
    desktop.press("3");
    desktop.press("b");
    desktop.click_at(MAP_CENTRE_PT);
    desktop.press("2");
    desktop.click_at(EAST_PT);
    save(&mut desktop, "battle.txt");
    desktop.quit();
    let map = folder.read("battle.txt");
    assert!(map.contains("\n1712 buildings") && map.contains("\ncounter 2312 blue"), "{map}");

    let mut desktop = open("battle.txt", "battle.txt");
    desktop.click_at(MAP_CENTRE_PT);
    desktop.point_at(EAST_PT);
    let visible = folder.json("los battle.txt 1712 2312")["visible"] == true;
    let verdict = if visible { "Visible" } else { "Blocked" };
    let [x, y] = desktop.wait_for_text(&format!("{verdict}: 1712 to 2312"));
    desktop.wait_for_picture("the verdict's heading, in green or in red", |picture| {
        let heading = (x - 80..x + 80).flat_map(|x| (y - 12..y + 12).map(move |y| (x, y)));
        let colours = heading.map(|(x, y)| picture[(x * scale, y * scale)].0);
        colours.filter(|&[r, g, _]| r.abs_diff(g) > 40 && (g > r) == visible).count() > 50
    });

    desktop.click("Open as arena");
    let title = desktop.wait_for_title("wave 1");
    // The hex's own seed changes with the world generator, so the game is played on a fixed one.
    let seed = title.split_once("seed ").unwrap().1.split_once(',').unwrap().0;
    desktop.click(seed);
    desktop.answer("1");
    desktop.wait_for_title("seed 1, wave 1");
    // These moves clear the first wave of that seed.
    let moves = "sssssszz555555555555555fwwwwssss5fwfwwfwaasscc5555fwwqqsscc5555555555555f";
    desktop.press(&String::from_iter(moves.chars().flat_map(|key| [key, ' '])));
    desktop.wait_for_title("seed 1, wave 2");
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and graphics adapters; scripts/test installs them"]
fn at_1280_by_720() {
    for backend in ["vulkan", "gl"] {
        walk(1, backend);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and graphics adapters; scripts/test installs them"]
fn at_2560_by_1440_with_a_scale_factor_of_2() {
    for backend in ["vulkan", "gl"] {
        walk(2, backend);
    }
}
