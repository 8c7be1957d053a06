//! Routes the roads that are new on a level: roads to towns on level 9, and tracks to villages on level 11.

use std::sync::Arc;

use super::network::{NodeBuilder, Stage};
use super::settlements::{REACH_CELLS, Stop};
use super::{Link, PeopledWorld, Router, TOWN_LEVEL, Travel, relative_neighbours};
use crate::grid::CellId;
use crate::people::chunk::Chunk;
use crate::people::geometry::{Edge, apart};
use crate::people::{PlaceKind, RoadKind};

/// A new road stays in an ellipse: a detour through any of its cells adds at most this many cells.
const DETOUR_CELLS: f64 = 4.0;

pub(super) struct NewRoad {
    link: Link,
    cells: Vec<CellId>,
    ends: [Stop; 2],
}

impl PeopledWorld {
    fn settlement_stops(&self, chunk: Chunk) -> Vec<Stop> {
        self.settlements(chunk)
            .iter()
            .map(|draft| self.stop(draft.feature.site, chunk.level()))
            .collect()
    }

    /// The stops at a chunk's lone sites of the given kinds.
    fn lone_stops(&self, chunk: Chunk, kinds: &[PlaceKind]) -> Vec<Stop> {
        if chunk.level() == TOWN_LEVEL {
            return Vec::new();
        }
        let wilds = self.wilds(chunk);
        let wanted = wilds.iter().filter(|draft| kinds.contains(&draft.feature.kind));
        wanted.map(|draft| self.stop(draft.feature.site, chunk.level())).collect()
    }

    /// The new roads from a chunk's places. A road between two new places belongs to the lower cell id.
    fn new_roads(&self, chunk: Chunk) -> Arc<Vec<NewRoad>> {
        self.new_roads.get_or_make(chunk, || {
            let (level, settlements) = (chunk.level(), self.settlement_stops(chunk));
            let lone =
                self.lone_stops(chunk, &[PlaceKind::Castle, PlaceKind::Temple, PlaceKind::Mine]);
            if settlements.is_empty() && lone.is_empty() {
                return Vec::new();
            }
            let reach = REACH_CELLS * level.spacing_rad();
            let mut stops = self.larger_places_in(chunk.cap().grown(reach), level);
            let larger_count = stops.len();
            stops.extend(
                chunk.with_neighbours().into_iter().flat_map(|chunk| self.settlement_stops(chunk)),
            );
            let points: Vec<_> = stops.iter().map(|stop| stop.point).collect();
            let mut roads = Vec::new();
            for from in settlements {
                let found = relative_neighbours(from.point, &points, reach).into_iter();
                let wanted = found.filter(|&k| k < larger_count || from.cell < stops[k].cell);
                roads.extend(wanted.filter_map(|k| self.new_road([from, stops[k]], true)));
            }
            for from in lone {
                let nearest = stops.iter().min_by(|a, b| {
                    apart(a.point, from.point).total_cmp(&apart(b.point, from.point))
                });
                roads.extend(nearest.and_then(|&to| self.new_road([from, to], false)));
            }
            roads
        })
    }

    fn new_road(&self, ends @ [from, to]: [Stop; 2], is_through: bool) -> Option<NewRoad> {
        let level = from.cell.level();
        let longest = apart(from.point, to.point) + DETOUR_CELLS * level.spacing_rad();
        let land_at = |cell: CellId| {
            Some(self.lands.at(cell)).filter(|land| {
                apart(land.point, from.point) + apart(land.point, to.point) < longest
            })
        };
        let is_paved = |edge: Edge| {
            self.node(Stage::Inherited, Travel::Land, edge.cell)
                .is_some_and(|node| node.links[usize::from(edge.side)].is_some())
        };
        let cells = Router { travel: Travel::Land, seed: self.seed }
            .route(from.cell, to.cell, land_at, is_paved)?;
        let kind = if level == TOWN_LEVEL { RoadKind::Road } else { RoadKind::Track };
        Some(NewRoad {
            link: Link {
                kind,
                is_through,
                ends: ends.map(|end| end.site.first_cell()),
                is_crossing: false,
            },
            cells,
            ends,
        })
    }

    pub(super) fn add_new_roads(&self, chunk: Chunk, builder: &mut NodeBuilder) {
        for near in chunk.with_neighbours() {
            for road in self.new_roads(near).iter() {
                builder.add_path(&road.cells, road.link);
                for end in road.ends {
                    builder.add_stop(end.cell, end.site);
                }
            }
        }
        // A place on an inherited road becomes a stop on it, even if the place has no new road of its own.
        for stop in [
            self.settlement_stops(chunk),
            self.lone_stops(chunk, &[PlaceKind::Inn, PlaceKind::Pass]),
        ]
        .concat()
        {
            builder.add_stop(stop.cell, stop.site);
        }
    }
}
