//! The water inside a triangle that splits in four. The parts form a tree with one exit, so each of the
//! three inner edges carries water toward it.
//!
//! ```text
//!            V2
//!           /  \             Edge k runs from Vk to Vk+1 and has the new cell Mk.
//!         M2────M1           Inner edge k runs from Mk to Mk-1, and cuts off the corner at Vk.
//!         / \  / \           Water that crosses any of them to the left is entering.
//!       V0───M0───V1
//! ```

use glam::DVec3;

use super::crossing::{Crossing, flow_m3s};
use super::node::{Node, Step};
use crate::grid::Level;

/// How far a crossing strays from the straight way to the exit, as a share of its edge. Choosing halves
/// at random would give Koch curves. Large rivers on level ground stray further, and so meander.
const JITTER: f64 = 0.17;
const MEANDER_JITTER: f64 = 0.2;

/// The crossings of the three inner edges.
pub(super) fn inner_crossings(
    step: &Step,
    corners: [&Node; 3],
    middles: [&Node; 3],
    edges: &[Crossing; 3],
) -> [Crossing; 3] {
    // Places are weights on the three corners.
    let place_on =
        |k: usize| DVec3::AXES[k].lerp(DVec3::AXES[(k + 1) % 3], 0.5 + edges[k].off_middle());
    let corner_of = |k: usize| if edges[k].offset < 0 { k } else { (k + 1) % 3 };

    // For each corner: what flows in, the lowest thing that its water must stay under, and its main source.
    let mut inflows = [Crossing::NONE; 3];
    let mut tops_m: [f64; 3] = std::array::from_fn(|k| {
        corners[k].table_m.min(middles[k].table_m).min(middles[(k + 2) % 3].table_m)
    });
    let mut sources = DVec3::AXES;
    for (k, edge) in edges.iter().enumerate().filter(|(_, edge)| edge.flow_m3s > 0.0) {
        let corner = corner_of(k);
        if edge.catchment > inflows[corner].catchment {
            sources[corner] = place_on(k);
        }
        inflows[corner].flow_m3s += edge.flow_m3s;
        inflows[corner].catchment += edge.catchment;
        tops_m[corner] = tops_m[corner].min(edge.level_m);
    }

    let (last, goal, floor_m, basin, runoff_m3s) =
        match edges.iter().position(|edge| edge.flow_m3s < 0.0) {
            Some(k) => (
                corner_of(k),
                place_on(k),
                edges[k].level_m,
                edges[k].basin,
                -(edges[0].flow_m3s + edges[1].flow_m3s + edges[2].flow_m3s),
            ),
            None if corners.iter().chain(&middles).all(|node| node.is_wet()) => {
                return [Crossing::NONE; 3];
            }
            None => {
                // A sink drains into its lowest cell, which is under water on every level.
                let lowest = (1..3).fold(0, |lowest, k| {
                    if corners[k].height_m < corners[lowest].height_m { k } else { lowest }
                });
                let area =
                    step.triangle_area * std::f64::consts::TAU / Level::BASE.cell_count() as f64;
                let floor_m = tops_m[0].min(tops_m[1]).min(tops_m[2]);
                (
                    lowest,
                    DVec3::AXES[lowest],
                    floor_m,
                    corners[lowest].basin,
                    flow_m3s(corners[lowest].climate.runoff_mm(), area),
                )
            }
        };
    // Rounding must not leave a tributary dry.
    let (share_m3s, share) = ((runoff_m3s / 4.0).max(1e-12), (step.triangle_area / 4.0) as f32);

    let chances =
        step.chance_at(middles[0].point + middles[1].point + middles[2].point).signed_units();
    let [first, second] = [(last + 1) % 3, (last + 2) % 3];
    let main = if inflows[first].catchment + share * chances[3] as f32 > inflows[second].catchment {
        first
    } else {
        second
    };
    let mut inner: [Crossing; 3] = std::array::from_fn(|k| Crossing {
        flow_m3s: -(inflows[k].flow_m3s + share_m3s),
        catchment: inflows[k].catchment + share,
        basin,
        ..Crossing::NONE
    });
    inner[last].flow_m3s = share_m3s - inner[first].flow_m3s - inner[second].flow_m3s;
    inner[last].catchment = share + inner[first].catchment + inner[second].catchment;

    let places: [DVec3; 3] = std::array::from_fn(|k| {
        let source = sources[if k == last { main } else { k }];
        let straight = source.lerp(goal, (0.5 - source[k]) / (goal[k] - source[k]));
        let meandering = inner[k].catchment > 200.0 * share && middles[k].texture.steepness < 0.06;
        let jitter = JITTER + if meandering { MEANDER_JITTER } else { 0.0 };
        inner[k].set_place(2.0 * straight[(k + 2) % 3] + jitter * chances[k]);
        (DVec3::AXES[k]
            + DVec3::AXES[(k + 1) % 3].lerp(DVec3::AXES[(k + 2) % 3], 0.5 + inner[k].off_middle()))
            / 2.0
    });

    // Each level lies between the next one down and all that is upstream, so water never climbs.
    let between = |low_m: f64, high_m: f64, below: f64, above: f64| {
        (low_m + (high_m - low_m) * below / (below + above)).min(high_m)
    };
    let lengths = |k: usize| (places[last].distance(places[k]), places[k].distance(sources[k]));
    let (middle, upper) = lengths(main);
    inner[last].level_m = between(
        floor_m,
        tops_m[first].min(tops_m[second]),
        goal.distance(places[last]),
        middle + upper,
    );
    for k in [first, second] {
        let (below, above) = lengths(k);
        inner[k].level_m = between(inner[last].level_m, tops_m[k], below, above);
    }
    inner
}
