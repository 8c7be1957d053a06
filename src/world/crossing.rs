//! Water on its way over one edge of the lattice, which is along one hexside.

use crate::grid::Level;

/// The radius that flows and slopes are reckoned for, so that the planet's own leaves the map alone.
pub(super) const REFERENCE_RADIUS_M: f64 = 6_371_000.0;
const SECONDS_A_YEAR: f64 = 31_557_600.0;
/// Half an edge, in the unit of [`Crossing::offset`].
const HALF_EDGE: i32 = 1 << 20;

/// The least flow that counts as a river on each level from 5 on, in m³/s.
const LEAST_RIVER_M3S: [f64; 12] =
    [2200.0, 900.0, 260.0, 85.0, 28.0, 8.5, 2.6, 0.8, 0.24, 0.07, 0.021, 0.006];

/// The flow from a year's water over an area in steradians.
pub(super) fn flow_m3s(depth_mm: f64, area: f64) -> f64 {
    depth_mm / 1000.0 * area * REFERENCE_RADIUS_M * REFERENCE_RADIUS_M / SECONDS_A_YEAR
}

/// It is seen from the edge's first cell, looking toward the second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Crossing {
    /// Positive if it flows from right to left, and zero if no water crosses.
    pub flow_m3s: f64,
    /// In a drowned valley it is below sea level.
    pub level_m: f64,
    /// The ground that it drains, in triangles of the base level.
    pub(super) catchment: f32,
    /// From the edge's middle. It starts odd, so that no halving can bring it to a middle.
    pub(super) offset: i32,
    /// The base cell in which it ends.
    pub(super) basin: u32,
}

impl Crossing {
    pub const NONE: Self =
        Self { flow_m3s: 0.0, level_m: 0.0, catchment: 0.0, offset: 0, basin: 0 };

    /// The same water, seen from the other end.
    #[inline]
    pub fn reversed(self) -> Self {
        Self { flow_m3s: -self.flow_m3s, offset: -self.offset, ..self }
    }

    /// Where it crosses, from -0.5 at the first cell to 0.5 at the second.
    #[inline]
    pub(super) fn off_middle(&self) -> f64 {
        f64::from(self.offset) / f64::from(2 * HALF_EDGE)
    }

    /// Puts it a share of the way along the edge, but not near either end. Returns the share that it took.
    #[inline]
    pub(super) fn set_place(&mut self, share: f32) -> f32 {
        let share = share.clamp(0.2, 0.8);
        self.offset = ((share - 0.5) * (2 * HALF_EDGE) as f32) as i32 | 1;
        share
    }

    /// What crosses each half of the edge.
    #[inline]
    pub(super) fn halves(&self) -> [Self; 2] {
        // The halves are picked by masks, since a branch here would be a toss of a coin.
        let half = |holds: bool, shift: i32| {
            let mask = -i64::from(holds) as u64;
            Self {
                flow_m3s: f64::from_bits(self.flow_m3s.to_bits() & mask),
                level_m: f64::from_bits(self.level_m.to_bits() & mask),
                catchment: f32::from_bits(self.catchment.to_bits() & mask as u32),
                offset: (2 * self.offset + shift) & mask as i32,
                basin: self.basin & mask as u32,
            }
        };
        [half(self.offset < 0, HALF_EDGE), half(self.offset > 0, -HALF_EDGE)]
    }

    /// Its flow over the least that is a river on a level. Under 1, it is not shown there.
    #[inline]
    pub fn size_on(&self, level: Level) -> f64 {
        level
            .get()
            .checked_sub(5)
            .map_or(0.0, |k| self.flow_m3s.abs() / LEAST_RIVER_M3S[usize::from(k)])
    }
}
