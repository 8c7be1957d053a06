//! How many of the generated places a game map shows.

use crate::ValueError;
use crate::value::within;

/// How many places a game map shows. At 1, about one hex in eight of settled land has a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PlaceDensity(f64);

impl PlaceDensity {
    /// At this density nearly every place that has a hex to itself is shown.
    const MAX: f64 = 8.0;

    pub fn new(density: f64) -> Result<Self, ValueError> {
        within("place density", density, 0.0, Self::MAX).map(Self)
    }

    pub fn get(self) -> f64 {
        self.0
    }
}

impl Default for PlaceDensity {
    fn default() -> Self {
        Self(1.0)
    }
}
