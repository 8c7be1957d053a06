//! Values that have been painted on cells of any level.

use std::collections::BTreeMap;

use crate::grid::{CellId, Level};

/// The most levels by which paint can be finer than a cell and still [touch](CellLayer::touches) it off-centre.
const MAX_LEVELS_FINER: u8 = 3;

/// A sparse map from cells of any level to values. Where painted cells overlap, the finest wins.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CellLayer<T>(BTreeMap<Level, BTreeMap<CellId, T>>);

impl<T> Default for CellLayer<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Copy> FromIterator<(CellId, T)> for CellLayer<T> {
    fn from_iter<I: IntoIterator<Item = (CellId, T)>>(cells: I) -> Self {
        let mut layer = Self::default();
        for (cell, value) in cells {
            layer.insert(cell, value);
        }
        layer
    }
}

impl<T: Copy> CellLayer<T> {
    pub fn len(&self) -> usize {
        self.0.values().map(BTreeMap::len).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The painted cells and their values, sorted by id.
    pub fn iter(&self) -> impl Iterator<Item = (CellId, T)> {
        self.0.values().flatten().map(|(&cell, &value)| (cell, value))
    }

    pub fn finest_level(&self) -> Option<Level> {
        self.0.keys().next_back().copied()
    }

    /// The value painted on exactly this cell, ignoring other levels.
    pub fn get(&self, cell: CellId) -> Option<T> {
        self.0.get(&cell.level())?.get(&cell).copied()
    }

    pub fn insert(&mut self, cell: CellId, value: T) {
        self.0.entry(cell.level()).or_default().insert(cell, value);
    }

    pub fn retain(&mut self, keeps: impl Fn(CellId, T) -> bool) {
        self.0.retain(|_, cells| {
            cells.retain(|&cell, value| keeps(cell, *value));
            !cells.is_empty()
        });
    }

    /// Removes the paint from `cells` and from finer cells inside them. `cells` must be sorted and of one
    /// level.
    pub fn clear(&mut self, cells: &[CellId]) {
        let Some(level) = cells.first().map(|cell| cell.level()) else { return };
        self.retain(|painted, _| {
            painted.level() < level || cells.binary_search(&painted.at_level(level)).is_err()
        });
    }

    /// Paints `cells`, replacing any paint inside them. `cells` must be sorted and of one level.
    pub fn paint(&mut self, cells: &[CellId], value: T) {
        self.clear(cells);
        for &cell in cells {
            self.insert(cell, value);
        }
    }

    /// The entry of `cells`, which are on `level`, that contains the centre of `cell`.
    fn entry_at(level: Level, cells: &BTreeMap<CellId, T>, cell: CellId) -> Option<(CellId, T)> {
        // Finding the nearest of three coarser cells is slow, and usually none of them is painted.
        if let Some(levels @ 2..) = cell.level().get().checked_sub(level.get()) {
            let corners = cell.lattice_pos().coarse_triangle(levels);
            corners.iter().find(|pos| cells.contains_key(&pos.cell(level)))?;
        }
        cells.get_key_value(&cell.at_level(level)).map(|(&cell, &value)| (cell, value))
    }

    /// The paint at a cell's centre.
    pub fn at(&self, cell: CellId) -> Option<T> {
        let mut levels = self.0.iter().rev();
        levels
            .find_map(|(&level, cells)| Self::entry_at(level, cells, cell))
            .map(|(_, value)| value)
    }

    /// The painted cell that covers a cell. Finer paint counts only if it is at the cell's centre and all its
    /// corners.
    pub fn covering(&self, cell: CellId) -> Option<(CellId, T)> {
        self.0.iter().rev().find_map(|(&level, cells)| {
            let is_painted = |corner| cells.contains_key(&CellId::holding(corner, level));
            Self::entry_at(level, cells, cell).filter(|_| {
                level <= cell.level() || cell.corner_points().into_iter().all(is_painted)
            })
        })
    }

    /// Whether there is paint at a cell's centre, or elsewhere in the cell on a slightly finer level.
    pub fn touches(&self, cell: CellId) -> bool {
        self.0.iter().any(|(&level, cells)| match level.get().checked_sub(cell.level().get()) {
            Some(finer @ 1..=MAX_LEVELS_FINER) => {
                let mut near = cell.at_level(level).rings().take((1 << (finer - 1)) + 1).flatten();
                near.any(|inner| cells.contains_key(&inner))
            }
            _ => Self::entry_at(level, cells, cell).is_some(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn later_paint_covers_earlier_on_any_level_and_a_lone_fine_cell_covers_no_coarse_one() {
        let [coarse, fine] = [8, 11].map(Level::clamped);
        for middle in ["L8-C-40-50", "L8-A-0-0", "L8-N"].map(|id| id.parse::<CellId>().unwrap()) {
            let (mut layer, dot) = (CellLayer::default(), middle.at_level(fine));
            layer.paint(&[dot], 'a');
            assert_eq!((layer.at(middle), layer.covering(middle)), (Some('a'), None));
            assert!(layer.touches(middle) && !layer.touches(middle.neighbours()[0]));
            layer.paint(&[middle], 'b');
            for cell in dot.rings().take(9).flatten() {
                assert_eq!(layer.at(cell), (cell.at_level(coarse) == middle).then_some('b'));
            }
            layer.paint(&[dot], 'c');
            assert_eq!(
                [dot, dot.neighbours()[1]].map(|cell| layer.at(cell)),
                [Some('c'), Some('b')]
            );
        }
    }
}
