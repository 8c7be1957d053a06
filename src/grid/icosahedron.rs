//! The icosahedron, with a vertex at each pole, cut into ten diamonds of two faces each.
//!
//! ```text
//!        N       N       N
//!       / \     / \     / \          Diamonds 0 to 4 touch the north pole, 5 to 9 the south.
//!      / 0 \   / 1 \   / 2 \         In each, (0, 0) is the western vertex and (n, n) the eastern;
//!    U0-----U1------U2------U3 …     x runs south-east and y north-east.
//!      \   /  \    /  \    /
//!       \ /  5 \  /  6 \  /
//!        L0-----L1------L2 …
//!          \   /  \    /
//!            S       S
//! ```

use glam::DVec3;

/// 1 / √(1 + φ²): the short component of the normalised (0, 1, φ).
const SHORT: f64 = 0.525_731_112_119_133_6;
/// φ / √(1 + φ²): the long component.
const LONG: f64 = 0.850_650_808_352_039_9;

/// Rotates a point about X by the angle that takes the vertex (0, 1, φ) to the north pole.
const fn upright(x: f64, y: f64, z: f64) -> DVec3 {
    DVec3::new(x, SHORT * y + LONG * z, SHORT * z - LONG * y)
}

/// The five vertices at 26.57°N, from 0°E eastward. The others are their five opposites and the poles.
const UPPER: [DVec3; 5] = [
    upright(0.0, -SHORT, LONG),
    upright(LONG, 0.0, SHORT),
    upright(SHORT, LONG, 0.0),
    upright(-SHORT, LONG, 0.0),
    upright(-LONG, 0.0, SHORT),
];

/// A diamond's vertices at (0, 0), (n, 0), (0, n) and (n, n).
pub(crate) fn diamond_vertices(diamond: u8) -> [DVec3; 4] {
    let upper = |k: u8| UPPER[usize::from(k % 5)];
    let lower = |k: u8| -upper(k + 3);
    if diamond < 5 {
        [upper(diamond), lower(diamond), DVec3::Y, upper(diamond + 1)]
    } else {
        [lower(diamond), DVec3::NEG_Y, upper(diamond + 1), lower(diamond + 1)]
    }
}
