//! The natural style: a planet seen from orbit.

use super::Rgb;
use crate::grid::Level;
use crate::world::World;

/// The sky behind the planet.
pub(crate) const SKY: Rgb = [5, 7, 13];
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

/// The same for the ground inside the hexes, whose light is harder. It changes evenly from level to level,
/// since those fade into each other.
pub(crate) fn relief_rise_m(world: &World, level: Level) -> f32 {
    const VALLEYS_M: [f32; 11] =
        [2000.0, 1700.0, 1350.0, 1050.0, 830.0, 650.0, 490.0, 350.0, 230.0, 135.0, 75.0];
    const MIDPOINTS_M: [f32; 11] =
        [2000.0, 1700.0, 1350.0, 1000.0, 700.0, 480.0, 320.0, 205.0, 125.0, 72.0, 42.0];
    let rises_m = if world.keeps_heights() { MIDPOINTS_M } else { VALLEYS_M };
    rises_m[usize::from(level.get().saturating_sub(6))]
}
