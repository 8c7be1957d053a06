//! Lines and unions of cells in longitude and latitude, cut at the date line.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, DVec3};

use super::geojson::{crossing, lon_lat, near, rings};
use crate::grid::CellId;

/// Positions are compared after rounding to this many steps per degree.
const STEPS_PER_DEGREE: f64 = 1e7;

type RoundedPosition = [i64; 2];

/// Converts a line to degrees, and splits it wherever it crosses the date line.
pub(super) fn lines(points: impl Iterator<Item = DVec3>) -> Vec<Vec<DVec2>> {
    let (mut pieces, mut piece) = (Vec::new(), Vec::<DVec2>::new());
    for place in points.map(lon_lat) {
        if let Some(&before) = piece.last().filter(|before| (before.x - place.x).abs() > 180.0) {
            let edge = 180.0_f64.copysign(before.x);
            let beyond = near(place, before.x);
            let lat = if beyond.x == before.x { before.y } else { crossing(before, beyond, edge) };
            piece.push(DVec2::new(edge, lat));
            pieces.push(std::mem::replace(&mut piece, vec![DVec2::new(-edge, lat)]));
        }
        piece.push(place);
    }
    pieces.push(piece);
    for piece in &mut pieces {
        piece.dedup();
    }
    pieces.retain(|piece| piece.len() > 1);
    pieces
}

/// The signed area of a closed ring (shoelace formula), which is positive if it runs anticlockwise.
fn area(ring: &[DVec2]) -> f64 {
    ring.windows(2).map(|side| (side[0] - ring[0]).perp_dot(side[1] - ring[0])).sum::<f64>() / 2.0
}

/// Whether a point is inside a closed ring, by casting a ray northward.
fn encloses(ring: &[DVec2], place: DVec2) -> bool {
    let is_crossed = |side: &&[DVec2]| {
        (side[0].x > place.x) != (side[1].x > place.x)
            && crossing(side[0], side[1], place.x) > place.y
    };
    ring.windows(2).filter(is_crossed).count() % 2 == 1
}

/// The union of some cells as polygons, each an outer ring followed by its holes. A side that two cells share
/// appears once in each direction, and cancels out.
pub(super) fn union(cells: &[CellId]) -> Vec<Vec<Vec<DVec2>>> {
    let mut sides: BTreeSet<[RoundedPosition; 2]> = BTreeSet::new();
    for ring in cells.iter().flat_map(|cell| rings(&cell.corner_points(), cell.point())) {
        let rounded =
            |place: &DVec2| place.to_array().map(|v| (v * STEPS_PER_DEGREE).round() as i64);
        let corners: Vec<RoundedPosition> = ring.iter().map(rounded).collect();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            if from != to && !sides.remove(&[to, from]) {
                sides.insert([from, to]);
            }
        }
    }
    let mut onward: BTreeMap<RoundedPosition, Vec<RoundedPosition>> = BTreeMap::new();
    for [from, to] in sides {
        onward.entry(from).or_default().push(to);
    }
    let mut all: Vec<Vec<DVec2>> = Vec::new();
    for first in onward.keys().copied().collect::<Vec<_>>() {
        let corners = std::iter::successors(Some(first), |corner| onward.get_mut(corner)?.pop());
        let in_degrees =
            |corner: RoundedPosition| DVec2::from(corner.map(|v| v as f64 / STEPS_PER_DEGREE));
        all.push(corners.map(in_degrees).collect());
    }
    let (mut outer, holes): (Vec<_>, Vec<_>) =
        all.into_iter().filter(|ring| ring.len() > 3).partition(|ring| area(ring) > 0.0);
    outer.sort_by(|a, b| area(a).total_cmp(&area(b)));
    let mut polygons: Vec<Vec<Vec<DVec2>>> = outer.into_iter().map(|ring| vec![ring]).collect();
    for hole in holes {
        if let Some(polygon) = polygons.iter_mut().find(|polygon| encloses(&polygon[0], hole[0])) {
            polygon.push(hole);
        }
    }
    polygons.reverse();
    polygons
}
