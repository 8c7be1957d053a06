//! Lines of sight and fields of view on a Panzer map, and explanations of what blocks a line.

use super::{HexSet, PanzerMap, SideFeature, TENTHS, format_levels};
use crate::hex::{Hex, HexBounds, HexId};
use crate::sight::bresenham::BresenhamBoard;
use crate::sight::{HexBoard, Obstacle, PairRule, Sight, line};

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
    /// The height of the observer's eye above its ground. `None` is the map's own eye height.
    pub eye_m: Option<f64>,
    /// The height of the target above its ground. `None` is the map's own eye height.
    pub target_m: Option<f64>,
}

impl PanzerMap {
    /// The map as a board, with the rules' heights rounded to tenths of a level.
    fn board(&self, rules: SightRules) -> HexBoard<'_, Self> {
        let tenths = |metres: f64| (metres / self.level_m() * f64::from(TENTHS)).round() as i32;
        let [eye, target] = [rules.eye_m, rules.target_m]
            .map(|height_m| height_m.map_or(self.table.eye().into(), tenths));
        HexBoard::with_heights(self, eye, target)
    }

    /// Traces the line of sight between two hexes. Returns `None` if either is off the map.
    pub fn sight(&self, from: Hex, to: Hex, rules: SightRules) -> Option<Sight<Hex>> {
        match rules.method {
            LineMethod::Exact => line(&self.board(rules), from, to, rules.pair),
            LineMethod::Bresenham => line(&BresenhamBoard(self.board(rules)), from, to, rules.pair),
        }
    }

    /// The hexes that are visible from any of `eyes` within `range` hexes.
    pub fn seen_from(
        &self,
        eyes: impl IntoIterator<Item = Hex>,
        range: u32,
        rules: SightRules,
    ) -> HexSet {
        let mut seen = HexSet::new(self);
        let HexBounds { first, last } = self.bounds;
        let corners =
            [first, last, HexId { row: last.row, ..first }, HexId { row: first.row, ..last }];
        for eye in eyes.into_iter().filter(|&eye| self.cell(eye).is_some()) {
            let to_corners = corners.iter().map(|&id| eye.distance(self.hex(id)) + 1);
            let (board, range) = (self.board(rules), to_corners.fold(0, u32::max).min(range));
            let field = match rules.method {
                LineMethod::Exact => board.field_of_view(eye, range, rules.pair),
                LineMethod::Bresenham => BresenhamBoard(board).field_of_view(eye, range),
            };
            for hex in field.expect("no map is wider than a field can be").iter() {
                seen.insert(hex);
            }
        }
        seen
    }

    /// An obstacle's location as text: a hex's id, or for a hexside both ids with a slash between.
    pub fn place_of(&self, obstacle: &Obstacle<Hex>) -> String {
        let id = self.id(obstacle.cell);
        obstacle.beyond.map_or(id.to_string(), |beyond| format!("{id}/{}", self.id(beyond)))
    }

    /// Explains why an obstacle blocks a line, as in "woods in 0507 reach level 3; the line passes at 1.5".
    pub fn reason(&self, sight: &Sight<Hex>, blocker: &Obstacle<Hex>) -> String {
        let [entry, exit] = blocker.stretch.map(|along| sight.height_at(along));
        let [top, lowest] = [blocker.top as f64, entry.min(exit)].map(format_levels);
        let (what, place) = (self.obstacle_name(blocker), self.place_of(blocker));
        let verb = if what.ends_with('s') && !what.ends_with("ss") { "reach" } else { "reaches" };
        let preposition = if blocker.beyond.is_some() { "on hexside" } else { "in" };
        let passes =
            if lowest == top { "just under that".to_owned() } else { format!("at {lowest}") };
        format!("{what} {preposition} {place} {verb} level {top}; the line passes {passes}")
    }

    fn obstacle_name(&self, obstacle: &Obstacle<Hex>) -> &str {
        if let Some(beyond) = obstacle.beyond {
            let from_either = [(obstacle.cell, beyond), (beyond, obstacle.cell)].into_iter();
            let mut fences = from_either
                .filter_map(|(hex, other)| self.fence(self.cell(hex)?, hex.side_toward(other)));
            let is_wall = fences.any(|(kind, _)| kind == SideFeature::Wall);
            return if is_wall { "the wall" } else { "the hedgerow" };
        }
        match self.cell(obstacle.cell).map(|cell| (cell.smoke, self.terrain(cell))) {
            Some((true, terrain)) if self.table.smoke() > terrain.height => "smoke",
            Some((_, terrain)) if terrain.height > 0 => &terrain.name,
            _ => "the ground",
        }
    }
}
