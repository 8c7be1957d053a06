//! Movement in the arena, and the breadth-first distance map that robots follow to the player.

use super::{STEPS, Water};
use crate::sight::{PairRule, Square, SquareBoard, sees};

/// How far paths are searched along each axis, which bounds a turn's cost on the largest arenas. A robot
/// farther away heads straight for the player.
const MAX_SEARCH_SQUARES: i32 = 300;

/// Whether two squares touch and nothing stands between them. A diagonal step follows the same rule as sight.
pub(super) fn step_is_clear(board: &SquareBoard, from: Square, to: Square, pair: PairRule) -> bool {
    from.distance(to) == 1 && sees(board, from, to, pair)
}

/// The number of steps from a start square to each square around it.
#[derive(Debug, PartialEq)]
pub(super) struct DistanceMap {
    start: Square,
    top_left: Square,
    width: i32,
    steps: Vec<u16>,
    /// Whether the floor goes on beyond the searched area, so that a square may have a path although it was not reached.
    pub is_clipped: bool,
}

impl DistanceMap {
    /// Searches outward from `start` until `enough` returns true for a square and its number of steps. Returns
    /// the distances, and the squares that were reached, nearest first.
    pub fn search(
        walls: &SquareBoard,
        water: &Water,
        start: Square,
        pair: PairRule,
        mut enough: impl FnMut(Square, u16) -> bool,
    ) -> (Self, Vec<Square>) {
        let [width, height] = walls.size().map(i32::from);
        let top_left = Square {
            x: (start.x - MAX_SEARCH_SQUARES).max(0),
            y: (start.y - MAX_SEARCH_SQUARES).max(0),
        };
        let width = (start.x + MAX_SEARCH_SQUARES + 1).min(width) - top_left.x;
        let height = (start.y + MAX_SEARCH_SQUARES + 1).min(height) - top_left.y;
        let steps = vec![u16::MAX; (width * height) as usize];
        let mut found = Self { start, top_left, width, steps, is_clipped: false };
        let mut reached = Vec::from_iter(found.reach(start, 0));
        let mut done = 0;
        while let Some(&square) = reached.get(done) {
            let steps = found.to(square);
            if enough(square, steps) {
                break;
            }
            for next in STEPS.map(|step| square.plus(step)) {
                if !found.has_reached(next)
                    && !walls.is_blocked(next)
                    && !water.covers(next)
                    && step_is_clear(walls, square, next, pair)
                {
                    reached.extend(found.reach(next, steps.saturating_add(1).min(u16::MAX - 1)));
                }
            }
            done += 1;
        }
        (found, reached)
    }

    fn index(&self, square: Square) -> Option<usize> {
        let (x, y) = (square.x - self.top_left.x, square.y - self.top_left.y);
        ((0..self.width).contains(&x) && y >= 0)
            .then(|| (y * self.width + x) as usize)
            .filter(|&index| index < self.steps.len())
    }

    /// Records the steps to a square. Returns the square, unless it lies outside the searched area.
    fn reach(&mut self, square: Square, steps: u16) -> Option<Square> {
        let index = self.index(square);
        self.is_clipped |= index.is_none();
        self.steps[index?] = steps;
        Some(square)
    }

    pub fn start(&self) -> Square {
        self.start
    }

    pub fn has_reached(&self, square: Square) -> bool {
        self.to(square) != u16::MAX
    }

    /// A key that orders squares by their steps from the start, and then by their straight distance from it.
    pub fn remoteness(&self, square: Square) -> (u16, i32) {
        (self.to(square), (square.x - self.start.x).pow(2) + (square.y - self.start.y).pow(2))
    }

    /// The number of steps to a square, or `u16::MAX` if it was not reached.
    pub fn to(&self, square: Square) -> u16 {
        self.index(square).map_or(u16::MAX, |index| self.steps[index])
    }
}
