//! A choice of grid, before the grid is built.

use super::Grid;
use crate::grid::{CellSet, Goldberg, Level, Region};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GridSpec {
    Level(Level),
    Goldberg(Goldberg),
    Region(Region),
}

impl GridSpec {
    /// The number of cells. For a region that holds a pentagon it is an upper bound.
    pub fn cell_count(self) -> u64 {
        match self {
            Self::Level(level) => level.cell_count(),
            Self::Goldberg(goldberg) => goldberg.cell_count() as u64,
            Self::Region(region) => region.max_cell_count(),
        }
    }

    /// Builds the grid. The caller must have limited its [`cell_count`](Self::cell_count).
    pub fn build(self) -> Grid {
        match self {
            Self::Level(level) => Grid::of_any_cells(CellSet::planet(level)),
            Self::Goldberg(goldberg) => Grid::goldberg(goldberg),
            Self::Region(region) => Grid::of_any_cells(CellSet::of(region)),
        }
    }
}
