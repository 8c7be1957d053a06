//! Roads as ribbons that lie on the tiles, and climb to a higher neighbour by a ramp.

use glam::DVec3;

use super::faces::ModelFaces;
use super::outline::TileOutline;
use super::palette::{Paint, shaded};
use crate::board::prisms::Prisms;
use crate::grid::{CellIndex, Tiling};
use crate::people::RoadKind;

/// How far a road lies above its tile, in cell spacings.
const LIFT: f64 = 0.008;
/// The points of a course, as fractions of the way from its inner end to the cell's side. A ramp starts at the third.
const STATIONS: [f64; 4] = [0.0, 0.25, 0.5, 1.0];

/// Half the width of a road, in cell spacings.
pub(super) fn half_width(kind: RoadKind) -> f64 {
    match kind {
        RoadKind::Highway => 0.04,
        RoadKind::Road => 0.033,
        _ => 0.022,
    }
}

/// The part of a road from inside a cell to the middle of one side.
pub(super) struct RoadCourse {
    pub side: usize,
    pub kind: RoadKind,
    /// Points in the plane of the tile's outline, each with the direction of travel there.
    pub stations: [(DVec3, DVec3); 4],
}

/// The courses of a cell's roads. They meet in its middle, but a road that only passes through takes a curve.
pub(super) fn courses(tile: &TileOutline<'_>) -> Vec<RoadCourse> {
    let sides = tile.summary.sides.iter().enumerate();
    let roads: Vec<_> = sides.filter_map(|(side, lines)| Some((side, lines.road?))).collect();
    let gate = |side: usize| tile.ends(side).map(|k| tile.corners[k]).iter().sum::<DVec3>() / 2.0;
    let course = |&(side, kind): &(usize, RoadKind)| {
        // A quadratic Bézier curve. For a through road it is half of the one from side to side.
        let (end, control) = (gate(side), gate(side).midpoint(tile.middle));
        let start = match roads[..] {
            [(a, _), (b, _)] if tile.summary.place.is_none() => {
                gate(a).midpoint(gate(b)).midpoint(tile.middle)
            }
            _ => tile.middle,
        };
        let station = |t: f64| {
            let (inner, outer) = (start.lerp(control, t), control.lerp(end, t));
            (inner.lerp(outer, t), (outer - inner).normalize())
        };
        RoadCourse { side, kind, stations: STATIONS.map(station) }
    };
    roads.iter().map(course).collect()
}

/// The radius at which a road crosses a cell's side: that of the higher of the two cells.
pub(super) fn crossing_radius(prisms: &Prisms, cell: CellIndex, side: usize) -> f64 {
    prisms.radius(cell).max(prisms.radius(prisms.grid().around(cell)[side]))
}

pub(super) fn add(tile: &TileOutline<'_>, prisms: &Prisms, faces: &mut ModelFaces) {
    let lift = LIFT * tile.spacing;
    for RoadCourse { side, kind, stations } in courses(tile) {
        let paint = if tile.summary.is_water() { Paint::Plaster } else { Paint::Road };
        let vertex =
            |point: DVec3, normal: DVec3| tile.vertex(point, normal, paint, paint.colour());
        let half_width = half_width(kind) * tile.spacing;
        let mut edges = stations.map(|(point, ahead)| {
            let left = tile.up.cross(ahead) * half_width;
            [point + left, point - left]
        });
        // The last edge lies along the side, where the neighbour's ribbon ends too.
        let [right, left] = tile.ends(side).map(|k| tile.corners[k]);
        let along = (left - right).normalize() * half_width;
        edges[3] = [stations[3].0 + along, stations[3].0 - along];
        let (low, high) = (tile.radius + lift, crossing_radius(prisms, tile.cell, side) + lift);
        for (k, pair) in edges.windows(2).enumerate() {
            let far = if k == 2 { high } else { low };
            let points = [pair[0][0] * low, pair[0][1] * low, pair[1][1] * far, pair[1][0] * far];
            let normal = (points[2] - points[0]).cross(points[3] - points[1]).normalize();
            faces.add_polygon(points.map(|point| vertex(point, normal)));
        }
        let ([start, end], dark) = ([edges[2], edges[3]], shaded(paint.colour(), 0.8));
        if high > low {
            let flanks = [
                [start[0] * low, end[0] * high, end[0] * low],
                [start[1] * low, end[1] * low, end[1] * high],
            ];
            for (points, normal) in flanks.into_iter().zip([along, -along]) {
                faces.add_polygon(
                    points.map(|point| tile.vertex(point, normal.normalize(), paint, dark)),
                );
            }
        }
        if stations[0].0 == tile.middle {
            // A blunt point behind the middle rounds off a junction.
            let behind = tile.middle - stations[0].1 * half_width;
            faces.add_polygon(
                [edges[0][1], edges[0][0], behind].map(|point| vertex(point * low, tile.up)),
            );
        }
    }
}
