//! What version 3 of the file adds: hindrances, units and lettered ids. Older files must mean what they did.

use std::path::Path;

use super::{at, parsed, saved};
use crate::hex::IdStyle;
use crate::panzer::file::read;
use crate::panzer::*;
use crate::sight::{HexMap, Hindrance};

const FIXTURE: &str = include_str!("../../../tests/fixtures/panzer-3.txt");

#[test]
fn a_version_3_file_opens_whole_and_saves_as_it_was() {
    let LoadedMap { map, warning } = read::parse(FIXTURE, Path::new("")).unwrap();
    assert_eq!((saved(&map).as_str(), warning), (FIXTURE, None));
    let hindrances = ["A1", "a2", "0103", "A4"].map(|id| map.hindrance(map.hex_named(id).unwrap()));
    let expected = [None, Some((20, 1)), Some((25, 3)), Some((30, 3))];
    assert_eq!(
        hindrances,
        expected.map(|both| both.map(|(top, amount)| Hindrance::new(top, amount)))
    );
    let heights = Vec::from_iter(map.counters.iter().map(|counter| counter.height(&map.table)));
    assert_eq!((heights, map.table.hindrance_limit), (vec![3, 25, 5], 4));
}

#[test]
fn light_woods_in_an_older_file_still_block_after_a_save() {
    for (start, top) in [
        ("", 30),
        ("# hexorb map 1\n", 30),
        ("# hexorb map 2\nterrain woods 4\nterrain light_woods 1\n", 40),
        ("# hexorb map 2\nterrain light-woods 1.5\n", 15),
    ] {
        let old = read::parse(&format!("{start}0101 Light-Woods\n"), Path::new("")).unwrap();
        let says_why = old.warning.is_some_and(|warning| warning.contains("# hexorb map 3"));
        assert_eq!(says_why, !start.contains("light-woods"), "{start}");
        for map in [parsed(&saved(&old.map)), old.map] {
            let hex = at(&map, "0101");
            assert_eq!((map.heights(hex).unwrap().top, map.hindrance(hex)), (top, None), "{start}");
        }
    }
}

#[test]
fn a_label_that_says_light_woods_and_a_lettered_line_of_unknown_kind_change_nothing() {
    for text in [
        "0101 clear \"light-woods\" # heavy-woods\n",
        "A1-A2 railway\nA1.02 cave\nids lettered\nA1 clear\n",
    ] {
        assert_eq!(saved(&parsed(text)), format!("# hexorb map 3\n{text}"));
    }
}

#[test]
fn an_older_file_may_use_the_new_words_for_terrain_and_in_prose() {
    let text = "terrain infantry 1\nUnit 3 moves first\nunit infantry 3 squads\nUnit tank 213\nunit infantry 1/A\nIds are printed\nC2 is the objective\n0101 infantry\n";
    let mut map = parsed(text);
    assert_eq!((map.heights(at(&map, "0101")).unwrap().top, map.kept_lines.len()), (10, 6));
    assert_eq!(map.table.units, TerrainTable::default().units);

    map.set_id_style(IdStyle::Lettered);
    let reopened = parsed(&saved(&map));
    assert!(
        reopened.bounds() == map.bounds() && saved(&reopened).contains("# C2 is the objective\n")
    );
}

#[test]
fn an_older_cut_gets_the_new_rows_in_proportion() {
    let map = parsed(
        "# hexorb map 2\nlevel-metres 1 0\nterrain woods 21\nterrain buildings 8\nterrain eye 2\n0101 clear",
    );
    let light_woods = &map.table.terrains[usize::from(TerrainTable::LIGHT_WOODS)];
    assert_eq!((light_woods.height, map.table.units), (140, [20, 8, 60]));
    assert_eq!(parsed(&saved(&map)), map);
}

#[test]
fn a_lettered_map_names_its_mistakes() {
    for (text, reason) in [
        ("A1 clear\nA2 woods\n", "`ids lettered`"),
        ("ids lettered\nA1 clear\nAB2 woods\n", "after Z come AA, BB"),
        ("ids lettered\nA1 clear\ncounter C9 red n ready\n", "within A1 to A1"),
    ] {
        let error = read::parse(text, Path::new("")).err().unwrap();
        assert!(error.reason.contains(reason), "{error:?}");
    }
    let mut map = sample();
    map.set_id_style(IdStyle::Lettered);
    assert!(saved(&map).contains("\nHH23 ") && parsed(&saved(&map)) == map);
}

#[test]
fn an_edited_table_gives_hexes_the_terrain_that_reopening_would() {
    let mut map = parsed("0101 trees village\n0102 old-orchard\n0103 cave");
    let mut table = TerrainTable::clone(&map.table);
    table.terrains[PanzerCover::Buildings as usize].height = 50;
    table.add(" Cave ", PanzerCover::Gully).unwrap();
    for name in ["cave", "smoke", "", "9 lives", "a\"b", "#x"] {
        assert!(table.add(name, PanzerCover::Woods).is_err(), "{name}");
    }
    map.set_table(table);
    for map in [parsed(&saved(&map)), map] {
        let names = ["0101", "0102", "0103"]
            .map(|id| map.terrain(map.cell(at(&map, id)).unwrap()).name.clone());
        assert_eq!(names, ["buildings", "woods", "cave"]);
    }
}
