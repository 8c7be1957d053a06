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

use glam::Vec3;

use super::crossing::{Crossing, flow_m3s};
use super::node::{Node, Step, lesser};
use crate::grid::Level;

/// How far a crossing strays from the straight way to the exit, as a share of its edge. Choosing halves
/// at random would give Koch curves. Large rivers on level ground stray further, and so meander.
const JITTER: [f32; 2] = [0.24, 0.38];
/// A corner's two neighbours, anticlockwise.
const OTHERS: [[usize; 2]; 3] = [[1, 2], [2, 0], [0, 1]];

/// The crossings of the three inner edges. Which way water goes is a toss of a coin to the processor, so
/// choices are made by indexing and not by branching.
#[inline(always)]
pub(super) fn inner_crossings(
    step: &Step,
    corners: [&Node; 3],
    middles: [&Node; 3],
    edges: &[Crossing; 3],
) -> [Crossing; 3] {
    // Places are weights on the three corners.
    let on_edge =
        |k: usize| Vec3::AXES[k].lerp(Vec3::AXES[OTHERS[k][0]], 0.5 + edges[k].off_middle() as f32);
    let on_edges = [on_edge(0), on_edge(1), on_edge(2)];

    // For each corner: what flows in, the lowest thing that its water must stay under, and its main source.
    // The fourth of each takes what does not flow in.
    let (mut flows_m3s, mut catchments) = ([0.0; 4], [0.0; 4]);
    let top_m = |k: usize| {
        lesser(corners[k].table_m, lesser(middles[k].table_m, middles[OTHERS[k][1]].table_m))
    };
    let (mut tops_m, mut sources) =
        ([top_m(0), top_m(1), top_m(2), 0.0], [Vec3::X, Vec3::Y, Vec3::Z, Vec3::ZERO]);
    let corner_of = |k: usize| [OTHERS[k][0], k][usize::from(edges[k].offset < 0)];
    for (k, edge) in edges.iter().enumerate() {
        let corner = corner_of(k) | (3 * usize::from(edge.flow_m3s <= 0.0));
        sources[corner | (3 * usize::from(edge.catchment <= catchments[corner]))] = on_edges[k];
        flows_m3s[corner] += edge.flow_m3s;
        catchments[corner] += edge.catchment;
        tops_m[corner] = lesser(tops_m[corner], edge.level_m);
    }

    let exit = usize::from(edges[1].flow_m3s < 0.0).max(2 * usize::from(edges[2].flow_m3s < 0.0));
    let (last, goal, floor_m, basin, runoff_m3s) =
        if edges[exit].flow_m3s < 0.0 {
            (
                corner_of(exit),
                on_edges[exit],
                edges[exit].level_m,
                edges[exit].basin,
                -(edges[0].flow_m3s + edges[1].flow_m3s + edges[2].flow_m3s),
            )
        } else if corners.iter().chain(&middles).all(|node| node.is_wet()) {
            return [Crossing::NONE; 3];
        } else {
            // A sink drains into its lowest cell, which is under water on every level.
            let lowest = (1..3).fold(0, |lowest, k| {
                if corners[k].height_m < corners[lowest].height_m { k } else { lowest }
            });
            let area = std::f64::consts::TAU
                / Level::BASE.cell_count() as f64
                / f64::from(step.triangles_to_base);
            (
                lowest,
                Vec3::AXES[lowest],
                lesser(tops_m[0], lesser(tops_m[1], tops_m[2])),
                corners[lowest].basin,
                flow_m3s(corners[lowest].climate.runoff_mm(), area),
            )
        };
    // Rounding must not leave a tributary dry.
    let (share_m3s, share) = ((runoff_m3s / 4.0).max(1e-12), 0.25 / step.triangles_to_base);

    let chances =
        step.chance_at(middles[0].point + middles[1].point + middles[2].point).signed_units();
    let [first, second] = OTHERS[last];
    let main = [second, first]
        [usize::from(catchments[first] + share * chances[3] as f32 > catchments[second])];
    // The last corner's edge takes the water of both others and of the middle, the opposite way.
    flows_m3s[last] = -(flows_m3s[first] + flows_m3s[second] + 4.0 * share_m3s);
    catchments[last] = catchments[first] + catchments[second] + 2.0 * share;
    sources[last] = sources[main];

    let mut places = [Vec3::ZERO; 3];
    let mut inner = [Crossing::NONE; 3];
    for (k, crossing) in inner.iter_mut().enumerate() {
        let (source, [next, previous]) = (sources[k], OTHERS[k]);
        let straight = source[previous]
            + (goal[previous] - source[previous]) * (0.5 - source[k]) / (goal[k] - source[k]);
        let meandering = (catchments[k] > 200.0 * share) & (middles[k].texture.steepness < 0.06);
        *crossing = Crossing {
            flow_m3s: -(flows_m3s[k] + share_m3s),
            catchment: catchments[k] + share,
            basin,
            ..Crossing::NONE
        };
        let along = crossing
            .set_place(2.0 * straight + JITTER[usize::from(meandering)] * chances[k] as f32);
        places[k] = (Vec3::AXES[k] + Vec3::AXES[next].lerp(Vec3::AXES[previous], along)) / 2.0;
    }

    // Each level lies between the next one down and all that is upstream, so water never climbs.
    let between = |low_m: f64, high_m: f64, below: f32, above: f32| {
        lesser(low_m + (high_m - low_m) * f64::from(below / (below + above)), high_m)
    };
    let length = |from: Vec3, to: Vec3| (to - from).abs().element_sum();
    let level_m = between(
        floor_m,
        lesser(tops_m[first], tops_m[second]),
        length(goal, places[last]),
        length(places[last], sources[main]),
    );
    inner[last].level_m = level_m;
    for k in [first, second] {
        inner[k].level_m = between(
            level_m,
            tops_m[k],
            length(places[last], places[k]),
            length(places[k], sources[k]),
        );
    }
    inner
}
