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
pub(super) struct DistanceMap {
    top_left: Square,
    width: i32,
    steps: Vec<u16>,
    /// The squares that were reached, nearest first.
    pub reached: Vec<Square>,
}

impl DistanceMap {
    /// Searches outward from `start` until `enough` returns true for a square and its number of steps.
    pub fn from(
        walls: &SquareBoard,
        water: &Water,
        start: Square,
        pair: PairRule,
        mut enough: impl FnMut(Square, u16) -> bool,
    ) -> Self {
        let [width, height] = walls.size().map(i32::from);
        let top_left = Square {
            x: (start.x - MAX_SEARCH_SQUARES).max(0),
            y: (start.y - MAX_SEARCH_SQUARES).max(0),
        };
        let width = (start.x + MAX_SEARCH_SQUARES + 1).min(width) - top_left.x;
        let height = (start.y + MAX_SEARCH_SQUARES + 1).min(height) - top_left.y;
        let steps = vec![u16::MAX; (width * height) as usize];
        let mut found = Self { top_left, width, steps, reached: Vec::new() };
        found.reach(start, 0);
        let mut done = 0;
        while let Some(&square) = found.reached.get(done) {
            let steps = found.to(square);
            if enough(square, steps) {
                break;
            }
            for next in STEPS.map(|step| square.plus(step)) {
                if found.to(next) == u16::MAX
                    && !walls.is_blocked(next)
                    && !water.covers(next)
                    && step_is_clear(walls, square, next, pair)
                {
                    found.reach(next, steps.saturating_add(1).min(u16::MAX - 1));
                }
            }
            done += 1;
        }
        found
    }

    fn index(&self, square: Square) -> Option<usize> {
        let (x, y) = (square.x - self.top_left.x, square.y - self.top_left.y);
        ((0..self.width).contains(&x) && y >= 0)
            .then(|| (y * self.width + x) as usize)
            .filter(|&index| index < self.steps.len())
    }

    fn reach(&mut self, square: Square, steps: u16) {
        if let Some(index) = self.index(square) {
            self.steps[index] = steps;
            self.reached.push(square);
        }
    }

    /// The number of steps to a square, or `u16::MAX` if it was not reached.
    pub fn to(&self, square: Square) -> u16 {
        self.index(square).map_or(u16::MAX, |index| self.steps[index])
    }
}
