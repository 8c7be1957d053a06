//! Refines the road network. It is cut into legs at waypoints: junctions, places and about every fifth cell.
//! Each leg is routed again one level finer, inside a corridor around it, so a view routes only nearby legs.

use glam::DVec3;
use rustc_hash::FxHashSet;

use super::network::NodeBuilder;
use super::settle::BARRIER_M3S;
use super::{Link, PeopledWorld, RoadNode, Router, Travel};
use crate::grid::{CellId, exact};
use crate::people::chunk::Chunk;
use crate::people::feature::Site;
use crate::people::geometry::{Edge, apart, coarser, finer};
use crate::world::Crossing;

/// The half-width of the corridor in which a leg is routed first, in cells of the coarser level.
const NARROW_CORRIDOR_CELLS: f64 = 1.45;
/// The corridor's half-width if the narrow one forces a road into a lake or the sea, or a sea lane onto land.
const WIDE_CORRIDOR_CELLS: f64 = 3.6;
/// The farthest that a refined waypoint lies from its coarser cell's centre, in cells of the coarser level.
const WAYPOINT_CELLS: f64 = 3.4;
/// The half-width of the corridor from a refined waypoint to its coarser cell's centre, in the coarser cells.
const APPROACH_CELLS: f64 = 0.8;
/// How far a waypoint is pulled towards each of its neighbours on the road, as a fraction of the way there.
const WAYPOINT_PULL: f64 = 0.35;
const WAYPOINT_SALT: u64 = 20;

/// A leg, routed on the next finer level.
pub(super) struct FineLeg {
    link: Link,
    /// One path, or two if the leg crosses a river. The crossing is the edge between the two paths.
    parts: Vec<Vec<CellId>>,
    stops: Vec<(CellId, Site)>,
}

impl PeopledWorld {
    /// Whether legs end at a node. They do wherever the road forks, stops, changes or crosses a river.
    fn is_waypoint(&self, travel: Travel, cell: CellId, node: &RoadNode) -> bool {
        let mut links = node.links.iter().flatten();
        let (first, second) = (links.next(), links.next());
        let is_one_road = first == second && first.is_some_and(|link| !link.is_crossing);
        let is_plain = node.degree() == 2 && node.stop.is_none() && is_one_road;
        let hash = |cell: CellId| (self.seed.mix(cell.to_bits()).mix(WAYPOINT_SALT).bits(), cell);
        // A plain stretch of road has a waypoint where the hash is the lowest within two cells along the road.
        let is_lowest_along = |(edge, _): (Edge, Link)| {
            let beyond = || self.network_at(travel, edge.other())?.onward(edge);
            hash(cell) < hash(edge.other())
                && beyond().is_none_or(|beyond| hash(cell) <= hash(beyond.other()))
        };
        !is_plain || node.edges(cell).all(is_lowest_along)
    }

    /// The edges from `first`, inclusive, to the next waypoint.
    fn to_waypoint(&self, travel: Travel, first: Edge) -> Vec<Edge> {
        let onward = |&edge: &Edge| {
            let node = self.network_at(travel, edge.other())?;
            node.onward(edge).filter(|_| !self.is_waypoint(travel, edge.other(), &node))
        };
        std::iter::successors(Some(first), onward).collect()
    }

    /// Refines every leg of the next coarser level that may pass through `chunk`, and adds it to `builder`.
    pub(super) fn add_legs(&self, travel: Travel, chunk: Chunk, builder: &mut NodeBuilder) {
        let level = coarser(chunk.level());
        let reach = chunk.cap().grown(
            (WIDE_CORRIDOR_CELLS.max(APPROACH_CELLS + WAYPOINT_CELLS) + 0.1) * level.spacing_rad(),
        );
        let mut done = FxHashSet::default();
        for coarse_chunk in chunk.coarser_chunks() {
            let near = self.network(travel, coarse_chunk, |point| reach.holds(point));
            for (edge, link) in near.iter().flat_map(|(cell, node)| node.edges(*cell)) {
                if done.contains(&edge) {
                    continue;
                }
                // Walk to one end of the leg, then back along it. The lesser of its end edges is its cache key.
                let ahead = self.to_waypoint(travel, edge);
                let mut edges = self.to_waypoint(travel, ahead[ahead.len() - 1].reversed());
                let mut back: Vec<Edge> = edges.iter().rev().map(|edge| edge.reversed()).collect();
                done.extend(edges.iter().chain(&back).copied());
                if back[0] < edges[0] {
                    std::mem::swap(&mut edges, &mut back);
                }
                let leg = self.legs.get_or_make((travel, edges[0]), || {
                    // Use the first edge's link, so that the result is the same whichever edge led here.
                    let first = self.network_at(travel, edges[0].cell);
                    let stored = first.and_then(|node| node.links[usize::from(edges[0].side)]);
                    self.refine(travel, &edges, stored.unwrap_or(link))
                });
                for part in &leg.parts {
                    builder.add_path(part, Link { is_crossing: false, ..leg.link });
                }
                if let [near_bank, far_bank] = &leg.parts[..] {
                    builder.add_path(&[near_bank[near_bank.len() - 1], far_bank[0]], leg.link);
                }
                for &(cell, site) in &leg.stops {
                    builder.add_stop(cell, site);
                }
            }
        }
    }

    fn refine(&self, travel: Travel, edges: &[Edge], link: Link) -> FineLeg {
        let cells: Vec<CellId> =
            [edges[0].cell].into_iter().chain(edges.iter().map(|edge| edge.other())).collect();
        let ends = [cells[0], cells[cells.len() - 1]].map(|cell| self.waypoint(travel, cell));
        let stops = ends.iter().filter_map(|&(cell, stop)| Some((cell, stop?))).collect();
        let [(from, _), (to, _)] = ends;
        let route =
            |from: CellId, to: CellId| self.route_along(travel, &cells, [from, to], |_| false);
        let parts = match link.is_crossing {
            true => {
                // A crossing is a leg of one edge, which splits in two on the finer level. Orient it by its
                // flow, so that both banks choose the same half even if neither half has any flow.
                let forward = self.with_flow(edges[0]).unwrap_or(edges[0]);
                let bridge = self.river_edge(forward, from.level());
                let bridge = if forward == edges[0] { bridge } else { bridge.reversed() };
                vec![route(from, bridge.cell), route(bridge.other(), to)]
            }
            false => vec![route(from, to)],
        };
        FineLeg { link, parts, stops }
    }

    /// Routes between two cells inside a corridor around `course`, a path on the next coarser level.
    pub fn route_along(
        &self,
        travel: Travel,
        course: &[CellId],
        [from, to]: [CellId; 2],
        is_paved: impl Fn(Edge) -> bool,
    ) -> Vec<CellId> {
        let points: Vec<DVec3> = course.iter().map(|&cell| self.lands.at(cell).point).collect();
        let spacing = course[0].level().spacing_rad();
        let ends = [(from, points[0]), (to, points[points.len() - 1])]
            .map(|(cell, centre)| (self.lands.at(cell).point, centre));
        // An end may lie off the course, so the corridor also follows points half a cell apart that lead to it.
        let approach = |(end, centre): (DVec3, DVec3)| {
            let steps = (2.0 * apart(end, centre) / spacing) as u32 + 1;
            (0..steps).map(move |k| {
                exact::normalize(end + (centre - end) * (f64::from(k) / f64::from(steps)))
            })
        };
        let approaches: Vec<DVec3> = ends.into_iter().flat_map(approach).collect();
        let route_within = |half_width_cells: f64| {
            let land_at = |cell: CellId| {
                let land = self.lands.at(cell);
                let is_near = |points: &[DVec3], cells: f64| {
                    points.iter().any(|&point| apart(point, land.point) < cells * spacing)
                };
                (is_near(&points, half_width_cells) || is_near(&approaches, APPROACH_CELLS))
                    .then_some(land)
            };
            Router { travel, seed: self.seed }.route(from, to, land_at, &is_paved)
        };
        let is_impassable = |cell: &CellId| {
            let land = self.lands.at(*cell);
            !travel.suits(&land) && land.terrain != crate::world::Terrain::River
        };
        // The two ends are fixed, so only the cells between them are checked.
        let narrow = route_within(NARROW_CORRIDOR_CELLS)
            .filter(|cells| !cells.iter().skip(1).rev().skip(1).any(is_impassable));
        narrow
            .or_else(|| route_within(WIDE_CORRIDOR_CELLS))
            .expect("a corridor holds its ends, and is in one piece")
    }

    /// The finer cell in which all legs from a waypoint start, and the site that stands there, if any.
    fn waypoint(&self, travel: Travel, cell: CellId) -> (CellId, Option<Site>) {
        let (level, node) = (finer(cell.level()), self.network_at(travel, cell));
        let Some(node) = node else { return (cell.at_level(level), None) };
        if let Some(site) = node.stop {
            return (self.settled(site, level), Some(site));
        }
        // Pull the waypoint towards its neighbours on the main road, to smooth out the lattice's corners.
        let top_kind = node.links.iter().flatten().map(|link| link.kind).max();
        let main_edges = || node.edges(cell).filter(|(_, link)| Some(link.kind) == top_kind);
        let is_bank = node.links.iter().flatten().any(|link| link.is_crossing);
        let pull = exact::sum(
            main_edges().map(|(edge, _)| self.lands.at(edge.other()).point - node.point),
        );
        let strength = if is_bank || main_edges().count() < 2 { 0.0 } else { WAYPOINT_PULL };
        let target = node.point + pull * strength;
        (self.best_near(travel, cell, target), None)
    }

    /// The cell of the next finer level, near the centre of `cell`, that best suits a road aiming for `target`.
    pub fn best_near(&self, travel: Travel, cell: CellId, target: DVec3) -> CellId {
        let level = finer(cell.level());
        let (middle, cells_per_rad) = (cell.at_level(level), 1.0 / level.spacing_rad());
        let centre = self.lands.at(middle);
        // A stream is a barrier from `BARRIER_M3S`, or from 8 times the level's smallest river if that is less.
        let barrier_m3s = BARRIER_M3S.min(8.0 * Crossing::min_river_m3s(level));
        // Costs are in steps over open, level ground. Beyond its terrain, a cell pays for its squared distance
        // from `target` and, on land, for standing high, for being steep and for lying across a barrier.
        let with_cost = |cell: CellId, flow_m3s: f32| {
            let land = self.lands.at(cell);
            let off_cells = (apart(land.point, target) * cells_per_rad) as f32;
            let climb = land.prominence.clamp(-0.5, 3.0);
            let river = if flow_m3s.abs() >= barrier_m3s { 4.0 } else { 0.0 };
            let ground = if travel == Travel::Land {
                0.5 * climb + 0.25 * land.steepness.min(6.0) + river
            } else {
                0.0
            };
            (cell, travel.toll(&land) + ground + 0.7 * off_cells * off_cells, travel.suits(&land))
        };
        type Costed = (CellId, f32, bool);
        let by_cost = |(_, a, _): &Costed, (_, b, _): &Costed| a.total_cmp(b);
        let around = middle.neighbours().into_iter().zip(centre.flows_m3s).chain([(middle, 0.0)]);
        let near = around
            .map(|(cell, flow_m3s)| with_cost(cell, flow_m3s))
            .min_by(by_cost)
            .filter(|&(_, _, is_suitable)| is_suitable);
        let far =
            || middle.rings().take(3).flatten().map(|cell| with_cost(cell, 0.0)).min_by(by_cost);
        near.or_else(far).map_or(middle, |(cell, _, _)| cell)
    }
}
