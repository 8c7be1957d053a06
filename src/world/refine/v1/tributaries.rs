//! Routing water inside a triangle that splits in four. The four parts form a tree with one exit, so each of
//! the three inner edges carries water toward that exit.
//!
//! ```text
//!            V2
//!           /  \             Edge k runs from Vk to Vk+1 and has the new cell Mk.
//!         M2────M1           Inner edge k runs from Mk to Mk-1, and cuts off the corner at Vk.
//!         / \  / \           Water that crosses any of them to the left is entering.
//!       V0───M0───V1
//! ```

use super::crossing::{CrossingLanes, offset_at};
use super::node::CellLanes;
use super::splitting::LevelStep;
use crate::world::refine::lanes::{Lanes, Mask, each_lane, signed_units, splat, three};

/// How far a crossing strays from the straight line to the exit, as a fraction of its edge: for any stream,
/// and for a meandering river. Choosing halves at random would give Koch curves.
const JITTER: [f32; 2] = [0.3, 0.4];
/// The catchment, in triangles of the new level, above which a river may meander.
const MEANDER_TRIANGLES: f32 = 200.0;
/// The slope below which a large river meanders.
const MEANDER_STEEPNESS: f32 = 0.06;
const ZERO: Lanes = Lanes::ZERO;

/// A point in a triangle, as weights on its corners.
type BarycentricLanes = [Lanes; 3];

/// Masks for the corner by which the water leaves. Each triangle is rotated to make that corner its first.
struct Rotation([Mask; 3]);

impl Rotation {
    #[inline(always)]
    fn apply(&self, values: [Lanes; 3]) -> [Lanes; 3] {
        let [by_0, by_1, by_2] = self.0;
        three(|k| (by_0 & values[k]) | (by_1 & values[(k + 1) % 3]) | (by_2 & values[(k + 2) % 3]))
    }

    #[inline(always)]
    fn back(&self) -> Self {
        Self([self.0[0], self.0[2], self.0[1]])
    }
}

/// The water that enters a corner's part over its two outer edges.
struct InflowLanes {
    flow_m3s: Lanes,
    catchment: Lanes,
    /// Where the larger stream enters, or the corner if none does.
    source: BarycentricLanes,
}

/// Returns the point at an offset along edge k.
#[inline(always)]
fn on_edge(k: usize, offset: Lanes) -> BarycentricLanes {
    three(|corner| [0.5 - offset, 0.5 + offset, ZERO][(corner + 3 - k) % 3])
}

#[inline(always)]
fn at_corner(k: usize) -> BarycentricLanes {
    three(|corner| splat(f32::from(corner == k)))
}

#[inline(always)]
fn either(mask: Mask, set: BarycentricLanes, clear: BarycentricLanes) -> BarycentricLanes {
    three(|corner| mask.select(set[corner], clear[corner]))
}

#[inline(always)]
fn length(from: BarycentricLanes, to: BarycentricLanes) -> Lanes {
    (to[0] - from[0]).abs() + (to[1] - from[1]).abs() + (to[2] - from[2]).abs()
}

/// Interpolates a water level that lies at distance `to_low` from a lower level and `to_high` from a higher.
#[inline(always)]
fn level_between(low_m: Lanes, high_m: Lanes, to_low: Lanes, to_high: Lanes) -> Lanes {
    (low_m + (high_m - low_m) * (to_low / (to_low + to_high))).fast_min(high_m)
}

/// Returns the crossings of the three inner edges. `runoff_m3s` is for the whole enclosing base triangle.
#[inline(always)]
pub(super) fn inner_crossings(
    step: &LevelStep,
    corners: [&CellLanes; 3],
    middles: [&CellLanes; 3],
    edges: &[CrossingLanes; 3],
    runoff_m3s: Lanes,
) -> [CrossingLanes; 3] {
    // Whether the water on edge k is in its first half, and whether that on the edge before is in its second.
    let sides = |offsets: [Lanes; 3], k: usize| {
        [offsets[k].simd_lt(ZERO), offsets[(k + 2) % 3].simd_gt(ZERO)]
    };
    let (offsets, flows_m3s) = (three(|k| edges[k].offset), three(|k| edges[k].flow_m3s));
    let leaves = three(|k| flows_m3s[k].simd_lt(ZERO));
    let drains = leaves[0] | leaves[1] | leaves[2];
    let leaving = |values: [Lanes; 3]| {
        (leaves[0] & values[0]) | (leaves[1] & values[1]) | (leaves[2] & values[2])
    };
    // The highest level that the water in each corner's part may have.
    let inflows_m = three(|k| flows_m3s[k].simd_gt(ZERO).select(edges[k].level_m, splat(f32::MAX)));
    let tops_m = three(|k| {
        let ([after, before], previous) = (sides(offsets, k), (k + 2) % 3);
        let table_m =
            corners[k].table_m.fast_min(middles[k].table_m.fast_min(middles[previous].table_m));
        let under = |side: Mask, level_m: Lanes| side.select(level_m, table_m).fast_min(table_m);
        under(after, inflows_m[k]).fast_min(under(before, inflows_m[previous]))
    });

    let mut turn = Rotation(three(|k| {
        let [after, before] = sides(offsets, k);
        (after & leaves[k]) | (before & leaves[(k + 2) % 3])
    }));
    let (mut floor_m, mut basin) =
        (leaving(three(|k| edges[k].level_m)), leaving(three(|k| edges[k].basin)));
    if !drains.all() {
        // A sink drains into its lowest cell, which is under water on every level. Under open water
        // no corner is chosen, and so nothing flows.
        let wet = three(|k| corners[k].are_wet() & middles[k].are_wet());
        let shore = !(drains | (wet[0] & wet[1] & wet[2]));
        if (drains | shore).none() {
            return Default::default();
        }
        let [first_m, second_m, third_m] = three(|k| corners[k].height_m);
        let third = third_m.simd_lt(first_m.fast_min(second_m));
        let second = !third & second_m.simd_lt(first_m);
        let lowest = Rotation([shore & !(second | third), shore & second, shore & third]);
        turn = Rotation(three(|k| turn.0[k] | lowest.0[k]));
        floor_m |= shore & tops_m[0].fast_min(tops_m[1].fast_min(tops_m[2]));
        basin |= lowest.apply(three(|k| corners[k].basin))[0];
    }
    let max_m3s = drains.select(-leaving(flows_m3s), splat(f32::MAX));

    let (offsets, flows_m3s, tops_m) =
        (turn.apply(offsets), turn.apply(flows_m3s), turn.apply(tops_m));
    let catchments = turn.apply(three(|k| edges[k].catchment));
    let steepness = turn.apply(three(|k| middles[k].local.steepness));
    let hubs = each_lane(|k| middles[0].points[k] + middles[1].points[k] + middles[2].points[k]);
    let [hashes @ .., tie_break] = signed_units(step.hashes_at(&hubs));
    let hashes = turn.apply(hashes);

    let goal = either(
        flows_m3s[0].simd_lt(ZERO),
        on_edge(0, offsets[0]),
        either(drains, on_edge(2, offsets[2]), at_corner(0)),
    );
    let inflow = |k: usize| {
        let [after, before] = sides(offsets, k);
        let (one, other) = (after & catchments[k], before & catchments[k - 1]);
        let entry =
            either(one.simd_gt(other), on_edge(k, offsets[k]), on_edge(k - 1, offsets[k - 1]));
        InflowLanes {
            flow_m3s: (after & flows_m3s[k]) + (before & flows_m3s[k - 1]),
            catchment: one + other,
            source: either(after | before, entry, at_corner(k)),
        }
    };
    let (first, second) = (inflow(1), inflow(2));
    // The area of one of the four parts, in triangles of the base level.
    let part = 0.25 / step.triangles_to_base;
    let part_m3s = runoff_m3s * part;
    let main = (first.catchment + part * tie_break).simd_gt(second.catchment);

    // The first corner's inner edge carries the water of the other three parts, in the opposite direction.
    let sources = [either(main, first.source, second.source), first.source, second.source];
    let upstream =
        [first.catchment + second.catchment + 2.0 * part, first.catchment, second.catchment];
    let offsets = three(|k| {
        let (source, previous) = (sources[k], (k + 2) % 3);
        let straight = source[previous]
            + (goal[previous] - source[previous]) * (0.5 - source[k]) / (goal[k] - source[k]);
        let meanders = upstream[k].simd_gt(splat(MEANDER_TRIANGLES * part))
            & steepness[k].simd_lt(splat(MEANDER_STEEPNESS));
        offset_at(2.0 * straight + meanders.select(splat(JITTER[1]), splat(JITTER[0])) * hashes[k])
    });
    let places = three(|k| {
        let side = on_edge((k + 1) % 3, offsets[k]);
        three(|corner| if corner == k { splat(0.5) } else { side[corner] * 0.5 })
    });

    // Each level lies between the next one downstream and all those upstream, so water never climbs.
    let level = |k: usize, low_m: Lanes, high_m: Lanes, next: BarycentricLanes| {
        level_between(low_m, high_m, length(next, places[k]), length(places[k], sources[k]))
    };
    let last_m = level(0, floor_m, tops_m[1].fast_min(tops_m[2]), goal);
    let levels_m =
        [last_m, level(1, last_m, tops_m[1], places[0]), level(2, last_m, tops_m[2], places[0])];
    // Rounding must not make a tributary larger than its river.
    let tributary_m3s = |inflow: &InflowLanes| (inflow.flow_m3s + part_m3s).fast_min(max_m3s);
    let (one_m3s, other_m3s) = (tributary_m3s(&first), tributary_m3s(&second));
    let flows_m3s = [(one_m3s + other_m3s + part_m3s).fast_min(max_m3s), -one_m3s, -other_m3s];

    let back = turn.back();
    let (flows_m3s, levels_m, offsets) =
        (back.apply(flows_m3s), back.apply(levels_m), back.apply(offsets));
    let catchments = back.apply(three(|k| upstream[k] + part));
    three(|k| CrossingLanes {
        flow_m3s: flows_m3s[k],
        level_m: levels_m[k],
        catchment: catchments[k],
        offset: offsets[k],
        basin,
    })
}
