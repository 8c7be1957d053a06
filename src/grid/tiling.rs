//! What the mesh and table writers need to know of a grid, whether it is computed on demand or stored.

use std::ops::Range;

use glam::DVec3;

use super::Around;
use super::geometry::{corners_between, solid_angle};

/// The most cells in one of the chunks that [`TilingChunk::split`] makes.
const MAX_CHUNK_CELLS: usize = 4096;

/// Consecutive cells and corners of a [`Tiling`], which can be processed independently of the others.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TilingChunk {
    cells: [usize; 2],
    corners: [usize; 2],
}

impl TilingChunk {
    pub(super) fn new(cells: Range<usize>, corners: Range<usize>) -> Self {
        Self { cells: [cells.start, cells.end], corners: [corners.start, corners.end] }
    }

    /// Divides this many cells into chunks, and shares the corners evenly among those.
    pub(super) fn split(cells: usize, corners: usize) -> Vec<Self> {
        let count = cells.div_ceil(MAX_CHUNK_CELLS);
        let chunk = |k: usize| {
            let cells = k * MAX_CHUNK_CELLS..((k + 1) * MAX_CHUNK_CELLS).min(cells);
            Self::new(cells, corners * k / count..corners * (k + 1) / count)
        };
        (0..count).map(chunk).collect()
    }

    /// The indices of the chunk's cells.
    pub fn cells(self) -> Range<usize> {
        self.cells[0]..self.cells[1]
    }

    /// The indices of the corners that are assigned to the chunk.
    pub fn corners(self) -> Range<usize> {
        self.corners[0]..self.corners[1]
    }
}

/// Cells on the unit sphere and the corners that they share, both numbered from 0.
pub(crate) trait Tiling: Sync {
    /// Identifies a cell of the tiling, or a neighbour outside it.
    type Cell: Copy + Send + Sync;

    /// Taken in order, the chunks hold each cell and each corner once.
    fn chunks(&self) -> Vec<TilingChunk>;

    fn cell_by_index(&self, index: usize) -> Self::Cell;

    /// A cell's index, or `None` if it is outside the tiling.
    fn index(&self, cell: Self::Cell) -> Option<usize>;

    /// A cell's id as text.
    fn name(&self, cell: Self::Cell) -> String;

    /// A cell's centre.
    fn point(&self, cell: Self::Cell) -> DVec3;

    /// A cell's neighbours, anticlockwise. Side k, from corner k to corner k + 1, faces neighbour k.
    fn around(&self, cell: Self::Cell) -> Around<Self::Cell>;

    /// The indices of a cell's corners, anticlockwise.
    fn face(&self, cell: Self::Cell) -> Around<usize>;

    /// The three cells that meet at a corner, anticlockwise.
    fn meeting_at(&self, corner: usize) -> [Self::Cell; 3];

    /// The positions of a chunk's corners.
    fn corner_points(&self, chunk: TilingChunk) -> Vec<DVec3>;

    /// The centres of a chunk's cells.
    fn centres(&self, chunk: TilingChunk) -> Vec<DVec3> {
        self.cells_in(chunk).map(self.centre_finder(chunk)).collect()
    }

    /// Returns a function like [`point`](Self::point) that is quick for a chunk's cells and their neighbours.
    fn centre_finder(&self, _chunk: TilingChunk) -> impl Fn(Self::Cell) -> DVec3 {
        |cell| self.point(cell)
    }

    fn cells_in(&self, chunk: TilingChunk) -> impl ExactSizeIterator<Item = Self::Cell> {
        chunk.cells().map(|index| self.cell_by_index(index))
    }

    /// The positions of a cell's corners, computed from centres that `centre_of` looks up.
    fn outline(&self, cell: Self::Cell, centre_of: impl Fn(Self::Cell) -> DVec3) -> Around<DVec3> {
        corners_between(centre_of(cell), self.around(cell).map(centre_of))
    }

    /// A cell's area in steradians, computed from centres that `centre_of` looks up.
    fn area_sr(&self, cell: Self::Cell, centre_of: impl Fn(Self::Cell) -> DVec3) -> f64 {
        solid_angle(centre_of(cell), &self.outline(cell, centre_of))
    }
}
