//! Finds which named river a stream on a finer level belongs to. Base-level rivers are already named. Any other
//! stream is named at its mouth, on level 11, and keeps that name up its larger branch.

use super::{PeopledWorld, VILLAGE_LEVEL};
use crate::grid::{CellId, Level};
use crate::people::PlaceKind;
use crate::people::chunk::Chunk;
use crate::people::feature::{Feature, PlaceId, Rank, Site};
use crate::people::geometry::Edge;
use crate::people::land::is_sea;
use crate::people::names::Draft;
use crate::world::Terrain;

/// The minimum flow at the mouth of a named stream.
const MIN_FLOW_M3S: f32 = 2.0;
/// The minimum length of a named stream, in edges. Its site is this far upstream from its mouth.
pub(super) const MIN_EDGES: usize = 5;
/// A stream that reaches no named river or mouth within this many edges is left unnamed.
const MAX_EDGES: usize = 400;

impl PeopledWorld {
    /// The edge or its reverse, whichever has positive flow. `None` if no river crosses it.
    pub fn with_flow(&self, edge: Edge) -> Option<Edge> {
        let flow_m3s = self.lands.flow_m3s(edge);
        (flow_m3s != 0.0).then(|| if flow_m3s > 0.0 { edge } else { edge.reversed() })
    }

    /// The next edge of a river, along the larger branch: downstream if `turn` is 1, and upstream if it is -1.
    /// Returns `None` once the terrain of both banks satisfies `ends`.
    fn step_until(&self, edge: Edge, turn: isize, ends: fn(Terrain) -> bool) -> Option<Edge> {
        let beside = edge.turned(turn);
        let flows = [beside, Edge::between(beside.other(), edge.other())]
            .map(|edge| (edge, self.lands.flow_m3s(edge)));
        let (next, flow_m3s) = if flows[0].1 >= flows[1].1 { flows[0] } else { flows[1] };
        let has_ended =
            [next.cell, next.other()].iter().all(|&bank| ends(self.lands.at(bank).terrain));
        (flow_m3s > 0.0 && !has_ended).then_some(next)
    }

    /// The next edge of a river downstream (`turn` is 1) or upstream (-1), until it meets the sea or a lake.
    pub fn river_step(&self, edge: Edge, turn: isize) -> Option<Edge> {
        self.step_until(edge, turn, |terrain| terrain.is_water() && terrain != Terrain::River)
    }

    pub fn river_step_through_lakes(&self, edge: Edge) -> Option<Edge> {
        self.step_until(edge, 1, is_sea)
    }

    /// The next edge downstream, unless the river ends or joins a larger one.
    fn step_within_river(&self, edge: Edge) -> Option<Edge> {
        self.river_step(edge, 1).filter(|&next| self.river_step(next, -1) == Some(edge))
    }

    /// The edges of a coarser `level` that may carry the same river as `edge`, each with the ratio of the
    /// larger flow to the smaller. An edge qualifies if `edge` has at least 90% of its flow.
    fn coarser_edges(&self, edge: Edge, level: Level) -> impl Iterator<Item = (Edge, f32)> {
        let flow_m3s = self.lands.flow_m3s(edge);
        // The river is nearer to its upstream corner than to any edge that it does not cross.
        let cells = CellId::weights_at(
            crate::grid::midpoint(edge.middle(), edge.turned(-1).other().point()),
            level,
        );
        let edges = (0..3)
            .filter_map(move |k| self.with_flow(Edge::between(cells[k].0, cells[(k + 1) % 3].0)));
        edges.filter_map(move |edge| {
            let ratio = flow_m3s / self.lands.flow_m3s(edge);
            (ratio >= 0.9).then_some((edge, ratio.max(1.0 / ratio)))
        })
    }

    fn base_river(&self, edge: Edge) -> Option<&Feature> {
        let name_of =
            |edge: Edge| self.stored.feature(self.stored.river_of[edge.upstream_corner()]);
        if edge.cell.level() == Level::BASE {
            return name_of(edge);
        }
        let named = self
            .coarser_edges(edge, Level::BASE)
            .filter_map(|(edge, ratio)| Some((name_of(edge)?, ratio)));
        named.min_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(river, _)| river)
    }

    /// The named river on an edge of level 7 or finer. The edge must have positive flow.
    pub fn river_at(&self, mut edge: Edge) -> Option<Feature> {
        if self.is_uninhabited() {
            return None;
        }
        if edge.cell.level() > VILLAGE_LEVEL {
            edge = self.coarser_edges(edge, VILLAGE_LEVEL).min_by(|a, b| a.1.total_cmp(&b.1))?.0;
        }
        for _ in 0..MAX_EDGES {
            if let Some(river) = self.base_river(edge) {
                return Some(river.clone());
            }
            if edge.cell.level() < VILLAGE_LEVEL {
                break;
            }
            match self.step_within_river(edge) {
                Some(next) => edge = next,
                None => return self.feature(PlaceId::on_edge(PlaceKind::River, edge)),
            }
        }
        None
    }

    /// The streams whose mouths have their left bank in a chunk.
    pub(super) fn streams(&self, chunk: Chunk) -> Vec<Draft> {
        let lands = self.lands.of_chunk(chunk);
        let edges = chunk
            .cells()
            .zip(lands.iter())
            .filter(|(_, land)| land.river_m3s() >= MIN_FLOW_M3S)
            .flat_map(|(cell, land)| {
                Edge::all_from(cell)
                    .filter(|edge| land.flows_m3s[usize::from(edge.side)] >= MIN_FLOW_M3S)
            });
        let stream = |mouth: Edge| {
            let is_on_land =
                [mouth.cell, mouth.other()].iter().any(|&bank| !self.lands.at(bank).is_wet());
            if !is_on_land
                || self.step_within_river(mouth).is_some()
                || self.base_river(mouth).is_some()
            {
                return None;
            }
            let site = std::iter::successors(Some(mouth), |&edge| self.river_step(edge, -1))
                .nth(MIN_EDGES - 1)?;
            Some(Draft::new(Feature::new(
                PlaceId::on_edge(PlaceKind::River, mouth),
                Site::OnRiver(site),
                Rank::Villages,
            )))
        };
        edges.filter_map(stream).collect()
    }
}
