//! Undo and redo for a map.

use std::sync::Arc;

use super::PanzerMap;
use crate::io::history::{History, Undoable};

const MAX_UNDO_STEPS: usize = 500;
/// The most hexes in all undo steps together. It bounds memory, so a large map keeps fewer steps.
const MAX_UNDO_HEXES: usize = 25_000_000;

pub(crate) type MapHistory = History<PanzerMap>;

impl MapHistory {
    pub fn map(&self) -> &PanzerMap {
        self.current()
    }
}

impl Undoable for PanzerMap {
    /// Equivalent to `==`, but skips the columns that the two maps share.
    fn is_same_as(&self, other: &Self) -> bool {
        let rest = |map: &Self| Self { columns: Vec::new(), ..map.clone() };
        rest(self) == rest(other)
            && self.columns.iter().zip(&other.columns).all(|(a, b)| Arc::ptr_eq(a, b) || a == b)
    }

    fn max_steps(&self) -> usize {
        let [columns, rows] = self.bounds.size();
        (MAX_UNDO_HEXES / (columns * rows) as usize).min(MAX_UNDO_STEPS)
    }
}
