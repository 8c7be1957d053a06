//! Reading and writing MegaMek's boards.

use super::{at, parsed, saved};
use crate::hex::{HexBounds, HexId, Side, Stagger};
use crate::panzer::*;

const BOARD: &str = include_str!("../../../tests/fixtures/ford.board");

fn board(text: &str) -> PanzerMap {
    megamek::parse(text).unwrap().map
}

/// The lines of a map as a board that the fixture does not have.
fn changed_lines(map: &PanzerMap) -> Vec<String> {
    let is_new = |line: &&str| !BOARD.lines().any(|old| old == *line);
    megamek::text(map).lines().filter(is_new).map(str::to_owned).collect()
}

#[test]
fn a_board_gives_its_levels_terrains_and_roads() {
    let LoadedMap { map, warning } = megamek::parse(BOARD).unwrap();
    assert!(warning.unwrap().contains("(cliff_top, fluff) have no effect"));
    for (id, level, name, height, hindrance) in [
        ("0102", 0, "light-woods", 20, 1),
        ("0103", 0, "heavy-woods", 20, 2),
        ("0401", 2, "ultra-woods", 30, 3),
        ("0403", 0, "light-woods-1", 10, 1),
        ("0302", 0, "buildings-4", 40, 0),
        ("0503", 0, "buildings", 20, 0),
        ("0502", 0, "industry-3", 30, 1),
        ("0501", -1, "marsh", 0, 0),
        ("0203", 0, "water", 0, 0),
        ("0402", 0, "fields", 0, 0),
        ("0404", 0, "rough", 0, 0),
        ("0304", 0, "pavement", 0, 0),
    ] {
        let cell = map.cell(at(&map, id)).unwrap();
        let terrain = map.terrain(cell);
        let found = (cell.level, terrain.name.as_str(), terrain.height, terrain.hindrance);
        assert_eq!(found, (level, name, height, hindrance), "{id}");
    }
    let exits = |id: &str| {
        Vec::from_iter(map.cell(at(&map, id)).unwrap().links[RouteKind::Road as usize].iter())
    };
    let through = vec![Side::North, Side::South];
    assert_eq!(["0201", "0202", "0204"].map(exits), [vec![Side::South], through.clone(), through]);
    assert_eq!((map.stagger(), map.hex_size_m), (Stagger::EvenLower, 30.0));
}

#[test]
fn an_unedited_board_is_written_as_it_was_even_after_a_save_in_our_format() {
    for map in [board(BOARD), parsed(&saved(&board(BOARD)))] {
        assert_eq!((megamek::text(&map).as_str(), megamek::omissions(&map)), (BOARD, None));
    }
    assert!(is_map(BOARD) && !crate::arena::is_arena(BOARD));
}

#[test]
fn an_edit_replaces_only_what_it_changes() {
    let mut map = board(BOARD);
    map.paint(&[at(&map, "0301"), at(&map, "0302")], TerrainTable::HEAVY_WOODS);
    map.set_level(at(&map, "0103"), 3);
    map.set_smoke(at(&map, "0403"), false);
    map.paint(&[at(&map, "0204")], PanzerCover::Water as u8);
    map.paint(&[at(&map, "0304")], PanzerCover::Clear as u8);
    assert_eq!(
        changed_lines(&map),
        [
            r#"hex 0301 1 "fluff:3:2;woods:2;foliage_elev:2" "grass""#,
            r#"hex 0302 0 "woods:2;foliage_elev:2" """#,
            r#"hex 0103 3 "jungle:2" "tropical""#,
            r#"hex 0403 0 "woods:1;foliage_elev:1" """#,
            r#"hex 0204 0 "water:1;bridge:2:9;bridge_cf:40;bridge_elev:0" "" # leaves the board"#,
            r#"hex 0304 0 "" """#,
        ]
    );
    assert_eq!(megamek::omissions(&map), None);

    // The road in 0202 states no exits, so it would join the new one in 0102 if it were left as it is.
    let mut map = board(BOARD);
    map.draw_route(RouteKind::Road, at(&map, "0101"), at(&map, "0102"));
    map.erase_routes(RouteKind::Road, at(&map, "0204"));
    assert_eq!(
        changed_lines(&map),
        [
            r#"hex 0101 0 "road:1:8" """#,
            r#"hex 0201 0 "road:1:8" """#,
            r#"hex 0102 0 "woods:1;foliage_elev:2;road:1:1" """#,
            r#"hex 0202 0 "road:2:9" """#,
            r#"hex 0203 0 "water:2;rapids:1;bridge_cf:40;bridge_elev:0;bridge:2:1" """#,
            r#"hex 0204 0 "" "" # leaves the board"#,
        ]
    );
}

#[test]
fn every_stagger_keeps_its_hexes_neighbours_on_a_board() {
    for start in [
        "",
        "columns odd-lower\n",
        "option horizontal\n",
        "option horizontal\noption swap-even-odd\n",
    ] {
        for first in [HexId { column: 1, row: 1 }, HexId { column: -2, row: 4 }] {
            let last = HexId { column: first.column + 3, row: first.row + 2 };
            let hexes = (1..).zip(HexBounds { first, last }.ids());
            let text =
                String::from_iter(hexes.map(|(level, id)| format!("{id} clear height{level}\n")));
            let map = parsed(&format!("{start}{text}"));
            // Each hex has a level of its own, and a hex that is off the map has 0.
            let neighbourhoods = |map: &PanzerMap| {
                let level = |hex| map.cell(hex).map_or(0, |cell| cell.level);
                let hexes = map.cells_in(map.bounds()).filter(|(_, cell)| cell.level > 0);
                let around = hexes.map(|(hex, cell)| {
                    (cell.level, Side::ALL.map(|side| level(hex.neighbour(side))))
                });
                std::collections::BTreeSet::from_iter(around)
            };
            assert_eq!(
                neighbourhoods(&board(&megamek::text(&map))),
                neighbourhoods(&map),
                "{start} {first}"
            );
        }
    }
}

#[test]
fn writing_a_board_says_what_it_cannot_hold() {
    assert_eq!(
        megamek::omissions(&sample()).unwrap(),
        "a .board cannot hold the title, labels, counters, walls, hedgerows, streams on hexsides or the hex size; \
         it turns scrub into light woods, gully into clear, woods into heavy woods and streams into shallow water"
    );
    let map = parsed("hex-size 30\nhindrance-limit 5\n0201 dark-green rough\n0301 clear");
    assert_eq!(
        megamek::omissions(&map).unwrap(),
        "a .board cannot hold the table of heights or what the map keeps for other programs; \
         it turns hexes that are off the map into impassable ones"
    );
    let map = parsed("hex-size 30\nlevel-metres 2 100\n0305 clear\n0306 clear height90");
    assert_eq!(
        megamek::omissions(&map).unwrap(),
        "a .board turns each contour of 20 m into one level and hex 0305 into 0101"
    );
    assert!(megamek::text(&map).contains("hex 0102 9 "));
}

#[test]
fn the_order_of_a_full_board_counts_and_the_ids_of_a_partial_one() {
    let level = |text: &str, id: &str| {
        let LoadedMap { map, warning } = megamek::parse(text).unwrap();
        (map.cell(at(&map, id)).unwrap().level, warning.unwrap_or_default())
    };
    let (found, warning) =
        level("size 2 1\nhex 0505 1 \"\" \"\"\nhex 0101 2 \"\" \"\"\nend", "0101");
    assert!(found == 1 && warning.contains("the order counts"), "{warning}");
    let (found, warning) = level("size 3 3\nhex 0203 4 \"\"\nend", "0203");
    assert!(found == 4 && warning.contains("1 of its 9 hexes"), "{warning}");
    let wide = megamek::text(&parsed("0101 clear\n101.101 clear height7"));
    assert!(wide.ends_with("hex 101101 7 \"\" \"\"\nend\n"));
    assert_eq!(level(&wide, "101.101").0, 7);
}

#[test]
fn a_broken_board_is_an_error_with_its_line() {
    for (text, line, reason) in [
        ("size 1000 1", Some(1), "from 1 to 999"),
        ("size 99999999999 99999999999", Some(1), "from 1 to 999"),
        ("hex 0101 0 \"\" \"\"", Some(1), "must come before"),
        ("size 1 1\nhex 0101 0\nhex 0201 0", Some(3), "all of its 1 × 1 hexes"),
        ("size 1 1\nhex 0101 1000", Some(2), "from -999 to 999"),
        ("size 1 1\nhex 0101 0 \"woods:x\"", Some(2), "woods:1"),
        ("size 1 1\nhex 0101 0 \"woods:1", Some(2), "quotes"),
        ("size 1 1\nhex \"water\" WATER \"a.gif\" -1", Some(2), "first format"),
        ("size 2 2\nhex 0101 0 \"\" \"\"", None, "cut short"),
        ("# only a comment", None, "size 16 17"),
    ] {
        let error = megamek::parse(text).err().expect(text);
        assert!(error.line == line && error.reason.contains(reason), "{text}: {error:?}");
    }
}
