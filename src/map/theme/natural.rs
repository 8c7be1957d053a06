//! The natural style: a planet as seen from orbit. Flat maps and the globe's shaders both take their colours from here.
//!
//! A table named `X_BY_Y` is a colour ramp over that value of the ground's [`CoverAmounts`](crate::world::CoverAmounts).

use crate::grid::Level;
use crate::map::features::GroundNode;
use crate::value::colour::{Rgb, Rgba, mixed, ramp};
use crate::world::World;

/// Space, behind the planet.
pub(crate) const SKY: Rgb = [5, 7, 13];
pub(crate) const STARLIGHT: [(f32, Rgb); 2] = [(0.0, [191, 217, 255]), (1.0, [255, 230, 191])];
pub(crate) const AIR_FROM_ORBIT: Rgb = [92, 153, 242];
pub(crate) const HORIZON: Rgb = [200, 218, 238];
pub(crate) const ZENITH: Rgb = [64, 117, 204];
pub(crate) const CLOUD: Rgb = [245, 245, 247];

/// The hex grid over land on a flat map. The globe derives its grid's colour from the ground under it.
pub(crate) const GRID: Rgba = [10, 16, 24, 84];
pub(crate) const SEA_GRID: Rgba = [150, 200, 245, 56];
/// The highlight on the twelve pentagons.
pub(crate) const PENTAGON: Rgb = [255, 112, 84];
/// The borders of a coarser level's hexes.
pub(crate) const OUTLINE: Rgb = [255, 240, 200];
/// The shade over hexes that are out of sight or unknown.
pub(crate) const UNSEEN: Rgba = [22, 22, 48, 148];

/// The scale of "root height" and "root depth": each is the square root of the metres divided by this.
pub(crate) const FULL_HEIGHT_M: f32 = 9000.0;
pub(crate) const SEA_BY_ROOT_DEPTH: [(f32, Rgb); 4] =
    [(0.0, [92, 180, 182]), (0.07, [50, 142, 170]), (0.27, [30, 98, 150]), (0.82, [12, 38, 88])];
pub(crate) const LAKE_BY_ROOT_DEPTH: [(f32, Rgb); 2] =
    [(0.0, [62, 140, 180]), (0.07, [40, 108, 156])];
pub(crate) const RIVER: Rgb = [66, 140, 192];
/// Rivers over a data layer, such as rain.
pub(crate) const RIVER_OVER_DATA: Rgb = [24, 62, 132];
pub(crate) const SHOAL: Rgba = [132, 192, 184, 128];
pub(crate) const SURF: Rgb = [153, 204, 204];
pub(crate) const SEA_ICE: Rgb = [214, 228, 238];

pub(crate) const OPEN_BY_LUSHNESS: [(f32, Rgb); 4] = [
    (0.15, [208, 176, 128]),
    (0.36, [188, 172, 114]),
    (0.56, [148, 164, 90]),
    (0.75, [124, 158, 78]),
];
/// Toward the snow line, grass turns to heath and then to stones.
pub(crate) const ALPINE_BY_SNOW: [(f32, Rgb); 2] =
    [(-0.42, [154, 154, 104]), (-0.1, [163, 152, 128])];
/// The range of `snow` over which the alpine colour fades in.
pub(crate) const ALPINE_SNOW: [f32; 2] = [-0.8, -0.42];
pub(crate) const ALPINE_OPACITY: f32 = 0.92;
pub(crate) const SCRUB: Rgb = [94, 118, 62];
pub(crate) const MARSH: Rgba = [98, 138, 86, 217];
pub(crate) const MARSH_POOL: Rgba = [64, 116, 134, 217];
pub(crate) const SAND: Rgba = [224, 196, 144, 178];
pub(crate) const BEACH: Rgb = [230, 214, 166];
pub(crate) const ROCK_BY_LUSHNESS: [(f32, Rgb); 2] =
    [(0.15, [176, 140, 106]), (0.5, [146, 136, 126])];
pub(crate) const SNOW: Rgb = [232, 235, 242];
pub(crate) const WOODS_BY_WARMTH: [(f32, Rgb); 4] =
    [(0.28, [60, 102, 62]), (0.45, [72, 118, 54]), (0.7, [72, 118, 54]), (0.88, [50, 112, 48])];
pub(crate) const DRY_WOODS: Rgb = [92, 112, 58];
/// The range of `lushness` over which [`DRY_WOODS`] gives way to [`WOODS_BY_WARMTH`].
pub(crate) const MOIST_WOODS_LUSHNESS: [f32; 2] = [0.38, 0.6];
pub(crate) const TRUNK: Rgb = [58, 48, 40];

/// Ripe grain, stubble, young crops, meadow and ploughed earth, with more shades of the commoner ones.
pub(crate) const CROPS: [Rgb; 9] = [
    [212, 190, 108],
    [202, 186, 120],
    [190, 180, 104],
    [160, 176, 90],
    [140, 166, 82],
    [126, 156, 80],
    [172, 178, 100],
    [166, 138, 98],
    [186, 164, 112],
];
pub(crate) const HEDGE: Rgb = [74, 106, 58];
/// About the mean of the crops and their hedges, for farmland seen from afar.
pub(crate) const MEAN_CROP: Rgb = [168, 167, 98];
pub(crate) const ROAD_SURFACE: Rgb = [200, 184, 150];
pub(crate) const GARDEN: Rgb = [138, 158, 92];
pub(crate) const YARD: Rgb = [184, 172, 132];
pub(crate) const DISTANT_ROOFS: Rgb = [170, 112, 88];
pub(crate) const ROOF_TILES: [(f32, Rgb); 2] = [(0.0, [186, 104, 72]), (1.0, [140, 84, 66])];
pub(crate) const THATCH: [(f32, Rgb); 2] = [(0.0, [176, 150, 98]), (1.0, [122, 110, 100])];
pub(crate) const PLASTER: [(f32, Rgb); 2] = [(0.0, [238, 228, 204]), (1.0, [204, 184, 150])];
pub(crate) const STONE_WALL: Rgb = [196, 188, 170];
pub(crate) const SLATE: Rgb = [104, 112, 124];
pub(crate) const SHADOW: Rgba = [14, 21, 43, 92];

/// The rise across one cell, in metres, that gives about half the deepest shading, by level. Ground is
/// steeper up close, and coarse levels' averaging flattens it.
const SHADING_RISE_M: [f32; 17] = [
    2100.0, 1700.0, 1400.0, 1150.0, 950.0, 780.0, 640.0, 520.0, 380.0, 270.0, 185.0, 130.0, 90.0,
    58.0, 35.0, 20.0, 11.0,
];
/// From level 12 on, the ground of refinement 2 is this many times steeper.
const VALLEY_STEEPNESS: f32 = 1.8;

/// The rise across one flat-shaded hex that gives about half the deepest shading.
pub(crate) fn shading_rise_m(world: &World, level: Level) -> f32 {
    let steeper = if world.keeps_heights() || level.get() < 12 { 1.0 } else { VALLEY_STEEPNESS };
    steeper * SHADING_RISE_M[usize::from(level.get())]
}

/// The colour of a point on a flat map, before shading. `cover.wgsl` blends the same layers for the globe.
pub(crate) fn colour(node: &GroundNode, is_land: bool) -> Rgb {
    let fade_in =
        |[start, end]: [f32; 2], value: f32| ((value - start) / (end - start)).clamp(0.0, 1.0);
    if !is_land {
        let root_depth = (-node.height_m / FULL_HEIGHT_M).max(0.0).sqrt();
        let [sea, lake] =
            [&SEA_BY_ROOT_DEPTH[..], &LAKE_BY_ROOT_DEPTH].map(|by| ramp(by, root_depth));
        let water = mixed(sea, lake, fade_in([0.0, 1.0], node.marsh));
        return mixed(water, SEA_ICE, fade_in([-0.125, 0.125], node.snow));
    }
    let translucent = |[r, g, b, a]: Rgba, cover: f32| ([r, g, b], cover * f32::from(a) / 255.0);
    let moisture = fade_in(MOIST_WOODS_LUSHNESS, node.lushness);
    let woods = mixed(DRY_WOODS, ramp(&WOODS_BY_WARMTH, node.warmth), moisture);
    let layers = [
        (ramp(&ALPINE_BY_SNOW, node.snow), ALPINE_OPACITY * fade_in(ALPINE_SNOW, node.snow)),
        translucent(MARSH, fade_in([0.2, 0.7], node.marsh)),
        translucent(SAND, fade_in([0.0, 1.0], node.sand)),
        (woods, 0.88 * fade_in([-0.175, 0.175], node.trees)),
        (ramp(&ROCK_BY_LUSHNESS, node.lushness), fade_in([-0.25, 0.25], node.rock)),
        (SNOW, fade_in([-0.02, 0.02], node.snow)),
    ];
    let open = ramp(&OPEN_BY_LUSHNESS, node.lushness);
    layers.into_iter().fold(open, |below, (colour, opacity)| mixed(below, colour, opacity))
}
