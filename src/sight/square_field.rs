//! The field of view on squares, by a variant of shadowcasting.
//!
//! Each quadrant of the field is swept outward row by row, as a list of beams: ranges of slope that no
//! earlier row blocks. An open square is seen if its centre's slope is in a beam. Unlike the usual
//! shadowcasting, a blocked square casts the shadow of its whole outline, and a beam may be a single
//! slope that grazes two walls; that is what makes the field equal the single test. Rows are bit
//! sets, so open ground costs a word for 64 squares, and nothing recurses.
//!
//! A slope is columns divided by depth, in fixed point. Two distinct slopes differ by at least 2^-27, and a
//! slope times a depth is an integer or at least 2^-15 from one, so 40 fractional bits lose nothing.

use super::bit_rows::{BitRows, mask, words_of};
use super::{PairRule, Square, SquareBoard};

const FRACTION_BITS: u32 = 40;
const ONE: i64 = 1 << FRACTION_BITS;
/// A tolerance that exceeds a slope's rounding error at any depth, but is below any true offset from a column.
const EPSILON: i64 = ONE >> 20;

/// The squares that are visible from one square. It takes two bits for each square of the board.
#[derive(Clone, Debug)]
pub struct SquareField {
    /// The results of the vertical sweeps, stored by row, and of the horizontal sweeps, stored by column.
    seen: [BitRows; 2],
}

/// A lit range of slopes, from minimum to maximum.
type Beam = [i64; 2];

/// The sweep of one quadrant, along the rows of `blocked`.
struct Quadrant<'a> {
    blocked: &'a BitRows,
    column: i32,
    /// Whether a beam's edges are lit, as they are under [`PairRule::Both`].
    grazing: bool,
}

impl SquareField {
    pub(crate) fn empty(board: &SquareBoard) -> Self {
        Self { seen: BitRows::both_ways(board.blocked[0].size()) }
    }

    pub(crate) fn insert(&mut self, square: Square) {
        self.seen[0].set(square.x, square.y, true);
    }

    /// Whether a square is visible.
    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.seen[0].get(square.x, square.y) || self.seen[1].get(square.y, square.x)
    }

    /// The visible squares in ascending order, column by column, including the viewer's own.
    pub fn iter(&self) -> impl Iterator<Item = Square> {
        let [width, height] = self.seen[0].size();
        (0..width)
            .flat_map(move |x| (0..height).map(move |y| Square { x, y }))
            .filter(|&square| self.contains(square))
    }

    pub(crate) fn remove(&mut self, square: Square) {
        self.seen[0].set(square.x, square.y, false);
        self.seen[1].set(square.y, square.x, false);
    }

    /// Adds every square of another field of the same board.
    pub(crate) fn add(&mut self, other: &Self) {
        for (ours, theirs) in self.seen.iter_mut().zip(&other.seen) {
            ours.add(theirs);
        }
    }

    /// The number of squares that are in this field but not in `other`.
    pub(crate) fn count_outside(&self, other: &Self) -> usize {
        let by_column =
            self.seen[1].ones().map(|[y, x]| [x, y]).filter(|&[x, y]| !self.seen[0].get(x, y));
        let squares = self.seen[0].ones().chain(by_column);
        squares.filter(|&[x, y]| !other.contains(Square { x, y })).count()
    }
}

impl SquareBoard {
    /// The field of view within `range` king's moves. It holds exactly the open squares for which
    /// [`sees`](super::sees) is true, and each blocked square that light falls on, including a room's corners.
    pub fn field_of_view(&self, from: Square, range: u32, rule: PairRule) -> SquareField {
        let mut field = SquareField::empty(self);
        if !self.contains(from) {
            return field;
        }
        let range = range.min(Self::MAX_SIDE_SQUARES.into()) as i32;
        let grazing = rule == PairRule::Both;
        field.insert(from);
        // Diagonals are traced separately: they meet a pair at every step, in the same row as the square beyond.
        for step @ [dx, dy] in [[1, 1], [1, -1], [-1, 1], [-1, -1]] {
            let mut square = from;
            for _ in 0..range {
                let [left, right] =
                    [[dx, 0], [0, dy]].map(|side| self.is_blocked(square.plus(side)));
                square = square.plus(step);
                if (left && right) || (!grazing && (left || right)) || !self.contains(square) {
                    break;
                }
                field.insert(square);
                if self.is_blocked(square) {
                    break;
                }
            }
        }

        let mut beams = Vec::with_capacity(32);
        let mut next = Vec::with_capacity(32);
        for ((blocked, seen), (column, row)) in
            self.blocked.iter().zip(&mut field.seen).zip([(from.x, from.y), (from.y, from.x)])
        {
            let quadrant = Quadrant { blocked, column, grazing };
            for (direction, rows) in [(-1, row), (1, blocked.size()[1] - 1 - row)] {
                beams.clear();
                beams.push([-ONE, ONE]);
                for depth in 1..rows.min(range) + 1 {
                    let y = row + direction * depth;
                    let seen = seen.row_mut(y);
                    for beam in beams.drain(..) {
                        quadrant.advance(beam, depth, [y, y - direction], seen, &mut next);
                    }
                    std::mem::swap(&mut beams, &mut next);
                    if beams.is_empty() {
                        break;
                    }
                }
            }
        }
        field
    }
}

impl Quadrant<'_> {
    /// Marks what a beam lights in row `y`, and adds what is left of it to `next`.
    #[inline(always)]
    fn advance(
        &self,
        beam @ [low, high]: Beam,
        depth: i32,
        [y, y_before]: [i32; 2],
        seen: &mut [u64],
        next: &mut Vec<Beam>,
    ) {
        let row = self.blocked.row(y);
        let width = self.blocked.size()[0];
        let floor = |place: i64| self.column + (place >> FRACTION_BITS) as i32;
        let (low_at, high_at) = (low * i64::from(depth), high * i64::from(depth));
        // The squares that the beam touches anywhere in the row.
        let first = floor(low_at - low.abs() / 2 + ONE / 2 - EPSILON).max(0);
        let last = floor(high_at + high.abs() / 2 + ONE / 2 + EPSILON).min(width - 1);
        if first > last {
            return;
        }
        let edge = if self.grazing { EPSILON } else { -EPSILON };
        let centres = [
            floor(low_at + ONE - edge).max(first).max(self.column + 1 - depth),
            floor(high_at + edge).min(last).min(self.column + depth - 1),
        ];
        if centres[0] <= centres[1] {
            for word in words_of(centres[0], centres[1]) {
                seen[word] |= mask(word, centres[0], centres[1]);
            }
        }

        let mut rest = beam;
        for word in words_of(first, last) {
            let mut walls = row[word] & mask(word, first, last);
            while walls != 0 {
                let start = walls.trailing_zeros();
                let length = (walls >> start).trailing_ones();
                // Adding the run's lowest bit carries through the run, so this clears it.
                walls &= walls.wrapping_add(1 << start);
                let run = [start, start + length - 1].map(|bit| word as i32 * 64 + bit as i32);
                self.light_walls(beam, run, depth, y, seen);
                let [before, after] = self.split(rest, run, depth, y_before);
                next.extend(self.if_lit(before));
                rest = after;
            }
        }
        next.extend(self.if_lit(rest));
    }

    #[inline]
    fn if_lit(&self, beam @ [low, high]: Beam) -> Option<Beam> {
        (low < high || (low == high && self.grazing)).then_some(beam)
    }

    /// Marks the lit squares in a run of walls. A wall is lit if the beam touches its front, even at one point
    /// as at a room's corner, or its side towards the viewer's column, unless another wall covers that side.
    #[inline]
    fn light_walls(
        &self,
        [low, high]: Beam,
        [first, last]: [i32; 2],
        depth: i32,
        y: i32,
        seen: &mut [u64],
    ) {
        let front = |slope: i64, epsilon: i64| {
            let offset = slope * i64::from(2 * depth - 1) / 2 + ONE / 2 + epsilon;
            self.column + (offset >> FRACTION_BITS) as i32
        };
        let (mut from, mut to) = (front(low, -EPSILON), front(high, EPSILON));
        from -= i32::from(last == from - 1 && !self.blocked.get(from, y));
        to += i32::from(first == to + 1 && !self.blocked.get(to, y));
        let (from, to) =
            (from.max(first).max(self.column - depth), to.min(last).min(self.column + depth));
        if from <= to {
            seen[from as usize / 64] |= mask(from as usize / 64, from, to);
        }
    }

    /// The parts of a beam on either side of a run of walls. An empty part has its minimum above its maximum.
    #[inline]
    fn split(
        &self,
        [low, high]: Beam,
        [first, last]: [i32; 2],
        depth: i32,
        y_before: i32,
    ) -> [Beam; 2] {
        let slope = |columns_twice: i32, near: bool| {
            (i64::from(columns_twice) << FRACTION_BITS)
                / i64::from(2 * depth + if near { -1 } else { 1 })
        };
        let (left, right) = (first - self.column, last - self.column);
        let (shadow_low, shadow_high) =
            (slope(2 * left - 1, left <= 0), slope(2 * right + 1, right >= 0));
        // A slope that grazes this run's near corner may graze a wall of the row before at the same point.
        let pinched_low = shadow_low == low && left <= 0 && self.blocked.get(first - 1, y_before);
        let pinched_high =
            shadow_high == high && right >= 0 && self.blocked.get(last + 1, y_before);
        [
            [low, high.min(shadow_low) - i64::from(pinched_low)],
            [low.max(shadow_high) + i64::from(pinched_high), high],
        ]
    }
}
