//! Movement ranges and cheapest paths on a stored grid, by Dijkstra's algorithm.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::{CellIndex, Grid};
use crate::ValueError;

/// A path of neighbouring cells on a [`Grid`], and its cost.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GridPath {
    /// From the start to the goal, both included.
    pub cells: Vec<CellIndex>,
    /// The sum of the costs of the path's steps.
    pub cost: f64,
}

impl Grid {
    /// The cells that can be reached from a cell for at most `budget`, each with its cost, the cheapest first.
    ///
    /// `cost` prices a step from a cell to its neighbour, or forbids it with `None`. The start costs 0.
    ///
    /// ```
    /// use hexorb::grid::{Goldberg, Grid};
    ///
    /// let grid = Grid::goldberg(Goldberg::new(8, 0)?);
    /// let pole = grid.cell(0).expect("every grid has a first cell");
    /// let range = grid.movement_range(pole, 2.0, |_, _| Some(1.0))?;
    /// assert_eq!(range.len(), 1 + 5 + 10);
    /// # Ok::<(), hexorb::ValueError>(())
    /// ```
    ///
    /// # Errors
    /// If the budget is negative or NaN, or a cost is negative or not finite.
    pub fn movement_range(
        &self,
        from: CellIndex,
        budget: f64,
        cost: impl FnMut(CellIndex, CellIndex) -> Option<f64>,
    ) -> Result<Vec<(CellIndex, f64)>, ValueError> {
        if !(0.0..=f64::INFINITY).contains(&budget) {
            return Err(ValueError::new("budget", budget, "use a number, 0 or more"));
        }
        let mut reached = Vec::new();
        self.search(from, budget, cost, |cell, total| {
            reached.push((cell, total));
            false
        })?;
        Ok(reached)
    }

    /// The cheapest path between two cells, or `None` if there is none.
    ///
    /// `cost` prices a step from a cell to its neighbour, or forbids it with `None`.
    ///
    /// ```
    /// use hexorb::grid::{CellSet, Grid, LatLon, Level};
    ///
    /// let grid = Grid::of_cells(CellSet::planet(Level::new(2)?))?;
    /// let [north, south] = [90.0, -90.0].map(|lat| LatLon::new(lat, 0.0).ok().and_then(|at| grid.cell_at(at)));
    /// let (north, south) = north.zip(south).expect("the grid covers the planet");
    /// let path = grid.cheapest_path(north, south, |_, _| Some(1.0))?.expect("nothing is in the way");
    /// assert_eq!((path.cells.len(), path.cost), (13, 12.0));
    /// assert_eq!(grid.cheapest_path(north, south, |_, next| (next != south).then_some(1.0))?, None);
    /// # Ok::<(), hexorb::ValueError>(())
    /// ```
    ///
    /// # Errors
    /// If a cost is negative or not finite.
    pub fn cheapest_path(
        &self,
        from: CellIndex,
        to: CellIndex,
        cost: impl FnMut(CellIndex, CellIndex) -> Option<f64>,
    ) -> Result<Option<GridPath>, ValueError> {
        self.search(from, f64::INFINITY, cost, |cell, _| cell == to)
    }

    /// Visits the cells within `budget`, the cheapest first, and returns the path to the first that `is_goal` accepts.
    /// Of cells that cost the same, the one with the lower index comes first.
    pub(crate) fn search(
        &self,
        from: CellIndex,
        budget: f64,
        mut cost: impl FnMut(CellIndex, CellIndex) -> Option<f64>,
        mut is_goal: impl FnMut(CellIndex, f64) -> bool,
    ) -> Result<Option<GridPath>, ValueError> {
        // Each cell's cost so far and its predecessor. The heap holds costs as bits, which sort as the costs do.
        let mut best = FxHashMap::from_iter([(from, (0.0, from))]);
        let mut open = BinaryHeap::from([Reverse((0.0_f64.to_bits(), from))]);
        while let Some(Reverse((bits, cell))) = open.pop() {
            let so_far = f64::from_bits(bits);
            if so_far > best[&cell].0 {
                continue;
            }
            if is_goal(cell, so_far) {
                let previous = |cell: &CellIndex| (*cell != from).then(|| best[cell].1);
                let mut cells: Vec<_> = std::iter::successors(Some(cell), previous).collect();
                cells.reverse();
                return Ok(Some(GridPath { cells, cost: so_far }));
            }
            for next in self.neighbours(cell) {
                let Some(step) = cost(cell, next) else { continue };
                if !(0.0..f64::INFINITY).contains(&step) {
                    return Err(ValueError::new("cost", step, "use a finite number, 0 or more"));
                }
                let total = so_far + step;
                if total <= budget && best.get(&next).is_none_or(|&(known, _)| total < known) {
                    best.insert(next, (total, cell));
                    open.push(Reverse((total.to_bits(), next)));
                }
            }
        }
        Ok(None)
    }
}
