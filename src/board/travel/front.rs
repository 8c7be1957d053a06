//! One half of a bidirectional A* search: the cells reached so far from one end of a leg.
//!
//! Both halves use the average of the two straight-line estimates as their potential, so the sum of their
//! smallest keys is a lower bound on every route not yet found. A cell is reopened if it is later reached more
//! quickly.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec3;

use super::block_map::BlockMap;
use super::corridor::Corridor;
use super::cost::{SpeedBound, TravelCost, arc_rad};
use crate::grid::CellId;
use crate::io::progress::Progress;

/// Where obstacles are passable, a step over one takes this many times as long as at the best speed.
const OBSTACLE_SLOWNESS: f64 = 16.0;
/// A cell's time is replaced only by one below this fraction of it, so that rounding never reopens a cell.
const IMPROVEMENT_FACTOR: f64 = 1.0 - 1e-12;

/// Why a search ended with no answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stopped {
    AtLimit,
    Cancelled,
}

/// The obstacles that only slow a search, and do not stop it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PassedObstacles {
    None,
    /// All but open water. Only those can stop a traveller whatever roads and farmland the villages add.
    OnLand,
    /// All, for a guide on a coarse level, which misses narrow passes and straits.
    All,
}

/// Which steps a search may take, and how far it may spread.
#[derive(Clone, Copy)]
pub(super) struct SearchScope<'s> {
    /// The only cells that may be entered. `None` allows the whole planet.
    pub corridor: Option<&'s Corridor>,
    pub passes: PassedObstacles,
    pub speed_bound: SpeedBound,
    /// The most blocks of labels that each front may allocate.
    pub max_blocks: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    FromStart,
    /// Steps are followed backwards. Climbs and rivers make a step's cost depend on its direction.
    FromGoal,
}

/// What the search knows about one cell.
#[derive(Clone, Copy)]
struct SearchLabel {
    /// The shortest time found so far between this cell and the front's origin.
    days: f64,
    /// The index of the neighbour that is one step nearer to the origin.
    back_side: u8,
    is_settled: bool,
}

impl Default for SearchLabel {
    fn default() -> Self {
        Self { days: f64::INFINITY, back_side: 0, is_settled: false }
    }
}

pub(super) struct SearchFront<'s, 'a> {
    cost: &'s mut TravelCost<'a>,
    scope: SearchScope<'s>,
    direction: Direction,
    origin: CellId,
    /// The centres of the origin and of the leg's other end.
    end_points: [DVec3; 2],
    min_days_per_rad: f64,
    labels: BlockMap<SearchLabel>,
    /// The priority queue. Keys are stored as bits, which sort correctly for non-negative floats.
    open: BinaryHeap<Reverse<(u64, CellId)>>,
    /// The cells that the latest call of `advance` settled.
    newly_settled: Vec<CellId>,
}

impl<'s, 'a> SearchFront<'s, 'a> {
    pub fn new(
        cost: &'s mut TravelCost<'a>,
        scope: SearchScope<'s>,
        [start, goal]: [CellId; 2],
        direction: Direction,
    ) -> Self {
        let ends = if direction == Direction::FromStart { [start, goal] } else { [goal, start] };
        let mut front = Self {
            min_days_per_rad: cost.min_days_per_rad(scope.speed_bound),
            cost,
            scope,
            direction,
            origin: ends[0],
            end_points: ends.map(CellId::point),
            labels: BlockMap::new(),
            open: BinaryHeap::new(),
            newly_settled: Vec::new(),
        };
        front.reach(ends[0], 0.0, 0);
        front
    }

    /// The smallest key (a cell's days plus its potential) in the queue, or infinity if it is empty.
    pub fn min_key(&self) -> f64 {
        self.open.peek().map_or(f64::INFINITY, |Reverse((bits, _))| f64::from_bits(*bits))
    }

    pub fn block_count(&self) -> usize {
        self.labels.block_count()
    }

    /// The shortest time found so far between a cell and the origin, or infinity.
    pub fn days_at(&self, cell: CellId) -> f64 {
        self.labels.get(cell).map_or(f64::INFINITY, |label| label.days)
    }

    pub fn newly_settled(&self) -> &[CellId] {
        &self.newly_settled
    }

    /// The path from a reached cell back to the origin, excluding the origin. Each cell comes with the days of
    /// the step between it and the next.
    pub fn path_back(&mut self, from: CellId) -> Vec<(CellId, f64)> {
        let back = |&cell: &CellId| {
            let label = self.labels.get(cell).filter(|_| cell != self.origin)?;
            Some(cell.neighbours()[usize::from(label.back_side)])
        };
        let cells: Vec<CellId> = std::iter::successors(Some(from), back).collect();
        let step = |pair: &[CellId]| {
            (pair[0], self.step_days(pair[1], pair[0]).expect("the search has made this step"))
        };
        cells.windows(2).map(step).collect()
    }

    /// Settles cells in key order, until it has settled `max_cells` or the next key is over `max_key`.
    pub fn advance(
        &mut self,
        max_cells: usize,
        max_key: f64,
        progress: &Progress,
    ) -> Result<(), Stopped> {
        self.newly_settled.clear();
        while self.newly_settled.len() < max_cells && self.min_key() <= max_key {
            if progress.is_cancelled() {
                return Err(Stopped::Cancelled);
            }
            let Some(Reverse((_, cell))) = self.open.pop() else { break };
            let label = self.labels.entry(cell);
            if !std::mem::replace(&mut label.is_settled, true) {
                let days = label.days;
                self.newly_settled.push(cell);
                self.expand(cell, days)?;
            }
        }
        Ok(())
    }

    fn expand(&mut self, cell: CellId, days: f64) -> Result<(), Stopped> {
        for &next in cell.neighbours().iter() {
            let label: Option<SearchLabel> = self.labels.get(next).copied();
            let known_days = label.map_or(f64::INFINITY, |label| label.days);
            if known_days <= days
                || self.scope.corridor.is_some_and(|corridor| !corridor.holds(next))
            {
                continue;
            }
            let Some(step_days) = self.step_days(cell, next) else { continue };
            if days + step_days < known_days * IMPROVEMENT_FACTOR {
                if label.is_none() && self.labels.block_count() >= self.scope.max_blocks {
                    return Err(Stopped::AtLimit);
                }
                let back_side = next.neighbours().iter().position(|&other| other == cell);
                self.reach(next, days + step_days, back_side.unwrap_or(0) as u8);
            }
        }
        Ok(())
    }

    fn step_days(&mut self, cell: CellId, next: CellId) -> Option<f64> {
        let days = match self.direction {
            Direction::FromStart => self.cost.days(cell, next),
            Direction::FromGoal => self.cost.days(next, cell),
        };
        let is_passed = match self.scope.passes {
            _ if days.is_some() => false,
            PassedObstacles::None => false,
            PassedObstacles::OnLand => self.cost.is_overland(cell, next),
            PassedObstacles::All => true,
        };
        if !is_passed {
            return days;
        }
        let length_rad = arc_rad(self.cost.point(cell), self.cost.point(next));
        Some(OBSTACLE_SLOWNESS * self.min_days_per_rad * length_rad)
    }

    fn reach(&mut self, cell: CellId, days: f64, back_side: u8) {
        *self.labels.entry(cell) = SearchLabel { days, back_side, is_settled: false };
        let (point, [origin, other_end]) = (self.cost.point(cell), self.end_points);
        let potential =
            self.min_days_per_rad * (arc_rad(point, other_end) - arc_rad(point, origin)) / 2.0;
        self.open.push(Reverse(((days + potential).max(0.0).to_bits(), cell)));
    }
}
