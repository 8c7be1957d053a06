//! Names the base level's rivers. At a confluence the larger branch keeps its name, from source to mouth.

use super::base_map::{BaseMap, cell_id};
use super::drafts::Drafts;
use crate::people::PlaceKind;
use crate::people::feature::{Feature, PlaceId, Rank, Site};
use crate::people::geometry::Edge;
use crate::people::names::Draft;
use crate::people::stored::FeatureNumber;

/// A named river starts where it drains this many triangles, which is more than any stream of a finer level
/// drains. Its headwaters take the same name.
const MIN_TRIANGLES: u32 = 5;
/// The minimum flow where a named river starts.
const MIN_FLOW_M3S: f32 = 8.0;
/// The minimum final flow of a river of [`Rank::Great`].
const GREAT_FLOW_M3S: f32 = 2600.0;
/// The minimum length of a river of [`Rank::Great`], in edges over dry land.
const GREAT_EDGES: usize = 14;

/// The water that leaves a corner.
#[derive(Clone, Copy)]
struct Outflow {
    edge: Edge,
    next: usize,
    flow_m3s: f32,
    is_on_land: bool,
}

/// The outflow of each corner of the base level. By Euler's formula, n cells have 2(n - 2) corners.
fn outflows(map: &BaseMap) -> Vec<Option<Outflow>> {
    let mut outflows = vec![None; 2 * (map.lands.len() - 2)];
    for (cell, land) in map.lands.iter().enumerate().filter(|(_, land)| land.river_m3s() > 0.0) {
        let corners = cell_id(cell).corner_indices();
        for (side, other) in
            map.graph.neighbours(cell).enumerate().filter(|&(side, _)| land.flows_m3s[side] > 0.0)
        {
            outflows[corners[side] as usize] = Some(Outflow {
                edge: Edge::new(cell_id(cell), side),
                next: corners[(side + 1) % corners.len()] as usize,
                flow_m3s: land.flows_m3s[side],
                is_on_land: !land.is_wet() && !map.lands[other].is_wet(),
            });
        }
    }
    outflows
}

/// Adds the rivers, and returns the number of the river that flows out of each corner.
pub(super) fn add(map: &BaseMap, drafts: &mut Drafts) -> Vec<FeatureNumber> {
    let outflows = outflows(map);
    // Corners are visited downstream. This counts the inflows still to visit, and is `u8::MAX` once visited.
    let mut pending = vec![0_u8; outflows.len()];
    for outflow in outflows.iter().flatten() {
        pending[outflow.next] += 1;
    }
    // For each corner: how many triangles drain through it, and the flow and course of its largest named inflow.
    let mut triangles = vec![1_u32; outflows.len()];
    let mut largest_inflow: Vec<Option<(f32, usize)>> = vec![None; outflows.len()];
    let mut courses: Vec<Vec<usize>> = Vec::new();
    for mut corner in 0..outflows.len() {
        while let Some(outflow) = outflows[corner].filter(|_| pending[corner] == 0) {
            pending[corner] = u8::MAX;
            let starts = outflow.is_on_land
                && triangles[corner] >= MIN_TRIANGLES
                && outflow.flow_m3s >= MIN_FLOW_M3S;
            let course = largest_inflow[corner]
                .map(|(_, course)| course)
                .or(starts.then_some(courses.len()));
            if let Some(course) = course {
                courses.resize(courses.len().max(course + 1), Vec::new());
                courses[course].push(corner);
                if largest_inflow[outflow.next]
                    .is_none_or(|(flow_m3s, _)| outflow.flow_m3s > flow_m3s)
                {
                    largest_inflow[outflow.next] = Some((outflow.flow_m3s, course));
                }
            }
            triangles[outflow.next] += triangles[corner];
            pending[outflow.next] -= 1;
            corner = outflow.next;
        }
    }

    // The longest come first, and so get the shortest names.
    courses.sort_by_key(|course| std::cmp::Reverse(course.len()));
    let mut river_of = vec![0; outflows.len()];
    for course in courses {
        let steps = course.iter().filter_map(|&corner| outflows[corner]);
        let dry: Vec<Outflow> = steps.filter(|outflow| outflow.is_on_land).collect();
        let is_great = dry.len() >= GREAT_EDGES && dry[dry.len() - 1].flow_m3s >= GREAT_FLOW_M3S;
        let id = PlaceId::on_edge(PlaceKind::River, dry[0].edge);
        let site = Site::OnRiver(dry[dry.len() * 3 / 5].edge);
        let feature = Feature::new(id, site, if is_great { Rank::Great } else { Rank::Towns });
        let number = drafts.add(Draft::new(feature));
        for corner in course {
            river_of[corner] = number;
        }
    }
    river_of
}
