//! A river's name goes on stretches that a hash picks. Those of one scale are among those of the next closer one, so
//! zooming moves none of them.

use glam::DVec3;

use super::{Label, MapArea};
use crate::grid::Level;
use crate::people::chunk::Chunk;
use crate::people::geometry::Edge;
use crate::people::{Familiarity, Gazetteer, Site, VILLAGE_LEVEL};
use crate::world::{Crossing, Seed};

/// About this many sides of the map's level lie between two stretches.
const SIDES_BETWEEN: f32 = 45.0;
/// A stretch has up to this many sides each way, and at least the second.
const SIDES_EACH_WAY: [usize; 2] = [11, 4];
/// A river is named where its flow is this many times the least that hexes two levels up show.
const LEAST_SIZE: f32 = 1.6;

fn mean(edges: &[Edge]) -> DVec3 {
    edges.iter().map(|edge| edge.middle()).sum::<DVec3>().normalize()
}

pub(super) fn collect(people: &Gazetteer, MapArea { cap, level }: MapArea) -> Vec<Label> {
    let made = &people.made;
    let picked_on = if level > VILLAGE_LEVEL { VILLAGE_LEVEL } else { Level::BASE };
    let share = (1 << (level.get() - picked_on.get())) as f32 / SIDES_BETWEEN;
    let least_m3s = LEAST_SIZE * Crossing::least_m3s(Level::clamped(level.get() - 2));
    let label = |edge: Edge| {
        let hash = Seed::from(edge.cell.to_bits()).mix(edge.side.into());
        let is_own_site = || {
            picked_on == Level::BASE
                && made.river_at(edge).is_some_and(|river| river.site == Site::OnRiver(edge))
        };
        let river = (hash.unit() < share || is_own_site())
            .then(|| people.shown(made.river_at(edge)?))
            .flatten()?;
        let middle = made.river_edge(edge, level);
        let [back, on] = [-1, 1].map(|way| -> Vec<Edge> {
            std::iter::successors(Some(middle), |&edge| made.river_step(edge, way))
                .take(SIDES_EACH_WAY[0])
                .take_while(|edge| people.knows(edge.middle(), Familiarity::Seen))
                .collect()
        });
        let is_running =
            people.lands().flow_m3s(middle) > 0.0 && !people.lands().at(middle.cell).is_wet();
        if back.len().min(on.len()) < SIDES_EACH_WAY[1] || !(is_running || people.has_own_ground())
        {
            return None;
        }
        let point = (mean(&back[..back.len() / 2]) + mean(&on[..on.len() / 2])).normalize();
        let spine = Some([back, on].map(|edges| mean(&edges[edges.len() / 2..])));
        let size = made.lands.flow_m3s(edge).into();
        Some(Label { repeat: hash.bits(), spine, size, ..Label::new(&river, point) })
    };
    let (reach, mut labels) = (cap.grown(picked_on.spacing_rad()), Vec::new());
    for chunk in Chunk::touching(reach, picked_on) {
        let lands = made.lands.of_chunk(chunk);
        for (cell, land) in chunk
            .cells()
            .zip(lands.iter())
            .filter(|(_, land)| !land.is_wet() && reach.holds(land.point))
        {
            let edges = Edge::all_from(cell)
                .filter(|edge| land.flows_m3s[usize::from(edge.side)] >= least_m3s);
            labels.extend(edges.filter_map(label));
        }
    }
    labels.retain(|label| people.knows(label.point, Familiarity::Seen));
    labels
}
