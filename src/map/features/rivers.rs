//! Rivers as lines: the hexsides that carry enough water, joined from each source down, and smoothed.

use glam::{DVec2, DVec3};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::grid::{LatticeRect, Patch, STEPS};
use crate::map::outlines::smooth;
use crate::map::polyline;
use crate::map::projection::MapFrame;
use crate::people::geometry::Edge;
use crate::people::smoothed;
use crate::world::{CellSample, Terrain};

/// A line is smoothed over about this many millimetres, which hides the steps of small cells.
const SMOOTHED_MM: f64 = 0.75;
/// A shorter stream is left out, unless it has twice the minimum flow.
const MIN_LENGTH_MM: f64 = 3.5;
/// A line has one width until its flow has grown by this factor.
const FLOW_STEP: f32 = 1.3;

/// A river along one hexside.
pub(super) struct RiverReach {
    /// The indices of its upstream and its downstream corner.
    corners: [usize; 2],
    pub point: DVec3,
    flow_m3s: f32,
    is_under_water: bool,
}

/// A stretch of river that is drawn in one width.
pub(crate) struct RiverCourse {
    pub line: Vec<DVec2>,
    pub flow_m3s: f32,
    /// The base-2 logarithm of the flow over the smallest flow that the map shows.
    pub doublings: f32,
}

impl RiverCourse {
    /// The river's true width: 10 m times the root of its flow. The globe's shader uses the same formula.
    pub fn width_m(&self) -> f64 {
        10.0 * f64::from(self.flow_m3s.sqrt())
    }
}

/// The reaches that belong to a rectangle. `samples` must include the rectangle's far border.
pub(super) fn reaches(
    samples: &Patch<CellSample>,
    rect: LatticeRect,
    min_m3s: f32,
) -> Vec<RiverReach> {
    let mut found = Vec::new();
    for pos in (LatticeRect { high: rect.high.map(|v| v - 1), ..rect }).positions() {
        let own = samples.at(pos.x, pos.y);
        for (water, step) in own.crossings.iter().zip(STEPS) {
            if water.flow_m3s.abs() < min_m3s {
                continue;
            }
            let far = pos.step(step);
            let other = samples.at(far.x, far.y);
            let edge = Edge::between(pos.cell(rect.level), far.cell(rect.level));
            let [from, to] = [edge, edge.reversed()].map(Edge::upstream_corner);
            found.push(RiverReach {
                corners: if water.flow_m3s > 0.0 { [from, to] } else { [to, from] },
                point: own.point.lerp(other.point, 0.5 + f64::from(water.offset)).normalize(),
                flow_m3s: water.flow_m3s.abs(),
                is_under_water: [own, other].iter().all(|bank| {
                    bank.ground.terrain.is_water() && bank.ground.terrain != Terrain::River
                }),
            });
        }
    }
    found
}

pub(super) fn courses(
    mut reaches: Vec<RiverReach>,
    min_m3s: f32,
    frame: MapFrame<'_>,
    cell_mm: f64,
) -> Vec<RiverCourse> {
    reaches.sort_by(|a, b| b.flow_m3s.total_cmp(&a.flow_m3s).then(a.corners.cmp(&b.corners)));
    // For each corner, the greatest reach that leaves it and the greatest that enters it.
    let [leaving, entering]: [FxHashMap<usize, usize>; 2] = [0, 1].map(|end| {
        reaches.iter().enumerate().rev().map(|(k, reach)| (reach.corners[end], k)).collect()
    });
    let downstream = |k: usize| leaving.get(&reaches[k].corners[1]).copied();
    let upstream = |k: usize| {
        entering.get(&reaches[k].corners[0]).copied().filter(|&other| downstream(other) == Some(k))
    };
    let passes = (4.0 * (SMOOTHED_MM / cell_mm).powi(2)).clamp(2.0, 12.0) as u8;
    let mut points: Vec<DVec3> = reaches.iter().map(|reach| reach.point).collect();
    let mut stems: Vec<Vec<(DVec3, f32)>> = Vec::new();
    // A stem ends at a mouth or where it joins a larger river. Larger ones are smoothed first, so they meet.
    for last in (0..reaches.len()).filter(|&k| downstream(k).and_then(upstream) != Some(k)) {
        let mut stem: Vec<usize> = std::iter::successors(Some(last), |&k| upstream(k)).collect();
        stem.reverse();
        let dry = stem.iter().filter(|&&k| !reaches[k].is_under_water).count();
        let is_too_short =
            reaches[last].flow_m3s < 2.0 * min_m3s && dry as f64 * cell_mm / 2.0 < MIN_LENGTH_MM;
        if dry == 0 || is_too_short {
            continue;
        }
        let mut line: Vec<DVec3> =
            stem.iter().chain(&downstream(last)).map(|&k| points[k]).collect();
        if downstream(last).is_none() && line.len() > 1 {
            // The river is extended into the sea, whose drawn shore may lie a little farther out.
            line.push((line[line.len() - 1] * 2.5 - line[line.len() - 2] * 1.5).normalize());
        }
        let line = smoothed(line, passes);
        for (&k, &point) in stem.iter().zip(&line) {
            points[k] = point;
        }
        let flows = stem.iter().chain([&last]).map(|&k| reaches[k].flow_m3s);
        stems.push(line.into_iter().zip(flows).collect());
    }
    let stretches = |stem: &Vec<(DVec3, f32)>| {
        let width_class = |flow_m3s: f32| (flow_m3s / min_m3s).log(FLOW_STEP).floor();
        let (mut found, mut start) = (Vec::new(), 0);
        for run in stem.chunk_by(|a, b| width_class(a.1) == width_class(b.1)) {
            // A stretch starts and ends halfway along a segment, where corner cutting leaves the line in place.
            let end = start + run.len();
            let between =
                |k: usize| (stem[k.max(1) - 1].0 + stem[k.min(stem.len() - 1)].0).normalize();
            let inner = run.iter().map(|&(point, _)| point);
            let points = [between(start)].into_iter().chain(inner).chain([between(end)]);
            let growth = FLOW_STEP.powf(width_class(run[0].1));
            let (flow_m3s, doublings) = (min_m3s * growth, growth.log2());
            for line in frame.lines(points).into_iter().filter(|line| polyline::length(line) > 0.0)
            {
                found.push(RiverCourse { line: smooth(line, cell_mm / 2.0), flow_m3s, doublings });
            }
            start = end;
        }
        found
    };
    let mut courses: Vec<RiverCourse> = stems.par_iter().flat_map_iter(stretches).collect();
    courses.sort_by(|a, b| a.flow_m3s.total_cmp(&b.flow_m3s));
    courses
}
