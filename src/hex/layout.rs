//! The positions of hexes on a sheet, in hex radii (centre to corner), with x to the right and y down.

use glam::DVec2;

use super::{Hex, Side};

/// √3: the height of a hex from flat side to flat side, in hex radii.
pub(crate) const ROOT_3: f64 = 1.732_050_807_568_877_2;

pub(crate) fn centre(hex: Hex) -> DVec2 {
    DVec2::new(1.5 * f64::from(hex.q), ROOT_3 * (f64::from(hex.r) + f64::from(hex.q) / 2.0))
}

/// The corner at the clockwise end of a side.
pub(crate) fn corner(hex: Hex, side: Side) -> DVec2 {
    centre(hex) + centre(side.step().plus(side.turned(1).step(), 1)) / 3.0
}

/// A hex's six corners, in clockwise order.
pub(crate) fn hexagon(hex: Hex) -> [DVec2; 6] {
    Side::ALL.map(|side| corner(hex, side))
}

/// The corners at the two ends of a side, in clockwise order.
pub(crate) fn side_ends(hex: Hex, side: Side) -> [DVec2; 2] {
    [corner(hex, side.turned(-1)), corner(hex, side)]
}

pub(crate) fn side_middle(hex: Hex, side: Side) -> DVec2 {
    centre(hex) + centre(side.step()) / 2.0
}

/// The hex that contains a point on the sheet.
pub(crate) fn hex_at(place: DVec2) -> Hex {
    let place = place.clamp(DVec2::splat(-1e5), DVec2::splat(1e5));
    let in_column = |q: i32| Hex { q, r: (place.y / ROOT_3 - f64::from(q) / 2.0).round() as i32 };
    let [left, right] = [0, 1].map(|step| in_column((place.x / 1.5).floor() as i32 + step));
    let distance = |hex: Hex| centre(hex).distance_squared(place);
    if distance(left) <= distance(right) { left } else { right }
}
