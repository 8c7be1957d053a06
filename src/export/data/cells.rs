//! The cells that a mesh or a table holds, with their ground.

use super::record::number;
use crate::board::frame::MeshFrame;
use crate::grid::{CellId, CellSet, Region, Tiling, TilingChunk};
use crate::world::{Ground, World};

pub(crate) struct ExportedCells<'a, T> {
    pub tiling: &'a T,
    pub world: &'a World,
    pub origin: CellOrigin<'a>,
}

/// Where the ground of exported cells comes from.
#[derive(Clone, Copy)]
pub(crate) enum CellOrigin<'a> {
    /// A level or a region, whose ground is refined as it is written.
    Level(&'a CellSet),
}

// Deriving these would require `T` itself to be `Copy`.
impl<T> Clone for ExportedCells<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for ExportedCells<'_, T> {}

impl<'a> ExportedCells<'a, CellSet> {
    pub fn of_level(world: &'a World, cells: &'a CellSet) -> Self {
        Self { tiling: cells, world, origin: CellOrigin::Level(cells) }
    }
}

impl<T: Tiling> ExportedCells<'_, T> {
    pub fn count(self) -> u64 {
        match self.origin {
            CellOrigin::Level(cells) => cells.cell_count(),
        }
    }

    /// The ground of each cell in a chunk.
    pub fn grounds(self, chunk: TilingChunk) -> Vec<Ground> {
        match self.origin {
            CellOrigin::Level(cells) => self.world.grounds(cells, chunk),
        }
    }

    /// Each cell of a chunk, with its index and its ground.
    pub fn rows(self, chunk: TilingChunk) -> impl Iterator<Item = (usize, T::Cell, Ground)> {
        let indexed = chunk.cells().zip(self.grounds(chunk));
        indexed.map(move |(index, ground)| (index, self.tiling.cell_by_index(index), ground))
    }

    pub fn region(self) -> Option<Region> {
        match self.origin {
            CellOrigin::Level(cells) => cells.region(),
        }
    }

    /// The id on its level of the cell with an index.
    pub fn id(self, index: usize) -> CellId {
        match self.origin {
            CellOrigin::Level(cells) => cells.cell_by_index(index),
        }
    }

    /// The hex number of the cell with an index, if the cells are a region.
    pub fn number(self, index: usize) -> Option<String> {
        match self.origin {
            CellOrigin::Level(cells) => {
                cells.region().map(|_| number(cells.members()[index].number))
            }
        }
    }

    /// Names the grid, as in `level 5`.
    pub fn title(self) -> String {
        match self.origin {
            CellOrigin::Level(cells) => format!("level {}", cells.level()),
        }
    }

    pub fn radius_km(self) -> f64 {
        self.world.settings().radius_km()
    }

    pub fn frame(self) -> MeshFrame {
        MeshFrame::new(self.region(), self.radius_km())
    }
}
