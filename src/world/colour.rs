//! The natural colours of the ground, as seen from orbit.

use super::Terrain::*;
use super::{Ground, Seed};
use crate::grid::CellId;
use crate::value::colour::{Rgb, mixed, ramp};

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

/// Returns a cell's unshaded colour: its terrain's colour, tinted by depth or rain, with a little per-cell noise.
pub(crate) fn natural_colour(cell: CellId, ground: &Ground) -> Rgb {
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
