//! The strip along a coarser way to which a first, quick search keeps.

use rustc_hash::FxHashSet;

use crate::grid::{CellId, Level};

/// The cells of a way on a coarser level, and their neighbours.
pub(super) struct Corridor {
    level: Level,
    cells: FxHashSet<CellId>,
}

impl Corridor {
    /// The way has at least one cell.
    pub fn along(way: &[CellId]) -> Self {
        let beside = way.iter().flat_map(|cell| cell.neighbours());
        Self { level: way[0].level(), cells: beside.chain(way.iter().copied()).collect() }
    }

    /// Whether a cell of a finer level lies in a lattice triangle that has a corner in the corridor.
    pub fn holds(&self, cell: CellId) -> bool {
        let corners = cell.lattice_pos().coarse_triangle(cell.level().get() - self.level.get());
        corners.iter().any(|pos| self.cells.contains(&pos.cell(self.level)))
    }
}
