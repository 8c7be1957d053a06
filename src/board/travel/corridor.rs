//! The strip along a coarser route that limits a quick first search.

use rustc_hash::FxHashSet;

use crate::grid::{CellId, Level};

/// The cells of a route on a coarser level, and their neighbours.
pub(super) struct Corridor {
    level: Level,
    cells: FxHashSet<CellId>,
}

impl Corridor {
    /// `route` must have at least one cell.
    pub fn along(route: &[CellId]) -> Self {
        let beside = route.iter().flat_map(|cell| cell.neighbours());
        Self { level: route[0].level(), cells: beside.chain(route.iter().copied()).collect() }
    }

    /// Whether a cell of a finer level lies in a lattice triangle that has a corner in the corridor.
    pub fn holds(&self, cell: CellId) -> bool {
        let corners = cell.lattice_pos().coarse_triangle(cell.level().get() - self.level.get());
        corners.iter().any(|pos| self.cells.contains(&pos.cell(self.level)))
    }
}
