//! The stretches of river that carry its name. A hash picks them, and every stretch of one level is also picked on
//! the finer levels, so zooming moves no name.

use glam::DVec3;

use super::{MapArea, MapLabel};
use crate::grid::Level;
use crate::people::chunk::Chunk;
use crate::people::geometry::Edge;
use crate::people::{Familiarity, Gazetteer, Site, VILLAGE_LEVEL};
use crate::world::{Crossing, Seed};

/// About this many sides of the map's level lie between two stretches.
const SIDES_BETWEEN: f32 = 45.0;
/// The length of a stretch in sides, upstream and downstream of its middle.
const SIDES_EACH_WAY: usize = 11;
/// A stretch that is cut shorter than this in either direction gets no name.
const MIN_SIDES_EACH_WAY: usize = 4;
/// A river is named where its flow is this many times the smallest that is shown two levels coarser.
const MIN_FLOW_RATIO: f32 = 1.6;

fn mean(edges: &[Edge]) -> DVec3 {
    edges.iter().map(|edge| edge.middle()).sum::<DVec3>().normalize()
}

pub(super) fn collect(people: &Gazetteer, MapArea { cap, level }: MapArea) -> Vec<MapLabel> {
    let generated = &people.generated;
    let pick_level = if level > VILLAGE_LEVEL { VILLAGE_LEVEL } else { Level::BASE };
    let chance = (1 << (level.get() - pick_level.get())) as f32 / SIDES_BETWEEN;
    let min_m3s = MIN_FLOW_RATIO * Crossing::min_river_m3s(Level::clamped(level.get() - 2));
    let label = |edge: Edge| {
        let hash = Seed::from(edge.cell.to_bits()).mix(edge.side.into());
        let is_own_site = || {
            pick_level == Level::BASE
                && generated.river_at(edge).is_some_and(|river| river.site == Site::OnRiver(edge))
        };
        let river = (hash.unit() < chance || is_own_site())
            .then(|| people.shown(generated.river_at(edge)?))
            .flatten()?;
        let middle = generated.river_edge(edge, level);
        let [upstream, downstream] = [-1, 1].map(|direction| -> Vec<Edge> {
            std::iter::successors(Some(middle), |&edge| generated.river_step(edge, direction))
                .take(SIDES_EACH_WAY)
                .take_while(|edge| people.knows(edge.middle(), Familiarity::Seen))
                .collect()
        });
        let is_running =
            people.lands().flow_m3s(middle) > 0.0 && !people.lands().at(middle.cell).is_wet();
        if upstream.len().min(downstream.len()) < MIN_SIDES_EACH_WAY
            || !(is_running || people.has_original_ground())
        {
            return None;
        }
        let point = (mean(&upstream[..upstream.len() / 2])
            + mean(&downstream[..downstream.len() / 2]))
        .normalize();
        let spine = Some([upstream, downstream].map(|edges| mean(&edges[edges.len() / 2..])));
        let size = generated.lands.flow_m3s(edge).into();
        Some(MapLabel { repeat: hash.bits(), spine, size, ..MapLabel::new(&river, point) })
    };
    let (reach, mut labels) = (cap.grown(pick_level.spacing_rad()), Vec::new());
    for chunk in Chunk::touching(reach, pick_level) {
        let lands = generated.lands.of_chunk(chunk);
        let cells = chunk.cells().zip(lands.iter());
        for (cell, land) in cells.filter(|(_, land)| !land.is_wet() && reach.holds(land.point)) {
            let edges = Edge::all_from(cell)
                .filter(|edge| land.flows_m3s[usize::from(edge.side)] >= min_m3s);
            labels.extend(edges.filter_map(label));
        }
    }
    labels.retain(|label| people.knows(label.point, Familiarity::Seen));
    labels
}
