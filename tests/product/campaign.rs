//! The commands on a saved campaign: its level, its hex size and its sheets.

use serde_json::json;

use crate::overwrite::edit_json;
use crate::program::{Folder, assert_refused};

/// A folder with `w.hexorb`, which has hexes of six miles on level 10, and a region called Vale.
fn with_campaign() -> Folder {
    let folder = Folder::new();
    folder.run("export w.hexorb --world @seed-5 --people 0 --hex-size 6mi --at 49.3,-3.2 --hexes 4x4 --region Vale");
    folder
}

#[test]
fn places_and_regions_are_on_the_campaigns_level_and_the_whole_planet_is_not() {
    let folder = with_campaign();
    assert_eq!(folder.json("cell --at 49.3,-3.2 --world w.hexorb")["level"], 10);
    assert_eq!(folder.json("cell L3-N --world w.hexorb")["level"], 3);
    let line = folder.json("los planet 49.3,-3.2 49.5,-3.2 --world w.hexorb");
    assert!(line["path"][0].as_str().unwrap().starts_with("L10-"));
    assert!(folder.run("fov planet 49.3,-3.2 --range 1 --world w.hexorb").starts_with("L10-"));
    for (area, id) in [("--at 49.3,-3.2 --hexes 3x3", "L10-"), ("", "L5-")] {
        folder.run(&format!("export a.csv --world w.hexorb {area}"));
        assert!(folder.read("a.csv").lines().skip(1).all(|row| row.starts_with(id)), "{area}");
    }
}

#[test]
fn a_sheet_leads_with_the_campaigns_hex_size_and_names_its_source() {
    let folder = with_campaign();
    folder.run("export a.svg --world w.hexorb --region Vale");
    for text in ["Seed 5", "One hex is 6 mi (9.66 km)", "hexes are 5.86 mi here"] {
        assert!(folder.read("a.svg").contains(text), "{text}");
    }
    folder.run("export a.svg --world w.hexorb --region Vale --players");
    assert!(!folder.read("a.svg").contains("Seed") && !folder.read("a.svg").contains("Vale"));
    folder.run("export earth.hexorb --heightmap earth");
    for world in ["--heightmap earth", "--world earth.hexorb"] {
        folder.run(&format!("export a.svg {world} --level 8 --at 46,8 --rings 1"));
        assert!(folder.read("a.svg").contains("s relief, seed 1"), "{world}");
    }
}

#[test]
fn a_hex_size_that_would_leave_the_party_on_another_level_is_refused() {
    let folder = with_campaign();
    let cell = "L10-E-635-989";
    edit_json(&folder, ["w.hexorb"; 2], |world| {
        world["party"] = json!({"cell": cell, "days": 0, "visited": cell, "seen": ""});
    });
    let before = folder.read_bytes("w.hexorb");
    let mut resize = folder.command("export w.hexorb --world w.hexorb --hex-size 24mi");
    assert_refused(&mut resize, 2, &["the party is on 10"]);
    assert!(folder.read_bytes("w.hexorb") == before);
    folder.run("export w.hexorb --world w.hexorb --hex-size 5mi");
}
