//! The game map's rivers and borders, which follow the hexsides.

use std::collections::BTreeMap;

use glam::DVec2;

use super::{GameMap, HexScale};
use crate::board::{RiverDepth, RiverSize};
use crate::map::drawing::Drawing;
use crate::map::polyline;
use crate::map::theme::look::Style;
use crate::map::theme::{game_map, people};

/// The width of a river's water. The depth decides most of it, so that a player can tell how a river is crossed.
fn river_width_mm(depth: RiverDepth, size: RiverSize) -> f64 {
    let [small_mm, step_mm] = match depth {
        RiverDepth::Stream => [0.24, 0.05],
        RiverDepth::Fordable => [0.55, 0.06],
        RiverDepth::Deep => [0.58, 0.24],
    };
    small_mm + step_mm * f64::from(size as u8)
}

fn draw_rivers(
    canvas: &mut Drawing,
    rivers: BTreeMap<(RiverDepth, RiverSize), Vec<Vec<DVec2>>>,
    scale: HexScale,
    style: Style,
) {
    let has_banks = |depth: RiverDepth| depth == RiverDepth::Deep && style == Style::Paper;
    for (&(depth, size), curves) in rivers.iter().filter(|((depth, _), _)| has_banks(*depth)) {
        canvas.lines(
            curves.clone(),
            scale.width(river_width_mm(depth, size) + 0.42),
            game_map::RIVER_BANK,
        );
    }
    for ((depth, size), curves) in rivers {
        let ink = match style {
            _ if has_banks(depth) => game_map::DEEP_RIVER,
            Style::Paper => game_map::RIVER,
            Style::Natural => people::river_ink(style),
        };
        canvas.lines(curves, scale.width(river_width_mm(depth, size)), ink);
    }
}

/// Draws one stretch of river, as for a legend.
pub(crate) fn draw_river_line(
    canvas: &mut Drawing,
    curve: Vec<DVec2>,
    depth: RiverDepth,
    scale: HexScale,
) {
    draw_rivers(canvas, [((depth, RiverSize::Medium), vec![curve])].into(), scale, Style::Paper);
}

/// Draws the dash and dot of a border along each of some hexsides.
fn draw_border_dashes<'a>(
    canvas: &mut Drawing,
    curves: impl Iterator<Item = &'a Vec<DVec2>>,
    scale: HexScale,
) {
    let dashes = |curve: &Vec<DVec2>| {
        polyline::dashed(
            curve,
            &[0.3, 0.2, 1e-3, 0.2, 0.4, 1.0].map(|part| part * polyline::length(curve)),
        )
    };
    canvas.lines(curves.flat_map(dashes).collect(), scale.width(0.45), game_map::BORDER);
}

/// Draws one stretch of border, as for a legend.
pub(crate) fn draw_border_line(canvas: &mut Drawing, curve: Vec<DVec2>, scale: HexScale) {
    canvas.lines(vec![curve.clone()], scale.width(1.4), game_map::BORDER_BAND);
    draw_border_dashes(canvas, [curve].iter(), scale);
}

impl GameMap<'_> {
    /// Draws the rivers and the borders. A border along a river is only a band, which is wider there.
    pub fn draw_hexsides(&self, canvas: &mut Drawing) {
        let borders = |has_river: bool| {
            let sides = self.sides().map(|(_, side)| side);
            let sides = sides.filter(move |side| {
                side.summary.is_border && side.summary.river.is_some() == has_river
            });
            sides.map(|side| &side.curve)
        };
        for (has_river, width_mm) in [(false, 1.4), (true, 2.5)] {
            canvas.lines(
                borders(has_river).cloned().collect(),
                self.scale.width(width_mm),
                game_map::BORDER_BAND,
            );
        }
        draw_border_dashes(canvas, borders(false), self.scale);
        let mut rivers: BTreeMap<_, Vec<Vec<DVec2>>> = BTreeMap::new();
        for (_, side) in self.sides() {
            if let Some(river) = side.summary.river {
                rivers.entry((river.depth(), river.size)).or_default().push(side.curve.clone());
            }
        }
        draw_rivers(canvas, rivers, self.scale, self.colouring.look.style);
    }
}
