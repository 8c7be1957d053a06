//! From a new world to a wave in its arena, in the real window, on two screens and two back ends.

use hexorb::grid::{CellId, Level};
use hexorb::world::{Settings, World};

use crate::desktop::{Desktop, Screen, wait_for};
use crate::program::Folder;

/// A cell of level 10 on seed 5, north of the equator and near a river's mouth.
fn river_mouth() -> CellId {
    let world = World::new(&Settings::default().with_seed(5.into()));
    let mut reader = world.reader();
    let mouth = Level::new(7).unwrap().cells().find(|&cell| {
        (10.0..40.0).contains(&cell.lat_lon().lat_deg())
            && reader.rivers(cell)[0].is_some()
            && reader.ground(cell.neighbours()[1]).elevation_m < 0.0
    });
    CellId::at(mouth.unwrap().lat_lon(), Level::new(10).unwrap())
}

fn export(desktop: &Desktop, folder: &Folder, name: &str) -> String {
    desktop.act("key ctrl+e");
    desktop.act("key Return");
    desktop.answer(name);
    let text = wait_for(name, || std::fs::read_to_string(folder.path(name)).ok());
    desktop.wait_until_idle();
    text
}

fn save(desktop: &Desktop, name: &str) {
    desktop.act("key ctrl+s");
    desktop.answer(name);
    desktop.wait_for_title(name);
}

fn walk(scale: u32, backend: &'static str) {
    let folder = Folder::new();
    let mouth = river_mouth().to_string();
    let open = |arguments: &str, title: &str| {
        let desktop =
            Desktop::open_on(Screen { size_pt: [1280, 720], scale, backend }, &folder, arguments);
        desktop.wait_for_title(title);
        desktop.wait_for_final_picture("the first view", |picture| {
            picture.dimensions() == (1280 * scale, 720 * scale)
                && picture[(766 * scale, 300 * scale)].0.iter().any(|&channel| channel > 45)
        });
        desktop
    };

    let desktop = open("--seed 5", "seed 5, level 5");
    let mesh = export(&desktop, &folder, "planet.obj");
    assert_eq!(mesh.lines().filter(|line| line.starts_with("f ")).count(), 10_242);
    desktop.click(81, 199);
    desktop.click(150, 228);
    desktop.answer(&mouth);
    desktop.wait_for_title("level 10");
    desktop.wait_until_idle();
    desktop.click(214, 199);
    desktop.click(766, 363);
    desktop.wait_for_title("not saved");
    desktop.answer("Lysmouth");
    desktop.wait_for_picture("the name", |_| true);
    save(&desktop, "lys.hexorb");
    desktop.quit();

    let middle = folder.json(&format!("cell {mouth} --seed 5"));
    let view = format!("lys.hexorb --at {},{} --altitude-km 346", middle["lat"], middle["lon"]);
    let desktop = open(&view, "lys.hexorb, level 10");
    let sheet = export(&desktop, &folder, "sheet.svg");
    assert!([">Lysmouth<", ">River<", &mouth].iter().all(|part| sheet.contains(part)));
    desktop.act("key m");
    desktop.wait_for_title("°N");
    desktop.wait_until_idle();
    desktop.act("key 3");
    desktop.act("key b");
    desktop.click(766, 363);
    desktop.act("key 2");
    desktop.click(916, 363);
    save(&desktop, "battle.txt");
    desktop.quit();
    let map = folder.read("battle.txt");
    assert!(map.contains("\n1712 buildings") && map.contains("\ncounter 2312 blue"), "{map}");

    let desktop = open("battle.txt", "battle.txt");
    desktop.click(766, 363);
    desktop.act(&format!("mousemove {} {}", 916 * scale, 363 * scale));
    let visible = folder.json("los battle.txt 1712 2312")["visible"] == true;
    desktop.wait_for_picture("the verdict's heading, in green or in red", |picture| {
        let heading = (280..440).flat_map(|x| (515..540).map(move |y| (x * scale, y * scale)));
        let inks = heading.map(|at| picture[at].0);
        inks.filter(|&[r, g, _]| r.abs_diff(g) > 40 && (g > r) == visible).count() > 50
    });
    desktop.click(126, 443);
    desktop.wait_for_title("wave 1");
    // F does nothing with no robot in sight, and nothing does after a defeat. Each game opens otherwise.
    let turns = format!(" {}space", "f ".repeat(6)).repeat(30);
    let won = ["w", "a", "s", "d", "q", "e", "z", "c"].iter().any(|step| {
        desktop.act(&format!("key --delay 2 r {step}{turns}"));
        desktop.wait_until_idle();
        !desktop.xdotool("getwindowname WINDOW").contains("wave 1")
    });
    assert!(won);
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
