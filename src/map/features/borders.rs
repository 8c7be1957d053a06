//! Borders as lines: the hexsides between two realms, or a realm and wild land, joined and smoothed.

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::{LineKind, MapArea};
use crate::grid::CellId;
use crate::people::chunk::Chunk;
use crate::people::geometry::Edge;
use crate::people::{FeatureNumber, Gazetteer, smoothed};

pub(super) fn trace(people: &Gazetteer, area: MapArea) -> Vec<(LineKind, Vec<DVec3>)> {
    let MapArea { cap, level } = area;
    // Each side once, from the realm with the higher number, which is then on its left.
    let mut sides: FxHashMap<Edge, [FeatureNumber; 2]> = FxHashMap::default();
    let is_dry = |cell: CellId| !people.lands().at(cell).is_wet();
    let drawings = &people.owner.drawings;
    // The edge of the party's knowledge is not a border, so all realms are traced and the caller cuts the lines.
    let realm_of = |cell: CellId| people.painted_or_generated_realm(drawings.realms.at(cell), cell);
    let shows = |cell: CellId| is_dry(cell) && !drawings.erased_borders.touches(cell);
    for chunk in Chunk::touching(cap, level) {
        let realms: Vec<FeatureNumber> = chunk.cells().map(realm_of).collect();
        let realm_at = |cell: CellId| match Chunk::holding(cell) == chunk {
            true => realms[Chunk::index_of(cell)],
            false => realm_of(cell),
        };
        for (cell, &realm) in chunk.cells().zip(&realms).filter(|(_, realm)| **realm != 0) {
            for (side, other) in cell.neighbours().into_iter().enumerate() {
                if realm_at(other) < realm && shows(cell) && shows(other) {
                    sides.insert(Edge::new(cell, side), [realm, realm_at(other)]);
                }
            }
        }
    }
    let mut starts: Vec<Edge> = sides.keys().copied().collect();
    starts.sort_unstable();
    let mut lines = Vec::new();
    for first in starts {
        let Some(realms) = sides.remove(&first) else { continue };
        let mut follow = |turn: isize| -> Vec<Edge> {
            let onward = |edge: &Edge| {
                let beside = edge.turned(turn);
                let next = [beside, Edge::between(beside.other(), edge.other())]
                    .into_iter()
                    .find(|next| sides.get(next) == Some(&realms))?;
                sides.remove(&next).map(|_| next)
            };
            std::iter::successors(Some(first), onward).collect()
        };
        // Both walks start with `first`, so one copy of it is skipped.
        let (backward, forward) = (follow(-1), follow(1));
        let edges: Vec<Edge> = backward.into_iter().skip(1).rev().chain(forward).collect();
        // The line runs from corner to corner, so that it meets the next border or the coast.
        let corner = |edge: Edge, turn: isize| {
            (edge.cell.point() + edge.other().point() + edge.turned(turn).other().point())
                .normalize()
        };
        let ends = [corner(edges[0], -1), corner(edges[edges.len() - 1], 1)];
        let points =
            [ends[0]].into_iter().chain(edges.iter().map(|edge| edge.middle())).chain([ends[1]]);
        let points: Vec<DVec3> = smoothed(points.collect(), 4);
        let last = points.len() - 1;
        let points: Vec<DVec3> =
            (0..=last).filter(|k| k % 2 == 0 || *k == last).map(|k| points[k]).collect();
        lines.push((LineKind::Band(realms[0]), points.clone()));
        if realms[1] != 0 {
            lines.push((LineKind::Band(realms[1]), points.iter().rev().copied().collect()));
        }
        lines.push((LineKind::Border, points));
    }
    lines
}
