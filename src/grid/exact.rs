//! Vector arithmetic with its order of operations written out.
//!
//! Saved ground depends on the exact bits of cell centres and areas. `glam` promises no order for its sums
//! and no particular way to normalise, so whatever saved ground depends on uses these in place of its
//! methods. Its operators are safe: each is one IEEE 754 operation on each component.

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

/// The point that splits an edge. Swapping the ends gives the same bits, so seams match exactly.
#[inline]
pub(crate) fn midpoint(a: DVec3, b: DVec3) -> DVec3 {
    normalize(a + b)
}

/// The vector, shortened if it is longer than `most`.
pub(crate) fn clamp_length(vector: DVec3, most: f64) -> DVec3 {
    if dot(vector, vector) <= most * most {
        return vector;
    }
    let length = length(vector);
    DVec3::new(vector.x / length, vector.y / length, vector.z / length) * most
}

/// From the first to the last.
#[inline]
pub(crate) fn sum(vectors: impl Iterator<Item = DVec3>) -> DVec3 {
    vectors.fold(DVec3::ZERO, |sum, vector| sum + vector)
}
