//! Moving the planet in the real window, and the settings that the window keeps between runs.

use image::RgbImage;

use crate::desktop::{Desktop, Screen};
use crate::program::{Folder, wait_for};

/// The fraction of the map, right of the side panel, in which two screenshots clearly differ.
fn map_difference(a: &RgbImage, b: &RgbImage) -> f64 {
    let on_map = a.enumerate_pixels().filter(|&(x, y, _)| x > 260 && y > 45 && y < a.height() - 35);
    let differs: Vec<bool> =
        on_map.map(|(x, y, pixel)| (0..3).any(|k| pixel[k].abs_diff(b[(x, y)][k]) > 12)).collect();
    differs.iter().filter(|&&differs| differs).count() as f64 / differs.len() as f64
}

/// The first column and the width of the planet, along the row through the window's middle.
fn planet_span(picture: &RgbImage) -> (u32, u32) {
    let lit = |&x: &u32| picture[(x, picture.height() / 2)].0.iter().any(|&channel| channel > 45);
    let columns: Vec<u32> = (260..picture.width()).filter(lit).collect();
    (columns.first().copied().unwrap_or(0), columns.len() as u32)
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a graphics adapter; scripts/test installs them"]
fn the_planet_can_be_dragged_zoomed_refined_reset_and_resized() {
    let folder = Folder::new();
    // Labels keep their earlier positions, so with them the first view would not return pixel for pixel.
    let mut desktop = Desktop::open(&folder, "--level 5 --bare");
    desktop.wait_for_title("seed 1, level 5");
    // The hint would be in the first picture only. Its button moves while the window is resized.
    desktop.act("");
    desktop.click("×");
    desktop.wait_for_no_text("Slide Level");
    desktop.point_at([100, 780]);
    let start = desktop.wait_for_picture("the planet", |picture| planet_span(picture).1 > 500);

    for step in ["mousemove 700 400", "mousedown 1", "mousemove 800 420", "mousemove 900 440"] {
        desktop.send(step);
    }
    desktop.act("");
    desktop.send("mouseup 1");
    let turned =
        desktop.wait_for_picture("a turn", |picture| map_difference(&start, picture) > 0.15);
    assert!(planet_span(&turned).1.abs_diff(planet_span(&start).1) < 8);

    desktop.send("click --repeat 2 4");
    let zoomed = desktop
        .wait_for_picture("a zoom", |picture| planet_span(picture).1 > planet_span(&start).1 + 100);

    desktop.press("plus plus");
    desktop.wait_for_title("level 7");
    let finer =
        desktop.wait_for_picture("finer hexes", |picture| map_difference(&zoomed, picture) > 0.05);
    assert!(planet_span(&finer).1.abs_diff(planet_span(&zoomed).1) < 8);

    desktop.press("minus minus r");
    desktop.wait_for_picture("the first view again", |picture| {
        map_difference(&start, picture) < 0.002
    });

    desktop.send("windowsize WINDOW 1 1");
    desktop.send("windowsize WINDOW 901 500");
    desktop.wait_for_picture("a smaller planet in the middle of a smaller map", |picture| {
        let (left, width) = planet_span(picture);
        picture.dimensions() == (901, 500)
            && (350..450).contains(&width)
            && (left + width / 2).abs_diff(576) < 10
    });
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a graphics adapter; scripts/test installs them"]
fn the_window_reopens_as_it_was_unless_flags_say_otherwise() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("home")).unwrap();
    folder.write("home/settings.json", "damaged");
    let mut desktop = Desktop::open(&folder, "--seed oak --level 3");
    desktop.wait_for_title("seed oak, level 3");
    desktop.press("plus");
    wait_for("the settings", || {
        std::fs::read_to_string(folder.path("home/settings.json"))
            .ok()
            .filter(|text| text.contains("\"level\": 4"))
    });
    assert_eq!(folder.read("home/settings-unread-1.json"), "damaged");
    drop(desktop);
    Desktop::open(&folder, "").wait_for_title("seed oak, level 4");
    Desktop::open(&folder, "--seed ash").wait_for_title("seed ash, level 4");
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a graphics adapter; scripts/test installs them"]
fn the_window_opens_with_its_class_within_its_screen_and_at_the_size_that_it_had() {
    let folder = Folder::new();
    let on = |size_pt: [u32; 2], scale: u32| {
        Desktop::open_on(Screen { size_pt, scale, backend: "vulkan" }, &folder, "--level 0 --bare")
    };
    let mut small = on([1024, 640], 2);
    assert!(small.has_class("hexorb"));
    let [width, height] = small.opening_size_px;
    assert!((1900..2048).contains(&width) && (1000..1200).contains(&height), "{width} × {height}");
    small.send("windowsize WINDOW 1800 1000");
    small.wait_for_picture("a smaller window", |picture| picture.dimensions() == (1800, 1000));
    small.quit();
    assert_eq!(on([1280, 800], 1).opening_size_px, [900, 500]);
}
