//! How finely a tilted view draws the ground's relief, by its distance from the eye.

use glam::DVec3;

use super::CameraView;
use super::triangle::LONGEST_EDGE_RAD;
use crate::grid::Level;

/// An edge with relief splits when it is longer than this share of the picture's shorter side, at the
/// distance of its middle. Farther ones are seen edge on, and may be longer.
pub(super) const RELIEF_EDGE: f64 = 0.06;
/// The eye's height over the ground is taken as this share of its range, so that it depends on no height.
const EYE_HEIGHT_SHARE: f64 = 0.3;

/// The height at a point, blended from the two levels whose cells are about as large there as the view's
/// triangles, within `levels`. It is for ground whose heights differ from level to level.
pub(super) fn blended_m(
    view: &CameraView,
    point: DVec3,
    [coarsest, finest]: [Level; 2],
    height_m: impl Fn(Level) -> f64,
) -> f64 {
    let distance = point.distance(view.eye.normalize()).hypot(EYE_HEIGHT_SHARE * view.range);
    let edge_px = RELIEF_EDGE * view.size.min_element();
    let depth = (LONGEST_EDGE_RAD * view.focal_length() / (edge_px * distance)).log2();
    let depth = depth.min(finest.get().into()).max(coarsest.get().into());
    let coarse_m = height_m(Level::clamped(depth as u8));
    if depth.fract() == 0.0 {
        return coarse_m;
    }
    coarse_m + (height_m(Level::clamped(depth as u8 + 1)) - coarse_m) * depth.fract()
}
