//! The road network of one level, as a graph over its cells.
//!
//! Roads form one graph so that a stretch shared by several is refined once, and they stay merged. Routing each
//! road separately would leave them side by side on finer levels.

use std::sync::Arc;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::{PeopledWorld, TOWN_LEVEL, Travel, VILLAGE_LEVEL, crossings};
use crate::grid::{CellId, Level};
use crate::people::RoadKind;
use crate::people::chunk::Chunk;
use crate::people::feature::Site;
use crate::people::geometry::Edge;

/// Dead ends of up to this many edges are removed. They arise where two legs leave a waypoint along one path.
const MAX_SPUR_EDGES: usize = 4;

/// The road along an edge. Where several roads share the edge, it is the most important one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Link {
    pub kind: RoadKind,
    /// Whether the road joins two settlements. Otherwise it serves only the lone site at its first end.
    pub is_through: bool,
    /// The cells in which the places at the road's ends were chosen.
    pub ends: [CellId; 2],
    /// Whether the edge is a named bridge, ford or ferry.
    pub is_crossing: bool,
}

/// A cell that the road network passes through.
#[derive(Clone, Copy)]
pub(crate) struct RoadNode {
    pub point: DVec3,
    /// The road to each neighbour, indexed by side.
    pub links: [Option<Link>; 6],
    /// The place that stands in this cell.
    pub stop: Option<Site>,
}

pub(crate) type Nodes = FxHashMap<CellId, RoadNode>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Stage {
    /// The roads of the next coarser level, refined.
    Inherited,
    /// The inherited roads and the roads that are first routed on this level.
    Joined,
}

impl Stage {
    /// The earliest stage that has the same nodes as this one in a chunk.
    fn on(self, travel: Travel, chunk: Chunk) -> Self {
        let has_new_roads =
            travel == Travel::Land && [TOWN_LEVEL, VILLAGE_LEVEL].contains(&chunk.level());
        if has_new_roads { self } else { Self::Inherited }
    }
}

/// What happens to a link when the triangles and dead ends that merging roads leaves are removed.
#[derive(Clone, Copy, Default)]
pub(super) enum Verdict {
    #[default]
    Dropped,
    Kept,
    Crossing,
}

impl RoadNode {
    pub fn degree(&self) -> usize {
        self.links.iter().flatten().count()
    }

    /// The edges by which roads leave this node, with their links. `cell` must be the node's cell.
    pub fn edges(&self, cell: CellId) -> impl Iterator<Item = (Edge, Link)> + use<> {
        self.links
            .into_iter()
            .enumerate()
            .filter_map(move |(side, link)| Some((Edge::new(cell, side), link?)))
    }

    /// The edge by which a road continues after `arriving`, if this node is neither a junction nor a dead end.
    pub fn onward(&self, arriving: Edge) -> Option<Edge> {
        let mut others = self
            .edges(arriving.other())
            .map(|(edge, _)| edge)
            .filter(|edge| edge.other() != arriving.cell);
        others.next().filter(|_| self.degree() == 2)
    }
}

/// Collects the parts of paths that fall in one chunk. The result does not depend on their order.
pub(super) struct NodeBuilder {
    chunk: Chunk,
    nodes: Nodes,
}

impl NodeBuilder {
    fn node(&mut self, cell: CellId) -> Option<&mut RoadNode> {
        let empty = || RoadNode { point: cell.point(), links: [None; 6], stop: None };
        (Chunk::holding(cell) == self.chunk).then(|| self.nodes.entry(cell).or_insert_with(empty))
    }

    pub fn add_stop(&mut self, cell: CellId, site: Site) {
        if let Some(node) = self.node(cell) {
            node.stop = Some(node.stop.map_or(site, |other| other.min(site)));
        }
    }

    pub fn add_path(&mut self, cells: &[CellId], link: Link) {
        for (cell, other) in
            cells.windows(2).flat_map(|step| [(step[0], step[1]), (step[1], step[0])])
        {
            if let Some(node) = self.node(cell) {
                let old = &mut node.links[usize::from(Edge::between(cell, other).side)];
                let is_crossing = link.is_crossing || old.is_some_and(|old| old.is_crossing);
                *old = Some(link).max(*old).map(|link| Link { is_crossing, ..link });
            }
        }
    }
}

impl PeopledWorld {
    /// The finished road or sea lane nodes in the wanted cells of a chunk, sorted. The level must be 7 or finer.
    pub fn network(
        &self,
        travel: Travel,
        chunk: Chunk,
        is_wanted: impl Fn(DVec3) -> bool,
    ) -> Vec<(CellId, RoadNode)> {
        let nodes = self.nodes(Stage::Joined, travel, chunk);
        let wanted = nodes.iter().filter(|(_, node)| is_wanted(node.point));
        let mut found: Vec<(CellId, RoadNode)> = wanted
            .filter_map(|(&cell, &node)| Some((cell, self.finished(travel, cell, node)?)))
            .collect();
        // No result may depend on the order of a hash map.
        found.sort_unstable_by_key(|&(cell, _)| cell);
        found
    }

    pub fn network_at(&self, travel: Travel, cell: CellId) -> Option<RoadNode> {
        self.finished(travel, cell, self.node(Stage::Joined, travel, cell)?)
    }

    pub(super) fn node(&self, stage: Stage, travel: Travel, cell: CellId) -> Option<RoadNode> {
        let (chunk, node) = (Chunk::holding(cell), |nodes: &Nodes| nodes.get(&cell).copied());
        let recent = self.networks.read_recent((stage.on(travel, chunk), travel, chunk), node);
        recent.unwrap_or_else(|| node(&self.nodes(stage, travel, chunk)))
    }

    /// A chunk's nodes at one stage, with their triangles and dead ends still in place.
    pub(super) fn nodes(&self, stage: Stage, travel: Travel, chunk: Chunk) -> Arc<Nodes> {
        if self.is_uninhabited() {
            return Arc::default();
        }
        let stage = stage.on(travel, chunk);
        self.networks.get_or_make((stage, travel, chunk), || {
            let mut builder = NodeBuilder { chunk, nodes: Nodes::default() };
            match stage {
                Stage::Inherited if chunk.level() == Level::BASE => {
                    let all = self.base_networks.get_or_init(|| self.stored_ways());
                    return all.get(&(travel, chunk)).cloned().unwrap_or_default();
                }
                Stage::Inherited => self.add_legs(travel, chunk, &mut builder),
                Stage::Joined => {
                    builder.nodes.clone_from(&self.nodes(Stage::Inherited, travel, chunk));
                    self.add_new_roads(chunk, &mut builder);
                }
            }
            builder.nodes
        })
    }

    fn stored_ways(&self) -> FxHashMap<(Travel, Chunk), Nodes> {
        let mut builders: FxHashMap<(Travel, Chunk), NodeBuilder> = FxHashMap::default();
        for way in &self.stored.ways {
            let travel = if way.kind == RoadKind::Lane { Travel::Sea } else { Travel::Land };
            let [Some(from), Some(to)] =
                way.ends.map(|end| self.stored.feature(end).map(|city| city.site))
            else {
                continue;
            };
            let link = Link {
                is_through: true,
                kind: way.kind,
                ends: [from.first_cell(), to.first_cell()],
                is_crossing: false,
            };
            let mut chunks: Vec<Chunk> =
                way.cells.iter().map(|&cell| Chunk::holding(cell)).collect();
            chunks.dedup();
            for chunk in chunks {
                let builder = builders
                    .entry((travel, chunk))
                    .or_insert(NodeBuilder { chunk, nodes: Nodes::default() });
                builder.add_path(&way.cells, link);
                builder.add_stop(from.first_cell(), from);
                builder.add_stop(to.first_cell(), to);
            }
        }
        builders.into_iter().map(|(key, builder)| (key, builder.nodes)).collect()
    }

    /// A node without the links that are the weakest of a triangle. Removing those disconnects nothing.
    fn untangled(&self, travel: Travel, cell: CellId) -> Option<RoadNode> {
        let joined_at = |cell: CellId| self.node(Stage::Joined, travel, cell);
        let whole = joined_at(cell)?;
        let importance = |from: CellId, to: CellId, link: Link| {
            (
                link.is_crossing,
                link.kind,
                self.seed.mix(from.min(to).to_bits()).mix(from.max(to).to_bits()).bits(),
            )
        };
        let mut node = whole;
        for (edge, link) in whole.edges(cell) {
            let is_weakest = |beside: Edge| {
                let second = whole.links[usize::from(beside.side)]?;
                let third = joined_at(edge.other())?.links
                    [usize::from(Edge::between(edge.other(), beside.other()).side)]?;
                let others = importance(cell, beside.other(), second).min(importance(
                    edge.other(),
                    beside.other(),
                    third,
                ));
                Some(importance(cell, edge.other(), link) < others)
            };
            if [1, -1].into_iter().any(|turn| is_weakest(edge.turned(turn)) == Some(true)) {
                node.links[usize::from(edge.side)] = None;
            }
        }
        Some(node)
    }

    /// Whether the road along `edge` ends within `MAX_SPUR_EDGES` without reaching a place or a crossing.
    fn leads_nowhere(&self, travel: Travel, mut edge: Edge) -> bool {
        for _ in 0..MAX_SPUR_EDGES {
            let is_bare_road = |node: &RoadNode| {
                node.stop.is_none() && !node.links.iter().flatten().any(|link| link.is_crossing)
            };
            let Some(next) = self.untangled(travel, edge.other()).filter(is_bare_road) else {
                break;
            };
            match next.onward(edge) {
                Some(onward) => edge = onward,
                None => return next.degree() == 1,
            }
        }
        false
    }

    /// A node without its triangles and dead ends, and with its crossings marked. This works cell by cell because
    /// each check follows a road; doing a whole chunk at once would need all the chunks around it.
    fn finished(&self, travel: Travel, cell: CellId, mut node: RoadNode) -> Option<RoadNode> {
        let verdicts = self.verdicts.get_or_make((travel, cell), || {
            let mut verdicts = [Verdict::Dropped; 6];
            for (edge, _) in self.untangled(travel, cell).iter().flat_map(|node| node.edges(cell)) {
                if !self.leads_nowhere(travel, edge) && !self.leads_nowhere(travel, edge.reversed())
                {
                    let is_crossing = self.becomes_crossing(travel, edge);
                    verdicts[usize::from(edge.side)] =
                        if is_crossing { Verdict::Crossing } else { Verdict::Kept };
                }
            }
            verdicts
        });
        for (link, verdict) in node.links.iter_mut().zip(*verdicts) {
            *link = match verdict {
                Verdict::Dropped => None,
                Verdict::Kept => *link,
                Verdict::Crossing => link.map(|link| Link { is_crossing: true, ..link }),
            };
        }
        (node.degree() > 0).then_some(node)
    }

    fn becomes_crossing(&self, travel: Travel, edge: Edge) -> bool {
        travel == Travel::Land
            && edge.cell.level() == VILLAGE_LEVEL
            && self.lands.flow_m3s(edge).abs() >= crossings::MIN_CROSSING_M3S
            && [edge.cell, edge.other()].iter().all(|&bank| !self.lands.at(bank).is_wet())
    }
}
