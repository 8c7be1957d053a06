//! The uniforms and the WGSL that all of the planet's passes share.

use glam::{DVec3, Mat4, Vec2, Vec3};

use super::theme;
use crate::map::theme::look::Style;
use crate::map::theme::{natural, paper};
use crate::render::gpu::wgsl::{WgslStruct, wgsl_constants, wgsl_struct};
use crate::render::lod::{self, Lod};
use crate::render::sunlight::Sunlight;
use crate::render::{CameraView, PlanetScene, Scene};
use crate::value::colour::mixed;
use crate::value::curves::smoothstep;

/// How near the planet's centre, in radii, rays pass at the inner and the outer edge of the atmosphere's rim.
const RIM_RADII: [f64; 2] = [0.985, 1.075];
/// The board game's rim is wider, so that it shows behind the pieces.
const BOARD_RIM_RADIUS: f64 = 1.17;
/// On paper the rim is only an outline, whose outer edge is at this radius.
const PAPER_RIM_RADIUS: f64 = 1.012;
/// How far above the horizon the sky reaches from inside the atmosphere.
const SKY_RAD: f64 = 1.3;
/// Haze hides most of the ground at this multiple of the camera's range.
const HAZE_RANGES: f64 = 5.5;
/// Planet radii added to the distance at which haze hides the ground, which keep close views clear.
const HAZE_EXTRA_RADII: f64 = 0.0025;
/// A second layer of haze hides most of the ground at this fraction of the distance to the horizon.
const HAZE_HORIZONS: f64 = 0.75;

wgsl_struct! {
    /// `frame` in the shaders. Lengths are in planet radii, and positions are relative to the eye. Each vector is
    /// followed by a scalar, since WGSL aligns a `vec3f` to 16 bytes.
    pub(crate) struct FrameUniforms {
        clip_from_eye: Mat4,
        planet_centre: Vec3,
        centre_distance: f32,
        /// The directions along the ground that are right and up in the middle of the picture.
        ground_right: Vec3,
        /// The distance to the ground in the middle of the picture.
        camera_range: f32,
        ground_up: Vec3,
        focal_length_px: f32,
        /// Ground that rises in this direction faces the sun.
        lit_slope: Vec3,
        /// The scale of heights, with their exaggeration. It is 0 on a smooth globe.
        radii_per_metre: f32,
        /// The direction along the ground at a right angle to `lit_slope`.
        side_slope: Vec3,
        /// The haze's extinction coefficient near the ground.
        haze_per_radius: f32,
        sun_colour: Vec3,
        /// How much brighter ground gets for each unit of its slope toward the sun.
        slope_gain: f32,
        air_colour: Vec3,
        /// From 0 in orbit to 1 in a tilted view near the ground.
        air_immersion: f32,
        /// The point of the unit sphere under the eye.
        nadir: Vec3,
        eye_height: f32,
        /// The point from which the positions of roads and buildings are measured.
        features_origin: Vec3,
        /// The width of the thinnest lines.
        hairline_px: f32,
        /// The point of the unit sphere in the middle of the game map's picture.
        game_map_middle: Vec3,
        /// 1 if there is such a picture, and otherwise 0.
        game_map_opacity: f32,
        /// The direction of that picture's right, over its width.
        game_map_right: Vec3,
        grid_opacity: f32,
        /// The direction of that picture's down, over its height.
        game_map_down: Vec3,
        pentagon_opacity: f32,
        viewport_px: Vec2,
        pixels_per_point: f32,
        /// The angle from straight down to the atmosphere's inner edge.
        air_inner_rad: f32,
        /// The angle from straight down to the horizon.
        horizon_rad: f32,
        /// The angle from straight down to the atmosphere's outer edge.
        air_outer_rad: f32,
        /// The mesh's fractional level of detail in the middle of the picture.
        centre_mesh_lod: f32,
        /// How many levels finer than the mesh the ground's cells are.
        ground_lod_offset: f32,
        is_paper: u32,
        is_tilted: u32,
        /// The size of cells that are growing out of coarser ones, from 0 to 1.
        growth: f32,
        /// Rounds the size up to a multiple of 16 bytes.
        padding: f32,
    }
}

/// The WGSL that is prepended to each pass's shader.
pub(super) fn shared_wgsl() -> String {
    include_str!("../../../shaders/frame.wgsl").to_owned()
        + &FrameUniforms::declaration()
        + &wgsl_constants! { lod::{FAR_COARSENING, FADE_LEVELS} }
        + &theme::wgsl()
}

impl FrameUniforms {
    pub fn new(scene: &Scene, view: &CameraView, planet: &PlanetScene, growth: f64) -> Self {
        let solid = planet.solid.as_deref();
        let (is_paper, distance) = (planet.source.look.style == Style::Paper, view.eye.length());
        // The eye enters the air between altitudes of 0.12 and 0.005 radii. A solid is always seen from outside.
        let immersion = if view.tilted && solid.is_none() {
            smoothstep(0.12, 0.005, distance - 1.0)
        } else {
            0.0
        };
        let (rim, horizon, rim_radius) = match is_paper {
            true => (paper::rgb(paper::COAST), paper::rgb(paper::CREAM), PAPER_RIM_RADIUS),
            false => (natural::AIR_FROM_ORBIT, natural::HORIZON, RIM_RADII[1]),
        };
        // The limb of a solid with few cells dips below sea level, in the middles of their tops.
        let limb = solid.map_or(1.0, |solid| (0.62 * solid.grid().spacing_rad()).cos());
        let rim_radius = if solid.is_some() && !is_paper { BOARD_RIM_RADIUS } else { rim_radius };
        // A solid sinks while finer cells grow out of it, and the air must reach down to it.
        let inner_radius = if solid.is_some() && growth < 1.0 { 0.5 } else { RIM_RADII[0] };
        let [inner_rad, horizon_rad, rim_rad] = [inner_radius * limb, limb, rim_radius]
            .map(|radius| (radius / distance).min(1.0).asin());
        let outer_rad = rim_rad + (horizon_rad + SKY_RAD - rim_rad) * immersion * immersion;
        let (right, lod) = (view.world_from_view.x_axis, Lod::new(view));
        let sunlight @ Sunlight { lit_slope, .. } = Sunlight::new(scene.light.sun, view, planet);
        let to_horizon = (distance * distance - 1.0).sqrt();
        let haze = 1.0 / (HAZE_RANGES * view.range + HAZE_EXTRA_RADII)
            + 1.0 / (HAZE_HORIZONS * to_horizon);
        let features_origin =
            scene.roads_and_buildings.as_ref().map_or(DVec3::ZERO, |features| features.origin);
        let map = scene.game_map.as_ref().map(|picture| picture.frame);
        let [game_map_right, game_map_down] = [0, 1].map(|k| {
            map.map_or(Vec3::ZERO, |map| (map.axes[k] / (2.0 * map.half_size[k])).as_vec3())
        });
        Self {
            game_map_middle: (map.map_or(lod.nadir, |map| map.middle) - view.eye).as_vec3(),
            game_map_opacity: map.is_some().into(),
            game_map_right,
            game_map_down,
            clip_from_eye: view.clip_from_eye().as_mat4(),
            planet_centre: -view.eye.as_vec3(),
            centre_distance: distance as f32,
            ground_right: right.as_vec3(),
            camera_range: view.range as f32,
            ground_up: view.up.as_vec3(),
            focal_length_px: view.focal_length() as f32,
            lit_slope: lit_slope.as_vec3(),
            radii_per_metre: view.radii_per_m as f32,
            side_slope: right.cross(view.up).cross(lit_slope).as_vec3(),
            sun_colour: sunlight.colour,
            slope_gain: sunlight.slope_gain as f32,
            haze_per_radius: haze as f32,
            air_colour: Vec3::from(mixed(rim, horizon, immersion as f32).map(f32::from)) / 255.0,
            air_immersion: immersion as f32,
            nadir: (lod.nadir - view.eye).as_vec3(),
            eye_height: lod.eye_height as f32,
            features_origin: (features_origin - view.eye).as_vec3(),
            hairline_px: scene.viewport.pixels_per_point.max(1.0).sqrt(),
            viewport_px: view.size.as_vec2(),
            pixels_per_point: scene.viewport.pixels_per_point,
            grid_opacity: scene.decorations.grid.into(),
            pentagon_opacity: scene.decorations.pentagons.into(),
            air_inner_rad: inner_rad as f32,
            horizon_rad: horizon_rad as f32,
            air_outer_rad: outer_rad as f32,
            centre_mesh_lod: lod.centre_level as f32,
            ground_lod_offset: lod.ground_offset as f32,
            is_paper: is_paper.into(),
            is_tilted: view.tilted.into(),
            growth: growth as f32,
            padding: 0.0,
        }
    }
}
