//! The part of the planet that a map covers, and the level that suits its scale.

use crate::grid::Level;
use crate::people::geometry::Cap;

/// Lines and places are taken from the finest level whose cells are at least this wide on screen.
const MIN_CELL_PT: f64 = 6.0;
/// A map has at most this many cells from its middle to its rim, whatever its size.
const MAX_CELLS_TO_RIM: f64 = 135.0;

/// A spherical cap, and the level from which its lines and places are taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MapArea {
    pub cap: Cap,
    pub level: Level,
}

impl MapArea {
    /// The area `cap`, on the level that suits a screen of `scale` radians per point.
    pub fn new(cap: Cap, scale: f64) -> Self {
        Self::with_cells(cap, (MIN_CELL_PT * scale).max(cap.radius / MAX_CELLS_TO_RIM))
    }

    /// The area on the finest level whose cells are at least `min_cell_rad` wide.
    pub fn with_cells(cap: Cap, min_cell_rad: f64) -> Self {
        let mut levels = (Level::BASE.get()..=Level::MAX.get()).map(Level::clamped);
        let level = levels.rfind(|level| level.spacing_rad() >= min_cell_rad);
        Self { cap, level: level.unwrap_or(Level::BASE) }
    }

    /// The fewest radians per point at which this area is used. The finest level has no limit.
    pub(super) fn closest_scale(self) -> f64 {
        if self.level == Level::MAX { 0.0 } else { self.level.spacing_rad() / (2.0 * MIN_CELL_PT) }
    }
}
