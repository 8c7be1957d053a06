//! Maps written for Text Mapper and other editors.

use std::path::Path;

use super::at;
use crate::hex::centre;
use crate::panzer::file::read;
use crate::panzer::*;

fn loaded(text: &str) -> (PanzerMap, String) {
    let LoadedMap { map, warning } = read::parse(text, Path::new("")).unwrap();
    (map, warning.unwrap_or_default())
}

fn saved(map: &PanzerMap) -> String {
    text(map, Path::new("")).replace("# hexorb map 3\n", "")
}

fn terrain(map: &PanzerMap, id: &str) -> (String, i16) {
    let terrain = map.terrain(map.cell(at(map, id)).unwrap());
    (terrain.name.clone(), terrain.height)
}

#[test]
fn forms_and_compounds_of_a_word_mean_its_terrain() {
    for (name, words) in [
        ("woods", "woodland woodlands forests forested rainforest pinewood fir-forests wooded"),
        ("marsh", "marshes swamps swampy marshland saltmarsh wetlands"),
        ("buildings", "cities villages watchtower farmhouse large-town towns"),
        ("rough", "foothills hilly mountainous hilltop mountains2 rocky"),
        ("fields", "cornfield farmland crops"),
        ("clear", "fence season street grasslands fires subalpine outcrop minefield moored"),
    ] {
        for word in words.split(' ') {
            assert_eq!(terrain(&loaded(&format!("0101 {word}")).0, "0101").0, name, "{word}");
        }
    }
}

#[test]
fn inflections_match_a_terrain_that_the_map_defines() {
    for (defined, used) in
        [("mountain", "mountains"), ("mountains", "mountain"), ("mountain", "fir-mountains")]
    {
        let (map, warning) = loaded(&format!("terrain {defined} 4\n0101 {used}"));
        assert_eq!((terrain(&map, "0101"), warning.as_str()), ((defined.to_owned(), 40), ""));
    }
    assert_eq!(terrain(&loaded("terrain forest 1\n0101 forests").0, "0101").1, 10);
    assert_eq!(terrain(&loaded("terrain hill 1\n0101 forest-hill").0, "0101").1, 30);
}

#[test]
fn hills_and_mountains_block_sight_unless_their_line_says_they_are_flat() {
    for (words, level) in [
        ("hills", 2),
        ("forest-hill", 2),
        ("grey mountains", 4),
        ("mountains height1", 1),
        ("mountains height4", 4),
        ("mountains height0", 0),
    ] {
        let file = format!("0101 grass\n0102 {words}\n0103 grass\n");
        let (map, _) = loaded(&file);
        assert_eq!((map.cell(at(&map, "0102")).unwrap().level, saved(&map)), (level, file));
        let sight = map.sight(at(&map, "0101"), at(&map, "0103"), SightRules::default());
        assert_eq!(sight.unwrap().visible, level == 0, "{words}");
    }
    for (lines, level) in [("0101 hill\n0101 peak", 6), ("0101 hill height0\n0101 peak", 0)] {
        let (map, _) = loaded(lines);
        assert_eq!(map.cell(at(&map, "0101")).unwrap().level, level);
    }
}

#[test]
fn a_route_takes_the_hexes_that_text_mapper_gives_it() {
    // Each course is worked out by the rule of Text Mapper's `Line/Hex.pm`.
    for (waypoints, hexes) in [
        ("0005-0506", "0005 0106 0206 0306 0406 0506"),
        ("0506-0005", "0506 0405 0305 0205 0105 0005"),
        ("0101-0404", "0101 0201 0302 0303 0403 0404"),
        ("0202-0005", "0202 0103 0104 0105 0005"),
        ("0101-0201-0101", "0101 0201 0101"),
    ] {
        let file = format!("0101 grass\n{waypoints} road \"A\"\n");
        let (map, _) = loaded(&file);
        assert_eq!((super::course(&map).as_str(), saved(&map)), (hexes, file));
    }
}

#[test]
fn saving_keeps_all_that_text_mapper_reads() {
    let file = r#"water path M 0,0 L 10,10
1000 attributes fill="red"
side attributes fill="grey" stroke-width="2"
0101 forest name="Old Wood" population="120"
0102 grass "Sea" 20 translate(-75, -43.3) rotate(30)
0103 Water height0 "A\B" 9 "Second" 12 # two labels
0104 grass owner="Rex"
"#;
    let (mut map, _) = loaded(file);
    assert_eq!(saved(&map), file);
    let labels: Vec<&str> = map.notes.values().map(|note| note.label.as_str()).collect();
    assert_eq!(labels, ["Old Wood", "Sea", "A\\B / Second", ""]);
    map.set_label(at(&map, "0101"), "New Wood");
    map.set_label(at(&map, "0102"), "Bay");
    assert_eq!(saved(&map), file.replace("Old", "New").replace("Sea", "Bay"));
}

#[test]
fn of_stacked_maps_the_top_one_is_shown_and_the_others_are_kept() {
    let file =
        "010102 cave\n010101-020202 trail\n010101 woods\n020201 grass\n010101-020201 river\n";
    let (map, warning) = loaded(file);
    assert!(warning.contains("unknown lines (2, from \"010102 cave\")"), "{warning}");
    assert_eq!((terrain(&map, "0101").0.as_str(), map.routes.len()), ("woods", 1));
    assert_eq!(saved(&map), file);
    assert_eq!(saved(&loaded("100.101.02 sea\n").0), "100.101.02 sea\n");
    assert!(loaded("0101 grass\n0202 grass\n010101-020201 river").1.contains("unknown lines (1"));
}

#[test]
fn obsidian_layout_options_change_the_stagger() {
    let hexes = "0101 grass\n0102 grass\n0201 grass\n0202 grass\n";
    // The diagonal whose hexes touch.
    for (options, touching) in [
        ("", ["0102", "0201"]),
        ("option swap-even-odd\n", ["0101", "0202"]),
        ("option horizontal\n", ["0201", "0102"]),
        ("option horizontal\noption swap-even-odd\n", ["0101", "0202"]),
    ] {
        let file = format!("{options}{hexes}");
        let (map, warning) = loaded(&file);
        assert_eq!(at(&map, touching[0]).distance(at(&map, touching[1])), 1, "{options}");
        assert_eq!(warning.contains("top at the left"), options.contains("horizontal"));
        assert_eq!(saved(&map), file);
        let [low, high] = map.bounds().extent(map.stagger());
        for (hex, _) in map.cells_in(map.bounds()) {
            assert_eq!(centre(hex).clamp(low, high), centre(hex));
            assert!(map.bounds().within(map.stagger(), [centre(hex); 2], 0).contains(map.id(hex)));
        }
    }
}

#[test]
fn a_map_in_an_obsidian_note_is_saved_back_into_it() {
    let note =
        "# Vale\n1. buy dice\n```text-mapper\n0101 town \"Places/Ash|Ash\"\n```\n2024 was fun\n";
    let (map, warning) = loaded(note);
    assert!(is_map(note) && warning.is_empty());
    assert_eq!(map.notes.values().next().unwrap().label, "Ash");
    assert_eq!(saved(&map), note);
    let broken = read::parse(&note.replace("0101", "01x1"), Path::new("")).err().unwrap();
    assert_eq!(broken.line, Some(4));
}

#[test]
fn a_tiled_map_is_refused_with_an_error_that_names_tiled() {
    for file in
        ["<?xml version=\"1.0\"?>\n<map orientation=\"hexagonal\">\n1,2,1,", "{\"tilewidth\":32}"]
    {
        assert!(read::parse(file, Path::new("")).err().unwrap().reason.contains("Tiled"));
    }
}
