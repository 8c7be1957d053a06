//! The part of the planet that a map covers, and the level that suits its scale.

use crate::grid::Level;
use crate::people::geometry::Cap;

/// Lines and places are taken from the finest level whose cells are this many points wide.
const LEAST_CELL_POINTS: f64 = 6.0;
/// That level has no more cells than this from the middle to the rim, whatever the map's size.
const MOST_CELLS_TO_RIM: f64 = 135.0;

/// The part of the planet that is mapped, and how finely.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MapArea {
    pub cap: Cap,
    pub level: Level,
}

impl MapArea {
    /// `scale` is in radians to a point.
    pub fn new(cap: Cap, scale: f64) -> Self {
        Self::with_cells(cap, (LEAST_CELL_POINTS * scale).max(cap.radius / MOST_CELLS_TO_RIM))
    }

    /// On the finest level whose cells are at least so many radians wide.
    pub fn with_cells(cap: Cap, least: f64) -> Self {
        let levels = (Level::BASE.get()..=Level::MAX.get()).map(Level::clamped);
        Self {
            cap,
            level: levels.rev().find(|level| level.spacing_rad() >= least).unwrap_or(Level::BASE),
        }
    }

    /// The closest scale at which it is used. The finest level serves for all that are closer still.
    pub(super) fn closest_scale(self) -> f64 {
        if self.level == Level::MAX {
            0.0
        } else {
            self.level.spacing_rad() / (2.0 * LEAST_CELL_POINTS)
        }
    }
}
