//! The natural colours of the ground, as seen from orbit.

use super::Terrain::*;
use super::{Ground, Seed, Terrain};
use crate::grid::{CellId, Level};
use crate::value::colour::{Rgb, mixed, ramp};
use crate::value::curves::smoothstep;

/// Levels up to this one have at most six terrains, in clean, bright colours.
pub(crate) const FINEST_SIMPLE_LEVEL: Level = Level::clamped(4);
/// On those levels, the colour of shallow water, and the depths between which it takes over.
const SIMPLE_SHALLOWS: Rgb = [74, 178, 226];
const SIMPLE_SHALLOWS_DEPTH_M: [f64; 2] = [3600.0, 300.0];
/// On those levels, the colour of frozen ground and water, and the mean temperatures between which it takes over.
pub(crate) const SIMPLE_FROST: Rgb = [240, 247, 252];
const SIMPLE_FROST_C: [f64; 2] = [-5.0, -15.0];

/// The sea's colour by depth in metres.
const SEA_RAMP: [(f32, Rgb); 6] = [
    (0.0, [72, 168, 178]),
    (200.0, [44, 132, 164]),
    (1200.0, [28, 90, 142]),
    (3200.0, [20, 62, 116]),
    (4800.0, [15, 44, 94]),
    (7000.0, [10, 29, 70]),
];
/// The colour of lowland by its aridity index: annual rain over a Köppen-like threshold of 20·°C + 160 mm.
const VEGETATION_RAMP: [(f32, Rgb); 5] = [
    (0.25, [222, 194, 142]),
    (0.7, [184, 166, 108]),
    (1.3, [134, 148, 84]),
    (2.2, [78, 118, 64]),
    (4.0, [44, 92, 54]),
];

impl Terrain {
    /// The terrain's colour in the legends and materials of one level.
    pub(crate) fn colour_on(self, level: Level) -> Rgb {
        match self {
            _ if level > FINEST_SIMPLE_LEVEL => self.colour(),
            Water => [38, 116, 200],
            Land => [118, 192, 88],
            Plains => [160, 208, 96],
            Forest => [52, 152, 76],
            Desert => [246, 214, 130],
            Mountains => [190, 142, 104],
            Tundra => [190, 212, 200],
            _ => self.colour(),
        }
    }
}

/// How much of [`SIMPLE_FROST`] is in the colour of a cell on a level up to [`FINEST_SIMPLE_LEVEL`], from 0 to 1.
pub(crate) fn frost_share(ground: &Ground) -> f32 {
    let cold = smoothstep(SIMPLE_FROST_C[0], SIMPLE_FROST_C[1], ground.temperature_c) as f32;
    match ground.terrain {
        Water => 0.68 * cold,
        Land | Tundra => cold,
        _ => 0.0,
    }
}

/// The colour of a cell on a level up to [`FINEST_SIMPLE_LEVEL`]: its terrain's, paler in shallows and in the cold.
fn simple_colour(level: Level, ground: &Ground) -> Rgb {
    let mut colour = ground.terrain.colour_on(level);
    if ground.terrain == Water {
        let [deep_m, shallow_m] = SIMPLE_SHALLOWS_DEPTH_M;
        let shallowness = smoothstep(deep_m, shallow_m, ground.surface_m - ground.elevation_m);
        colour = mixed(colour, SIMPLE_SHALLOWS, shallowness as f32);
    }
    mixed(colour, SIMPLE_FROST, frost_share(ground))
}

/// Returns a cell's unshaded colour: its terrain's colour, tinted by depth or rain, with a little per-cell noise.
pub(crate) fn natural_colour(cell: CellId, ground: &Ground) -> Rgb {
    if cell.level() <= FINEST_SIMPLE_LEVEL {
        return simple_colour(cell.level(), ground);
    }
    let base = ground.terrain.colour();
    let by_depth = || ramp(&SEA_RAMP, -ground.elevation_m as f32);
    let aridity_index = || ground.rain_mm / (20.0 * ground.temperature_c.max(2.0) + 160.0);
    let by_rain = || ramp(&VEGETATION_RAMP, aridity_index() as f32);
    let (colour, variation) = match ground.terrain {
        SeaIce => (base, 0.016),
        IceCap | SnowyPeaks | Snow => (base, 0.012),
        Lake | River | Beach => (base, 0.02),
        Water => (mixed(base, by_depth(), 0.55), 0.03),
        water if water.is_water() => (mixed(base, by_depth(), 0.8), 0.022),
        Mountains | Tundra | Land | Rock | Woods | Marsh => (mixed(base, by_rain(), 0.16), 0.04),
        Hills => (mixed(base, by_rain(), 0.45), 0.04),
        Savanna | Rainforest => (mixed(base, by_rain(), 0.55), 0.035),
        _ => (mixed(base, by_rain(), 0.33), 0.035),
    };
    let [hash, ..] = Seed::from(0).mix(cell.to_bits()).signed_units();
    mixed(colour, [0; 3], variation * hash as f32)
}
