//! Where on the sphere a Goldberg grid's centres go.
//!
//! Projecting the flat icosahedron straight outward makes the largest hexagon up to 1.9 times the smallest. So a
//! point's barycentric weights in its face are first bent by a fitted function. On an edge the function depends on that
//! edge alone, so neighbouring faces agree.
//!
//! The coefficients are a minimax fit, by sequential linear programming, of the spread in the areas of the Voronoi
//! hexagons, over grids of all three classes and of 42 to 1,095,612 cells. The largest spread is 2.8%.

use glam::DVec3;

/// Each bent weight is `w × (1 + the sum of these coefficients times their terms)`. For a weight `w`, let `p` be the
/// product of the other two, and `r` that product's share of all three products. The terms are `w`, `w²`, `p`, `r`,
/// `r²`, `rw`, and `w` over the triangulation number. Those in `r` straighten the rows around a pentagon.
const COEFFICIENTS: [f64; 7] = [-0.10971, -0.08364, -0.00477, 0.18522, -0.12234, 0.42103, -0.66382];

/// One round of [`unbent`] errs by up to a third of a cell on a grid with this triangulation number. Larger grids take a
/// second round, which divides the error by five.
const SECOND_ROUND_FROM: i32 = 12_000;

/// Bends barycentric weights that add up to 1, for a grid of this triangulation number. The result is not normalised.
#[inline]
pub(super) fn bent(weights: DVec3, triangulation_number: i32) -> DVec3 {
    let [by_w, by_w2, by_p, by_r, by_r2, by_rw, by_size] = COEFFICIENTS;
    let DVec3 { x, y, z } = weights;
    let products = DVec3::new(y * z, z * x, x * y);
    // At a vertex all three products are 0.
    let shares = products * (1.0 / (products.x + products.y + products.z).max(1e-30));
    let by_w = by_w + by_size / f64::from(triangulation_number);
    let of_weights = weights * (by_w + by_w2 * weights);
    weights
        * (1.0 + of_weights + by_p * products + shares * (by_r + by_r2 * shares + by_rw * weights))
}

/// Roughly inverts [`bent`], by fixed-point iteration. The weights of the result add up to 1.
#[inline]
pub(super) fn unbent(bent_weights: DVec3, triangulation_number: i32) -> DVec3 {
    let normalised = |weights: DVec3| weights * (1.0 / weights.element_sum());
    // At a vertex, rounding can leave a weight just under 0.
    let goal = normalised(bent_weights.max(DVec3::ZERO));
    let rounds = if triangulation_number < SECOND_ROUND_FROM { 1 } else { 2 };
    (0..rounds).fold(goal, |weights, _| {
        (weights + goal - normalised(bent(weights, triangulation_number))).max(DVec3::ZERO)
    })
}
