//! Which kinds of thing a map holds, for its legend and for saying what another format leaves out.

use super::PanzerMap;
use crate::hex::HexBounds;

/// The kinds of thing in the hexes of a part of a map.
pub(crate) struct MapContents {
    /// For each row of the terrain table, whether a hex has it.
    pub has_terrain: [bool; 256],
    /// For each `RouteKind`, whether such a route passes a hex.
    pub has_route: [bool; 2],
    /// For each `SideFeature`, whether a hexside has it.
    pub has_side_feature: [bool; 3],
    pub has_smoke: bool,
    /// The level of the highest hex, or 0 if none is higher.
    pub highest_level: i16,
}

impl PanzerMap {
    pub fn contents(&self, part: HexBounds) -> MapContents {
        let mut contents = MapContents {
            has_terrain: [false; 256],
            has_route: [false; 2],
            has_side_feature: [false; 3],
            has_smoke: false,
            highest_level: 0,
        };
        for (_, cell) in self.cells_in(part) {
            contents.has_terrain[usize::from(cell.terrain)] = true;
            let found = contents.has_route.iter_mut().chain(&mut contents.has_side_feature);
            for (found, sides) in found.zip(cell.links.iter().chain(&cell.side_features)) {
                *found |= !sides.is_empty();
            }
            contents.has_smoke |= cell.smoke;
            contents.highest_level = contents.highest_level.max(cell.level);
        }
        contents
    }

    /// Whether the map keeps lines, words or attributes that mean something only to another program, apart from the
    /// attributes with the `known_keys`.
    pub fn has_foreign_text(&self, known_keys: &[&str]) -> bool {
        let mut keys = self.notes.values().flat_map(|note| note.attribute_keys());
        let mut words = self.wordings.iter().flat_map(|words| words.split_whitespace());
        self.kept_lines.iter().any(|line| !line.starts_with('#'))
            || !self.around[0].is_empty()
            || keys.any(|key| !known_keys.contains(&key))
            || words.any(|word| self.table.position(&word.to_lowercase()).is_none())
    }
}
