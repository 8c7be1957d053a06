//! Undo and redo for a map.

use std::sync::Arc;

use super::Map;
use crate::io::history::{History, Undoable};

/// How many steps can be undone, at most. A large map keeps fewer, to bound the memory.
const MOST_STEPS: usize = 500;
const MOST_HEXES_KEPT: usize = 25_000_000;

pub(crate) type MapHistory = History<Map>;

impl MapHistory {
    pub fn map(&self) -> &Map {
        self.current()
    }
}

impl Undoable for Map {
    /// As `==`, but without reading the columns that the two share.
    fn is_same_as(&self, other: &Self) -> bool {
        let rest = |map: &Self| Self { columns: Vec::new(), ..map.clone() };
        rest(self) == rest(other)
            && self.columns.iter().zip(&other.columns).all(|(a, b)| Arc::ptr_eq(a, b) || a == b)
    }

    fn most_steps(&self) -> usize {
        let [columns, rows] = self.bounds.size();
        (MOST_HEXES_KEPT / (columns * rows) as usize).min(MOST_STEPS)
    }
}
