//! The horizon of one sextant of a field of view on hexes.
//!
//! The sextant's directions are divided into narrow bins. A bin keeps two slopes: a line below the lower one is certainly
//! blocked, and a line at or above the upper one is certainly clear. Both are integers, rounded outward. Hindrances have
//! one more such pair of slopes for each sum from 1 to the limit: a line below the nth pair is hindered by n or more.
//!
//! Within a sextant, hex (ring, k) is `k` steps along its ring, and its direction is k / ring.

use std::ops::Range;

use super::PairRule;

/// The longest range for which the fixed-point arithmetic is exact.
pub(super) const MAX_RANGE_HEXES: u32 = 1600;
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

/// The reciprocal distances from the eye to the hexes of one ring.
pub(super) struct RingDistances {
    number: i32,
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
    pub fn new(ring: i32, slack: i64) -> Self {
        let either_way = |reach: i64| {
            [-reach, reach].map(|offset| Reciprocal::new(i64::from(ring) * PARTS + offset))
        };
        Self {
            number: ring,
            centre: Reciprocal::new(i64::from(ring) * PARTS),
            flanks: either_way(THIRD),
            outer: either_way(2 * THIRD + slack),
            inner: either_way(THIRD + 2 * slack),
            slack,
        }
    }

    /// A slope below which every line that crosses a hex of this ring passes under a top `rise` above the eye.
    #[inline]
    fn lower_slope(&self, rise: i32) -> i32 {
        self.inner[usize::from(rise > 0)].slope(rise) - 1
    }

    /// A slope above which no line passes under a top `rise` above the eye in a hex of this ring.
    #[inline]
    fn upper_slope(&self, rise: i32) -> i32 {
        self.outer[usize::from(rise < 0)].slope(rise) + 2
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

/// What a horizon can tell of the line to one hex.
pub(super) enum Verdict {
    Blocked,
    /// The hex is visible, through this sum of hindrances.
    Visible(u8),
    /// The line passes too close to the horizon, and needs the single-line test.
    Unsure,
}

/// For each bin of directions, the slopes below which a line is hindered by at least 1, at least 2, and so on up to the
/// limit. There is one row of bins for each sum.
///
/// The slopes are floats only because every processor finds the greater of several floats at once. The conversion keeps
/// their order, so a strict comparison of two floats holds for the integers too.
#[derive(Default)]
struct HinderedSlopes {
    slopes: Vec<f32>,
    row_length: usize,
}

impl HinderedSlopes {
    fn clear(&mut self, row_length: usize, rows: usize) {
        self.row_length = row_length;
        self.slopes.clear();
        self.slopes.resize(row_length * rows, f32::NEG_INFINITY);
    }

    /// The slope below which a line in a bin is hindered by more than `sum`.
    #[inline]
    fn beyond(&self, sum: usize, bin: usize) -> f32 {
        self.slopes[sum * self.row_length + bin]
    }

    /// Adds `amount` to the lines below `slope` in some bins. A line then reaches a sum if it did before, or if it is below
    /// `slope` and lacked no more than `amount`.
    #[inline]
    fn add(&mut self, bins: Range<usize>, slope: f32, amount: usize, rows: usize) {
        // `f32::max` and `f32::min` take care of NaN, which makes them slower.
        let greater = |a: f32, b: f32| if a > b { a } else { b };
        let lesser = |a: f32, b: f32| if a < b { a } else { b };
        for sum in (0..rows).rev() {
            let (lesser_sums, row) = self.slopes.split_at_mut(sum * self.row_length);
            let row = &mut row[bins.clone()];
            if let Some(rest) = sum.checked_sub(amount) {
                for (old, &rest) in
                    row.iter_mut().zip(&lesser_sums[rest * self.row_length + bins.start..])
                {
                    *old = greater(*old, lesser(rest, slope));
                }
            } else {
                row.iter_mut().for_each(|old| *old = greater(*old, slope));
            }
        }
    }
}

/// The bins under one hex's shadow, from the widest sense to the narrowest.
struct Shadow {
    /// The bins in which a line may touch the hex, even at one corner.
    touched: Range<usize>,
    /// The bins that the shadow overlaps by more than its very edge.
    entered: Range<usize>,
    /// The bins in which every line crosses the hex.
    covered: Range<usize>,
}

/// The horizon that the rings swept so far make.
#[derive(Default)]
pub(super) struct SextantHorizon {
    /// For each bin, a lower and an upper bound on the slope below which something solid blocks a line.
    lower: Vec<i32>,
    upper: Vec<i32>,
    /// The greatest solid rise above the eye in each bin. It decides lines that skim level tops, where slopes tie.
    tallest: Vec<i32>,
    /// The lower and the upper bounds for hindrances. They are valid once `has_hindrance` is set.
    hindered: [HinderedSlopes; 2],
    has_hindrance: bool,
    /// Whether one hex of a pair can hinder by itself, by the rule or because the other is off the map. Only the line
    /// down the middle of the sextant runs along hexsides, and so meets pairs.
    one_of_pair_hinders: bool,
    /// The sum of hindrances that blocks a line.
    limit: usize,
    /// The number of bins in the sextant. One more is stored, for its far edge.
    bins: i64,
}

impl SextantHorizon {
    /// Starts a sextant that reaches `range` rings. `is_sparse` says that few of its hexes can block or hinder.
    pub fn clear(&mut self, range: i32, is_sparse: bool, limit: u8, rule: PairRule) {
        let extra_bins = if is_sparse { EXTRA_BINS.min(24 * i64::from(range)) } else { 0 };
        self.bins = BINS_PER_RING * i64::from(range) + extra_bins;
        self.limit = limit.max(1).into();
        for slopes in [&mut self.lower, &mut self.upper, &mut self.tallest] {
            slopes.clear();
            slopes.resize(self.bins as usize + 1, i32::MIN);
        }
        (self.has_hindrance, self.one_of_pair_hinders) = (false, rule == PairRule::Either);
    }

    /// The bins under the shadow of hex `k` of a ring.
    #[inline]
    fn shadow(&self, ring: &RingDistances, k: i32) -> Shadow {
        let clip = |start: i64, end: i64| {
            let end = end.clamp(0, self.bins + 1);
            start.clamp(0, end) as usize..end as usize
        };
        let outer @ [first, last] = ring.edges(k, ring.slack, self.bins);
        let (touched, entered) = (clip(first[0], last[1] + 1), clip(first[1], last[0] + 1));
        let [first, last] =
            if ring.slack == 0 { outer } else { ring.edges(k, -ring.slack, self.bins) };
        Shadow { touched, entered, covered: clip(first[1] + 1, last[0]) }
    }

    /// Adds hex `k` of a ring, whose top is `rise` above the eye and whose fences reach `highest_rise`.
    #[inline]
    pub fn raise(&mut self, ring: &RingDistances, k: i32, rise: i32, highest_rise: i32) {
        let Shadow { touched, covered, .. } = self.shadow(ring, k);
        let (lower, upper) = (ring.lower_slope(rise), ring.upper_slope(highest_rise));
        for (slope, tallest) in
            self.upper[touched.clone()].iter_mut().zip(&mut self.tallest[touched])
        {
            *slope = upper.max(*slope);
            *tallest = highest_rise.max(*tallest);
        }
        for slope in &mut self.lower[covered] {
            *slope = lower.max(*slope);
        }
    }

    /// Adds a hindrance of `amount`, at least 1, in hex `k` of a ring, whose top is `rise` above the eye.
    #[inline]
    pub fn hinder(&mut self, ring: &RingDistances, k: i32, rise: i32, amount: u8) {
        if !std::mem::replace(&mut self.has_hindrance, true) {
            self.hindered.iter_mut().for_each(|slopes| slopes.clear(self.lower.len(), self.limit));
        }
        let Shadow { entered, covered, .. } = self.shadow(ring, k);
        let ([lower, upper], upper_slope) = (&mut self.hindered, ring.upper_slope(rise) as f32);
        // Most far hindrances lie wholly under the slope at which nearer ones already reach the limit.
        if entered.clone().all(|bin| lower.beyond(self.limit - 1, bin) > upper_slope) {
            return;
        }
        upper.add(entered, upper_slope, amount.into(), self.limit);
        lower.add(covered, ring.lower_slope(rise) as f32, amount.into(), self.limit);
    }

    /// Notes that hex `k` of a ring is off the map.
    #[inline]
    pub fn leave_gap(&mut self, ring: &RingDistances, k: i32) {
        self.one_of_pair_hinders |= (2 * k - ring.number).abs() == 1;
    }

    /// Judges the line to a target that is `rise` above the eye, in hex `k` of a ring.
    #[inline]
    pub fn verdict(&self, ring: &RingDistances, k: i32, rise: i32) -> Verdict {
        // Rounded up, the quotient is right even when it is whole.
        let bin =
            ((i64::from(k) * PARTS * self.bins * (ring.centre.0 + 1)) >> RECIPROCAL_BITS) as usize;
        let slope = ring.centre.slope(rise);
        let clears_solid = self.tallest[bin] <= rise.min(0) || slope > self.upper[bin];
        if !clears_solid && slope + 2 < self.lower[bin] {
            return Verdict::Blocked;
        }
        let ([lower, upper], mut sum) = (&self.hindered, 0);
        if self.has_hindrance {
            let surely_exceeds = |sum: usize| ((slope + 2) as f32) < lower.beyond(sum, bin);
            if surely_exceeds(self.limit - 1) {
                return Verdict::Blocked;
            }
            sum = (0..self.limit - 1).filter(|&sum| surely_exceeds(sum)).count();
            let may_exceed = |bin: usize| slope as f32 <= upper.beyond(sum, bin);
            // A line exactly between two bins is hindered only by what lies in both, since a corner never hinders.
            let is_unsure = if self.one_of_pair_hinders && 2 * k == ring.number {
                may_exceed(bin) || may_exceed(bin - 1)
            } else {
                let is_between_bins =
                    || k > 0 && i64::from(k) * self.bins % i64::from(ring.number) == 0;
                may_exceed(bin) && (!is_between_bins() || may_exceed(bin - 1))
            };
            if is_unsure {
                return Verdict::Unsure;
            }
        }
        if clears_solid { Verdict::Visible(sum as u8) } else { Verdict::Unsure }
    }
}
