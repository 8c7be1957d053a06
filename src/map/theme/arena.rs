//! The arena's colours, and the light that the player carries.

use crate::value::colour::{Rgba, mixed};

pub(crate) const DARK: Rgba = [6, 8, 14, 255];
pub(crate) const FLOOR: Rgba = [172, 160, 142, 255];
pub(crate) const JOINT: Rgba = [116, 106, 98, 255];
pub(crate) const WATER: Rgba = [52, 122, 214, 255];
pub(crate) const RIPPLE: Rgba = [120, 180, 250, 255];
pub(crate) const WALL_TOP: Rgba = [196, 214, 240, 255];
pub(crate) const WALL_EDGE: Rgba = [248, 242, 234, 255];
pub(crate) const WALL_FACE: Rgba = [104, 114, 146, 255];
/// The ground out of doors.
pub(crate) const TURF: Rgba = [132, 158, 104, 255];
/// The three rings of a tree trunk, from its edge inward.
pub(crate) const TRUNK: [Rgba; 3] = [[96, 66, 42, 255], [206, 164, 112, 255], [168, 124, 80, 255]];
pub(crate) const BOULDER: [Rgba; 3] =
    [[104, 104, 110, 255], [176, 174, 172, 255], [214, 212, 206, 255]];
pub(crate) const BOLT: Rgba = [255, 250, 220, 255];
pub(crate) const BOLT_GLOW: Rgba = [110, 220, 255, 150];
pub(crate) const SPARK: Rgba = [255, 160, 60, 240];
pub(crate) const CROSSHAIR: Rgba = [255, 214, 90, 255];
pub(crate) const POINTER: Rgba = [255, 255, 255, 150];
pub(crate) const RAY: Rgba = [255, 236, 150, 110];
pub(crate) const MISSED: Rgba = [236, 70, 210, 255];

/// The light close to the player.
const NEAR_LIGHT: Rgba = [255, 232, 186, 255];
/// The light far away, which is still enough to tell from the dark.
const FAR_LIGHT: Rgba = [66, 88, 134, 255];
/// The distance at which the light is halfway from near to far.
const HALF_LIGHT_SQUARES: f64 = 6.5;
const DIM_LIGHT: Rgba = [38, 46, 64, 255];

/// A colour as lit at `distance` squares from the player. `grain`, from -1 to 1, varies each stone a little.
pub(crate) fn lit(colour: Rgba, distance: f64, grain: f64) -> Rgba {
    let nearness = 1.0 / (1.0 + (distance / HALF_LIGHT_SQUARES).powi(2));
    let grained = mixed(colour, DARK, (0.05 + 0.05 * grain) as f32);
    times_light(grained, mixed(FAR_LIGHT, NEAR_LIGHT, nearness as f32))
}

/// A colour on a square that is remembered or revealed, but not in sight.
pub(crate) fn dim(colour: Rgba) -> Rgba {
    times_light(colour, DIM_LIGHT)
}

fn times_light(colour: Rgba, light: Rgba) -> Rgba {
    std::array::from_fn(|k| (u16::from(colour[k]) * u16::from(light[k]) / 255) as u8)
}
