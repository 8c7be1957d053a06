//! The planet's cells as a region, a net or a texture lays them out.

use glam::DVec2;
use rustc_hash::FxHashMap;

use crate::grid::{CellId, CellSet};
use crate::map::game::FlatHex;
use crate::map::projection::MapFrame;

/// The hexes of a map and of its margin, in the unit of its projection. The first is not in the margin.
pub(super) struct Hexes {
    pub all: Vec<FlatHex>,
    /// The index of each cell that is not in the margin.
    indices: FxHashMap<CellId, usize>,
}

impl Hexes {
    pub fn new(all: Vec<FlatHex>) -> Self {
        let members = all.iter().enumerate().filter(|(_, hex)| !hex.is_margin);
        Self { indices: members.map(|(k, hex)| (hex.cell, k)).collect(), all }
    }

    /// The hexes of the map itself, without its margin.
    pub fn members(&self) -> impl Iterator<Item = &FlatHex> + Clone {
        self.all.iter().filter(|hex| !hex.is_margin)
    }

    /// The cells of the map and of its margin.
    pub fn cells(&self) -> CellSet {
        let (mut cells, level) =
            (Vec::from_iter(self.all.iter().map(|hex| hex.cell)), self.all[0].cell.level());
        cells.sort_unstable();
        cells.dedup();
        let part = (cells.len() as u64) < level.cell_count();
        CellSet::listed(cells.into_iter().filter(|_| part)).unwrap_or(CellSet::planet(level))
    }

    pub fn is_numbered(&self) -> bool {
        self.all[0].number.is_some()
    }

    /// A cell's hex, unless it is in the margin or off the map.
    pub fn of(&self, cell: CellId) -> Option<&FlatHex> {
        self.indices.get(&cell).map(|&k| &self.all[k])
    }

    /// The hex at a position on the paper.
    pub fn at(&self, frame: MapFrame<'_>, place: DVec2) -> Option<&FlatHex> {
        self.of(CellId::holding(frame.point_at(place)?, self.all[0].cell.level()))
    }

    /// The two ends of each side of the map's hexes. A side that two of them share is listed once.
    pub fn sides(&self) -> impl Iterator<Item = [DVec2; 2]> {
        self.members().flat_map(move |hex| {
            let is_listed_by_other = move |index: usize| {
                let other = self.of(hex.cell.neighbours()[index]);
                other.is_some_and(|other| other.cell < hex.cell && other.is_whole && hex.is_whole)
            };
            let own = (0..hex.sides.len())
                .filter(move |&k| !hex.sides[k].index.is_some_and(is_listed_by_other));
            own.map(|k| hex.ends(k))
        })
    }
}
