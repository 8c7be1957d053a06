//! Stream crossings with the extra data that finer levels need: position on the edge, catchment and basin.

use crate::world::base::Crossing;
use crate::world::refine::lanes::{Lanes, Mask, WIDTH, gather, per_lane, splat};

/// An edge has this many equal parts. A crossing lies in the middle of one, so halving never puts it on a cell.
const EDGE_PARTS: f32 = (1 << 20) as f32;
/// The fraction of an edge at each end where no water crosses, since it would hug a line of the lattice.
const END_MARGIN: f32 = 0.27;
/// An `f32` this large has no fractional part, so adding it rounds to a whole number.
const ROUNDER: f32 = (3 << 22) as f32;

/// Converts a fraction along an edge to a crossing's offset, kept away from both ends.
#[inline(always)]
pub(super) fn offset_at(fraction: Lanes) -> Lanes {
    let off = fraction.fast_max(splat(END_MARGIN)).fast_min(splat(1.0 - END_MARGIN)) - 0.5;
    ((off * EDGE_PARTS + ROUNDER) - ROUNDER + 0.5) * (1.0 / EDGE_PARTS)
}

/// A crossing on the base level, with the extra data that finer levels need.
#[derive(Clone, Copy, Default)]
pub(super) struct StreamCrossing {
    pub crossing: Crossing,
    /// The drainage area, in triangles of the base level.
    pub catchment: f32,
    /// Where the water crosses, from -0.5 at the first cell to 0.5 at the second. It is 0 only with no water.
    pub offset: f32,
    /// The base cell in which the water ends.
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

    /// Keeps the water in the lanes where the mask is set, and zeroes the others.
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

    /// Returns the crossings of the edge's two halves. Only the half that the stream crosses has water.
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
