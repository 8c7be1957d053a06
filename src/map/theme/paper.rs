//! The paper style's inks.

use crate::value::colour::{Rgb, Rgba, mixed};

/// The background around the paper.
pub(crate) const TABLE: Rgba = [30, 35, 45, 255];
pub(crate) const CREAM: Rgba = [240, 232, 205, 255];
pub(crate) const SNOW: Rgba = [250, 250, 244, 255];
pub(crate) const RIVER: Rgba = [66, 134, 184, 255];
pub(crate) const COAST: Rgba = [52, 68, 80, 255];
/// The halo around a name.
pub(crate) const HALO: Rgba = [248, 242, 220, 215];
pub(crate) const GRID: Rgba = [104, 88, 64, 110];
pub(crate) const NUMBER: Rgba = [84, 70, 52, 215];
pub(crate) const TEXT: Rgba = [48, 36, 28, 255];
pub(crate) const WATER_NAME: Rgba = [34, 88, 140, 255];
pub(crate) const CONTOUR: Rgba = [140, 100, 56, 210];
pub(crate) const WATER: Rgba = [150, 192, 210, 255];
pub(crate) const STREAM: Rgba = [104, 162, 198, 255];
pub(crate) const SHORE: Rgba = [62, 112, 150, 255];
pub(crate) const SAGE: Rgba = [128, 158, 98, 150];
pub(crate) const PALE_SAGE: Rgba = [168, 184, 120, 80];
/// The tints under a Panzer map's woods that hinder by 1 and by 2.
pub(crate) const LIGHT_WOODS: Rgba = [176, 208, 112, 130];
pub(crate) const HEAVY_WOODS: Rgba = [126, 176, 84, 150];
pub(crate) const MARSH: Rgba = [150, 190, 176, 130];
pub(crate) const OCHRE: Rgba = [226, 196, 104, 140];
pub(crate) const STONE: Rgba = [170, 156, 132, 85];
pub(crate) const YARD: Rgba = [196, 172, 146, 150];
pub(crate) const ROAD: Rgba = [226, 186, 128, 255];
pub(crate) const ROAD_EDGE: Rgba = [112, 78, 48, 255];
pub(crate) const WALL: Rgba = [176, 170, 160, 255];
pub(crate) const WALL_EDGE: Rgba = [70, 64, 60, 255];
pub(crate) const HEDGE: Rgba = [98, 136, 76, 255];
pub(crate) const HEDGE_EDGE: Rgba = [46, 72, 42, 255];
/// The blue side's counters, and the red side's.
pub(crate) const ARMIES: [Rgba; 2] = [[62, 104, 160, 255], [178, 62, 52, 255]];

/// The tint of a Panzer map's ground at `level`: olive below 0, and tan that deepens up to level `summit`.
pub(crate) fn level_colour(level: i16, summit: i16) -> Rgba {
    const HIGHEST: Rgba = [188, 140, 84, 255];
    const LOWEST: Rgba = [150, 150, 112, 255];
    match level {
        ..0 => mixed(CREAM, LOWEST, (0.3 - 0.14 * f32::from(level)).min(1.0)),
        _ => mixed(CREAM, HIGHEST, f32::from(level) / f32::from(summit.max(4))),
    }
}

pub(crate) fn rgb([red, green, blue, _]: Rgba) -> Rgb {
    [red, green, blue]
}

pub(crate) const fn faded([red, green, blue, _]: Rgba, alpha: u8) -> Rgba {
    [red, green, blue, alpha]
}

pub(crate) fn opaque([red, green, blue]: Rgb) -> Rgba {
    [red, green, blue, 255]
}

/// Composites a translucent colour over an opaque one.
pub(crate) fn over(below: Rgba, [red, green, blue, alpha]: Rgba) -> Rgba {
    mixed(below, [red, green, blue, 255], f32::from(alpha) / 255.0)
}
