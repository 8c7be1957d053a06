//! The cheapest way from one cell to another, by A*.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::CellId;
use crate::ValueError;

/// A search that has met more cells than this gives up. They take some 200 MB.
const MOST_CELLS: usize = 3_000_000;
/// No step on level 0 is longer, in radians, and each level halves it.
const LONGEST_STEP_RAD: f64 = 1.33;

/// A way over the grid.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// From the start to the goal, both included. Each is a neighbour of the one before.
    pub cells: Vec<CellId>,
    /// The sum of its steps' costs.
    pub cost: f64,
}

/// Why a search has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RouteError {
    /// The levels differ, or a cost is too low or not finite.
    #[error(transparent)]
    BadValue(#[from] ValueError),
    /// It met millions of cells and gave up, so there may still be a way.
    #[error("the search met three million cells; use a coarser level")]
    TooFar,
}

impl CellId {
    /// The cheapest way from this cell to another of its level, or `None` if there is no way.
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
        mut cost: impl FnMut(CellId, CellId) -> Option<f64>,
    ) -> Result<Option<Route>, RouteError> {
        self.check_same_level(to)?;
        if !(0.0..f64::INFINITY).contains(&least_cost) {
            return Err(ValueError::new(
                "least cost",
                least_cost,
                "use a finite number, 0 or more",
            )
            .into());
        }
        let (goal, per_rad) =
            (to.point(), least_cost * f64::from(self.level().side()) / LONGEST_STEP_RAD);
        let at_least =
            |cell: CellId| per_rad * 2.0 * libm::asin((cell.point().distance(goal) / 2.0).min(1.0));
        // Each cell's cost so far and the cell before it. Floats that are not negative sort as their bits do.
        let mut best: HashMap<CellId, (f64, CellId)> = HashMap::from([(self, (0.0, self))]);
        let mut open = BinaryHeap::from([Reverse((0, 0.0_f64.to_bits(), self))]);
        while let Some(Reverse((_, bits, cell))) = open.pop() {
            let so_far = f64::from_bits(bits);
            if cell == to {
                let mut cells: Vec<CellId> = std::iter::successors(Some(to), |cell| {
                    Some(best[cell].1).filter(|_| *cell != self)
                })
                .collect();
                cells.reverse();
                return Ok(Some(Route { cells, cost: so_far }));
            }
            if so_far > best[&cell].0 {
                continue;
            }
            if best.len() > MOST_CELLS {
                return Err(RouteError::TooFar);
            }
            for next in cell.neighbours() {
                let Some(step) = cost(cell, next) else { continue };
                if !(least_cost..f64::INFINITY).contains(&step) {
                    return Err(ValueError::new(
                        "cost",
                        step,
                        format!("use a finite number, {least_cost} or more"),
                    )
                    .into());
                }
                let total = so_far + step;
                if best.get(&next).is_none_or(|&(known, _)| total < known) {
                    best.insert(next, (total, cell));
                    open.push(Reverse(((total + at_least(next)).to_bits(), total.to_bits(), next)));
                }
            }
        }
        Ok(None)
    }
}
