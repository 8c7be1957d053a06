//! The solid's uniforms: its sun, the view of the sun's shadow map, and the size of cells that are growing.

use glam::{DMat4, DVec3, Mat4, Vec3};

use super::drawn_solid::cells_per_row;
use crate::render::gpu::wgsl::wgsl_struct;
use crate::render::passes::sun_space::{shadow_projection, sun_from_world};
use crate::render::solid::marks_pentagons;
use crate::render::{CameraView, SolidModel, Sun};
use crate::value::curves::smoothstep;

/// How far to the left of straight overhead the sun stands three hours before noon, as a slope.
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
        /// The side of the textures that have a texel for each cell.
        cells_per_row: u32,
        cell_spacing: f32,
        /// The fields of [`SolidGrowth`].
        cell_scale: f32,
        piece_scale: f32,
        planet_scale: f32,
        /// 1 if the grid is coarse enough for its pentagons always to be marked.
        marks_pentagons: f32,
    }
}

/// How a solid is scaled while cells grow out of coarser ones. Each factor is 1 at rest.
#[derive(Clone, Copy)]
pub(super) struct SolidGrowth {
    /// Scales each cell about the middle of its top.
    pub cell_scale: f64,
    /// Scales each piece about its foot.
    piece_scale: f64,
    /// Scales the whole solid about the planet's centre.
    planet_scale: f64,
}

impl SolidGrowth {
    pub const FULL: Self = Self { cell_scale: 1.0, piece_scale: 1.0, planet_scale: 1.0 };

    /// The coarse solid sinks until the fine one hides it, while the fine cells swell from points on its surface.
    pub fn between(coarse: &SolidModel, fine: &SolidModel, growth: f64) -> [Self; 2] {
        let sunk_scale = fine.shell_radii()[0] / coarse.highest_radius();
        let planet_scale = 1.0 + (sunk_scale - 1.0) * smoothstep(0.0, 0.6, growth);
        [
            Self { piece_scale: smoothstep(0.35, 0.0, growth), planet_scale, ..Self::FULL },
            Self { cell_scale: growth, piece_scale: smoothstep(0.3, 1.0, growth), ..Self::FULL },
        ]
    }
}

impl SolidUniforms {
    /// The uniforms that do not depend on the cells. The shadow map has room for `model`, and for any finer solid.
    pub(super) fn lighting(
        model: &SolidModel,
        view: &CameraView,
        sun: Sun,
        shadow_side_px: u32,
    ) -> Self {
        let right = view.world_from_view.x_axis;
        let (focus, slant) = (right.cross(view.up), view.world_from_view.z_axis.dot(view.up).abs());
        let by_slant = |[above, horizontal]: [f64; 2]| above + (horizontal - above) * slant * slant;
        let to_right = SUN_LEFT * sun.hour_angle_rad().tan();
        let sun = (focus + right * to_right + view.up * by_slant(SUN_UP)).normalize();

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
        // The map's depth spans two of the ball's radii each way.
        let scale = DVec3::new(1.0, 1.0, 0.25) / radius;
        let shadow_from_eye = shadow_projection(sun_from_world(sun, view.up), scale)
            * DMat4::from_translation(view.eye - middle);
        Self {
            shadow_from_eye: shadow_from_eye.as_mat4(),
            origin: (model.origin - view.eye).as_vec3(),
            shadow_texel_radii: (2.0 * radius / f64::from(shadow_side_px)) as f32,
            sun: sun.as_vec3(),
            shadow_texel: 1.0 / shadow_side_px as f32,
            has_air: model.slab().is_none().into(),
            ..bytemuck::Zeroable::zeroed()
        }
    }

    /// Adds the uniforms of one solid's cells to those of the [`lighting`](Self::lighting).
    pub(super) fn for_model(
        self,
        model: &SolidModel,
        growth: SolidGrowth,
        darkens_unseen: bool,
    ) -> Self {
        Self {
            darkens_unseen: darkens_unseen.into(),
            cells_per_row: cells_per_row(model) as u32,
            cell_spacing: model.grid().spacing_rad() as f32,
            cell_scale: growth.cell_scale as f32,
            piece_scale: growth.piece_scale as f32,
            planet_scale: growth.planet_scale as f32,
            marks_pentagons: marks_pentagons(model.grid()).into(),
            ..self
        }
    }
}
