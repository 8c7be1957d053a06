//! The paper style's colours for the ground inside the hexes, shared by sheets and the globe's shaders.

use super::paper;
use crate::grid::Level;
use crate::value::colour::{Rgb, Rgba};
use crate::world::Terrain;

/// The hypsometric tints: the height in metres at which each band starts, and its colour.
pub(crate) const HEIGHT_BANDS: [(f32, Rgba); 6] = [
    (300.0, [238, 224, 182, 255]),
    (700.0, [232, 210, 160, 255]),
    (1200.0, [224, 194, 142, 255]),
    (1900.0, [216, 181, 134, 255]),
    (2800.0, [208, 171, 136, 255]),
    (3800.0, [208, 182, 164, 255]),
];
/// The depth in metres at which each band of the sea starts, and its colour. They match the sea's terrains.
pub(crate) const DEPTH_BANDS: [(f32, Rgba); 4] = [
    (0.0, [182, 211, 222, 255]),
    (200.0, [168, 202, 218, 255]),
    (1500.0, [156, 194, 214, 255]),
    (4500.0, [146, 186, 210, 255]),
];
/// The pale water along a shore.
pub(crate) const SHOAL: Rgba = [226, 238, 234, 84];
pub(crate) const WATER_LINE: Rgba = [74, 128, 164, 255];
pub(crate) const WOODS: Rgba = [176, 199, 140, 237];
pub(crate) const WOODS_EDGE: Rgba = [92, 124, 74, 255];
pub(crate) const SAND: Rgba = [244, 216, 140, 153];
pub(crate) const MARSH: Rgba = [194, 214, 190, 255];
pub(crate) const FIELDS: Rgba = [232, 219, 147, 96];
pub(crate) const BUILT: Rgba = [226, 204, 176, 255];
pub(crate) const DISTANT_ROOFS: Rgba = [190, 134, 112, 255];
pub(crate) const HOUSE_ROOF: Rgb = [150, 84, 62];
pub(crate) const STONE_ROOF: Rgb = [84, 60, 52];
pub(crate) const WALL: Rgb = [240, 230, 204];
/// The globe's hex grid is multiplied into the colour under it. These are its factors on land, water and [`BLANK`].
pub(crate) const GRID_TINT: Rgb = [178, 171, 161];
pub(crate) const SEA_GRID_TINT: Rgb = [212, 222, 229];
pub(crate) const BLANK_GRID_TINT: Rgb = [204, 199, 189];
/// Ground that the party does not know. It is paler than any terrain.
pub(crate) const BLANK: Rgba = [253, 250, 241, 255];
pub(crate) const SEA_ICE: Rgba = [228, 238, 240, 255];
pub(crate) const ICE_EDGE: Rgba = [128, 162, 186, 255];
/// Woods whose warmth is below the first value are conifers, and above the second are rainforest.
pub(crate) const WOOD_WARMTH_LIMITS: [f32; 2] = [0.345, 0.82];

/// The kinds of land cover that the paper style draws differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DrawnCover {
    Water,
    SeaIce,
    Open,
    Woods,
    Sand,
    Marsh,
    Snow,
}

impl DrawnCover {
    /// The cover that a terrain is drawn as, and whether that cover alone identifies the terrain.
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

    /// The cover's colour on low ground.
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

/// A river's line weight, from 1 to 15, given its size on a level. On levels coarser than the base it is at most 3.
pub(crate) fn river_weight(size: f64, level: Level) -> f64 {
    (1.0 + 1.15 * size.log2()).min(if level < Level::BASE { 3.0 } else { 15.0 })
}
