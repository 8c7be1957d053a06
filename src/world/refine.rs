//! The levels below the base: each new cell from the edge that it splits, and nothing else.
//!
//! Plain midpoint displacement shows the triangles as creases, so each cell carries a slope, and the
//! new one lies on the cubic through both ends. [`split`] gives the same bits with its ends swapped,
//! which is why seams and pentagons need no special case.

use glam::DVec3;

use super::climate::Climate;
use super::{BASE_LEVEL, Seed};
use crate::grid::{Level, midpoint};

/// The size of the noise on each level below the base: the edge's length to the power 0.8.
const FALLOFF: [f64; 9] = {
    let mut falloff = [1.0; 9];
    let mut k = 1;
    while k < falloff.len() {
        falloff[k] = falloff[k - 1] * 0.574_349_177_498_517_4;
        k += 1;
    }
    falloff
};
/// The noise in a new slope, as heights per edge, against the noise in the new height.
const SLOPE_NOISE: f64 = 1.6;
/// The noise in the first new level's temperature and rain, which frays the edges of biomes.
const TEMPERATURE_NOISE_C: f64 = 0.55;
const RAIN_NOISE: f64 = 0.07;

/// A cell, with all that finer levels need of it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub point: DVec3,
    pub height_m: f64,
    /// The uphill direction, in metres per radian.
    pub slope: DVec3,
    pub roughness_m: f64,
    /// At sea level.
    pub climate: Climate,
}

/// The new cell of `level` between `a` and `b`.
pub(super) fn split(seed: Seed, level: Level, a: &Node, b: &Node) -> Node {
    let point = midpoint(a.point, b.point);
    // Adding zero gives -0 and 0 the same bits.
    let [x, y, z] = (point + 0.0).to_array().map(f64::to_bits);
    let here = seed.mix(x ^ y.rotate_left(21) ^ z.rotate_left(42));
    let [lift, warmth, damp, _] = here.signed_units();
    let [tilt_x, tilt_y, tilt_z, _] = here.mix(1).signed_units();

    let falloff = FALLOFF[usize::from(level.get() - BASE_LEVEL.get() - 1)];
    let roughness_m = (a.roughness_m + b.roughness_m) / 2.0;
    let noise_m = roughness_m * falloff;
    let edge = b.point - a.point;
    let per_length_squared = edge.length_squared().recip();
    let mean_slope = (a.slope + b.slope) / 2.0;
    let along = 1.5 * ((b.height_m - a.height_m) - mean_slope.dot(edge));
    let tilt =
        DVec3::new(tilt_x, tilt_y, tilt_z) * (SLOPE_NOISE * noise_m * per_length_squared.sqrt());
    Node {
        point,
        height_m: (a.height_m + b.height_m) / 2.0
            + (a.slope - b.slope).dot(edge) / 8.0
            + lift * noise_m,
        slope: mean_slope + edge * (along * per_length_squared) + tilt,
        roughness_m,
        climate: a
            .climate
            .blend(&b.climate, 0.5)
            .changed(warmth * TEMPERATURE_NOISE_C * falloff, 1.0 + damp * RAIN_NOISE * falloff),
    }
}
