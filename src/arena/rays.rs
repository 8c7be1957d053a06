//! Field of view by classic ray casting, which misses distant squares that fall between two rays.

use std::str::FromStr;

use crate::ValueError;
use crate::sight::{PairRule, Square, SquareBoard, SquareField};
use crate::value::within;

/// The angle from one ray to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RayStep(f64);

impl Default for RayStep {
    fn default() -> Self {
        Self(5.0)
    }
}

impl RayStep {
    pub fn new(degrees: f64) -> Result<Self, ValueError> {
        within("ray step in degrees", degrees, 0.25, 45.0).map(Self)
    }

    pub fn degrees(self) -> f64 {
        self.0
    }
}

impl FromStr for RayStep {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        Self::new(text.trim().parse().map_err(|_| {
            ValueError::new("ray step in degrees", text, "use a number from 0.25 to 45")
        })?)
    }
}

pub(crate) struct RayFan {
    /// The open squares that the rays cross, and the first obstacle of each.
    pub seen: SquareField,
    /// The offset of each ray's end from its start, in squares.
    pub rays: Vec<[f64; 2]>,
}

impl RayFan {
    pub fn cast(board: &SquareBoard, from: Square, step: RayStep, pair: PairRule) -> Self {
        let mut seen = SquareField::empty(board);
        seen.insert(from);
        let angles = (0..).map(|k| f64::from(k) * step.0).take_while(|&angle| angle < 360.0);
        let rays = angles
            .map(|angle| board.cast_ray(from, angle, pair, |square| seen.insert(square)).travel)
            .collect();
        Self { seen, rays }
    }
}
