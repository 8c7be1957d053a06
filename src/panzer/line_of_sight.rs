//! Lines of sight and fields of view on a Panzer map, from and to the heights of its counters.

use std::collections::{BTreeMap, BTreeSet};

use super::{Army, Aspect, Counter, MapField, PanzerMap, TENTHS};
use crate::hex::{Hex, HexBounds, HexId};
use crate::sight::bresenham::BresenhamBoard;
use crate::sight::{HexBoard, PairRule, Sight, hindrance, line};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum LineMethod {
    #[default]
    Exact,
    Bresenham,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SightRules {
    pub method: LineMethod,
    pub pair: PairRule,
    /// The height of the observer's eye above its ground. `None` is that of the hex's counter, or else the map's `eye`.
    pub eye_m: Option<f64>,
    /// The height of the target above its ground. `None` is that of the hex's counter, or else the map's `eye`.
    pub target_m: Option<f64>,
}

/// One end of a line of sight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LineEnd {
    hex: Hex,
    /// The height above the hex's ground, in tenths of a level.
    height: i32,
}

impl PanzerMap {
    /// Orders the counters of a stack, so that the greatest stands for its hex: the tallest of those that can see.
    fn prominence(&self, counter: &Counter) -> (bool, i16) {
        (counter.can_see(), counter.height(&self.table))
    }

    /// The counter that stands for a hex at either end of a line. Among equals, it is the top one.
    pub fn counter_in(&self, hex: Hex) -> Option<&Counter> {
        let stack = self.counters.iter().filter(|counter| counter.at == self.id(hex));
        stack.max_by_key(|counter| self.prominence(counter))
    }

    /// A height in metres as tenths of a level. Without one, it is the counter's height, or else the map's `eye`.
    fn end_height(&self, height_m: Option<f64>, counter: Option<&Counter>) -> i32 {
        let own = counter.map_or(self.table.eye(), |counter| counter.height(&self.table));
        let tenths = |metres: f64| (metres / self.level_m() * f64::from(TENTHS)).round() as i32;
        height_m.map_or(own.into(), tenths)
    }

    fn end_of(&self, counter: &Counter, height_m: Option<f64>) -> LineEnd {
        LineEnd { hex: self.hex(counter.at), height: self.end_height(height_m, Some(counter)) }
    }

    /// The eye of an observer in a hex.
    pub fn eye_in(&self, hex: Hex, rules: SightRules) -> LineEnd {
        LineEnd { hex, height: self.end_height(rules.eye_m, self.counter_in(hex)) }
    }

    /// The distinct eyes of an army's counters.
    pub fn eyes_of(&self, army: Army) -> Vec<LineEnd> {
        let seeing =
            self.counters.iter().filter(|counter| counter.army == army && counter.can_see());
        Vec::from_iter(BTreeSet::from_iter(seeing.map(|counter| self.end_of(counter, None))))
    }

    /// Traces the line of sight between two hexes. Returns `None` if either is off the map.
    pub fn sight(&self, from: Hex, to: Hex, rules: SightRules) -> Option<Sight<Hex>> {
        let target = self.end_height(rules.target_m, self.counter_in(to));
        let board = HexBoard::with_heights(self, self.eye_in(from, rules).height, target);
        match rules.method {
            LineMethod::Exact => line(&board, from, to, rules.pair),
            LineMethod::Bresenham => line(&BresenhamBoard(board), from, to, rules.pair),
        }
    }

    /// The counter that a line between two hexes ends at, and the part of it that the line strikes.
    pub fn aspect(&self, from: Hex, to: Hex) -> Option<(&Counter, Aspect)> {
        let counter = self.counter_in(to).filter(|_| from != to)?;
        Some((counter, Aspect::struck(from, to, counter.facing)))
    }

    /// The hindrance between an eye and a target, or `None` if the line is blocked.
    fn hindrance_between(&self, eye: LineEnd, target: LineEnd, rules: SightRules) -> Option<u8> {
        let (board, pair) = (HexBoard::with_heights(self, eye.height, target.height), rules.pair);
        match rules.method {
            LineMethod::Exact => hindrance(&board, eye.hex, target.hex, pair),
            LineMethod::Bresenham => hindrance(&BresenhamBoard(board), eye.hex, target.hex, pair),
        }
    }

    /// The least hindrance through which any of `eyes` sees a counter, or `None` if none sees it.
    pub fn spotting(&self, eyes: &[LineEnd], counter: &Counter, rules: SightRules) -> Option<u8> {
        let target = self.end_of(counter, rules.target_m);
        eyes.iter().filter_map(|&eye| self.hindrance_between(eye, target, rules)).min()
    }

    /// The hexes that are visible from any of `eyes` within `range` hexes. Each has the target that [`Self::sight`] gives it.
    pub fn seen_from(&self, eyes: &[LineEnd], range: u32, rules: SightRules) -> MapField {
        let mut counters = Vec::from_iter(self.counters.iter());
        counters.sort_by_key(|counter| self.prominence(counter));
        let targets = counters.into_iter().map(|counter| self.end_of(counter, rules.target_m));
        let mut other_targets = BTreeMap::from_iter(targets.map(|target| (target.hex, target)));
        // One sweep serves the targets of the usual height. A counter of another height gets a line of its own.
        let usual_height = self.end_height(rules.target_m, None);
        other_targets.retain(|_, target| target.height != usual_height);

        let mut seen = MapField::empty(self);
        let HexBounds { first, last } = self.bounds;
        let corners =
            [first, last, HexId { row: last.row, ..first }, HexId { row: first.row, ..last }];
        for &eye in eyes.iter().filter(|eye| self.cell(eye.hex).is_some()) {
            let to_corners = corners.iter().map(|&id| eye.hex.distance(self.hex(id)) + 1);
            let range = to_corners.fold(0, u32::max).min(range);
            let board = HexBoard::with_heights(self, eye.height, usual_height);
            let field = match rules.method {
                LineMethod::Exact => board.field_of_view(eye.hex, range, rules.pair),
                LineMethod::Bresenham => BresenhamBoard(board).field_of_view(eye.hex, range),
            };
            let field = field.expect("no map is wider than a field can be");
            let swept = field.iter().filter(|hex| !other_targets.contains_key(hex));
            let swept = swept.map(|hex| (hex, field.hindrance(hex)));
            let in_range = other_targets.values().filter(|to| eye.hex.distance(to.hex) <= range);
            let traced = in_range.map(|&to| (to.hex, self.hindrance_between(eye, to, rules)));
            for (hex, hindrance) in swept.chain(traced) {
                if let Some(hindrance) = hindrance {
                    seen.add(hex, hindrance);
                }
            }
        }
        seen
    }
}
