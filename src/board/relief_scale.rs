//! The factor on the true heights of raised cells.

use std::str::FromStr;

use crate::ValueError;
use crate::value::within;

/// The vertical exaggeration of the solid. Zero gives the plain unit sphere.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ReliefScale(f64);

impl ReliefScale {
    pub const MAX: f64 = 200.0;

    pub fn new(times: f64) -> Result<Self, ValueError> {
        within("relief", times, 0.0, Self::MAX).map(Self)
    }

    pub fn times(self) -> f64 {
        self.0
    }
}

impl FromStr for ReliefScale {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let refuse =
            |_| ValueError::new("relief", text, format!("use a number from 0 to {}", Self::MAX));
        Self::new(text.trim().parse().map_err(refuse)?)
    }
}
