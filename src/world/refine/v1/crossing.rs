//! Crossings with what finer levels need of them: where on the edge they lie, and what they drain.

use crate::world::base::Crossing;
use crate::world::refine::lanes::{Lanes, Mask, WIDTH, gather, per_lane, splat};

/// A crossing lies in the middle of one of this many equal parts of its edge, so no halving brings it to a cell.
const PLACES: f32 = (1 << 20) as f32;
/// Nearer to an end of its edge than this, water would hug a line of the lattice.
const END_SHARE: f32 = 0.27;
/// An `f32` this large has no fraction, so adding it rounds.
const ROUNDER: f32 = (3 << 22) as f32;

/// The offset of a crossing that is a share of the way along its edge, but not near either end.
#[inline(always)]
pub(super) fn offset_at(share: Lanes) -> Lanes {
    let off = share.fast_max(splat(END_SHARE)).fast_min(splat(1.0 - END_SHARE)) - 0.5;
    ((off * PLACES + ROUNDER) - ROUNDER + 0.5) * (1.0 / PLACES)
}

/// A crossing of the base level, with what finer levels need of it.
#[derive(Clone, Copy, Default)]
pub(super) struct StreamCrossing {
    pub crossing: Crossing,
    /// The ground that it drains, in triangles of the base level.
    pub catchment: f32,
    /// Where it crosses, from -0.5 at the first cell to 0.5 at the second. It is 0 only with no water.
    pub offset: f32,
    /// The base cell in which it ends.
    pub basin: u32,
}

impl StreamCrossing {
    pub fn reversed(self) -> Self {
        Self { crossing: self.crossing.reversed(), offset: -self.offset, ..self }
    }
}

per_lane! {
    /// A [`StreamCrossing`] in each lane, with its basin as bits.
    struct CrossingLanes {
        flow_m3s: Lanes,
        level_m: Lanes,
        catchment: Lanes,
        offset: Lanes,
        basin: Lanes,
    }
}

impl CrossingLanes {
    #[inline]
    pub fn of(streams: [StreamCrossing; WIDTH]) -> Self {
        Self {
            flow_m3s: gather(|k| streams[k].crossing.flow_m3s),
            level_m: gather(|k| streams[k].crossing.level_m),
            catchment: gather(|k| streams[k].catchment),
            offset: gather(|k| streams[k].offset),
            basin: gather(|k| f32::from_bits(streams[k].basin)),
        }
    }

    #[inline(always)]
    pub fn reversed(&self) -> Self {
        Self { flow_m3s: -self.flow_m3s, offset: -self.offset, ..*self }
    }

    /// No water, but where the mask is set.
    #[inline(always)]
    pub fn only(&self, mask: Mask) -> Self {
        Self {
            flow_m3s: mask & self.flow_m3s,
            level_m: mask & self.level_m,
            catchment: mask & self.catchment,
            offset: mask & self.offset,
            basin: mask & self.basin,
        }
    }

    /// What crosses each half of the edge.
    #[inline(always)]
    pub fn halves(&self) -> [Self; 2] {
        [
            Self { offset: 2.0 * self.offset + 0.5, ..*self }
                .only(self.offset.simd_lt(Lanes::ZERO)),
            Self { offset: 2.0 * self.offset - 0.5, ..*self }
                .only(self.offset.simd_gt(Lanes::ZERO)),
        ]
    }
}
