//! The parts of a Panzer map's hexes as separate tiles, for a program that builds a map from layers of tiles.

use glam::DVec2;

use super::courses::Courses;
use super::{MapPart, draw_counter, ground, structures};
use crate::hex::{Hex, HexBounds, Side, centre, hexagon, side_ends, side_middle};
use crate::map::canvas::{FlatCanvas, curve};
use crate::map::drawing::Drawing;
use crate::map::symbols::symbol::Symbol;
use crate::map::theme::panzer_map::TerrainLook;
use crate::map::theme::paper;
use crate::panzer::{
    Army, Contours, Counter, CounterStatus, PanzerMap, RouteKind, SideFeature, Sides, UnitKind,
};

/// The size of a counter in its tile, relative to its size on a map. The pointer of its facing then stays in the hex.
const COUNTER_SCALE: f64 = 0.7;

/// One tile. All but the ground are transparent around what they show.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum MapTile {
    /// The terrain in this row of the map's table.
    Terrain(u8),
    Smoke,
    /// Bare ground on this level.
    Ground(i16),
    /// A road or a stream that leaves the hex by these sides.
    Route(RouteKind, Sides),
    /// The hex's half of what runs along these sides.
    Hexsides(SideFeature, Sides),
    Counter(Army, UnitKind, Side),
}

impl MapTile {
    /// Draws the tile of a map around `middle`, with `scale` as the length of a hex's radius.
    pub fn draw(
        self,
        canvas: &mut Drawing,
        map: &PanzerMap,
        contours: Contours,
        middle: DVec2,
        scale: f64,
    ) {
        let mut lone_hex = PanzerMap::blank(HexBounds::of_size(1, 1));
        lone_hex.table = map.table.clone();
        let hex = lone_hex.hex(lone_hex.bounds().first);
        let (origin, outline) = (middle - centre(hex) * scale, hexagon(hex).to_vec());
        canvas.scaled(origin, scale, |canvas| match self {
            Self::Ground(level) => {
                canvas.fill(&outline, paper::level_colour(contours.band(level), contours.top_band));
                canvas.clipped(vec![outline.clone()], |canvas| {
                    canvas.line(&[&outline[..], &outline[..1]].concat(), 0.04, paper::GRID);
                });
                if level != 0 {
                    let place = centre(hex) + DVec2::Y * 0.64;
                    canvas.text(&format!("{level:+}"), place, 0.3, paper::ROAD_EDGE, None);
                }
            }
            Self::Terrain(row) => canvas.clipped(vec![outline.clone()], |canvas| {
                if let Some(tint) = TerrainLook::of(&map.table.terrains[usize::from(row)]).tint {
                    canvas.fill(&outline, tint);
                }
                lone_hex.paint(&[hex], row);
                let area = lone_hex.bounds().extent(lone_hex.stagger());
                let part =
                    MapPart { map: &lone_hex, area, origin, scale, contours, is_preview: false };
                let courses = Courses::new(part);
                ground::draw_symbols(canvas, part);
                ground::draw_trees(canvas, part, &courses);
                structures::draw_buildings(canvas, part, &courses);
            }),
            Self::Smoke => {
                if let Some(symbol) = Symbol::of("smoke", 0) {
                    canvas.symbol(symbol, centre(hex), 1.7, 0.0);
                }
            }
            Self::Route(kind, exits) => {
                canvas.clipped(vec![outline.clone()], |canvas| match kind {
                    RouteKind::Road => structures::draw_roads(canvas, route_lines(hex, exits)),
                    RouteKind::Stream => structures::draw_streams(canvas, route_lines(hex, exits)),
                })
            }
            Self::Hexsides(kind, sides) => canvas.clipped(vec![outline.clone()], |canvas| {
                let lines = sides.iter().map(|side| side_ends(hex, side).to_vec()).collect();
                match kind {
                    SideFeature::Stream => structures::draw_streams(canvas, lines),
                    SideFeature::Wall => structures::draw_walls(canvas, lines),
                    SideFeature::Hedgerow => structures::draw_hedgerows(canvas, lines),
                }
            }),
            Self::Counter(army, kind, facing) => {
                let (at, status, name) = (lone_hex.id(hex), CounterStatus::Ready, String::new());
                let counter = Counter { at, army, facing, status, name, kind, own_height: None };
                canvas.scaled(centre(hex), COUNTER_SCALE, |canvas| {
                    draw_counter(canvas, &counter, DVec2::ZERO, false, false);
                });
            }
        });
    }
}

/// A route within one hex: a curve between two exits, or else a line from the centre to each.
fn route_lines(hex: Hex, exits: Sides) -> Vec<Vec<DVec2>> {
    match Vec::from_iter(exits.iter().map(|side| side_middle(hex, side)))[..] {
        [from, to] => vec![curve(from, centre(hex), to, 12).collect()],
        ref ends => ends.iter().map(|&end| vec![centre(hex), end]).collect(),
    }
}
