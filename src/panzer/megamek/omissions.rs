//! Says what of a map a MegaMek board cannot hold.

use super::terrain::BoardTerrain;
use super::write::{BoardFrame, board_levels};
use super::{HEX_SIZE_M, TERRAIN_KEY, THEME_KEY, id_text};
use crate::hex::{HexBounds, IdStyle};
use crate::panzer::contents::MapContents;
use crate::panzer::{MapTerrain, PanzerMap, RouteKind, SideFeature, TerrainTable};
use crate::value::words::{listed, rounded};

/// The terrain that a row of a map's table is when it is read back from a board.
fn read_back(map: &PanzerMap, terrain: &MapTerrain) -> MapTerrain {
    let mut written = BoardTerrain::default();
    written.set_cover(terrain, board_levels(map, terrain));
    written.cover()
}

/// The parts of a map that a board leaves out.
fn left_out(map: &PanzerMap, contents: &MapContents) -> Vec<&'static str> {
    let standard = TerrainTable::default();
    let is_kept = |row: &MapTerrain| standard.terrains.contains(row) || read_back(map, row) == *row;
    let has_own_table = !map.table.terrains.iter().all(is_kept)
        || TerrainTable { terrains: standard.terrains.clone(), ..(*map.table).clone() } != standard;
    let has_side = |kind: SideFeature| contents.has_side_feature[kind as usize];
    let has_labels = map.notes.values().any(|note| !note.label.is_empty())
        || map.named_routes().next().is_some();
    let parts = [
        (!map.title.is_empty(), "the title"),
        (has_labels, "labels"),
        (!map.counters.is_empty(), "counters"),
        (has_side(SideFeature::Wall), "walls"),
        (has_side(SideFeature::Hedgerow), "hedgerows"),
        (has_side(SideFeature::Stream), "streams on hexsides"),
        (map.underlay.is_some(), "the scan"),
        (map.id_style != IdStyle::Numbered, "lettered ids"),
        (map.hex_size_m != HEX_SIZE_M, "the hex size"),
        (map.north_deg.is_some() || map.origin.is_some(), "the place on the planet"),
        (has_own_table, "the table of heights"),
        (map.has_foreign_text(&[TERRAIN_KEY, THEME_KEY]), "what the map keeps for other programs"),
    ];
    parts.into_iter().filter_map(|(is_there, name)| is_there.then_some(name)).collect()
}

/// The parts of a map that a board has in another form, each as in "woods into heavy woods".
fn changed(map: &PanzerMap, contents: &MapContents, frame: &BoardFrame) -> Vec<String> {
    let used = map.table.terrains.iter().zip(contents.has_terrain).filter(|&(_, is_used)| is_used);
    let titles = used.map(|(terrain, _)| [terrain.title(), read_back(map, terrain).title()]);
    let mut changes =
        Vec::from_iter(titles.filter(|[old, new]| old != new).map(|titles| titles.join(" into ")));
    if contents.has_route[RouteKind::Stream as usize] {
        changes.push("streams into shallow water".to_owned());
    }
    if map.levels_m.is_some() {
        let contour_m = rounded(map.level_m() * f64::from(map.contours().interval), 2);
        changes.push(format!("each contour of {contour_m} m into one level"));
    }
    if frame.ids().any(|id| map.cell(frame.hex(id)).is_none()) {
        changes.push("hexes that are off the map into impassable ones".to_owned());
    }
    if frame.size[0] > HexBounds::MAX_SIDE_HEXES {
        changes.push("999 columns into 1,000, which hexorb cannot open".to_owned());
    }
    let is_renumbered = |&id: &_| map.cell(frame.hex(id)).is_some() && map.id(frame.hex(id)) != id;
    if let Some(id) = frame.ids().find(is_renumbered) {
        changes.push(format!("hex {} into {}", map.id_text(frame.hex(id)), id_text(id)));
    }
    changes
}

/// What writing a map as a board would leave out or change, as a clause for the user. It is `None` if nothing would be lost.
pub(crate) fn omissions(map: &PanzerMap) -> Option<String> {
    let contents = map.contents(map.bounds);
    let (left_out, changed) =
        (left_out(map, &contents), changed(map, &contents, &BoardFrame::of(map)));
    let clauses = [
        (!left_out.is_empty()).then(|| format!("cannot hold {}", listed(&left_out, "or"))),
        (!changed.is_empty()).then(|| format!("turns {}", listed(&changed, "and"))),
    ];
    let clauses =
        clauses.into_iter().flatten().reduce(|first, second| format!("{first}; it {second}"));
    clauses.map(|clauses| format!("a .board {clauses}"))
}
