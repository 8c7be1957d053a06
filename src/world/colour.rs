//! The natural colours of the ground, as seen from orbit.

use super::{Ground, Seed, Terrain};
use crate::grid::CellId;
use crate::value::colour::{Rgb, mixed, ramp};

/// The sea's colour by depth in metres.
const DEPTHS: [(f32, Rgb); 6] = [
    (0.0, [72, 168, 178]),
    (200.0, [44, 132, 164]),
    (1200.0, [28, 90, 142]),
    (3200.0, [20, 62, 116]),
    (4800.0, [15, 44, 94]),
    (7000.0, [10, 29, 70]),
];
/// The colour of lowland by its aridity index: annual rain over the rain that the temperature would dry off.
const GREENNESS: [(f32, Rgb); 5] = [
    (0.25, [222, 194, 142]),
    (0.7, [184, 166, 108]),
    (1.3, [134, 148, 84]),
    (2.2, [78, 118, 64]),
    (4.0, [44, 92, 54]),
];

impl Terrain {
    /// Its colour in hexorb's legends and materials: red, green and blue, in sRGB.
    ///
    /// ```
    /// let [red, green, blue] = hexorb::world::Terrain::Forest.colour();
    /// assert!(green > red && green > blue);
    /// ```
    pub fn colour(self) -> [u8; 3] {
        match self {
            Terrain::Water => [26, 78, 132],
            Terrain::DeepOcean => [14, 40, 88],
            Terrain::Ocean => [20, 60, 114],
            Terrain::Sea => [33, 104, 150],
            Terrain::Shallows => [60, 152, 172],
            Terrain::SeaIce => [212, 226, 236],
            Terrain::Land => [118, 142, 82],
            Terrain::Plains => [138, 150, 90],
            Terrain::Grassland => [124, 148, 86],
            Terrain::Steppe => [180, 166, 112],
            Terrain::Savanna => [152, 152, 88],
            Terrain::Desert => [214, 186, 138],
            Terrain::Forest => [66, 112, 62],
            Terrain::Rainforest => [32, 88, 48],
            Terrain::Taiga => [58, 92, 74],
            Terrain::Marsh => [76, 122, 104],
            Terrain::Tundra => [146, 148, 128],
            Terrain::Hills => [134, 126, 86],
            Terrain::Mountains => [136, 118, 102],
            Terrain::SnowyPeaks => [226, 226, 230],
            Terrain::IceCap => [240, 245, 250],
            Terrain::Lake => [52, 128, 170],
            Terrain::River => [58, 138, 184],
            Terrain::Woods => [76, 114, 60],
            Terrain::Scrub => [120, 132, 76],
            Terrain::Rock => [146, 134, 120],
            Terrain::Beach => [226, 208, 158],
            Terrain::Farmland => [178, 168, 92],
            Terrain::Snow => [236, 240, 246],
        }
    }
}

/// Returns a cell's unshaded colour: its terrain's colour, tinted by depth or rain, with a little per-cell noise.
pub(crate) fn natural_colour(cell: CellId, ground: &Ground) -> Rgb {
    let own = ground.terrain.colour();
    let by_depth = || ramp(&DEPTHS, -ground.elevation_m as f32);
    let by_rain = || {
        ramp(&GREENNESS, (ground.rain_mm / (20.0 * ground.temperature_c.max(2.0) + 160.0)) as f32)
    };
    let (colour, variation) = match ground.terrain {
        Terrain::SeaIce => (own, 0.016),
        Terrain::IceCap | Terrain::SnowyPeaks | Terrain::Snow => (own, 0.012),
        Terrain::Lake | Terrain::River | Terrain::Beach => (own, 0.02),
        Terrain::Water => (mixed(own, by_depth(), 0.55), 0.03),
        water if water.is_water() => (mixed(own, by_depth(), 0.8), 0.022),
        Terrain::Mountains
        | Terrain::Tundra
        | Terrain::Land
        | Terrain::Rock
        | Terrain::Woods
        | Terrain::Marsh => (mixed(own, by_rain(), 0.16), 0.04),
        Terrain::Hills => (mixed(own, by_rain(), 0.45), 0.04),
        Terrain::Savanna | Terrain::Rainforest => (mixed(own, by_rain(), 0.55), 0.035),
        _ => (mixed(own, by_rain(), 0.33), 0.035),
    };
    let [hash, ..] = Seed::from(0).mix(cell.to_bits()).signed_units();
    mixed(colour, [0; 3], variation * hash as f32)
}
