//! The solid's uniforms: its sun, and the view of the sun's shadow map.

use glam::{DMat3, DMat4, DVec3, Mat4, Vec3};

use crate::render::gpu::wgsl::wgsl_struct;
use crate::render::{CameraView, SolidModel};

/// How far to the left of straight overhead the sun stands, as a slope.
const SUN_LEFT: f64 = 0.78;
/// How far up the picture the sun stands, as a slope, in a view from above and in a horizontal one. In a tilted view it
/// moves behind the viewer, so that the sides in view are lit.
const SUN_UP: [f64; 2] = [0.62, -0.62];
/// The shadow map reaches this many times as far as the picture's corner, in a view from above and in a horizontal one.
const SHADOW_REACH: [f64; 2] = [1.1, 3.2];

wgsl_struct! {
    /// `solid` in the shaders. Lengths are in planet radii, and positions are relative to the eye.
    pub(in crate::render) struct SolidUniforms {
        shadow_from_eye: Mat4,
        /// The point from which the vertices' positions are measured.
        origin: Vec3,
        shadow_texel_radii: f32,
        sun: Vec3,
        /// The width of a texel of the shadow map, as a fraction of the map.
        shadow_texel: f32,
        /// 1 if the cells that the observer cannot see are darkened.
        darkens_unseen: f32,
        /// 1 if the solid is a planet, whose air thickens toward the limb.
        has_air: f32,
        /// The side of the texture that says which cells are seen.
        cells_per_row: u32,
        cell_spacing: f32,
    }
}

impl SolidUniforms {
    pub fn new(
        model: &SolidModel,
        view: &CameraView,
        shadow_side_px: u32,
        seen_side_px: Option<u32>,
    ) -> Self {
        let right = view.world_from_view.x_axis;
        let (focus, slant) = (right.cross(view.up), view.world_from_view.z_axis.dot(view.up).abs());
        let by_slant = |[above, horizontal]: [f64; 2]| above + (horizontal - above) * slant * slant;
        let sun = (focus - right * SUN_LEFT + view.up * by_slant(SUN_UP)).normalize();

        // The shadow map looks along the sun's rays at a ball that holds the ground in view.
        let to_corner = view.range * view.size.length() / 2.0 / view.focal_length();
        let reach = to_corner * by_slant(SHADOW_REACH) * (1.0 + 0.5 * to_corner);
        let highest = model.shell_radii()[1];
        let whole = match model.slab() {
            Some(slab) => (model.origin, 1.1 * slab.reach_rad() + highest - 1.0),
            None => (DVec3::ZERO, highest),
        };
        let near = (focus + view.up * (0.45 * slant * reach), reach + highest - 1.0);
        let (middle, radius) = if near.1 < whole.1 { near } else { whole };
        let across = view.up.cross(sun).normalize();
        let sun_from_world = DMat3::from_cols(across, sun.cross(across), sun).transpose();
        // Depth is reversed, so it grows toward the sun. It spans two radii each way.
        let shadow_from_eye = DMat4::from_translation(DVec3::Z * 0.5)
            * DMat4::from_scale(DVec3::new(1.0, 1.0, 0.25) / radius)
            * DMat4::from_mat3(sun_from_world)
            * DMat4::from_translation(view.eye - middle);
        Self {
            shadow_from_eye: shadow_from_eye.as_mat4(),
            origin: (model.origin - view.eye).as_vec3(),
            shadow_texel_radii: (2.0 * radius / f64::from(shadow_side_px)) as f32,
            sun: sun.as_vec3(),
            shadow_texel: 1.0 / shadow_side_px as f32,
            darkens_unseen: seen_side_px.is_some().into(),
            has_air: model.slab().is_none().into(),
            cells_per_row: seen_side_px.unwrap_or(1),
            cell_spacing: model.grid().spacing_rad() as f32,
        }
    }
}
