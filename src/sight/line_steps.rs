//! Counts the cells crossed by each of many lines from one cell.
//!
//! A line crosses a cell if its bearing lies between those of the cell's corners, and meets its cells in the
//! order of their distances. So one sweep outward, adding each cell's span of bearings to a Fenwick tree,
//! counts them all.

use std::f64::consts::TAU;

use glam::{DVec3, Vec3Swizzles};
use rayon::prelude::*;

use super::sphere_patch::SpherePatch;

/// A line that passes this close to a corner may or may not count the cells there.
const GRAZE_RAD: f64 = 1e-8;

/// A Fenwick tree over the sorted bearings, with range updates and point queries.
struct RangeCounts(Vec<i32>);

impl RangeCounts {
    fn add_from(&mut self, index: usize, by: i32) {
        let mut node = index + 1;
        while let Some(count) = self.0.get_mut(node - 1) {
            *count += by;
            node += node & node.wrapping_neg();
        }
    }

    /// Adds 1 to `start..end`. If `wraps`, the range runs past the last index and continues from 0.
    fn add(&mut self, (start, end, wraps): (usize, usize, bool)) {
        if wraps || start < end {
            self.add_from(start, 1);
            self.add_from(end, -1);
        }
        if wraps {
            self.add_from(0, 1);
        }
    }

    fn at(&self, index: usize) -> u32 {
        let parent = |node: &usize| Some(node & (node - 1)).filter(|&parent| parent > 0);
        let nodes = std::iter::successors(Some(index + 1), parent);
        nodes.map(|node| self.0[node - 1]).sum::<i32>() as u32
    }
}

/// For each target, a lower and an upper bound on the number of cells between it and the patch's middle.
pub(super) fn crossed_counts(patch: &SpherePatch, targets: &[u32]) -> Vec<[u32; 2]> {
    let (axes, eye) = (patch.axes, patch.centres[patch.middle as usize].0);
    let point = |cell: u32| patch.centres[cell as usize].0;
    let flat = |point: DVec3| (axes * point).xy();
    let bearing = |cell: u32| flat(point(cell)).to_angle().rem_euclid(TAU);
    let mut bearings: Vec<(f64, usize)> =
        targets.iter().enumerate().map(|(k, &cell)| (bearing(cell), k)).collect();
    bearings.par_sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    // A bucket index: the number of bearings before each of some equal arcs. It narrows each binary search.
    let arc = |bearing: f64| (bearing / TAU * targets.len() as f64) as usize;
    let mut before = vec![0; targets.len() + 2];
    bearings.iter().for_each(|entry| before[arc(entry.0) + 1] += 1);
    (1..before.len()).for_each(|k| before[k] += before[k - 1]);
    let rank_of = |bearing: f64| {
        let (first, end) = (before[arc(bearing)], before[arc(bearing) + 1]);
        first + bearings[first..end].partition_point(|other| other.0 < bearing)
    };
    let range = |from: f64, to: f64| {
        let [from, to] = [from, to].map(|bearing| bearing.rem_euclid(TAU));
        (rank_of(from), rank_of(to), from > to)
    };
    // A cell's distance, its index, and the ranks of the bearings that surely cross it and that may cross it.
    let spans = |cell: u32| {
        let (centre, around) = (point(cell), patch.neighbours[cell as usize]);
        if cell == patch.middle || around.contains(&cell) {
            return None;
        }
        let (ahead, mut low, mut high) = (flat(centre), 0.0_f64, 0.0_f64);
        for side in 0..around.len() {
            let [a, b] = [side, (side + 1) % around.len()].map(|k| point(around[k]) - centre);
            let corner = flat(a.cross(b));
            let tangent = ahead.perp_dot(corner) / ahead.dot(corner);
            (low, high) = (low.min(tangent), high.max(tangent));
        }
        let (chord, middle) = (centre.distance(eye), bearing(cell));
        let (from, to, graze) = (middle + low.atan(), middle + high.atan(), GRAZE_RAD / chord);
        Some((chord, cell, [range(from + graze, to - graze), range(from - graze, to + graze)]))
    };
    let mut cells: Vec<_> =
        (0..patch.centres.len() as u32).into_par_iter().filter_map(spans).collect();
    cells.par_sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut ranks = vec![None; patch.centres.len()];
    for (rank, &(_, k)) in bearings.iter().enumerate() {
        ranks[targets[k] as usize] = Some(rank);
    }
    let count = |bound: usize| {
        let (mut tree, mut counts) = (RangeCounts(vec![0; targets.len()]), vec![0; targets.len()]);
        for (_, cell, ranges) in &cells {
            if let Some(rank) = ranks[*cell as usize] {
                counts[bearings[rank].1] = tree.at(rank);
            }
            tree.add(ranges[bound]);
        }
        counts
    };
    let (low, high) = rayon::join(|| count(0), || count(1));
    low.into_iter().zip(high).map(Into::into).collect()
}
