//! SIMD helpers, with which four cells are refined at once, one in each lane.
//!
//! Only sums, products, quotients, square roots and comparisons are used. IEEE 754 fixes each of those
//! to the bit, so every machine gives the same ground. Fused and approximate operations would not.
//! `fast_min` and `fast_max` differ between processors for NaN and in the sign of a zero, so no lane that
//! is used may hold NaN, and nothing may depend on that sign.

use glam::DVec3;
use wide::{i32x4, u32x4};

use crate::world::Seed;

pub(super) type Lanes = wide::f32x4;
/// The result of a comparison: in each lane all bits are set, or none. `mask & value` is the value or 0.
pub(super) type Mask = Lanes;
pub(super) const WIDTH: usize = 4;
const FIRST_LANE: Mask = Lanes::from_bits(u32x4::from_array([u32::MAX, 0, 0, 0]));

/// Shuffle indices that take, from two adjacent runs of four positions, the four that start at the second.
pub(super) const NEXT: [usize; WIDTH] = [1, 2, 3, 4];
/// Shuffle indices that interleave four even and four odd positions, and give the first four of the eight.
pub(super) const INTERLEAVED_LOW: [usize; WIDTH] = [0, 4, 1, 5];
/// Shuffle indices that give the last four of the eight interleaved positions.
pub(super) const INTERLEAVED_HIGH: [usize; WIDTH] = [2, 6, 3, 7];

#[inline(always)]
pub(super) fn splat(value: f32) -> Lanes {
    Lanes::splat(value)
}

/// Like `array::from_fn` for the four lanes, but unrolled, because `from_fn` leaves its result on the stack.
#[inline(always)]
pub(super) fn each_lane<T>(value: impl Fn(usize) -> T) -> [T; WIDTH] {
    [value(0), value(1), value(2), value(3)]
}

#[inline(always)]
pub(super) fn three<T>(value: impl Fn(usize) -> T) -> [T; 3] {
    [value(0), value(1), value(2)]
}

/// `f32::max` in one instruction, for values that are not NaN.
#[inline(always)]
pub(super) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// `f32::min` in one instruction, for values that are not NaN.
#[inline(always)]
pub(super) fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(super) fn gather(value: impl Fn(usize) -> f32) -> Lanes {
    Lanes::from_array(each_lane(value))
}

#[inline(always)]
pub(super) fn dot(a: [Lanes; 3], b: [Lanes; 3]) -> Lanes {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// A value that an arm of [`cases`] can give.
pub(super) trait IntoLanes {
    fn lanes(self) -> Lanes;
}

impl IntoLanes for Lanes {
    #[inline(always)]
    fn lanes(self) -> Lanes {
        self
    }
}

impl IntoLanes for f32 {
    #[inline(always)]
    fn lanes(self) -> Lanes {
        splat(self)
    }
}

/// A `match` for each lane separately: a lane takes the value of the first arm whose mask is set in it.
macro_rules! cases {
    (_ => $outcome:expr $(,)?) => { $crate::world::refine::lanes::IntoLanes::lanes($outcome) };
    ($mask:expr => $outcome:expr, $($rest:tt)*) => {
        $mask.select(cases!(_ => $outcome), cases!($($rest)*))
    };
}
pub(super) use cases;

/// A type that holds one value in each lane.
pub(super) trait PerLane: Sized {
    /// Fills each lane from the lane that `picks` names: 0 to 3 are in `self`, and 4 to 7 in `other`.
    fn shuffled(&self, other: &Self, picks: [usize; WIDTH]) -> Self;
}

impl PerLane for Lanes {
    #[inline(always)]
    fn shuffled(&self, other: &Self, picks: [usize; WIDTH]) -> Self {
        // The compiler does not find these single instructions by itself.
        match picks {
            INTERLEAVED_LOW => self.interleave_low(*other),
            INTERLEAVED_HIGH => self.interleave_high(*other),
            NEXT => FIRST_LANE.select(*other, *self).shuffle_consts::<1, 2, 3, 0>(),
            _ => gather(|k| [self, other][picks[k] / WIDTH].as_array()[picks[k] % WIDTH]),
        }
    }
}

impl PerLane for [DVec3; WIDTH] {
    #[inline(always)]
    fn shuffled(&self, other: &Self, picks: [usize; WIDTH]) -> Self {
        each_lane(|k| [self, other][picks[k] / WIDTH][picks[k] % WIDTH])
    }
}

impl PerLane for [Lanes; 3] {
    #[inline(always)]
    fn shuffled(&self, other: &Self, picks: [usize; WIDTH]) -> Self {
        let at = |k: usize| (&self[k], &other[k]);
        let [x, y, z] = [at(0), at(1), at(2)];
        [x.0.shuffled(x.1, picks), y.0.shuffled(y.1, picks), z.0.shuffled(z.1, picks)]
    }
}

/// Defines a struct of [`PerLane`] fields, and implements [`PerLane`] for it.
macro_rules! per_lane {
    ($(#[$doc:meta])* struct $name:ident { $($(#[$note:meta])* $field:ident: $kind:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        pub(super) struct $name { $($(#[$note])* pub $field: $kind,)* }

        impl $crate::world::refine::lanes::PerLane for $name {
            #[inline(always)]
            fn shuffled(&self, other: &Self, picks: [usize; $crate::world::refine::lanes::WIDTH]) -> Self {
                Self { $($field: self.$field.shuffled(&other.$field, picks),)* }
            }
        }
    };
}
pub(super) use per_lane;

/// Clamps each lane to the range from 0 to 1.
#[inline(always)]
pub(super) fn within_unit(value: Lanes) -> Lanes {
    Lanes::ONE.fast_min(Lanes::ZERO.fast_max(value))
}

/// Computes [`Seed::signed_units`] of four seeds at once.
#[inline(always)]
pub(super) fn signed_units(seeds: [Seed; WIDTH]) -> [Lanes; 4] {
    let [low, high] = [
        i32x4::from_array(each_lane(|k| seeds[k].bits() as i32)),
        i32x4::from_array(each_lane(|k| (seeds[k].bits() >> 32) as i32)),
    ];
    let unit = |top: i32x4| (Lanes::from_i32x4(top >> 16) + 0.5) * (1.0 / 32768.0);
    [unit(low << 16), unit(low), unit(high << 16), unit(high)]
}
