//! Water that crosses one edge of the lattice, and so runs along one hexside.

use crate::grid::Level;

/// The radius for which flows and slopes are computed, so that the planet's own radius does not change the map.
pub(crate) const REFERENCE_RADIUS_M: f64 = 6_371_000.0;
const SECONDS_A_YEAR: f64 = 31_557_600.0;

/// The smallest flow that counts as a river, on levels 5 to 16.
const MIN_RIVER_M3S: [f64; 12] =
    [2200.0, 900.0, 260.0, 85.0, 28.0, 8.5, 2.6, 0.8, 0.24, 0.07, 0.021, 0.006];

/// Converts an annual depth of water over an area in steradians to a flow.
pub(in crate::world) fn flow_m3s(depth_mm: f64, area: f64) -> f64 {
    depth_mm / 1000.0 * area * REFERENCE_RADIUS_M * REFERENCE_RADIUS_M / SECONDS_A_YEAR
}

/// The water that crosses an edge, seen from the edge's first cell, looking toward the second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Crossing {
    /// The discharge: positive from right to left, and zero if no water crosses.
    pub flow_m3s: f32,
    /// The height of the water, which is below sea level in a drowned valley.
    pub level_m: f32,
    /// Where the water crosses, from -0.5 at the first cell to 0.5 at the second. Always 0 on refinement 1.
    pub offset: f32,
}

impl Crossing {
    /// Returns the smallest flow that counts as a river on a level, which must be 5 or finer.
    pub fn min_river_m3s(level: Level) -> f32 {
        (1.0 / Self { flow_m3s: 1.0, ..Self::default() }.size_on(level)) as f32
    }

    /// Returns this crossing as seen from the other end of the edge.
    #[inline]
    pub fn reversed(self) -> Self {
        Self { flow_m3s: -self.flow_m3s, offset: -self.offset, ..self }
    }

    /// Returns the flow as a multiple of the smallest river on a level. Below 1, the level does not show it.
    #[inline]
    pub fn size_on(&self, level: Level) -> f64 {
        let min_m3s = level.get().checked_sub(5).map(|k| MIN_RIVER_M3S[usize::from(k)]);
        min_m3s.map_or(0.0, |min_m3s| f64::from(self.flow_m3s.abs()) / min_m3s)
    }
}
