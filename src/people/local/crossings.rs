//! Bridges, fords and ferries. They are placed on level 11, and roads on finer levels pass through them.

use super::{PeopledWorld, Travel};
use crate::people::chunk::Chunk;
use crate::people::feature::{Feature, PlaceId, Rank, Site};
use crate::people::names::Draft;
use crate::people::{PlaceKind, RoadKind};

/// The smallest river that gets a named crossing. Roads cross smaller streams wherever they meet them.
pub(crate) const MIN_CROSSING_M3S: f32 = 8.0;
/// For a track, a road and a highway: the largest flow that is forded, and the largest that is bridged.
const MAX_FLOWS_M3S: [[f32; 2]; 3] = [[45.0, 500.0], [22.0, 2500.0], [0.0, 7000.0]];

/// Whether a road crosses a river by a ford, a bridge or a ferry.
pub(crate) fn crossing_kind(road: RoadKind, flow_m3s: f32) -> PlaceKind {
    let [forded_m3s, bridged_m3s] = MAX_FLOWS_M3S[road.min(RoadKind::Highway) as usize];
    match () {
        () if flow_m3s <= forded_m3s => PlaceKind::Ford,
        () if flow_m3s <= bridged_m3s => PlaceKind::Bridge,
        () => PlaceKind::Ferry,
    }
}

impl PeopledWorld {
    /// The unnamed crossings whose left bank is in `chunk`, sorted by id.
    pub(super) fn crossings(&self, chunk: Chunk) -> Vec<Draft> {
        let nodes = self.network(Travel::Land, chunk, |_| true);
        let edges = nodes.iter().flat_map(|(cell, node)| node.edges(*cell));
        let crossing = |(edge, link): (_, super::Link)| {
            let flow_m3s = self.lands.flow_m3s(edge);
            let kind = crossing_kind(link.kind, flow_m3s);
            let feature =
                Feature::new(PlaceId::on_edge(kind, edge), Site::OnRiver(edge), Rank::Crossings);
            (link.is_crossing && flow_m3s > 0.0).then(|| Draft::new(feature))
        };
        let mut drafts: Vec<Draft> = edges.filter_map(crossing).collect();
        drafts.sort_by_key(|draft| draft.feature.id);
        drafts
    }
}
