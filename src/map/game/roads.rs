//! Draws the game map's roads, and their bridges, fords and ferries.

use glam::DVec2;

use super::road_courses::gate;
use super::{GameMap, HexScale};
use crate::board::WaterCrossing;
use crate::map::canvas::FlatCanvas;
use crate::map::drawing::Drawing;
use crate::map::polyline;
use crate::map::theme::game_map;
use crate::people::RoadKind;

/// Smaller hexes have no room for the picture of a bridge or a ford.
const MIN_CROSSING_HEX_MM: f64 = 4.5;

/// Draws courses that are each half a hex long. Dashes fit them evenly, and so run on from one to the next.
pub(crate) fn draw_road_lines<'a>(
    canvas: &mut Drawing,
    courses: impl Iterator<Item = &'a (RoadKind, Vec<DVec2>)> + Clone,
    scale: HexScale,
) {
    let of_kind = |kind: RoadKind| {
        courses.clone().filter(move |course| course.0 == kind).map(|course| course.1.clone())
    };
    let dashed = |kind: RoadKind, count: f64, inked: f64| {
        let dashes = |course: Vec<DVec2>| {
            let period = polyline::length(&course) / count;
            polyline::dashed(
                &course,
                &[inked / 2.0, 1.0 - inked, inked / 2.0, 0.0].map(|part| part * period + 1e-12),
            )
        };
        Vec::from_iter(of_kind(kind).flat_map(dashes))
    };
    let solid = |kind: RoadKind| Vec::from_iter(of_kind(kind));
    let passes = [
        (solid(RoadKind::Track), 0.8, game_map::ROAD_CASING),
        (solid(RoadKind::Road), 0.98, game_map::ROAD_CASING),
        (dashed(RoadKind::Ferry, 4.0, 0.02), 0.56, game_map::ROAD),
        (dashed(RoadKind::Track, 3.0, 0.44), 0.38, game_map::TRACK),
        (solid(RoadKind::Road), 0.52, game_map::ROAD),
        (solid(RoadKind::Highway), 1.12, game_map::HIGHWAY_EDGE),
        (solid(RoadKind::Highway), 0.66, game_map::HIGHWAY),
    ];
    for (lines, width_mm, ink) in passes {
        canvas.lines(lines, scale.width(width_mm), ink);
    }
}

/// Draws a bridge, a ford or a ferry on a road that runs in `direction`.
pub(crate) fn draw_crossing(
    canvas: &mut Drawing,
    crossing: WaterCrossing,
    at: DVec2,
    direction: DVec2,
    scale: HexScale,
) {
    let (side_mm, turn_rad) = match crossing {
        WaterCrossing::Ford => (2.3, direction.to_angle()),
        WaterCrossing::Bridge => (3.0, direction.to_angle()),
        WaterCrossing::Ferry => (2.8, 0.0),
    };
    if let Some(symbol) = game_map::crossing_picture(crossing) {
        canvas.symbol(symbol, at, scale.width(side_mm), turn_rad);
    }
}

impl GameMap<'_> {
    /// Draws the roads, and where they cross rivers.
    pub fn draw_roads(&self, canvas: &mut Drawing) {
        draw_road_lines(canvas, self.hexes.iter().flat_map(|hex| &hex.roads), self.scale);
        for hex in self.hexes.iter().filter(|_| self.scale.mm >= MIN_CROSSING_HEX_MM) {
            for (k, side) in hex
                .sides
                .iter()
                .enumerate()
                .filter(|(_, side)| side.is_own && side.summary.river.is_some())
            {
                if let Some(crossing) = side.summary.crossing() {
                    let (at, direction) = gate(hex.flat, k, side);
                    // A boat keeps above the number of the hex below it.
                    let rise_mm = if crossing == WaterCrossing::Ferry {
                        1.1 * direction.y.powi(2)
                    } else {
                        0.0
                    };
                    draw_crossing(
                        canvas,
                        crossing,
                        at - DVec2::Y * self.scale.width(rise_mm),
                        direction,
                        self.scale,
                    );
                }
            }
        }
    }
}
