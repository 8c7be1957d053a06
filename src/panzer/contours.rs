//! Groups a map's levels into the bands that are tinted and outlined.

use super::{MapHex, PanzerMap, TENTHS};

/// The contour intervals to choose from, in levels.
const INTERVALS: [i16; 9] = [1, 2, 5, 10, 20, 25, 50, 100, 250];
/// The most contours between a map's lowest and highest ground.
const MAX_CONTOURS: i16 = 10;

/// Where a map's contours lie. A band is the ground between two of them, and band 0 holds level 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Contours {
    /// The number of levels from one contour to the next.
    pub interval: i16,
    /// How far level 0 is above a contour, in levels. It puts contours at round heights in metres.
    offset: i16,
    /// The band of the highest ground, which gets the darkest tint.
    pub top_band: i16,
}

impl Contours {
    /// The band that holds a level.
    pub fn band(self, level: i16) -> i16 {
        (level + self.offset).div_euclid(self.interval)
    }

    /// The band of a hex's ground. A gully's ground is below the hex's level.
    pub fn band_of(self, map: &PanzerMap, cell: &MapHex) -> i16 {
        self.band(map.ground(cell).div_euclid(TENTHS))
    }

    /// The lowest level in a band.
    pub fn first_level(self, band: i16) -> i16 {
        band * self.interval - self.offset
    }
}

impl PanzerMap {
    /// Chooses the map's contours, reading every hex. Each level gets one, unless the levels are in metres and
    /// too many or too fine to draw.
    pub fn contours(&self) -> Contours {
        let levels = self.cells_in(self.bounds).map(|(_, cell)| cell.level);
        let (low, high) =
            levels.fold((0, 0), |(low, high): (i16, i16), level| (low.min(level), high.max(level)));
        let Some([level_m, base_m]) = self.levels_m else {
            return Contours { interval: 1, offset: 0, top_band: high };
        };
        // A rise of less than twice the eye's height is too slight for a contour.
        let fits = |&interval: &i16| {
            interval * TENTHS >= 2 * self.table.eye() && high - low <= interval * MAX_CONTOURS
        };
        let interval = INTERVALS.into_iter().find(fits).unwrap_or(INTERVALS[INTERVALS.len() - 1]);
        let offset = (base_m / level_m).round().rem_euclid(interval.into()) as i16;
        Contours { interval, offset, top_band: (high + offset) / interval }
    }

    /// The height of a level above the sea, if the map's levels are in metres.
    pub fn elevation_m(&self, level: f64) -> Option<f64> {
        self.levels_m.map(|[level_m, base_m]| base_m + level * level_m)
    }
}
