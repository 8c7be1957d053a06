//! Dense indices of a grid's cells, and arrays that they index.

use std::ops::{Index, IndexMut};

use rayon::prelude::*;

use super::Grid;

/// A cell of a [`Grid`]. [`Grid::cell`] makes one from a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellIndex(pub(super) u32);

impl CellIndex {
    /// Stands for any neighbour beyond the edge of a region.
    pub(crate) const OUTSIDE: Self = Self(u32::MAX);

    /// The cell's number, from 0. Meshes and exports use the same number.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A value for each cell of a [`Grid`], stored densely: a game's owners, units or heights.
///
/// ```
/// use hexorb::grid::{CellArray, Goldberg, Grid};
///
/// let grid = Grid::goldberg(Goldberg::new(3, 1)?);
/// let mut armies = CellArray::filled(&grid, 0_u8);
/// let home = grid.cell(7).expect("there are 132 cells");
/// armies[home] += 3;
/// assert_eq!(armies.iter().find(|(_, count)| **count > 0), Some((home, &3)));
///
/// let is_northern = CellArray::from_fn(&grid, |cell| grid.lat_lon(cell).lat_deg() > 0.0);
/// assert!(is_northern.as_slice()[0]);
/// # Ok::<(), hexorb::ValueError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CellArray<T>(Vec<T>);

impl<T> CellArray<T> {
    /// An array with the same value for every cell.
    pub fn filled(grid: &Grid, value: T) -> Self
    where
        T: Clone,
    {
        Self(vec![value; grid.cell_count()])
    }

    /// An array with the value that a function gives for each cell.
    pub fn from_fn(grid: &Grid, value_of: impl FnMut(CellIndex) -> T) -> Self {
        Self(grid.cells().map(value_of).collect())
    }

    /// Like [`from_fn`](Self::from_fn), on all cores.
    pub(crate) fn from_parallel_fn(grid: &Grid, value_of: impl Fn(CellIndex) -> T + Sync) -> Self
    where
        T: Send,
    {
        let indices = (0..grid.cell_count() as u32).into_par_iter();
        Self(indices.map(|index| value_of(CellIndex(index))).collect())
    }

    /// Each cell with its value, in the order of their indices.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (CellIndex, &T)> {
        self.0.iter().enumerate().map(|(index, value)| (CellIndex(index as u32), value))
    }

    /// The values by [`CellIndex::index`], as for uploading to a GPU or saving.
    pub fn as_slice(&self) -> &[T] {
        &self.0
    }

    /// The values by [`CellIndex::index`], to change in place.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T> Index<CellIndex> for CellArray<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: CellIndex) -> &T {
        &self.0[cell.index()]
    }
}

impl<T> IndexMut<CellIndex> for CellArray<T> {
    #[inline]
    fn index_mut(&mut self, cell: CellIndex) -> &mut T {
        &mut self.0[cell.index()]
    }
}
