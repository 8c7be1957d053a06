//! The sun's own view, in which the globe's and the solid's shadow maps are drawn.
//!
//! *Sun space* has x to the right and y up as the sun sees them, and z toward the sun.

use glam::{DMat3, DMat4, DVec3};

/// The rotation into sun space. `up` is any direction that the sun should see as upward.
pub(super) fn sun_from_world(to_sun: DVec3, up: DVec3) -> DMat3 {
    let right = up.cross(to_sun).normalize();
    DMat3::from_cols(right, to_sun.cross(right), to_sun).transpose()
}

/// Rotates into sun space, scales it, and puts its origin at a shadow map's middle depth. Depth is reversed, so it
/// grows toward the sun.
pub(super) fn shadow_projection(sun_from_world: DMat3, scale: DVec3) -> DMat4 {
    DMat4::from_translation(DVec3::Z * 0.5)
        * DMat4::from_scale(scale)
        * DMat4::from_mat3(sun_from_world)
}
