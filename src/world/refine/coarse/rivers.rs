//! River generalisation for the levels just coarser than the base, which show only the largest rivers.
//!
//! A coarse edge carries the sum of the base level's rivers over it. Forks and loops in those sums are
//! removed. A coarse coast differs from the base level's, so a river that ends on dry land is extended to
//! water, or shortened until there is water near.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::base_level::BaseLevel;
use crate::grid::{CellId, LatticePos, LatticeRect, Level, STEPS};
use crate::world::base::Crossing;

/// The most hexsides by which a river is extended to reach water.
const MAX_MOUTH_SIDES: usize = 5;

/// A directed edge between neighbouring cells. Water that crosses it forward enters the triangle on its left.
type RiverEdge = [CellId; 2];

/// The edges that rivers cross, each directed so that its flow is positive.
pub(super) struct CoarseRivers(FxHashMap<RiverEdge, Crossing>);

fn edge_at(level: Level, pos: LatticePos, step: usize) -> RiverEdge {
    [pos, pos.step(STEPS[step])].map(|pos| pos.cell(level))
}

/// Returns the third cell of the triangle to the left of an edge.
fn apex([from, to]: RiverEdge) -> CellId {
    let around = from.neighbours();
    around[(around.iter().position(|&cell| cell == to).unwrap_or(0) + 1) % around.len()]
}

/// Returns the two edges that lead out of the triangle which `edge` leads into.
fn onward(edge: RiverEdge) -> [RiverEdge; 2] {
    [[apex(edge), edge[1]], [edge[0], apex(edge)]]
}

/// Returns the two other edges that lead into the triangle which `edge` leads out of.
fn upstream([from, to]: RiverEdge) -> [RiverEdge; 2] {
    onward([to, from]).map(|[a, b]| [b, a])
}

/// Returns the net flow of the base level's rivers over a coarse edge, counting those that `level` shows.
fn summed(base: &dyn BaseLevel, level: Level, from: LatticePos, step: usize) -> Crossing {
    let (up, (dx, dy)) = (Level::BASE.get() - level.get(), STEPS[step]);
    let pos =
        |k: i32| LatticePos { x: (from.x << up) + k * dx, y: (from.y << up) + k * dy, ..from };
    let rivers = (0..1 << up)
        .map(|k| base.crossing(pos(k), step))
        .filter(|water| water.size_on(level) >= 1.0);
    rivers.fold(Crossing::default(), |sum, water| Crossing {
        flow_m3s: sum.flow_m3s + water.flow_m3s,
        ..water
    })
}

impl CoarseRivers {
    pub fn new(base: &dyn BaseLevel, level: Level, is_wet: impl Fn(CellId) -> bool) -> Self {
        let high = [level.side() - 1; 2];
        let positions = (0..10)
            .flat_map(|diamond| LatticeRect { level, diamond, low: [0; 2], high }.positions());
        let rivers =
            positions.flat_map(|pos| [(pos, 0), (pos, 1), (pos, 2)]).filter_map(|(pos, step)| {
                let [from, to] = edge_at(level, pos, step);
                let water =
                    (!is_wet(from) && !is_wet(to)).then(|| summed(base, level, pos, step))?;
                (water.size_on(level) >= 1.0).then(|| {
                    if water.flow_m3s > 0.0 {
                        ([from, to], water)
                    } else {
                        ([to, from], water.reversed())
                    }
                })
            });
        let mut coarse_rivers = Self(rivers.collect());
        coarse_rivers.close_forks();
        coarse_rivers.open_circles();
        coarse_rivers.lead_to_water(is_wet);
        coarse_rivers
    }

    /// Returns the edges in order, since no result may depend on the order of a hash map.
    fn edges(&self) -> Vec<RiverEdge> {
        let mut edges = Vec::from_iter(self.0.keys().copied());
        edges.sort_unstable();
        edges
    }

    /// Returns the edge with the larger flow, if either has a river.
    fn largest(&self, edges: [RiverEdge; 2]) -> Option<RiverEdge> {
        let rivers = edges.into_iter().filter_map(|edge| Some((edge, self.0.get(&edge)?.flow_m3s)));
        rivers.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(edge, _)| edge)
    }

    /// Removes all but the largest outflow of each triangle.
    fn close_forks(&mut self) {
        for [from, to] in self.edges() {
            let outs = onward([to, from]);
            let flow_m3s = |edge: &RiverEdge| self.0.get(edge).map_or(0.0, |water| water.flow_m3s);
            if outs.iter().any(|other| flow_m3s(other) >= flow_m3s(&[from, to])) {
                self.0.remove(&[from, to]);
            }
        }
    }

    /// Follows every river downstream, and cuts any that loops back to itself.
    fn open_circles(&mut self) {
        let mut followed = FxHashSet::default();
        for start in self.edges() {
            let (mut path, mut next) = (Vec::new(), Some(start));
            while let Some(edge) = next.filter(|&edge| followed.insert(edge)) {
                path.push(edge);
                next = self.largest(onward(edge));
            }
            if let Some(last) =
                path.last().filter(|_| next.is_some_and(|edge| path.contains(&edge)))
            {
                self.0.remove(last);
            }
        }
    }

    /// Extends each river that ends on dry land to nearby water, or else removes its last edge and tries again.
    fn lead_to_water(&mut self, is_wet: impl Fn(CellId) -> bool) {
        let mut unchecked = self.edges();
        while let Some(edge) = unchecked.pop() {
            let goes_on = self.largest(onward(edge)).is_some();
            let Some(&water) = self.0.get(&edge).filter(|_| !goes_on) else { continue };
            match self.path_to_water(edge, &is_wet) {
                Some(path) => self.0.extend(path.into_iter().map(|edge| (edge, water))),
                None => {
                    self.0.remove(&edge);
                    unchecked.extend(upstream(edge));
                }
            }
        }
    }

    /// Returns the shortest path from `start` to a triangle that touches water, other than the river's own
    /// source. The search is breadth-first, through triangles that have no river yet.
    fn path_to_water(
        &self,
        start: RiverEdge,
        is_wet: impl Fn(CellId) -> bool,
    ) -> Option<Vec<RiverEdge>> {
        let stem = std::iter::successors(Some(start), |&edge| self.largest(upstream(edge)));
        let source = stem.last().map(|[from, to]| apex([to, from]));
        let mut paths = VecDeque::from([vec![start]]);
        while let Some(path) = paths.pop_front() {
            let last = *path.last()?;
            match is_wet(apex(last)) {
                true if source == Some(apex(last)) => continue,
                true => return Some(path),
                false => {}
            }
            for next in onward(last).into_iter().filter(|_| path.len() <= MAX_MOUTH_SIDES) {
                if onward(next).into_iter().chain([next]).all(|edge| self.over(edge).is_none()) {
                    paths.push_back([&path[..], &[next]].concat());
                }
            }
        }
        None
    }

    /// Returns the river that crosses an edge in either direction, as seen from `from`.
    fn over(&self, [from, to]: RiverEdge) -> Option<Crossing> {
        self.0.get(&[from, to]).copied().or_else(|| Some(self.0.get(&[to, from])?.reversed()))
    }

    /// Returns the river that crosses the edge from `from` along `STEPS[step]`, where `step` is 0, 1 or 2.
    pub fn crossing(&self, level: Level, from: LatticePos, step: usize) -> Crossing {
        self.over(edge_at(level, from, step)).unwrap_or_default()
    }
}
