//! A board of squares, each open or blocked, and the exact walk over it.

use std::ops::ControlFlow;

use super::bit_rows::BitRows;
use super::{Board, Fraction, Obstacle, PairRule, Passage};
use crate::ValueError;

/// The height of every eye and target.
const EYE: i64 = 1;
/// The height of a blocked square. It is above the eye, so the height rule always blocks there.
const TOP: i64 = 2;

/// A square's column and row, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

impl Square {
    /// The square in column `x` and row `y`.
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x: x as i32, y: y as i32 }
    }

    /// The column.
    pub const fn x(self) -> u16 {
        self.x as u16
    }

    /// The row.
    pub const fn y(self) -> u16 {
        self.y as u16
    }

    /// The Chebyshev distance to another square: the number of king's moves.
    pub fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    pub(crate) fn plus(self, [x, y]: [i32; 2]) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }
}

/// A flat rectangle of squares. A line through a corner meets the two on its left and right as a pair.
///
/// ```
/// use hexorb::sight::{PairRule, Square, SquareBoard, sees};
///
/// let mut board = SquareBoard::new(9, 9)?;
/// board.set_blocked(Square::new(4, 4), true);
/// assert!(!sees(&board, Square::new(0, 4), Square::new(8, 4), PairRule::Both));
/// assert!(board.field_of_view(Square::new(0, 4), 9, PairRule::Both).contains(Square::new(8, 0)));
/// # Ok::<(), hexorb::ValueError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SquareBoard {
    /// The blocked squares by row, and again by column, so that any sweep reads whole words.
    pub(super) blocked: [BitRows; 2],
}

impl SquareBoard {
    pub(crate) const MAX_SIDE_SQUARES: u16 = 4096;

    /// A board with every square open.
    ///
    /// # Errors
    /// If a side is not from 1 to 4096.
    pub fn new(width: u16, height: u16) -> Result<Self, ValueError> {
        if width.min(height) == 0 || width.max(height) > Self::MAX_SIDE_SQUARES {
            let remedy = "each side must be from 1 to 4096 squares";
            return Err(ValueError::new("size", format!("{width} × {height}"), remedy));
        }
        Ok(Self { blocked: BitRows::both_ways([width.into(), height.into()]) })
    }

    /// The width and the height.
    pub fn size(&self) -> [u16; 2] {
        self.blocked[0].size().map(|side| side as u16)
    }

    /// Whether a square is on the board.
    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.blocked[0].contains(square.x, square.y)
    }

    /// Whether a square blocks sight. A square off the board does not.
    #[inline]
    pub fn is_blocked(&self, square: Square) -> bool {
        self.blocked[0].get(square.x, square.y)
    }

    /// Blocks a square or opens it. A square off the board is ignored.
    pub fn set_blocked(&mut self, square: Square, blocked: bool) {
        self.blocked[0].set(square.x, square.y, blocked);
        self.blocked[1].set(square.y, square.x, blocked);
    }

    /// Follows a ray from a square's centre until it is blocked or leaves the board. The angle is anticlockwise
    /// from east, as seen on screen. `visit` gets each square that the ray enters, and each square of a pair
    /// that stops it.
    pub(crate) fn cast_ray(
        &self,
        from: Square,
        angle_deg: f64,
        rule: PairRule,
        mut visit: impl FnMut(Square),
    ) -> Ray {
        /// A distance in squares that is beyond any board, and gives the direction to a thousandth of a degree.
        const FAR_SQUARES: f64 = 60_000.0;
        let (sin, cos) = libm::sincos(angle_deg.to_radians());
        let far = [cos, -sin].map(|part| (part * FAR_SQUARES).round() as i32);
        let mut reached = 0.0;
        let mut hit = None;
        let _ = self.walk(from, from.plus(far), |passage| {
            let blocks = passage.blocks([EYE; 2], rule);
            for obstacle in passage.obstacles() {
                reached = obstacle.stretch[usize::from(!blocks)].to_f64();
                if matches!(passage, Passage::Over(_)) || (blocks && obstacle.top == TOP) {
                    visit(obstacle.cell);
                }
            }
            if let Passage::Over(obstacle) = passage {
                hit = blocks.then_some(obstacle.cell);
            }
            if blocks { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        Ray { travel: far.map(|part| f64::from(part) * reached), hit }
    }
}

/// Where a ray ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ray {
    /// The offset of the ray's end from its start, in squares.
    pub travel: [f64; 2],
    /// The blocked square that the ray hit, or `None` if a pair or the board's edge ended it.
    pub hit: Option<Square>,
}

impl Board for SquareBoard {
    type Cell = Square;

    fn ends(&self, from: Square, to: Square) -> Option<[i64; 2]> {
        (self.contains(from) && self.contains(to)).then_some([EYE; 2])
    }

    fn walk(
        &self,
        from: Square,
        to: Square,
        mut visit: impl FnMut(Passage<'_, Square>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let signs = [to.x - from.x, to.y - from.y].map(i32::signum);
        let lengths = [to.x.abs_diff(from.x), to.y.abs_diff(from.y)];
        let obstacle_at = |square: Square, stretch| {
            self.contains(square)
                .then(|| Obstacle::cell(square, TOP * i64::from(self.is_blocked(square)), stretch))
        };
        let mut square = from;
        let mut entered = Fraction::new(0, 1);
        // A line that has left the board never comes back.
        while square != to && self.contains(square) {
            // Along each axis, the next border is at this many half squares out of twice the length.
            let halves =
                [square.x.abs_diff(from.x), square.y.abs_diff(from.y)].map(|moved| 2 * moved + 1);
            let order = (u64::from(halves[0]) * u64::from(lengths[1]))
                .cmp(&(u64::from(halves[1]) * u64::from(lengths[0])));
            let axis = usize::from(order.is_gt());
            let leaves_at = Fraction::new(halves[axis], 2 * lengths[axis]);
            if square != from
                && let Some(obstacle) = obstacle_at(square, [entered, leaves_at])
            {
                visit(Passage::Over(&obstacle))?;
            }
            if order.is_eq() {
                let pair = [[signs[0], 0], [0, signs[1]]]
                    .map(|step| obstacle_at(square.plus(step), [leaves_at; 2]));
                let flanks = pair.each_ref().map(|flank| flank.as_ref().map(std::slice::from_ref));
                visit(Passage::Between(flanks))?;
            }
            let step = [signs[0] * i32::from(order.is_le()), signs[1] * i32::from(order.is_ge())];
            (square, entered) = (square.plus(step), leaves_at);
        }
        ControlFlow::Continue(())
    }
}
