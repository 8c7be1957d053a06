//! Files, editing and the fit of a scan.

mod megamek;
mod sight;
mod text_mapper;
mod version_3;

use std::path::Path;

use glam::{DAffine2, DVec2};

use super::file::read;
use super::*;
use crate::hex::{Hex, HexBounds, HexId, Side, Stagger, centre};
use crate::io::text_file::decode;
use crate::sight::HexMap;

const FIXTURE: &str = include_str!("../../../tests/fixtures/panzer-1.txt");
/// The map of [`FIXTURE`] in format 2, with a mountain and a route that format 1 would read differently.
const FIXTURE_2: &str = include_str!("../../../tests/fixtures/panzer-2.txt");
const FOLDER: &str = "maps";

fn parsed(text: &str) -> PanzerMap {
    read::parse(text, Path::new(FOLDER)).unwrap().map
}

fn saved(map: &PanzerMap) -> String {
    text(map, Path::new(FOLDER))
}

fn at(map: &PanzerMap, id: &str) -> Hex {
    map.hex(id.parse().unwrap())
}

#[test]
fn a_version_1_file_opens_whole_and_saves_with_all_its_lines() {
    let LoadedMap { map, warning } = read::parse(FIXTURE, Path::new(FOLDER)).unwrap();
    let heights = |id| map.heights(at(&map, id)).map(|heights| [heights.ground, heights.top]);
    let expected =
        [Some([20, 60]), Some([-10, 20]), Some([0, 40]), Some([0, 15]), Some([-10, -10]), None];
    assert_eq!(["0102", "0103", "0201", "0202", "0203", "0302"].map(heights), expected);
    assert_eq!(map.fences(at(&map, "0102")).unwrap()[Side::North as usize], Some(28));
    assert_eq!((map.title.as_str(), map.counters.len()), ("The \"Old\" Mill", 2));
    assert!(warning.unwrap().contains("words (light-green) and unknown lines (1, "));
    let is_kept = |line: &&str| !line.starts_with("# hexorb map") && !line.contains("road");
    assert!(saved(&map).lines().filter(is_kept).eq(FIXTURE.lines().filter(is_kept)));
    assert_eq!(parsed(&saved(&map)), map);
    assert!(text(&map, Path::new("scans")).contains("underlay \"mill.png\" 40"));
    assert_eq!(parsed(&saved(&sample())), sample());
}

/// The ids of the hexes that a map's first named route passes.
pub(super) fn course(map: &PanzerMap) -> String {
    let (.., hexes) = map.named_routes().next().unwrap();
    hexes.into_iter().map(|hex| map.id(hex).to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_version_2_file_opens_whole_and_saves_with_all_its_lines() {
    let map = parsed(FIXTURE_2);
    // The map's woods are 4 levels high in place of 3, so its light and heavy woods grow in proportion.
    let new_rows = "terrain light-woods 2.7 like woods hinders 1\nterrain heavy-woods 2.7 like woods hinders 2\n";
    let expected = FIXTURE_2.replace("terrain orchard", &format!("{new_rows}terrain orchard"));
    assert_eq!(saved(&map), expected.replace("hexorb map 2", "hexorb map 3"));
    assert_eq!(course(&map), "0101 0202 0302 0303");
    let levels = ["0101", "0302"].map(|id| map.cell(at(&map, id)).unwrap().level);
    assert_eq!(levels, [0, 4]);
}

#[test]
fn a_version_1_map_keeps_its_roads_and_flat_mountains_through_a_save() {
    let old = parsed("# hexorb map 1\n0005 mountains\n0506 clear\n0005-0506 road \"A\"\n");
    for map in [parsed(&saved(&old)), old] {
        // As version 0.1.1 draws it.
        assert_eq!(course(&map), "0005 0106 0205 0306 0405 0506");
        assert_eq!(map.heights(at(&map, "0005")).unwrap().top, 0);
    }
}

#[test]
fn contours_thin_out_to_round_heights_only_where_levels_are_in_metres() {
    let hexes = "0101 clear\n0102 clear height44\n0103 clear height45\n0104 clear height480\n";
    assert_eq!(parsed(hexes).contours().interval, 1);
    let contours = parsed(&format!("level-metres 2 2410\n{hexes}")).contours();
    // Levels 44 and 45 are 2,498 m and 2,500 m, and the top is 3,370 m.
    assert_eq!((contours.interval, contours.band(44), contours.band(45)), (50, 0, 1));
    assert_eq!((contours.top_band, contours.first_level(1)), (9, 45));
    assert_eq!(parsed("level-metres 200 0\n0101 clear height5").contours().interval, 1);
}

#[test]
fn encodings_line_endings_and_spacing_do_not_change_the_map() {
    let clean = "0101 clear\n0102 woods height2 \"Höhe 112\"\n0101-0102 road\n";
    let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("{mark}{clean}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let variants = [
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        format!("\u{feff}\n\n  {}", clean.replace('\n', " \n\n")).into_bytes(),
        clean
            .replace("1 clear", "1\tCLEAR")
            .replace(" woods height2 ", "\t\tWoods\u{a0}HEIGHT2\t")
            .into_bytes(),
        clean.replacen('"', "„", 1).replacen('"', "“", 1).trim().into(),
        clean.chars().map(|letter| letter as u8).collect(),
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
    ];
    for bytes in variants {
        let read = saved(&parsed(&decode(&bytes).unwrap().text));
        assert_eq!(read.to_lowercase(), saved(&parsed(clean)).to_lowercase());
    }
}

#[test]
fn a_broken_line_is_an_error_with_its_number() {
    let broken = [
        ("01x1 woods", "hex id"),
        ("101 woods", "hex id"),
        ("0101-02 road", "hex id"),
        ("0102 woods height1.5", "whole level"),
        ("0102 woods height 2", "no space"),
        ("0102 \"Hill", "quotes"),
        ("1000.1 woods", "999 × 999"),
        ("-2147483648.1 woods", "hex id"),
        ("side 0101 up wall", "n, ne"),
        ("counter 0909 red n ready", "not on the map"),
        ("terrain woods 1e9", "number"),
        ("# hexorb map 4", "newer"),
        ("terrain wheat 1 hinders 0", "from 1 to 20"),
        ("terrain clear 0 hinders 1", "height above 0"),
        ("terrain wall 1 hinders 1", "only a hex's terrain and smoke"),
        ("hindrance-limit 2.5", "whole number"),
        ("counter 0101 red n ready \"A\" cavalry", "infantry or upstairs"),
        ("0\u{0}1\u{0}", "UTF-16 with no byte order mark"),
    ];
    for (line, reason) in broken {
        let fault =
            read::parse(&format!("0101 clear\n\n{line}\n"), Path::new("")).err().expect(line);
        assert!(fault.line == Some(3) && fault.reason.contains(reason), "{line}: {fault:?}");
    }
}

#[test]
fn the_tallest_of_several_terrain_words_wins_and_prose_is_kept_as_unknown_lines() {
    for (words, name) in [
        ("marsh town", "buildings"),
        ("woods rough", "woods"),
        ("clear gully", "gully"),
        ("grass water", "water"),
    ] {
        let map = parsed(&format!(
            "Side A sets up first\n1st Panzer\n010101 sea\n0101 {words} HEIGHTS “Café «Rex»”"
        ));
        assert_eq!(map.terrain(map.cell(at(&map, "0101")).unwrap()).name, name);
        assert_eq!(map.kept_lines.len(), 3);
    }
}

#[test]
fn any_label_survives_a_save() {
    for label in
        ["a \"b\" c", "back\\", "\\\"", "“curly”", "# no comment", "height9 woods", "مرحبا 🌲"]
    {
        let mut map = parsed("0101 clear");
        map.set_label(at(&map, "0101"), label);
        assert_eq!(parsed(&saved(&map)), map, "{label}");
    }
}

#[test]
fn painting_keeps_unknown_words_and_erasing_splits_a_road() {
    let mut map = parsed(
        "0101 dark-green swamp\n0102 clear\n0103 clear\n0104 clear\n0105 clear\n0101-0105 trail \"Old Way\"",
    );
    map.paint(&[at(&map, "0101")], PanzerCover::Woods as u8);
    map.erase_routes(RouteKind::Road, at(&map, "0103"));
    let file = saved(&map);
    assert!(
        file.contains("0101 woods dark-green\n")
            && file.ends_with("0101-0102 trail \"Old Way\"\n0104-0105 trail \"Old Way\"\n"),
        "{file}"
    );
}

#[test]
fn random_edits_survive_a_save_and_undo_restores_the_original() {
    let mut history = MapHistory::new(sample());
    let mut state = crate::world::Seed::from(1);
    for _ in 0..300 {
        state = state.mix(1);
        let [kind, column, row, other] =
            state.signed_units().map(|unit| ((unit + 1.0) * 500.0) as i32);
        history.step(|map| {
            let hex = map.hex(HexId { column: column % 36, row: row % 25 });
            let side = Side::ALL[other as usize % 6];
            let far = hex.plus(Hex::new(2, 1), other % 4);
            match kind % 9 {
                0 => map.paint(&PanzerMap::stroke(hex, far, 1), other as u8 % 9),
                1 => map.remove(&PanzerMap::stroke(hex, hex, 1)),
                2 => map.draw_route(RouteKind::Road, hex, far),
                3 => map.erase_routes(RouteKind::Road, hex),
                4 => map.set_side_feature(hex, side, SideFeature::Wall, true),
                5 => map.set_stagger([Stagger::EvenLower, Stagger::OddLower][other as usize % 2]),
                6 => map.resize(HexBounds::of_size(30 + other % 8, 20 + other % 5)),
                7 => map.paint(&map.region(hex), other as u8 % 9),
                _ => map.set_level(hex, other as i16 % 4),
            }
        });
        let map = history.map();
        let reopened = parsed(&saved(history.map()));
        let is_same = map.cells_in(map.bounds()).eq(reopened.cells_in(map.bounds()));
        assert!(is_same, "after edit {}", kind % 9);
    }
    assert!(history.is_unsaved());
    for _ in 0..300 {
        history.undo();
    }
    assert!(*history.map() == sample() && !history.is_unsaved());
}

#[test]
fn a_fit_undoes_stretch_and_skew_and_shows_a_wrong_stagger() {
    let scan_from_sheet =
        DAffine2::from_cols(DVec2::new(41.0, 1.3), DVec2::new(-0.6, 39.2), DVec2::new(80.0, -15.0));
    let anchors = ["0101", "2001", "0215", "1915"].map(|id| id.parse().unwrap());
    let anchors = anchors.map(|id| Anchor {
        id,
        pixel: scan_from_sheet.transform_point2(centre(Stagger::OddLower.hex(id))),
    });
    let fit = GridFit::of(&anchors, Stagger::OddLower).unwrap();
    assert!(fit.error_px < 1e-9);
    assert!(fit.sheet_from_scan.abs_diff_eq(scan_from_sheet.inverse(), 1e-9));
    assert!(GridFit::of(&anchors, Stagger::EvenLower).unwrap().error_hexes > 0.3);
    assert!(GridFit::of(&anchors[..2], Stagger::OddLower).is_none());
    assert!(GridFit::of(&[], Stagger::OddLower).is_none());
}

#[test]
fn a_road_along_the_edge_stays_on_the_map_and_a_village_among_trees_has_both() {
    let hexes =
        (1..=7).flat_map(|column| (1..=3).map(move |row| format!("0{column}0{row} clear\n")));
    let text = hexes.collect::<String>() + "0202 trees village\n0101-0701 road\n0203-0603 road";
    let map = parsed(&text);
    let cell = |id: &str| map.cell(at(&map, id)).unwrap();
    let sides = |id: &str| cell(id).links[RouteKind::Road as usize].iter().count();
    let top_row = ["0101", "0201", "0301", "0401", "0501", "0601", "0701"];
    assert_eq!(top_row.map(sides), [1, 2, 2, 2, 2, 2, 1]);
    assert_eq!(["0203", "0303", "0403", "0503", "0603"].map(sides), [1, 2, 2, 2, 1]);
    let cell = cell("0202");
    assert!(map.cover(cell) == PanzerCover::Woods && map.has_cover(cell, PanzerCover::Buildings));
}
