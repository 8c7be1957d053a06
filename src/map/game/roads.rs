//! The game map's roads, which curve through the middles of hexes, and their bridges, fords and ferries.

use glam::DVec2;

use super::edges::{hash_of, hermite};
use super::map::GameSide;
use super::{FlatHex, GameMap, HexScale};
use crate::board::WaterCrossing;
use crate::map::canvas::FlatCanvas;
use crate::map::drawing::Drawing;
use crate::map::polyline;
use crate::map::theme::game_map;
use crate::people::RoadKind;

/// The farthest that a road crosses a hexside from its middle, as a fraction of the side.
const MAX_CROSSING_SHIFT: f64 = 0.14;
/// The most that a road turns from square-on where it crosses a hexside.
const MAX_SKEW_RAD: f64 = 0.42;
/// Smaller hexes have no room for the picture of a bridge or a ford.
const MIN_CROSSING_HEX_MM: f64 = 4.5;

/// Where a road crosses a side, and its direction into the hex there. It crosses a river square-on.
fn gate(hex: &FlatHex, k: usize, side: &GameSide) -> (DVec2, DVec2) {
    let [from, to] = hex.ends(k);
    let inward = (from - to).perp().normalize_or_zero();
    if side.summary.river.is_some() {
        return (side.curve[side.curve.len() / 2], inward);
    }
    let [shift, skew, ..] = hash_of([hex.cell, side.neighbour]).mix(1).signed_units();
    let shift = MAX_CROSSING_SHIFT * if hex.cell < side.neighbour { shift } else { -shift };
    // A highway is straighter than the lesser roads.
    let skew_rad =
        MAX_SKEW_RAD * skew * if side.summary.road == Some(RoadKind::Highway) { 0.4 } else { 1.0 };
    (from.lerp(to, 0.5 + shift), DVec2::from_angle(skew_rad).rotate(inward))
}

/// The course of each of a hex's roads, from its side to the centre. The two greatest join without a kink.
pub(super) fn courses(
    hex: &FlatHex,
    sides: &[GameSide],
    scale: HexScale,
) -> Vec<(RoadKind, Vec<DVec2>)> {
    let exit = |(k, side): (usize, &GameSide)| {
        Some((side.summary.road?, side.neighbour, gate(hex, k, side)))
    };
    let mut exits: Vec<_> = sides.iter().enumerate().filter_map(exit).collect();
    exits.sort_by_key(|&(kind, neighbour, _)| (std::cmp::Reverse(kind), neighbour));
    let course = |(rank, &(kind, _, gate)): (usize, &(RoadKind, _, (DVec2, DVec2)))| {
        let onward =
            exits.get(rank ^ 1).filter(|_| rank < 2).map_or(hex.centre, |(.., other)| other.0);
        let ends = [gate, (hex.centre, (onward - gate.0).normalize_or_zero())];
        (kind, hermite(ends, scale.segments().div_ceil(3)).map(|(_, point)| point).collect())
    };
    exits.iter().enumerate().map(course).collect()
}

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
                    draw_crossing(canvas, crossing, at, direction, self.scale);
                }
            }
        }
    }
}
