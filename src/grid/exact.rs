//! Vector arithmetic with a fixed order of operations.
//!
//! Saved worlds depend on the exact bits of cell centres and areas. `glam` does not guarantee the order of its
//! sums or how it normalises, so code that affects saved worlds uses these functions instead. `glam`'s
//! operators are safe to use: each is a single IEEE 754 operation per component.

use glam::DVec3;

#[inline]
pub(crate) fn dot(a: DVec3, b: DVec3) -> f64 {
    (a.x * b.x + a.y * b.y) + a.z * b.z
}

#[inline]
pub(crate) fn cross(a: DVec3, b: DVec3) -> DVec3 {
    DVec3::new(a.y * b.z - b.y * a.z, a.z * b.x - b.z * a.x, a.x * b.y - b.x * a.y)
}

#[inline]
pub(crate) fn length(vector: DVec3) -> f64 {
    dot(vector, vector).sqrt()
}

#[inline]
pub(crate) fn normalize(vector: DVec3) -> DVec3 {
    vector * (1.0 / length(vector))
}

/// The midpoint of an edge on the unit sphere. Swapping the ends gives the same bits, so seams match exactly.
#[inline]
pub(crate) fn midpoint(a: DVec3, b: DVec3) -> DVec3 {
    normalize(a + b)
}

pub(crate) fn clamp_length(vector: DVec3, max_length: f64) -> DVec3 {
    if dot(vector, vector) <= max_length * max_length {
        return vector;
    }
    let length = length(vector);
    DVec3::new(vector.x / length, vector.y / length, vector.z / length) * max_length
}

/// Adds the vectors strictly in order.
#[inline]
pub(crate) fn sum(vectors: impl Iterator<Item = DVec3>) -> DVec3 {
    vectors.fold(DVec3::ZERO, |sum, vector| sum + vector)
}
