//! The positions that a name may take, for points, areas and lines.

use glam::DVec2;

use crate::map::text::name_arc::NameArc;

/// A position for a name, and its penalty. The placer adds the cost of what the name would cover there.
pub(crate) type NamePosition = (NameArc, f32);

/// An area or a line that the owner has named is labelled while it is at least this long, in points.
pub(crate) const MIN_NAMED_LENGTH_PT: f64 = 15.0;
/// The gap between a symbol and its name, horizontally and vertically, in points.
const SYMBOL_GAP_PT: DVec2 = DVec2::new(1.5, 0.4);
/// The name of an area that is shorter than this fraction of the name is horizontal.
const MIN_BENT_LENGTH: f64 = 0.7;
/// The eight directions from a symbol to its name, each with its penalty. The upper right is best.
#[rustfmt::skip]
const SIDES: [(f64, f64, f32); 8] = [
    (1.0, -0.55, 0.0), (1.0, 0.0, 0.2), (1.0, 0.55, 0.5), (-1.0, -0.55, 0.8), (-1.0, 0.0, 1.0),
    (-1.0, 0.55, 1.2), (0.0, -1.0, 1.0), (0.0, 1.0, 1.4),
];
/// The shifts of an area's name. The small ones let a symbol fall between two spaced letters.
#[rustfmt::skip]
const AREA_SHIFTS: [(f64, f64); 19] = [
    (0.0, 0.0), (0.02, 0.0), (-0.02, 0.0), (0.0, -0.6), (0.0, 0.6), (0.04, -0.6), (-0.04, 0.6),
    (0.0, -1.2), (0.0, 1.2), (0.07, 0.0), (-0.07, 0.0), (0.03, 1.8), (-0.03, -1.8), (0.11, 0.6),
    (-0.11, -0.6), (-0.25, -0.7), (0.25, 0.7), (0.25, -0.7), (-0.25, 0.7),
];
/// The further shifts of a name whose feature is too small to hold it.
const SMALL_AREA_SHIFTS: [(f64, f64); 4] = [(0.5, 0.0), (-0.5, 0.0), (0.5, 1.0), (-0.5, -1.0)];
/// The shifts of a river's or a road's name, which all keep it off the line.
#[rustfmt::skip]
const LINE_SHIFTS: [(f64, f64); 10] = [
    (0.0, -0.75), (0.0, 0.75), (0.3, -0.75), (-0.3, -0.75), (0.3, 0.75), (-0.3, 0.75), (0.0, -1.15),
    (0.0, 1.15), (0.6, -0.85), (-0.6, 0.85),
];

/// `arc`, moved by each shift: along itself in its widths, and down in its heights. The penalty grows with the shift.
pub(crate) fn shifted(arc: NameArc, shifts: &[(f64, f64)]) -> Vec<NamePosition> {
    let position = |&(along, down): &(f64, f64)| {
        (arc.shifted(DVec2::new(along, down)), (6.0 * along.abs() + 1.2 * down.abs()) as f32)
    };
    shifts.iter().map(position).collect()
}

/// Horizontal positions around a symbol. `point` is the length of a point in the map's unit.
pub(crate) fn beside(middle: DVec2, radius: f64, size: DVec2, point: f64) -> Vec<NamePosition> {
    let reach = size / 2.0 + radius + SYMBOL_GAP_PT * point;
    let position =
        |(x, y, penalty)| (NameArc::level(middle + DVec2::new(x, y) * reach, size), penalty);
    SIDES.map(position).into()
}

/// Horizontal positions on and around a feature that has no symbol and no spine.
pub(crate) fn around(middle: DVec2, size: DVec2) -> Vec<NamePosition> {
    shifted(NameArc::level(middle, size), &[&AREA_SHIFTS[..], &SMALL_AREA_SHIFTS].concat())
}

/// Positions through an area. `spine` holds the start, the middle and the end of the area's centre line.
pub(crate) fn across(spine: [DVec2; 3], size: DVec2) -> Vec<NamePosition> {
    let is_small = spine[0].distance(spine[2]) < MIN_BENT_LENGTH * size.x;
    let arc = if is_small { NameArc::level(spine[1], size) } else { NameArc::through(spine, size) };
    shifted(arc, &AREA_SHIFTS)
}

/// Positions on either side of the line that runs through the three points of `spine`.
pub(crate) fn along(spine: [DVec2; 3], size: DVec2) -> Vec<NamePosition> {
    shifted(NameArc::through(spine, size), &LINE_SHIFTS)
}
