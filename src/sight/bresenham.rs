//! Line of sight by the classic raster method: a Bresenham line of pixels, tested against each hex's row spans.
//!
//! It exists for comparison with the exact walk. It never reports pairs, so a line along a hexside crosses
//! whichever hexes its pixels fall in, and the result may differ between the two directions.

use std::ops::{ControlFlow, RangeInclusive};

use glam::IVec2;

use super::{Board, Fraction, HexBoard, HexField, HexMap, PairRule, Passage, hex_field, hindrance};
use crate::ValueError;
use crate::hex::Hex;

/// The size of the template: the raster image of one hex.
pub(crate) const TEMPLATE_PX: IVec2 = IVec2::new(174, 152);
/// The pixel of the template at which lines start and end.
pub(crate) const CENTRE_PX: IVec2 = IVec2::new(86, 75);
/// The offset from one column of hexes to the next.
pub(crate) const COLUMN_PX: IVec2 = IVec2::new(131, 76);
/// An upper bound on how far pixels stray from the true line and borders, in 48ths of a hex.
const SLACK: i64 = 2;

/// The template's left border pixel in each row. The right one mirrors it.
const LEFT_PX: [i32; TEMPLATE_PX.y as usize] = {
    let mut left = [0; TEMPLATE_PX.y as usize];
    let mut row = 0;
    while row <= 75 {
        // The slanted side moves 43 pixels across in the 75 rows above the middle. Adding 37 rounds to nearest.
        left[row] = (43 * (75 - row as i32) + 37) / 75;
        left[151 - row] = left[row];
        row += 1;
    }
    left
};

/// The columns that the template covers in one row.
pub(crate) fn span(row: i32) -> RangeInclusive<i32> {
    LEFT_PX[row as usize]..=TEMPLATE_PX.x - 1 - LEFT_PX[row as usize]
}

/// The position of the template's top left corner when it is placed on a hex.
pub(crate) fn origin_px(hex: Hex) -> IVec2 {
    COLUMN_PX * hex.q + IVec2::new(0, TEMPLATE_PX.y * hex.r)
}

/// The hex that contains a pixel, and the pixel's position in the template. The templates tile the plane.
fn hex_of(pixel: IVec2) -> (Hex, IVec2) {
    let in_column = |q: i32| {
        let hex = Hex { q, r: (pixel.y - COLUMN_PX.y * q).div_euclid(TEMPLATE_PX.y) };
        (hex, pixel - origin_px(hex))
    };
    let (hex, within) = in_column(pixel.x.div_euclid(COLUMN_PX.x));
    if span(within.y).contains(&within.x) { (hex, within) } else { in_column(hex.q - 1) }
}

/// The Bresenham line between two hexes' centres.
pub(crate) struct PixelLine {
    start: IVec2,
    delta: IVec2,
}

impl PixelLine {
    pub fn new(from: Hex, to: Hex) -> Self {
        Self { start: origin_px(from) + CENTRE_PX, delta: origin_px(to) - origin_px(from) }
    }

    /// The index of the line's last pixel.
    pub fn last(&self) -> i32 {
        self.delta.abs().max_element()
    }

    /// The pixel that Bresenham's loop reaches after `steps` steps. A tie rounds toward the start.
    pub fn pixel(&self, steps: i32) -> IVec2 {
        let last = i64::from(self.last().max(1));
        let moved = |delta: i32| {
            ((2 * i64::from(steps) * i64::from(delta.abs()) + last - 1) / (2 * last)) as i32
                * delta.signum()
        };
        self.start + self.delta.map(moved)
    }
}

/// A hex board whose lines are drawn in pixels.
pub(crate) struct BresenhamBoard<'a, M>(pub HexBoard<'a, M>);

impl<M: HexMap> BresenhamBoard<'_, M> {
    pub fn field_of_view(&self, from: Hex, range: u32) -> Result<HexField, ValueError> {
        let rule = PairRule::Both;
        hex_field::sweep(&self.0, from, range, rule, SLACK, |to| hindrance(self, from, to, rule))
    }
}

/// The first and last step at which the line is in a hex, and the hex from which it first entered.
struct PixelRun {
    hex: Hex,
    steps: [i32; 2],
    came_from: Hex,
}

impl<M: HexMap> Board for BresenhamBoard<'_, M> {
    type Cell = Hex;

    fn ends(&self, from: Hex, to: Hex) -> Option<[i64; 2]> {
        self.0.ends(from, to)
    }

    fn hindrance_limit(&self) -> u8 {
        self.0.hindrance_limit()
    }

    fn walk(
        &self,
        from: Hex,
        to: Hex,
        mut visit: impl FnMut(Passage<'_, Hex>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let line = PixelLine::new(from, to);
        let mut report = |run: PixelRun| {
            let stretch = run.steps.map(|steps| Fraction::new(steps as u32, line.last() as u32));
            let side = run.came_from.side_toward(run.hex);
            let fence = self.0.fence_between(run.came_from, side, stretch[0], [from, to]);
            let plateau =
                self.0.plateau(run.hex, stretch).filter(|_| run.hex != from && run.hex != to);
            fence.iter().chain(&plateau).try_for_each(|obstacle| visit(Passage::Over(obstacle)))
        };
        // Along a hexside the pixels alternate between hexes, so a hex is reported only after three more begin.
        let mut open = std::collections::VecDeque::<PixelRun>::with_capacity(4);
        let mut steps = 0;
        let mut previous = from;
        while steps <= line.last() {
            let (hex, within) = hex_of(line.pixel(steps));
            // A step nears a slanted border by under two pixels, so the next `clear` steps stay in this hex.
            let row = span(within.y);
            let clear = ((within.x - row.start()).min(row.end() - within.x) / 2)
                .min(within.y)
                .min(TEMPLATE_PX.y - 1 - within.y);
            let last = steps + clear;
            match open.iter_mut().find(|run| run.hex == hex) {
                Some(run) => run.steps[1] = last,
                None => open.push_back(PixelRun { hex, steps: [steps, last], came_from: previous }),
            }
            if open.len() > 3
                && let Some(run) = open.pop_front()
            {
                report(run)?;
            }
            (steps, previous) = (last + 1, hex);
        }
        open.into_iter().try_for_each(report)
    }
}
