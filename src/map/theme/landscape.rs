//! The inks of the ground in the paper style, where it is drawn inside the hexes: on the globe and on sheets alike.

use super::paper;
use crate::grid::Level;
use crate::value::colour::Rgba;
use crate::world::Terrain;

/// The least height of each band, and its tint.
pub(crate) const HEIGHT_BANDS: [(f32, Rgba); 6] = [
    (300.0, [238, 224, 182, 255]),
    (700.0, [232, 210, 160, 255]),
    (1200.0, [224, 194, 142, 255]),
    (1900.0, [216, 181, 134, 255]),
    (2800.0, [208, 171, 136, 255]),
    (3800.0, [208, 182, 164, 255]),
];
/// The same for depths, which are those of the sea's terrains.
pub(crate) const DEPTH_BANDS: [(f32, Rgba); 4] = [
    (0.0, [182, 211, 222, 255]),
    (200.0, [168, 202, 218, 255]),
    (1500.0, [156, 194, 214, 255]),
    (4500.0, [146, 186, 210, 255]),
];
/// The pale water along a shore, and the lines in it.
pub(crate) const SHOAL: Rgba = [226, 238, 234, 84];
pub(crate) const WATER_LINE: Rgba = [74, 128, 164, 255];
pub(crate) const WOODS: Rgba = [176, 199, 140, 232];
pub(crate) const WOODS_EDGE: Rgba = [92, 124, 74, 255];
pub(crate) const SAND: Rgba = [244, 216, 140, 150];
pub(crate) const MARSH: Rgba = [194, 214, 190, 255];
pub(crate) const FIELDS: Rgba = [236, 218, 140, 96];
pub(crate) const BUILT: Rgba = [230, 206, 180, 255];
/// What the party does not know. It is paler than any ground.
pub(crate) const BLANK: Rgba = [253, 250, 241, 255];
pub(crate) const SEA_ICE: Rgba = [228, 238, 240, 255];
pub(crate) const ICE_EDGE: Rgba = [128, 162, 186, 255];
/// Colder woods than the first are conifers, and warmer than the second are rainforest.
pub(crate) const WOOD_WARMTHS: [f32; 2] = [0.345, 0.82];

/// What is drawn on a spot of ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Drawn {
    Water,
    SeaIce,
    Open,
    Woods,
    Sand,
    Marsh,
    Snow,
}

impl Drawn {
    /// What a hex of a terrain looks like, and whether that alone tells the terrain.
    pub fn of(terrain: Terrain) -> (Self, bool) {
        use Terrain::*;
        match terrain {
            SeaIce => (Self::SeaIce, true),
            Water | DeepOcean | Ocean | Sea | Shallows | Lake | River => (Self::Water, true),
            Forest | Woods | Taiga | Rainforest => (Self::Woods, true),
            Land | Plains | Grassland => (Self::Open, true),
            Desert => (Self::Sand, true),
            Marsh => (Self::Marsh, true),
            IceCap | Snow => (Self::Snow, true),
            SnowyPeaks => (Self::Snow, false),
            Beach => (Self::Sand, false),
            Steppe | Savanna | Scrub | Tundra | Rock | Hills | Mountains | Farmland => {
                (Self::Open, false)
            }
        }
    }

    pub fn is_water(self) -> bool {
        matches!(self, Self::Water | Self::SeaIce)
    }

    /// On low ground.
    pub fn ink(self) -> Rgba {
        match self {
            Self::Water => DEPTH_BANDS[0].1,
            Self::SeaIce => SEA_ICE,
            Self::Open => paper::CREAM,
            Self::Woods => paper::over(paper::CREAM, WOODS),
            Self::Sand => paper::over(paper::CREAM, SAND),
            Self::Marsh => MARSH,
            Self::Snow => paper::SNOW,
        }
    }
}

/// How heavily a river is drawn, from 1 to 15, given its size on a level. Above the base it stays thin.
pub(crate) fn river_weight(size: f64, level: Level) -> f64 {
    (1.0 + 1.15 * size.log2()).min(if level < Level::BASE { 3.0 } else { 15.0 })
}
