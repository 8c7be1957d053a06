//! The cells that a mesh or a table holds, with their ground.

use super::record::number;
use crate::board::GameBoard;
use crate::board::frame::MeshFrame;
use crate::grid::{CellId, CellSet, Region, Tiling, TilingChunk};
use crate::world::{Ground, World};

/// Where exported cells and their ground come from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum CellOrigin<'a> {
    /// A level or a region, whose ground is refined as it is written.
    Level(&'a CellSet),
    /// The board of a Goldberg grid.
    Goldberg(&'a GameBoard),
}

/// What the writers take. [`with_cells`] makes one for an origin of either kind.
pub(crate) struct ExportedCells<'a, T> {
    pub tiling: &'a T,
    pub world: &'a World,
    pub origin: CellOrigin<'a>,
}

/// Evaluates `$body` with `$cells` bound to the [`ExportedCells`] of an origin, whose type depends on the origin.
macro_rules! with_cells {
    ($world:expr, $origin:expr, |$cells:ident| $body:expr) => {{
        use $crate::export::data::{CellOrigin, ExportedCells};
        match $origin {
            origin @ CellOrigin::Level(tiling) => {
                let $cells = ExportedCells { tiling, world: $world, origin };
                $body
            }
            origin @ CellOrigin::Goldberg(board) => {
                let $cells = ExportedCells { tiling: board.grid(), world: $world, origin };
                $body
            }
        }
    }};
}
pub(crate) use with_cells;

// Deriving these would require `T` itself to be `Copy`.
impl<T> Clone for ExportedCells<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for ExportedCells<'_, T> {}

impl<'a> CellOrigin<'a> {
    pub fn of_board(board: &'a GameBoard) -> Self {
        board.grid().as_cells().map_or(Self::Goldberg(board), Self::Level)
    }

    pub fn count(self) -> u64 {
        match self {
            Self::Level(cells) => cells.cell_count(),
            Self::Goldberg(board) => board.grid().cell_count() as u64,
        }
    }

    /// The level of the cells, or of those that [stand in](GameBoard::stand_in) for them.
    pub fn level(self) -> crate::grid::Level {
        match self {
            Self::Level(cells) => cells.level(),
            Self::Goldberg(_) => self.id(0).level(),
        }
    }

    pub fn region(self) -> Option<Region> {
        if let Self::Level(cells) = self { cells.region() } else { None }
    }

    /// The hex number of the cell with an index, if the cells are a region.
    pub fn number(self, index: usize) -> Option<String> {
        let Self::Level(cells) = self else { return None };
        cells.region().map(|_| number(cells.members()[index].number))
    }

    /// The numbers m and n of a Goldberg grid.
    pub fn goldberg_pair(self) -> Option<[u32; 2]> {
        let Self::Goldberg(board) = self else { return None };
        board.grid().as_goldberg().map(|goldberg| goldberg.pair())
    }

    /// The id on its level of the cell with an index, or of the cell that [stands in](GameBoard::stand_in) for it.
    pub fn id(self, index: usize) -> CellId {
        match self {
            Self::Level(cells) => cells.cell_by_index(index),
            Self::Goldberg(board) => board.stand_in(board.grid().cell_by_index(index)),
        }
    }

    /// Names the grid, as in `level 5` or `GP(9,5)`.
    pub fn title(self) -> String {
        match self.goldberg_pair() {
            Some([m, n]) => format!("GP({m},{n})"),
            None => format!("level {}", self.id(0).level()),
        }
    }
}

impl<T: Tiling> ExportedCells<'_, T> {
    /// The ground of each cell in a chunk.
    pub fn grounds(self, chunk: TilingChunk) -> Vec<Ground> {
        match self.origin {
            CellOrigin::Level(cells) => self.world.grounds(cells, chunk),
            CellOrigin::Goldberg(board) => {
                board.grid().cells_in(chunk).map(|cell| *board.ground(cell)).collect()
            }
        }
    }

    /// Each cell of a chunk, with its index and its ground.
    pub fn rows(self, chunk: TilingChunk) -> impl Iterator<Item = (usize, T::Cell, Ground)> {
        let indexed = chunk.cells().zip(self.grounds(chunk));
        indexed.map(move |(index, ground)| (index, self.tiling.cell_by_index(index), ground))
    }

    pub fn radius_km(self) -> f64 {
        self.world.settings().radius_km()
    }

    pub fn frame(self) -> MeshFrame {
        MeshFrame::new(self.origin.region(), self.radius_km())
    }
}
