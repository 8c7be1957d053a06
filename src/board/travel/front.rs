//! One half of a bidirectional A* search: the cells reached so far from one end of a leg.
//!
//! Both halves use the average of the two straight-line estimates as their potential, so their two least keys add up
//! to a lower bound on every way that has not been found. A cell is opened again if it is later reached more quickly.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec3;

use super::block_map::BlockMap;
use super::corridor::Corridor;
use super::pace::{Pace, SpeedBound, arc_rad};
use crate::grid::CellId;
use crate::io::progress::Progress;

/// Where obstacles are passable, a step over one takes this many times as long as at the best speed.
const OBSTACLE_SLOWNESS: f64 = 16.0;
/// A cell's days are replaced only by less than this share of them, so that rounding errors open no cell again.
const IMPROVEMENT: f64 = 1.0 - 1e-12;

/// Why a search ended with no answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stopped {
    AtLimit,
    Cancelled,
}

/// Which steps a search may take, and how far it may spread.
#[derive(Clone, Copy)]
pub(super) struct Scope<'s> {
    /// `None` is the whole planet.
    pub corridor: Option<&'s Corridor>,
    /// Obstacles only slow the traveller, as they must on a coarse level, which does not show every pass and strait.
    pub passes_obstacles: bool,
    pub speed_bound: SpeedBound,
    /// The most blocks of labels that each front may allocate.
    pub max_blocks: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    FromStart,
    /// Steps are followed backwards. Climbs and rivers make them cost differently from the same steps forwards.
    FromGoal,
}

#[derive(Clone, Copy)]
struct Label {
    /// The least days found so far between this cell and the front's origin.
    days: f64,
    /// The index of the neighbour that is one step nearer to the origin.
    back_side: u8,
    is_settled: bool,
}

impl Default for Label {
    fn default() -> Self {
        Self { days: f64::INFINITY, back_side: 0, is_settled: false }
    }
}

pub(super) struct Front<'s, 'a> {
    pace: &'s mut Pace<'a>,
    scope: Scope<'s>,
    direction: Direction,
    origin: CellId,
    /// The centres of the origin and of the leg's other end.
    end_points: [DVec3; 2],
    least_days_per_rad: f64,
    labels: BlockMap<Label>,
    /// Cells by the bits of their keys. Floats that are not negative sort as their bits do.
    open: BinaryHeap<Reverse<(u64, CellId)>>,
    /// The cells that the latest call of `advance` settled.
    newly_settled: Vec<CellId>,
}

impl<'s, 'a> Front<'s, 'a> {
    pub fn new(
        pace: &'s mut Pace<'a>,
        scope: Scope<'s>,
        [start, goal]: [CellId; 2],
        direction: Direction,
    ) -> Self {
        let ends = if direction == Direction::FromStart { [start, goal] } else { [goal, start] };
        let mut front = Self {
            least_days_per_rad: pace.least_days_per_rad(scope.speed_bound),
            pace,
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

    /// The least key of an unsettled cell, in days, or infinity once all that can be reached is settled.
    /// A cell's key is its days plus its potential.
    pub fn least_key(&self) -> f64 {
        self.open.peek().map_or(f64::INFINITY, |Reverse((bits, _))| f64::from_bits(*bits))
    }

    pub fn block_count(&self) -> usize {
        self.labels.block_count()
    }

    /// The least days found so far between a cell and the origin, or infinity.
    pub fn days_at(&self, cell: CellId) -> f64 {
        self.labels.get(cell).map_or(f64::INFINITY, |label| label.days)
    }

    pub fn newly_settled(&self) -> &[CellId] {
        &self.newly_settled
    }

    /// The cells from one that has been reached back to the origin, which is left out. Each has the days of the step
    /// between it and the next.
    pub fn way_back(&mut self, from: CellId) -> Vec<(CellId, f64)> {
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

    /// Settles cells in the order of their keys, until it has settled `max_cells` or the next key is over `max_key`.
    pub fn advance(
        &mut self,
        max_cells: usize,
        max_key: f64,
        progress: &Progress,
    ) -> Result<(), Stopped> {
        self.newly_settled.clear();
        while self.newly_settled.len() < max_cells && self.least_key() <= max_key {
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
            let label: Option<Label> = self.labels.get(next).copied();
            let known_days = label.map_or(f64::INFINITY, |label| label.days);
            if known_days <= days
                || self.scope.corridor.is_some_and(|corridor| !corridor.holds(next))
            {
                continue;
            }
            let Some(step_days) = self.step_days(cell, next) else { continue };
            if days + step_days < known_days * IMPROVEMENT {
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
            Direction::FromStart => self.pace.days(cell, next),
            Direction::FromGoal => self.pace.days(next, cell),
        };
        if days.is_some() || !self.scope.passes_obstacles {
            return days;
        }
        let length_rad = arc_rad(self.pace.point(cell), self.pace.point(next));
        Some(OBSTACLE_SLOWNESS * self.least_days_per_rad * length_rad)
    }

    fn reach(&mut self, cell: CellId, days: f64, back_side: u8) {
        *self.labels.entry(cell) = Label { days, back_side, is_settled: false };
        let (point, [origin, other_end]) = (self.pace.point(cell), self.end_points);
        let potential =
            self.least_days_per_rad * (arc_rad(point, other_end) - arc_rad(point, origin)) / 2.0;
        self.open.push(Reverse(((days + potential).max(0.0).to_bits(), cell)));
    }
}
