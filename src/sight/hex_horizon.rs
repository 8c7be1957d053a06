//! The horizon of one sextant of a field of view on hexes.
//!
//! The sextant's directions are divided into narrow bins. A bin keeps two slopes: a line below the lower one is certainly
//! blocked, and a line at or above the upper one is certainly clear. Both are integers, rounded outward. Hindrances have
//! one more such pair of slopes for each sum from 1 to the limit: a line below the nth pair is hindered by n or more.
//!
//! Within a sextant, hex (ring, k) is `k` steps along its ring, and its direction is k / ring.

use std::ops::Range;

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

/// For each bin of directions, a lower and an upper bound on a slope.
#[derive(Default)]
struct SlopeBounds {
    lower: Vec<i32>,
    upper: Vec<i32>,
}

/// The horizon that the rings swept so far make.
#[derive(Default)]
pub(super) struct Horizon {
    /// The slope below which something solid blocks a line.
    solid: SlopeBounds,
    /// The greatest solid rise above the eye in each bin. It decides lines that skim level tops, where slopes tie.
    tallest: Vec<i32>,
    /// The slopes below which a line is hindered by at least 1, at least 2, and so on. Each bin has `limit` of them in a
    /// row, in descending order. It is empty until the sextant has a hindrance.
    hindered: SlopeBounds,
    /// The sum of hindrances that blocks a line.
    limit: usize,
    /// The number of bins in the sextant. One more is stored, for its far edge.
    bins: i64,
}

/// Adds a hindrance of `amount` below `slope` to one bin's descending slopes. The least ones drop out.
#[inline]
fn insert_slope(slopes: &mut [i32], slope: i32, amount: usize) {
    for sum in (0..slopes.len()).rev() {
        if slopes[sum] >= slope {
            return;
        }
        slopes[sum] = sum.checked_sub(amount).map_or(slope, |rest| slopes[rest].min(slope));
    }
}

impl Horizon {
    /// Starts a sextant that reaches `range` rings. `is_sparse` says that few of its hexes can block or hinder.
    pub fn clear(&mut self, range: i32, is_sparse: bool, limit: u8) {
        let extra_bins = if is_sparse { EXTRA_BINS.min(24 * i64::from(range)) } else { 0 };
        self.bins = BINS_PER_RING * i64::from(range) + extra_bins;
        self.limit = limit.max(1).into();
        for slopes in [&mut self.solid.lower, &mut self.solid.upper, &mut self.tallest] {
            slopes.clear();
            slopes.resize(self.bins as usize + 1, i32::MIN);
        }
        self.hindered.lower.clear();
        self.hindered.upper.clear();
    }

    /// The bins in which a line may cross hex `k` of a ring, and those in which every line does.
    #[inline]
    fn shadow(&self, ring: &RingDistances, k: i32) -> [Range<usize>; 2] {
        let clip = |start: i64, end: i64| {
            let end = end.clamp(0, self.bins + 1);
            start.clamp(0, end) as usize..end as usize
        };
        let outer @ [first, last] = ring.edges(k, ring.slack, self.bins);
        let touched = clip(first[0], last[1] + 1);
        let [first, last] =
            if ring.slack == 0 { outer } else { ring.edges(k, -ring.slack, self.bins) };
        [touched, clip(first[1] + 1, last[0])]
    }

    /// Adds hex `k` of a ring, whose top is `rise` above the eye and whose fences reach `highest_rise`.
    #[inline]
    pub fn raise(&mut self, ring: &RingDistances, k: i32, rise: i32, highest_rise: i32) {
        let [touched, covered] = self.shadow(ring, k);
        let (lower, upper) = (ring.lower_slope(rise), ring.upper_slope(highest_rise));
        for (slope, tallest) in
            self.solid.upper[touched.clone()].iter_mut().zip(&mut self.tallest[touched])
        {
            *slope = upper.max(*slope);
            *tallest = highest_rise.max(*tallest);
        }
        for slope in &mut self.solid.lower[covered] {
            *slope = lower.max(*slope);
        }
    }

    /// Adds a hindrance of `amount` in hex `k` of a ring, whose top is `rise` above the eye.
    #[inline]
    pub fn hinder(&mut self, ring: &RingDistances, k: i32, rise: i32, amount: u8) {
        let ([touched, covered], limit) = (self.shadow(ring, k), self.limit);
        for (slopes, bins, slope) in [
            (&mut self.hindered.upper, touched, ring.upper_slope(rise)),
            (&mut self.hindered.lower, covered, ring.lower_slope(rise)),
        ] {
            slopes.resize((self.bins as usize + 1) * limit, i32::MIN);
            for bin in bins {
                insert_slope(&mut slopes[bin * limit..][..limit], slope, amount.into());
            }
        }
    }

    /// Judges the line to a target that is `rise` above the eye, in hex `k` of a ring.
    #[inline]
    pub fn verdict(&self, ring: &RingDistances, k: i32, rise: i32) -> Verdict {
        // Rounded up, the quotient is right even when it is whole.
        let bin =
            ((i64::from(k) * PARTS * self.bins * (ring.centre.0 + 1)) >> RECIPROCAL_BITS) as usize;
        let slope = ring.centre.slope(rise);
        let is_surely_under = |lower: i32| slope + 2 < lower;
        let clears_solid = self.tallest[bin] <= rise.min(0) || slope > self.solid.upper[bin];
        if !clears_solid && is_surely_under(self.solid.lower[bin]) {
            return Verdict::Blocked;
        }
        let mut sum = 0;
        let sums = bin * self.limit..(bin + 1) * self.limit;
        if let Some(upper) = self.hindered.upper.get(sums.clone())
            && slope <= upper[0]
        {
            let lower = &self.hindered.lower[sums];
            if is_surely_under(lower[self.limit - 1]) {
                return Verdict::Blocked;
            }
            sum = lower.iter().take_while(|&&lower| is_surely_under(lower)).count();
            if slope <= upper[sum] {
                return Verdict::Unsure;
            }
        }
        if clears_solid { Verdict::Visible(sum as u8) } else { Verdict::Unsure }
    }
}
