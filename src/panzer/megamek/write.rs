//! Writes a map as a MegaMek board.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::roads::{self, BoardRoad};
use super::terrain::BoardTerrain;
use super::{KEPT_LINE_PREFIX, TERRAIN_KEY, THEME_KEY, id_text};
use crate::hex::{Hex, HexId, Side, Stagger};
use crate::panzer::file::checksum;
use crate::panzer::map::DEFAULT_LEVEL_M;
use crate::panzer::tokens::quote;
use crate::panzer::{MapHex, MapTerrain, PanzerCover, PanzerMap, RouteKind, Sides};

/// Where a map lies on a board, whose first hex is `0101` and whose even columns always sit lower.
pub(super) struct BoardFrame {
    /// The map's hex at the board's `0101`. If the map's first column sits lower, it is in one more column to the left.
    corner: Hex,
    /// The board's columns and rows.
    pub size: [i32; 2],
}

impl BoardFrame {
    pub fn of(map: &PanzerMap) -> Self {
        let (top_left, size) = map.bounds.top_left(map.stagger);
        let is_lower = map.stagger.is_lower(top_left);
        let corner = if is_lower { top_left.neighbour(Side::NorthWest) } else { top_left };
        Self { corner, size: [size[0] + i32::from(is_lower), size[1]] }
    }

    /// The map's hex at one of the board's ids.
    pub fn hex(&self, id: HexId) -> Hex {
        let [first, hex] = [HexId { column: 1, row: 1 }, id].map(|id| Stagger::EvenLower.hex(id));
        self.corner.plus(hex.plus(first, -1), 1)
    }

    /// The board's ids, row by row.
    pub fn ids(&self) -> impl Iterator<Item = HexId> {
        let [columns, rows] = self.size;
        (1..=rows).flat_map(move |row| (1..=columns).map(move |column| HexId { column, row }))
    }
}

/// A terrain's height in a board's levels, which are taken to be as high as a map's usual ones.
pub(super) fn board_levels(map: &PanzerMap, terrain: &MapTerrain) -> i32 {
    let levels = map.height_m(terrain.height) / DEFAULT_LEVEL_M;
    (levels.round() as i32).max(1)
}

struct BoardWriter<'a> {
    map: &'a PanzerMap,
    /// The roads in the terrains that the hexes kept from a board.
    kept_roads: BTreeMap<Hex, BoardRoad>,
    /// The links that those roads make. Where the map's links differ, a road has been edited.
    kept_links: BTreeMap<Hex, Sides>,
}

impl<'a> BoardWriter<'a> {
    fn new(map: &'a PanzerMap) -> Self {
        let road =
            |&id: &HexId| Some((map.hex(id), BoardRoad::of(&kept_terrain(map, map.hex(id)))?));
        let kept_roads = map.notes.keys().filter_map(road).collect();
        Self { map, kept_links: roads::links(&kept_roads), kept_roads }
    }

    fn has_edited_road(&self, hex: Hex) -> bool {
        let kept = self.kept_links.get(&hex).copied().unwrap_or_default();
        self.map.cell(hex).is_some_and(|cell| cell.links[RouteKind::Road as usize] != kept)
    }

    /// A hex's terrains as it kept them from a board, with whatever has been edited since replaced.
    fn terrain(&self, hex: Hex, cell: &MapHex) -> BoardTerrain {
        let (mut terrain, row) = (kept_terrain(self.map, hex), self.map.terrain(cell));
        let is_repainted = terrain.cover().name != row.name;
        if is_repainted {
            terrain.set_cover(row, board_levels(self.map, row));
        }
        if !cell.links[RouteKind::Stream as usize].is_empty() && terrain.item("water").is_none() {
            terrain.set("water", 0, None);
        }
        // A road that states no exits would join a new road beside it.
        let may_join = self.kept_roads.get(&hex).is_some_and(|road| road.joins_neighbours)
            && Side::ALL.into_iter().any(|side| self.has_edited_road(hex.neighbour(side)));
        // A road under new water is laid again, as a bridge.
        let is_flooded = is_repainted && row.looks_like == PanzerCover::Water;
        terrain.remove(|name| is_flooded && name == "road");
        if may_join || is_flooded || self.has_edited_road(hex) {
            roads::set_exits(&mut terrain, cell.links[RouteKind::Road as usize]);
        }
        match (cell.smoke, terrain.item("smoke").is_some()) {
            (true, false) => {
                terrain.set("smoke", if self.map.table.smoke_hindrance == 1 { 1 } else { 2 }, None)
            }
            (false, true) => terrain.remove(|name| name == "smoke"),
            _ => {}
        }
        terrain
    }

    fn write(&self, out: &mut String) -> std::fmt::Result {
        let (map, frame, contours) = (self.map, BoardFrame::of(self.map), self.map.contours());
        let is_own =
            |line: &str| line.starts_with(KEPT_LINE_PREFIX) || line.starts_with(checksum::PREFIX);
        for comment in map.kept_lines.iter().filter(|line| line.starts_with('#') && !is_own(line)) {
            writeln!(out, "{comment}")?;
        }
        writeln!(out, "size {} {}", frame.size[0], frame.size[1])?;
        for line in map.kept_lines.iter().filter_map(|line| line.strip_prefix(KEPT_LINE_PREFIX)) {
            writeln!(out, "{line}")?;
        }
        for id in frame.ids() {
            let hex = frame.hex(id);
            let Some(cell) = map.cell(hex) else {
                writeln!(out, "hex {} 0 \"impassable:1\" \"\"", id_text(id))?;
                continue;
            };
            let note = map.notes.get(&map.id(hex));
            let theme = quote(note.and_then(|note| note.attribute(THEME_KEY)).unwrap_or_default());
            let (level, terrain) =
                (contours.band_of(map, cell), quote(&self.terrain(hex, cell).text()));
            write!(out, "hex {} {level} {terrain} {theme}", id_text(id))?;
            match note.filter(|note| !note.comment.is_empty()) {
                Some(note) => writeln!(out, " {}", note.comment)?,
                None => writeln!(out)?,
            }
        }
        writeln!(out, "end")
    }
}

/// The terrains that a hex kept from a board. It has none if its attribute is missing, or was spoilt by an edit.
fn kept_terrain(map: &PanzerMap, hex: Hex) -> BoardTerrain {
    let spelling = map.notes.get(&map.id(hex)).and_then(|note| note.attribute(TERRAIN_KEY));
    spelling.and_then(|spelling| BoardTerrain::parse(spelling).ok()).unwrap_or_default()
}

/// The text of a map as a board. Each of the map's contours is one level.
pub(crate) fn text(map: &PanzerMap) -> String {
    let mut out = String::new();
    BoardWriter::new(map).write(&mut out).expect("writing to a string cannot fail");
    out
}
