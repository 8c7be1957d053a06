//! A* search for the cheapest route between two cells.

use super::CellId;
use super::search::Search;
use crate::ValueError;

/// A search gives up after reaching this many cells, which take about 200 MB.
const MAX_SEARCHED_CELLS: usize = 3_000_000;
/// An upper bound on the length of a step on level 0. Each finer level halves it.
const MAX_STEP_RAD: f64 = 1.33;

/// A path of neighbouring cells, and its cost.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// From the start to the goal, both included. Each is a neighbour of the one before.
    pub cells: Vec<CellId>,
    /// The sum of the costs of the route's steps.
    pub cost: f64,
}

/// Why a route search failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RouteError {
    /// The levels differ, or a cost is too low or not finite.
    #[error(transparent)]
    BadValue(#[from] ValueError),
    /// The search gave up after three million cells. A route may still exist.
    #[error("the search met three million cells; use a coarser level")]
    TooFar,
}

impl CellId {
    /// The cheapest route from this cell to another of its level, or `None` if there is none.
    ///
    /// `cost` prices a step from a cell to its neighbour, or forbids it with `None`. No step may cost
    /// less than `least_cost`; the closer that is to the usual cost, the quicker the search.
    ///
    /// ```
    /// use hexorb::grid::CellId;
    ///
    /// let (from, to): (CellId, CellId) = ("L5-A-2-0".parse()?, "L5-A-0-2".parse()?);
    /// let path = from.cheapest_path(to, 1.0, |_, next| (!next.is_pentagon()).then_some(1.0))?;
    /// assert_eq!(path.map(|path| path.cost), Some(4.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the levels differ, a cost is under `least_cost` or not finite, or the search meets more than
    /// three million cells.
    pub fn cheapest_path(
        self,
        to: CellId,
        least_cost: f64,
        cost: impl FnMut(CellId, CellId) -> Option<f64>,
    ) -> Result<Option<Route>, RouteError> {
        self.check_same_level(to)?;
        if !(0.0..f64::INFINITY).contains(&least_cost) {
            let remedy = "use a finite number, 0 or more";
            return Err(ValueError::new("least cost", least_cost, remedy).into());
        }
        let (goal, min_cost_per_rad) =
            (to.point(), least_cost * f64::from(self.level().side()) / MAX_STEP_RAD);
        let heuristic = |cell: CellId| {
            min_cost_per_rad * 2.0 * libm::asin((cell.point().distance(goal) / 2.0).min(1.0))
        };
        let found = Search { from: self, least_cost, budget: f64::INFINITY }.run(
            |cell| cell.neighbours(),
            cost,
            |cell, so_far| (so_far + heuristic(cell)).to_bits(),
            |cell, _, reached_count| {
                if cell != to && reached_count > MAX_SEARCHED_CELLS {
                    return Err(RouteError::TooFar);
                }
                Ok(cell == to)
            },
        )?;
        Ok(found.map(|(cells, cost)| Route { cells, cost }))
    }
}
