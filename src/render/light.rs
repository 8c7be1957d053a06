//! The user's choices of light: the sun's position, and the quality that it is drawn at.

use std::ops::RangeInclusive;

use super::quality::Quality;
use crate::ValueError;
use crate::value::within;

/// The sun over a tilted view or a board game, as a time of day. It rises on the viewer's left, and sets on the right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sun {
    hour: f64,
}

impl Default for Sun {
    fn default() -> Self {
        Self { hour: 9.0 }
    }
}

impl Sun {
    /// The hours at which the sun is high enough to light the ground.
    pub const HOURS: RangeInclusive<f64> = 7.0..=17.0;

    pub fn at_hour(hour: f64) -> Result<Self, ValueError> {
        within("sun's hour", hour, *Self::HOURS.start(), *Self::HOURS.end())
            .map(|hour| Self { hour })
    }

    pub fn hour(self) -> f64 {
        self.hour
    }

    /// The angle by which the planet has turned since noon. It is negative in the morning.
    pub(super) fn hour_angle_rad(self) -> f64 {
        (self.hour - 12.0) * std::f64::consts::TAU / 24.0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Light {
    pub sun: Sun,
    pub quality: Quality,
}
