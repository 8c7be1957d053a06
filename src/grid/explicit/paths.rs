//! Movement ranges and cheapest paths on a stored grid, by Dijkstra's algorithm.

use super::{CellIndex, Grid};
use crate::ValueError;
use crate::grid::search::Search;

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
        cost: impl FnMut(CellIndex, CellIndex) -> Option<f64>,
        mut is_goal: impl FnMut(CellIndex, f64) -> bool,
    ) -> Result<Option<GridPath>, ValueError> {
        let found = Search { from, least_cost: 0.0, budget }.run(
            |cell| self.neighbours(cell),
            cost,
            |_, _| (),
            |cell, so_far, _| Ok::<_, ValueError>(is_goal(cell, so_far)),
        )?;
        Ok(found.map(|(cells, cost)| GridPath { cells, cost }))
    }
}
