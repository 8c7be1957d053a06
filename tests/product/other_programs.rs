//! Panzer maps as boards for MegaMek and as maps for Tiled.

use std::collections::BTreeMap;

use serde_json::json;

use crate::program::{Folder, assert_refused};

const BOARD: &str = include_str!("../fixtures/ford.board");

#[test]
fn a_board_is_a_map_for_every_command_and_is_never_replaced_unasked() {
    let folder = Folder::new();
    folder.write("ford.board", BOARD.replace('\n', "\r\n"));
    let (stdout, _) = folder.run_with_stderr("los ford.board 0101 0104 --json");
    let sight: serde_json::Value = serde_json::from_str(&stdout).unwrap();
    assert_eq!((&sight["hindrance"], &sight["blocked_by"]), (&json!(3), &json!(["0103"])));

    folder.run_with_stderr("export copy.board --map ford.board");
    assert_eq!(folder.read("copy.board"), BOARD);
    folder.write("m.txt", "0101 clear");
    assert_refused(&mut folder.command("export copy.board --map m.txt"), 1, &["board", "--force"]);
    assert_refused(&mut folder.command("export planet.board"), 2, &["--map", "hexorb map"]);
}

#[test]
fn a_place_on_the_planet_becomes_a_board_that_megamek_accepts() {
    let folder = Folder::new();
    let (_, warning) =
        folder.run_with_stderr("map alps.board --world @earth --at 46.5,8.0 --hexes 16x17");
    assert!(
        warning.contains("cannot hold the title") && warning.contains("into one level"),
        "{warning}"
    );
    let board = folder.read("alps.board");
    let lines = Vec::from_iter(board.lines());
    assert_eq!((lines[0], lines.len(), lines[273]), ("size 16 17", 274, "end"));
    let hexes = Vec::from_iter(lines[1..273].iter().map(|line| Vec::from_iter(line.split(' '))));
    assert_eq!((hexes[1][1], hexes[16][1]), ("0201", "0102"));
    let levels = hexes.iter().map(|words| words[2].parse::<i32>().unwrap());
    assert!((4..=11).contains(&levels.max().unwrap()));
    // MegaMek refuses a hex whose terrain lacks the values that go with it.
    for (terrain, needs) in
        [("woods:", "foliage_elev:"), ("building:", "bldg_cf:"), ("bridge:", "bridge_elev:")]
    {
        assert!(hexes.iter().all(|words| words[3].contains(terrain) == words[3].contains(needs)));
    }
}

#[test]
fn a_tiled_map_has_each_hexs_terrain_and_level_and_a_tileset_beside_it() {
    let folder = Folder::new();
    let hexes = "0101 woods height2 \"<Tom & \\\"Jerry\\\">\"\n0102 clear\n0201 water height-1\n0302 buildings\n0101-0102 road\n";
    for (stagger, lower) in [("even-lower", "odd"), ("odd-lower", "even")] {
        folder.write(
            "m.txt",
            format!("columns {stagger}\n{hexes}counter 0102 red s ready \"a\\\"b\" infantry"),
        );
        assert_eq!(folder.run("export m.tmx --map m.txt"), "the tileset is m-tiles.png\n");
        let text = folder.read("m.tmx");
        let document = roxmltree::Document::parse(&text).unwrap();
        let named =
            |tag: &'static str| document.descendants().filter(move |node| node.has_tag_name(tag));
        let shape = ["orientation", "staggeraxis", "staggerindex", "width", "height"];
        assert_eq!(
            shape.map(|name| document.root_element().attribute(name).unwrap()),
            ["hexagonal", "x", lower, "3", "2"]
        );

        // The value of each tile's first property, by its number in a layer.
        let values = BTreeMap::from_iter(named("tile").map(|tile| {
            let first = tile.descendants().find_map(|property| property.attribute("value"));
            (tile.attribute("id").unwrap().parse::<u32>().unwrap() + 1, first.unwrap())
        }));
        let layers = Vec::from_iter(named("data").map(|data| {
            let numbers =
                data.text().unwrap().split(',').map(|number| number.trim().parse().unwrap());
            Vec::from_iter(numbers.map(|number: u32| *values.get(&number).unwrap_or(&"-")))
                .join(" ")
        }));
        assert_eq!(
            layers,
            ["2 -1 - 0 - 0", "woods water - clear - buildings", "road - - road - -"]
        );
        assert_eq!(named("text").next().unwrap().text(), Some("<Tom & \"Jerry\">"));
        assert_eq!(named("object").next_back().unwrap().attribute("name"), Some("a\"b"));

        let (image, picture) = (named("image").next().unwrap(), folder.read_picture("m-tiles.png"));
        let size =
            ["width", "height"].map(|name| image.attribute(name).unwrap().parse::<u32>().unwrap());
        assert_eq!(
            (image.attribute("source"), size),
            (Some("m-tiles.png"), picture.dimensions().into())
        );
    }
    folder.write("m.tmx", folder.read("m.tmx").replace("Roads", "Lanes"));
    assert_refused(&mut folder.command("export m.tmx --map m.txt"), 1, &["Tiled", "edited"]);
}
