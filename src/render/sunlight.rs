//! The direction and the colour of the light on the globe, in one view.
//!
//! From above, the light comes from the picture's top left, as on any relief map. As the view tilts it swings round to
//! the [`Sun`], and only then do shadows appear, so that they always agree with the shading of the slopes.

use std::f64::consts::{FRAC_PI_4, PI, TAU};

use glam::{DVec3, Vec3};

use super::{CameraView, PlanetScene, Sun};
use crate::value::curves::{curve, smoothstep};

/// The bearing of a relief map's light, clockwise from up the picture.
const MAP_BEARING_RAD: f64 = -FRAC_PI_4;
/// The sun's bearing turns this many times as fast as the planet. At noon it is behind the viewer.
const BEARING_PER_HOUR_ANGLE: f64 = 1.7;
/// The sun's elevation in degrees, by the hour angle in degrees. It is low for most of the day, for long shadows.
const ELEVATIONS_DEG: [(f64, f64); 4] = [(0.0, 48.0), (20.0, 37.0), (45.0, 21.0), (75.0, 7.0)];
/// The light has swung round to the sun at this tilt.
const SWING_TILT_RAD: f64 = 0.36;
/// Shadows fade in between these tilts.
const SHADOW_TILTS_RAD: [f64; 2] = [0.3, 0.5];
/// Shadows fade in between these ranges of the camera, in radii. From farther off, night would be in view.
const SHADOW_RANGES: [f64; 2] = [0.12, 0.05];
/// Shadows reach this multiple of the camera's range, and at least this many radii.
const REACH_RANGES: f64 = 11.0;
const MIN_REACH: f64 = 0.003;
/// Direct light with the sun high, which adds up to white with `SKY_LIGHT` in `frame.wgsl`, and with the sun at its lowest.
const COLOURS: [Vec3; 2] = [Vec3::new(0.60, 0.55, 0.43), Vec3::new(0.62, 0.43, 0.18)];
/// How much brighter ground gets for each unit of its slope toward the light, with the sun high and at its lowest.
const SLOPE_GAINS: [f64; 2] = [1.45, 2.3];
/// The sun counts as high from the first of these elevations, and as lowest at the second.
const HIGH_AND_LOW_DEG: [f64; 2] = [30.0, 5.0];

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Sunlight {
    /// The direction along the ground that leads away from the light. Ground that rises this way is lit.
    pub lit_slope: DVec3,
    /// The direction of the sun from the middle of the picture.
    pub to_sun: DVec3,
    /// The sine of the sun's elevation there.
    pub sin_elevation: f64,
    pub colour: Vec3,
    pub slope_gain: f64,
    /// From 0 where nothing casts a shadow to 1.
    pub shadow_opacity: f64,
    /// The distance from the eye at which shadows end, in radii.
    pub shadow_reach: f64,
}

/// Whether a planet has shadows when tilted. They would falsify a data layer's colours, and look like hidden ground.
fn has_shadows(planet: &PlanetScene) -> bool {
    planet.solid.is_none()
        && planet.source.look.is_natural_terrain()
        && planet.source.visible.is_none()
}

impl Sunlight {
    pub fn new(sun: Sun, view: &CameraView, planet: &PlanetScene) -> Self {
        let right = view.world_from_view.x_axis;
        let (zenith, tilt_rad) =
            (right.cross(view.up), view.world_from_view.z_axis.dot(view.up).abs().min(1.0).asin());
        // Plain prisms keep a map's light, and the board game has a sun of its own.
        let swing = f64::from(planet.solid.is_none()) * smoothstep(0.0, SWING_TILT_RAD, tilt_rad);
        let sun_bearing_rad = PI - BEARING_PER_HOUR_ANGLE * sun.hour_angle_rad();
        let shorter_turn_rad = (sun_bearing_rad - MAP_BEARING_RAD + PI).rem_euclid(TAU) - PI;
        let (sin, cos) = (MAP_BEARING_RAD + swing * shorter_turn_rad).sin_cos();
        let lit_slope = -(right * sin + view.up * cos);
        let elevation_deg = curve(&ELEVATIONS_DEG, sun.hour_angle_rad().abs().to_degrees());
        let (sin_elevation, cos_elevation) = elevation_deg.to_radians().sin_cos();
        let lowness = swing * smoothstep(HIGH_AND_LOW_DEG[0], HIGH_AND_LOW_DEG[1], elevation_deg);
        let warmth = if planet.source.look.is_natural_terrain() { lowness } else { 0.0 };
        let fade_in = |[from, to]: [f64; 2], value| smoothstep(from, to, value);
        Self {
            lit_slope,
            to_sun: zenith * sin_elevation - lit_slope * cos_elevation,
            sin_elevation,
            colour: COLOURS[0].lerp(COLOURS[1], warmth as f32),
            slope_gain: SLOPE_GAINS[0] + (SLOPE_GAINS[1] - SLOPE_GAINS[0]) * lowness,
            shadow_opacity: f64::from(has_shadows(planet))
                * fade_in(SHADOW_TILTS_RAD, tilt_rad)
                * fade_in(SHADOW_RANGES, view.range),
            shadow_reach: (REACH_RANGES * view.range).max(MIN_REACH),
        }
    }
}
