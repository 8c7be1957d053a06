//! The field of view on hexes, by a horizon sweep.
//!
//! Each sextant of the field is swept outward ring by ring, with its directions divided into narrow bins. A bin
//! keeps two slopes: a line below the lower one is certainly blocked, and a line at or above the upper one is
//! certainly clear. Both are integers, rounded outward. The few hexes in between get the single-line test, so
//! the field always agrees with that test. Testing every hex would take time cubic in the range.
//!
//! Within a sextant, hex (ring, k) is `k` steps along its ring, and its direction is k / ring. Only hexes of
//! earlier rings can block it.

use std::ops::Range;

use super::{Heights, HexBoard, HexMap, PairRule, sees};
use crate::ValueError;
use crate::hex::{Hex, Side};

/// The longest range for which the fixed-point arithmetic is exact.
const MAX_RANGE_HEXES: u32 = 1600;
/// Above this eye or target height, in map units, slopes could overflow, so each hex is tested singly.
const MAX_SWEPT_HEIGHT: u32 = 100_000;
/// Bins in a sextant for each ring of range. More bins cost more to update, but leave fewer single-line tests.
const BINS_PER_RING: i64 = 4;
/// The most bins added in a sextant with few obstacles, where updates are cheap.
const EXTRA_BINS: i64 = 720;
/// The subdivisions of a step, chosen so that corner positions and slack are integers.
const PARTS: i64 = 48;
const THIRD: i64 = PARTS / 3;
/// The fractional bits of a fixed-point reciprocal.
const RECIPROCAL_BITS: u32 = 40;
/// The fractional bits of a fixed-point slope.
const SLOPE_BITS: u32 = 11;
// A reciprocal's error must stay under the gap between a direction and the next bin.
const _: () = {
    let range = MAX_RANGE_HEXES as i64;
    assert!(PARTS * range * range * (BINS_PER_RING * range + EXTRA_BINS) < 1 << RECIPROCAL_BITS);
};

/// The hexes that are visible from one hex.
#[derive(Clone, Debug)]
pub struct HexField {
    centre: Hex,
    range: i32,
    /// The visibility of each hex within `range` of the centre in both `q` and `r`, ordered by `q`, then `r`.
    seen: Vec<bool>,
}

impl HexField {
    /// Whether a hex is visible.
    pub fn contains(&self, hex: Hex) -> bool {
        self.centre.distance(hex) <= self.range as u32 && self.seen[self.index(hex)]
    }

    /// The visible hexes in ascending order, including the viewer's own.
    pub fn iter(&self) -> impl Iterator<Item = Hex> {
        let first = self.centre.plus(Hex::new(1, 1), -self.range);
        let side = 2 * self.range + 1;
        let seen = self.seen.iter().zip(0..).filter(|&(&seen, _)| seen);
        seen.map(move |(_, k)| Hex { q: first.q + k / side, r: first.r + k % side })
    }

    #[inline]
    fn index(&self, hex: Hex) -> usize {
        let Hex { q, r } = hex.plus(self.centre, -1);
        ((q + self.range) * (2 * self.range + 1) + r + self.range) as usize
    }
}

impl<M: HexMap> HexBoard<'_, M> {
    /// Exactly the hexes within `range` steps that [`sees`] says are visible from `from`.
    ///
    /// # Errors
    /// If the range is over 1,600.
    pub fn field_of_view(
        &self,
        from: Hex,
        range: u32,
        rule: PairRule,
    ) -> Result<HexField, ValueError> {
        sweep(self, from, range, 0, |to| sees(self, from, to, rule))
    }
}

/// The fixed-point reciprocal of a length. Multiplying by it divides to within one unit.
#[derive(Clone, Copy)]
struct Reciprocal(i64);

impl Reciprocal {
    fn new(parts: i64) -> Self {
        Self((1 << RECIPROCAL_BITS) / parts)
    }

    /// The slope of a rise over this length, too low by less than 2 or too high by less than 1.
    #[inline]
    fn slope(self, rise: i32) -> i32 {
        ((i64::from(rise) * PARTS * self.0) >> (RECIPROCAL_BITS - SLOPE_BITS)) as i32
    }

    /// The bin of the direction `across` / this length, rounded down and rounded up.
    #[inline]
    fn bins(self, across: i64, bins: i64) -> [i64; 2] {
        let scaled = across * bins;
        [-1, 1].map(|error| (scaled * self.0 + error * scaled.abs()) >> RECIPROCAL_BITS)
    }
}

/// For each bin of directions, bounds on the slope of the horizon so far.
#[derive(Default)]
struct HorizonBins {
    lower: Vec<i32>,
    upper: Vec<i32>,
    /// The greatest rise above the eye in each bin. It decides lines that skim level tops, where slopes tie.
    tallest: Vec<i32>,
    /// The number of bins in the sextant. The vectors have one more entry, for its far edge.
    bins: i64,
}

/// The reciprocal distances from the eye to the hexes of one ring.
struct RingDistances {
    centre: Reciprocal,
    /// The distances to a hex's two outermost corners, a third of a step before and after its centre.
    flanks: [Reciprocal; 2],
    /// The distances to the nearest and the farthest point at which a line can be over a hex.
    outer: [Reciprocal; 2],
    /// A line that crosses a hex is still over it at the first of these distances, and has entered it by the
    /// second.
    inner: [Reciprocal; 2],
    slack: i64,
}

impl RingDistances {
    fn new(ring: i32, slack: i64) -> Self {
        let either_way = |reach: i64| {
            [-reach, reach].map(|offset| Reciprocal::new(i64::from(ring) * PARTS + offset))
        };
        Self {
            centre: Reciprocal::new(i64::from(ring) * PARTS),
            flanks: either_way(THIRD),
            outer: either_way(2 * THIRD + slack),
            inner: either_way(THIRD + 2 * slack),
            slack,
        }
    }

    /// The bins of the two edges of hex `k`'s shadow, with the hex grown by `growth`.
    #[inline]
    fn edges(&self, k: i32, growth: i64, bins: i64) -> [[i64; 2]; 2] {
        let across = i64::from(k) * PARTS;
        let [near, far] = self.flanks;
        let [a, b] =
            [near.bins(across - 2 * THIRD - growth, bins), far.bins(across - THIRD - growth, bins)];
        let [c, d] =
            [far.bins(across + 2 * THIRD + growth, bins), near.bins(across + THIRD + growth, bins)];
        [[0, 1].map(|bound| a[bound].min(b[bound])), [0, 1].map(|bound| c[bound].max(d[bound]))]
    }
}

impl HorizonBins {
    fn clear(&mut self, bins: i64) {
        self.bins = bins;
        for slopes in [&mut self.lower, &mut self.upper, &mut self.tallest] {
            slopes.clear();
            slopes.resize(bins as usize + 1, i32::MIN);
        }
    }

    /// Adds hex `k` of a ring, whose top is `rise` above the eye and whose fences reach `highest_rise`.
    #[inline]
    fn raise(&mut self, ring: &RingDistances, k: i32, rise: i32, highest_rise: i32) {
        let clip = |bins: Range<i64>| {
            bins.start.max(0) as usize..bins.end.clamp(0, self.bins + 1) as usize
        };
        let outer @ [first, last] = ring.edges(k, ring.slack, self.bins);
        let touched = clip(first[0]..last[1] + 1);
        let [first, last] =
            if ring.slack == 0 { outer } else { ring.edges(k, -ring.slack, self.bins) };
        let covered = clip(first[1] + 1..last[0]);

        let upper = ring.outer[usize::from(highest_rise < 0)].slope(highest_rise) + 2;
        for (slope, tallest) in
            self.upper[touched.clone()].iter_mut().zip(&mut self.tallest[touched])
        {
            *slope = upper.max(*slope);
            *tallest = highest_rise.max(*tallest);
        }
        let lower = ring.inner[usize::from(rise > 0)].slope(rise) - 1;
        if let Some(slopes) = self.lower.get_mut(covered) {
            for slope in slopes {
                *slope = lower.max(*slope);
            }
        }
    }

    /// Whether a target `rise` above the eye in hex `k` of a ring is visible. `None` if the bounds cannot tell.
    #[inline]
    fn verdict(&self, ring: &RingDistances, k: i32, rise: i32) -> Option<bool> {
        // Rounded up, the quotient is right even when it is whole.
        let bin =
            ((i64::from(k) * PARTS * self.bins * (ring.centre.0 + 1)) >> RECIPROCAL_BITS) as usize;
        if self.tallest[bin] <= rise.min(0) {
            return Some(true);
        }
        let slope = ring.centre.slope(rise);
        if slope > self.upper[bin] {
            Some(true)
        } else {
            (slope + 2 < self.lower[bin]).then_some(false)
        }
    }
}

/// Computes the field that `single_test` defines, whose line may stray by `slack` 48ths of a step.
pub(super) fn sweep<M: HexMap>(
    board: &HexBoard<'_, M>,
    from: Hex,
    range: u32,
    slack: i64,
    single_test: impl Fn(Hex) -> bool,
) -> Result<HexField, ValueError> {
    if range > MAX_RANGE_HEXES {
        let remedy = format!("a field of view reaches up to {MAX_RANGE_HEXES} hexes");
        return Err(ValueError::new("range", range, remedy));
    }
    let range = range as i32;
    let mut field =
        HexField { centre: from, range, seen: vec![false; (2 * range as usize + 1).pow(2)] };
    let Some(viewer) = board.map.heights(from) else { return Ok(field) };
    let middle = field.index(from);
    field.seen[middle] = true;
    if board.eye.unsigned_abs().max(board.target.unsigned_abs()) > MAX_SWEPT_HEIGHT {
        let offsets = (-range..=range).flat_map(|q| (-range..=range).map(move |r| Hex { q, r }));
        for hex in offsets.map(|offset| from.plus(offset, 1)) {
            let index = field.index(hex);
            field.seen[index] = from.distance(hex) <= range as u32 && single_test(hex);
        }
        return Ok(field);
    }
    let eye = i32::from(viewer.ground) + board.eye;
    let target_rise = |heights: Heights| i32::from(heights.ground) + board.target - eye;

    let rings: Vec<RingDistances> =
        (1..=range).map(|ring| RingDistances::new(ring, slack)).collect();
    let mut horizon = HorizonBins::default();
    // One sextant's heights, ring after ring. Ring n has n + 1 hexes there, which `row_of` sums.
    let mut ground: Vec<Option<Heights>> = vec![None; (range * (range + 3) / 2) as usize];
    let mut blockers: Vec<[i32; 3]> = Vec::new();
    for side in Side::ALL {
        let outward = side.step();
        let along = side.turned(2).step();
        let row_of =
            |ring: i32| ((ring - 1) * (ring + 2) / 2) as usize..(ring * (ring + 3) / 2) as usize;
        // No line dips below both its ends, so nothing at or below this rise can block.
        let mut harmless_rise = 0;
        for ring in 1..range + 1 {
            let mut hex = from.plus(outward, ring);
            for slot in &mut ground[row_of(ring)] {
                let heights = board.map.heights(hex);
                harmless_rise = harmless_rise.min(heights.map_or(0, target_rise));
                *slot = heights;
                hex = hex.plus(along, 1);
            }
        }
        let can_block = |heights: &&Heights| i32::from(heights.top) - eye > harmless_rise;
        let is_sparse = ground.iter().flatten().filter(can_block).count() * 8 < ground.len();
        let extra_bins = if is_sparse { EXTRA_BINS.min(24 * i64::from(range)) } else { 0 };
        horizon.clear(BINS_PER_RING * i64::from(range) + extra_bins);

        let stride = (along.q * (2 * range + 1) + along.r) as isize;
        for (number, ring) in (1..).zip(&rings) {
            let first = from.plus(outward, number);
            let start = field.index(first);
            for (k, &heights) in ground[row_of(number)].iter().enumerate() {
                let Some(heights) = heights else { continue };
                let index = start.wrapping_add_signed(k as isize * stride);
                let k = k as i32;
                let hex = first.plus(along, k);
                // The last hex of the row belongs to the next sextant.
                if k < number {
                    field.seen[index] = horizon
                        .verdict(ring, k, target_rise(heights))
                        .unwrap_or_else(|| single_test(hex));
                }
                let highest = board.map.fences(hex).map_or(heights.top, |tops| {
                    tops.into_iter().flatten().fold(heights.top, i16::max)
                });
                if i32::from(highest) - eye > harmless_rise {
                    blockers.push([k, i32::from(heights.top) - eye, i32::from(highest) - eye]);
                }
            }
            for [k, rise, highest_rise] in blockers.drain(..) {
                horizon.raise(ring, k, rise, highest_rise);
            }
        }
    }
    Ok(field)
}
