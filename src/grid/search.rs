//! The best-first search under both A* on a level and Dijkstra's algorithm on a stored grid.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::ValueError;

/// Where a search starts, and the limits on its costs.
pub(super) struct Search<Cell> {
    pub from: Cell,
    /// A step that costs less than this is an error. It must not be negative.
    pub least_cost: f64,
    /// Cells that cost more than this to reach are left out.
    pub budget: f64,
}

impl<Cell: Copy + Ord + Hash> Search<Cell> {
    /// Visits cells until `is_goal` accepts one, and returns the path to it and the path's cost.
    ///
    /// Cells are visited in order of `priority`, then of their cost so far, and then in their own order. That decides
    /// between equally cheap paths. `priority` gets a cell and its cost so far, and `is_goal` also gets the number of
    /// cells that the search has reached.
    pub fn run<Neighbours: IntoIterator<Item = Cell>, Priority: Ord, Error: From<ValueError>>(
        self,
        neighbours: impl Fn(Cell) -> Neighbours,
        mut cost: impl FnMut(Cell, Cell) -> Option<f64>,
        priority: impl Fn(Cell, f64) -> Priority,
        mut is_goal: impl FnMut(Cell, f64, usize) -> Result<bool, Error>,
    ) -> Result<Option<(Vec<Cell>, f64)>, Error> {
        let Self { from, least_cost, budget } = self;
        // The heap holds costs as bits, which sort correctly for non-negative floats.
        let entry =
            |cell: Cell, total: f64| Reverse((priority(cell, total), total.to_bits(), cell));
        let mut open = BinaryHeap::from([entry(from, 0.0)]);
        // Each cell's cost so far and its predecessor.
        let mut best: FxHashMap<Cell, (f64, Cell)> = FxHashMap::from_iter([(from, (0.0, from))]);
        while let Some(Reverse((_, bits, cell))) = open.pop() {
            let so_far = f64::from_bits(bits);
            if so_far > best[&cell].0 {
                continue;
            }
            if is_goal(cell, so_far, best.len())? {
                let previous = |cell: &Cell| (*cell != from).then(|| best[cell].1);
                let mut cells: Vec<Cell> = std::iter::successors(Some(cell), previous).collect();
                cells.reverse();
                return Ok(Some((cells, so_far)));
            }
            for next in neighbours(cell) {
                let Some(step) = cost(cell, next) else { continue };
                if !(least_cost..f64::INFINITY).contains(&step) {
                    let remedy = format!("use a finite number, {least_cost} or more");
                    return Err(ValueError::new("cost", step, remedy).into());
                }
                let total = so_far + step;
                if total <= budget && best.get(&next).is_none_or(|&(known, _)| total < known) {
                    best.insert(next, (total, cell));
                    open.push(entry(next, total));
                }
            }
        }
        Ok(None)
    }
}
