//! A Panzer map's roads and streams as curves. Lengths are in hex radii.

use std::collections::BTreeMap;

use glam::DVec2;

use super::MapPart;
use crate::hex::{centre, side_ends};
use crate::map::labels::rect_index::RectIndex;
use crate::map::polyline;
use crate::panzer::{RouteKind, SideFeature};
use crate::world::Seed;

pub(super) const ROAD_WIDTH: f64 = 0.24;
pub(super) const STREAM_WIDTH: f64 = 0.2;
/// How far a stream may wander from the centres of its hexes, in hex radii.
const MEANDER: f64 = 0.26;

pub(super) struct Courses {
    pub roads: Vec<Vec<DVec2>>,
    pub streams: Vec<Vec<DVec2>>,
    /// The ground that the roads cover.
    pub on_roads: RectIndex,
    /// The ground that the streams cover.
    pub in_streams: RectIndex,
}

/// A place rounded to 1/16 of a hex radius. The odd offset keeps centres and corners clear of rounding ties.
fn key(place: DVec2) -> [i64; 2] {
    (place * 16.0 + 0.31).floor().to_array().map(|v| v as i64)
}

/// Joins steps into lines that end only at forks and dead ends, or close.
fn chains(steps: impl Iterator<Item = [DVec2; 2]>) -> Vec<Vec<DVec2>> {
    let mut onward: BTreeMap<[i64; 2], (DVec2, Vec<DVec2>)> = BTreeMap::new();
    for [from, to] in steps.flat_map(|[from, to]| [[from, to], [to, from]]) {
        let (_, others) = onward.entry(key(from)).or_insert((from, Vec::new()));
        if others.iter().all(|&other| key(other) != key(to)) {
            others.push(to);
        }
    }
    let is_passed_through: BTreeMap<[i64; 2], bool> =
        onward.iter().map(|(&node, (_, others))| (node, others.len() == 2)).collect();
    let mut starts: Vec<DVec2> = onward.values().map(|&(place, _)| place).collect();
    starts.sort_by_key(|&start| is_passed_through[&key(start)]);
    let mut leave = |from: DVec2| {
        let to = onward.get_mut(&key(from))?.1.pop()?;
        let (place, others) = onward.get_mut(&key(to))?;
        others.retain(|&other| key(other) != key(from));
        Some(*place)
    };
    let mut lines = Vec::new();
    for start in starts {
        while let Some(next) = leave(start) {
            let on = std::iter::successors(Some(next), |&at| {
                is_passed_through[&key(at)].then(|| leave(at)).flatten()
            });
            lines.push([start].into_iter().chain(on).collect());
        }
    }
    lines
}

/// Smooths a line. Each point first moves toward the midpoint of its neighbours by the fraction `easing`.
fn curve(line: &[DVec2], easing: f64) -> Vec<DVec2> {
    let inner = line.windows(3).map(|run| run[1].lerp(run[0].midpoint(run[2]), easing));
    let eased: Vec<DVec2> =
        [line[0]].into_iter().chain(inner).chain(line.last().copied()).collect();
    (0..3).fold(eased, |line, _| polyline::rounded(&line))
}

/// The curve of a route through the centres of some hexes.
pub(super) fn through(centres: &[DVec2], kind: RouteKind) -> Vec<DVec2> {
    let wandering = |&place: &DVec2| {
        let [x, y, ..] = Seed::from(key(place)[0] as u64).mix(key(place)[1] as u64).signed_units();
        place + DVec2::new(x, y) * if kind == RouteKind::Stream { MEANDER } else { 0.0 }
    };
    curve(&centres.iter().map(wandering).collect::<Vec<_>>(), 0.3)
}

impl Courses {
    pub fn new(part: MapPart<'_>) -> Self {
        let (map, hexes) = (part.map, part.hexes(4));
        let routes = |kind: RouteKind| -> Vec<Vec<DVec2>> {
            let steps = map.cells_in(hexes).flat_map(|(hex, cell)| {
                cell.links[kind as usize]
                    .iter()
                    .map(move |side| [centre(hex), centre(hex.neighbour(side))])
            });
            chains(steps).iter().map(|line| through(line, kind)).collect()
        };
        let sides = map.side_features(hexes).filter(|&(.., kind)| kind == SideFeature::Stream);
        let sides = sides.map(|(hex, side, _)| side_ends(hex, side));
        let (roads, mut streams) = (routes(RouteKind::Road), routes(RouteKind::Stream));
        streams.extend(chains(sides).iter().map(|line| curve(line, 0.35)));
        let taken = |lines: &[Vec<DVec2>], width: f64| {
            let mut ground = RectIndex::new(1.0);
            for place in lines.iter().flat_map(|line| polyline::along(line, 0.15)) {
                ground.insert(place, DVec2::splat(0.8 * width));
            }
            ground
        };
        let (on_roads, in_streams) = (taken(&roads, ROAD_WIDTH), taken(&streams, STREAM_WIDTH));
        Self { roads, streams, on_roads, in_streams }
    }

    /// Whether no road or stream passes through a square.
    pub fn leave_clear(&self, middle: DVec2, side: f64) -> bool {
        [&self.on_roads, &self.in_streams]
            .iter()
            .all(|ground| ground.is_free(middle, DVec2::splat(side)))
    }
}
