//! The natural style: a planet seen from orbit.

use crate::grid::Level;
use crate::map::features::Node;
use crate::value::colour::{Rgb, mixed, ramp};
use crate::world::World;

/// The sky behind the planet.
pub(crate) const SKY: Rgb = [5, 7, 13];
/// The hexsides on a flat map.
pub(crate) const GRID: crate::value::colour::Rgba = [10, 16, 24, 84];
pub(crate) const SEA_GRID: crate::value::colour::Rgba = [150, 200, 245, 56];
pub(crate) const RIVER: Rgb = [58, 146, 208];
/// The mark on the twelve pentagons.
pub(crate) const PENTAGON: Rgb = [255, 112, 84];
/// The borders of the coarser hexes.
pub(crate) const OUTLINE: Rgb = [255, 240, 200];

/// The rise across one cell, in metres, that gives about half the deepest shading, by level. Ground is
/// steeper up close, and coarse levels' averaging flattens it.
const SHADING_RISE_M: [f32; 17] = [
    2100.0, 1700.0, 1400.0, 1150.0, 950.0, 780.0, 640.0, 520.0, 380.0, 270.0, 185.0, 130.0, 90.0,
    58.0, 35.0, 20.0, 11.0,
];
/// From level 12 on, the ground of refinement 2 is this much steeper.
const VALLEY_RISE: f32 = 1.8;

pub(crate) fn shading_rise_m(world: &World, level: Level) -> f32 {
    let steeper = if world.keeps_heights() || level.get() < 12 { 1.0 } else { VALLEY_RISE };
    steeper * SHADING_RISE_M[usize::from(level.get())]
}

/// The colour of a spot on a flat map, before shading. `cover.wgsl` has the same for the globe.
pub(crate) fn colour(node: &Node, is_land: bool) -> Rgb {
    const WATER: [(f32, Rgb); 4] = [
        (0.0, [92, 180, 182]),
        (44.0, [50, 142, 170]),
        (660.0, [30, 98, 150]),
        (6000.0, [14, 44, 96]),
    ];
    const OPEN: [(f32, Rgb); 4] = [
        (0.15, [208, 176, 128]),
        (0.36, [188, 172, 114]),
        (0.56, [148, 164, 90]),
        (0.75, [124, 158, 78]),
    ];
    const WOODS: [(f32, Rgb); 4] =
        [(0.28, [60, 102, 62]), (0.45, [72, 118, 54]), (0.7, [72, 118, 54]), (0.88, [50, 112, 48])];
    let past = |value: f32, soft: f32| (0.5 + value / soft).clamp(0.0, 1.0);
    if !is_land {
        return mixed(ramp(&WATER, -node.height_m), [214, 228, 238], past(node.snow, 0.25));
    }
    let layers = [
        ([158, 153, 116], 0.92 * past(node.snow + 0.6, 0.4)),
        ([98, 138, 86], 0.85 * past(node.marsh - 0.45, 0.5)),
        ([224, 196, 144], 0.7 * node.sand.clamp(0.0, 1.0)),
        (ramp(&WOODS, node.warmth), 0.88 * past(node.trees, 0.35)),
        (
            mixed([176, 140, 106], [146, 136, 126], past(node.lushness - 0.32, 0.35)),
            past(node.rock, 0.5),
        ),
        ([232, 235, 242], past(node.snow, 0.04)),
    ];
    layers
        .into_iter()
        .fold(ramp(&OPEN, node.lushness), |under, (own, share)| mixed(under, own, share))
}
