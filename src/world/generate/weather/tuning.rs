//! The climate model's numbers that differ between refinements. A term whose number is 0 is not in
//! that refinement's model.

use crate::world::base::Refinement;

pub(super) struct Tuning {
    /// The year's mean temperature at sea level in °C, by latitude.
    pub mean_c: [(f64, f64); 7],
    /// Half a continent's range over the year in °C, by latitude.
    pub swing_c: [(f64, f64); 6],
    /// How many degrees further than the sea a continent draws the rain belt after the sun.
    pub belt_pull_deg: f64,
    /// The rain belt's half width, in degrees.
    pub belt_width_deg: f64,
    /// The share by which the warm drift is weaker in summer and stronger in winter.
    pub drift_summer_loss: f64,
    /// The share of `swing_c` that the open ocean has.
    pub sea_swing: f64,
    /// The further share in air that has lost all the sea's mildness.
    pub inland_swing: f64,
    /// The further share in and around a continent.
    pub mass_swing: f64,
    /// How much hotter a dry subtropical interior is over the year, in °C. It all comes in summer.
    pub inland_heat_c: f64,
    /// The lift along the storm tracks, where the rain belt's is 1.
    pub storms: f64,
    /// The share by which they are stronger in winter and weaker in summer.
    pub winter_storms: f64,
    /// The lift in the subtropics with an open ocean to the east.
    pub east_coast_rain: f64,
    /// The lift over a continent in a temperate summer.
    pub summer_showers: f64,
    /// The lift in a subtropical summer for each kilometre of a plateau on the poleward side.
    pub monsoon_rain: f64,
    /// The lift lost under the highs with a continent to the east, as an exponent.
    pub inland_drought: f64,
    /// How fast the moisture that air can hold grows, as an exponent per °C.
    pub capacity_per_c: f64,
    /// How much hotter parched ground is than wet ground under a tropical sun, in °C.
    pub dry_ground_heat_c: f64,
    /// The lift lost in a continent's winter for each kilometre of a plateau on the western side, as
    /// an exponent.
    pub winter_high: f64,
}

impl Tuning {
    pub fn of(refinement: Refinement) -> &'static Self {
        match refinement {
            Refinement::V1 => &V1,
            Refinement::V2 => &V2,
        }
    }
}

const V1: Tuning = Tuning {
    mean_c: [
        (0.0, 28.0),
        (18.0, 26.7),
        (32.0, 19.8),
        (46.0, 10.3),
        (60.0, 0.0),
        (72.0, -7.6),
        (90.0, -16.6),
    ],
    swing_c: [(0.0, 0.5), (15.0, 2.7), (30.0, 8.9), (45.0, 12.6), (62.0, 20.4), (90.0, 25.7)],
    belt_pull_deg: 2.8,
    belt_width_deg: 12.1,
    drift_summer_loss: 0.67,
    sea_swing: 0.36,
    inland_swing: 0.2,
    mass_swing: 0.6,
    inland_heat_c: 3.1,
    storms: 0.28,
    winter_storms: 0.54,
    east_coast_rain: 0.22,
    summer_showers: 0.11,
    monsoon_rain: 0.25,
    inland_drought: 2.3,
    capacity_per_c: 0.033,
    dry_ground_heat_c: 0.0,
    winter_high: 0.0,
};

/// Dry ground makes the heat that refinement 1 gives to any air far from the sea.
const V2: Tuning = Tuning {
    mean_c: [
        (0.0, 27.7),
        (18.0, 26.4),
        (32.0, 20.6),
        (46.0, 10.1),
        (60.0, -1.0),
        (72.0, -6.1),
        (90.0, -16.6),
    ],
    swing_c: [(0.0, 0.5), (15.0, 2.7), (30.0, 9.3), (45.0, 12.4), (62.0, 19.7), (90.0, 28.0)],
    belt_pull_deg: 3.5,
    belt_width_deg: 11.2,
    drift_summer_loss: 0.85,
    sea_swing: 0.45,
    inland_swing: 0.0,
    mass_swing: 0.53,
    inland_heat_c: 0.0,
    storms: 0.31,
    winter_storms: 0.4,
    east_coast_rain: 0.16,
    summer_showers: 0.155,
    monsoon_rain: 0.3,
    inland_drought: 2.45,
    capacity_per_c: 0.021,
    dry_ground_heat_c: 2.4,
    winter_high: 1.0,
};
