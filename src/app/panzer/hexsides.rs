//! Hexside geometry: the side nearest a point, and the sides along a drag.

use glam::DVec2;

use crate::hex::{Hex, Side, hex_at, hexagon, side_middle};

pub(super) fn nearest_side(place: DVec2) -> (Hex, Side) {
    let hex = hex_at(place);
    let distance = |side: &Side| side_middle(hex, *side).distance_squared(place);
    let nearest = Side::ALL.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    (hex, nearest.unwrap_or(Side::North))
}

fn nearest_corner(place: DVec2) -> DVec2 {
    let corners = hexagon(hex_at(place)).into_iter();
    corners
        .min_by(|a, b| a.distance_squared(place).total_cmp(&b.distance_squared(place)))
        .unwrap_or(place)
}

/// An unbroken chain of hexsides from the corner nearest `from` to the corner nearest `to`.
pub(super) fn sides_along(from: DVec2, to: DVec2) -> Vec<(Hex, Side)> {
    let mut at = nearest_corner(from);
    let mut sides = Vec::new();
    // Two samples per hex radius. Corners are one radius apart, so those within 0.5 are the same corner.
    let samples = (from.distance(to) * 2.0).min(10_000.0) as u32 + 1;
    for goal in
        (1..=samples).map(|k| nearest_corner(from.lerp(to, f64::from(k) / f64::from(samples))))
    {
        while at.distance(goal) > 0.5 {
            // Of the six places one radius away, three are corners and three are centres.
            let around = hexagon(Hex::new(0, 0))
                .map(|step| at + step)
                .into_iter()
                .filter(|&next| nearest_corner(next).distance(next) < 0.5);
            let Some(next) = around.min_by(|a, b| a.distance(goal).total_cmp(&b.distance(goal)))
            else {
                return sides;
            };
            sides.push(nearest_side(at.midpoint(next)));
            at = next;
        }
    }
    sides
}
