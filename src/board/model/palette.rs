//! The colours of the board game.

use std::fmt;

use crate::board::summary::named_enum;
use crate::board::{CellSummary, Cover, Relief};
use crate::value::colour::{Rgb, mixed, ramp};
use crate::world::{Ground, Terrain};

macro_rules! paints {
    ($($paint:ident $name:literal $colour:tt,)*) => {
        named_enum! {
            /// A material of the board game. An OBJ has one for each of these, by name.
            pub enum Paint { $($paint $name,)* }
        }

        impl Paint {
            pub fn colour(self) -> Rgb {
                match self { $(Self::$paint => $colour,)* }
            }
        }
    };
}

paints! {
    DeepOcean "deep_ocean" [28, 74, 158],
    Ocean "ocean" [34, 100, 184],
    Sea "sea" [46, 136, 204],
    Shallows "shallows" [70, 182, 214],
    Lake "lake" [64, 164, 216],
    River "river" [52, 158, 232],
    SeaIce "sea_ice" [204, 226, 242],
    Grass "grass" [126, 180, 72],
    DryGrass "dry_grass" [190, 186, 84],
    Pasture "pasture" [156, 190, 80],
    Steppe "steppe" [200, 178, 104],
    ForestFloor "forest_floor" [90, 158, 62],
    TaigaFloor "taiga_floor" [84, 134, 92],
    JungleFloor "jungle_floor" [50, 138, 64],
    Marsh "marsh" [96, 148, 112],
    Sand "sand" [226, 190, 126],
    Tundra "tundra" [166, 174, 146],
    Snow "snow" [242, 246, 252],
    Scree "scree" [152, 142, 124],
    Earth "earth" [148, 102, 62],
    Glacier "glacier" [164, 200, 226],
    Road "road" [150, 104, 66],
    Wood "wood" [110, 74, 48],
    Leaves "leaves" [46, 128, 50],
    LightLeaves "light_leaves" [84, 150, 48],
    DarkLeaves "dark_leaves" [30, 102, 52],
    Needles "needles" [32, 98, 70],
    DryLeaves "dry_leaves" [122, 142, 58],
    Turf "turf" [132, 172, 70],
    DryTurf "dry_turf" [186, 148, 88],
    Moss "moss" [140, 156, 116],
    Dune "dune" [250, 214, 138],
    Rock "rock" [126, 118, 122],
    Sandstone "sandstone" [198, 132, 84],
    Wheat "wheat" [234, 198, 84],
    Crop "crop" [104, 164, 60],
    Soil "soil" [158, 116, 70],
    Plaster "plaster" [246, 236, 214],
    Masonry "masonry" [204, 198, 188],
    RedRoof "red_roof" [206, 68, 46],
    OrangeRoof "orange_roof" [222, 116, 56],
    SlateRoof "slate_roof" [62, 92, 150],
    Gold "gold" [240, 190, 60],
    Shadow "shadow" [34, 30, 34],
}

/// The sea's colour by its depth in metres.
const SEA_RAMP: [(f32, Rgb); 5] = [
    (0.0, [76, 190, 216]),
    (500.0, [50, 150, 210]),
    (2000.0, [38, 116, 196]),
    (4000.0, [30, 86, 172]),
    (5500.0, [26, 66, 148]),
];
/// Forest is coniferous where the mean temperature is below this.
pub(super) const CONIFERS_C: f64 = 6.0;

/// How dry open ground is, from 0 for a meadow to 1 for savanna, by the aridity index.
pub(super) fn dryness(ground: &Ground) -> f32 {
    let aridity_index = ground.rain_mm / (20.0 * ground.temperature_c.max(2.0) + 160.0);
    (2.1 - aridity_index).clamp(0.0, 1.0) as f32
}

impl Paint {
    const SEAS: [Self; 4] = [Self::DeepOcean, Self::Ocean, Self::Sea, Self::Shallows];

    /// The sea's paint that is nearest to a colour.
    pub(super) fn of_sea(colour: Rgb) -> Self {
        Self::SEAS
            .into_iter()
            .min_by_key(|sea| sea.colour()[1].abs_diff(colour[1]))
            .unwrap_or(Self::Sea)
    }

    /// Whether this is liquid water, which glints.
    pub fn is_glossy(self) -> bool {
        Self::SEAS.contains(&self) || matches!(self, Self::Lake | Self::River)
    }

    /// The material of a cell's top, and its colour, which shades into that of its neighbours in climate or depth.
    pub(super) fn of_top(summary: &CellSummary<'_>, is_land_and_water: bool) -> (Self, Rgb) {
        let ground = &summary.ground;
        let paint = match summary.cover {
            Cover::Ice if summary.is_water() => Self::SeaIce,
            Cover::Ice => Self::Snow,
            Cover::Open if ground.terrain == Terrain::Steppe && !is_land_and_water => Self::Steppe,
            Cover::Open if dryness(ground) > 0.5 && !is_land_and_water => Self::DryGrass,
            Cover::Open => Self::Grass,
            Cover::Farmland => Self::Pasture,
            Cover::Scrub => Self::Steppe,
            Cover::Forest if ground.temperature_c < CONIFERS_C => Self::TaigaFloor,
            Cover::Forest => Self::ForestFloor,
            Cover::Jungle => Self::JungleFloor,
            Cover::Marsh => Self::Marsh,
            Cover::Desert => Self::Sand,
            Cover::Tundra => Self::Tundra,
            Cover::Lake => Self::Lake,
            Cover::Shallows => Self::Shallows,
            Cover::Sea => Self::Sea,
            Cover::Ocean => Self::Ocean,
        };
        let colour = match paint {
            _ if is_land_and_water => paint.colour(),
            Self::Shallows | Self::Sea | Self::Ocean => ramp(&SEA_RAMP, -ground.elevation_m as f32),
            Self::Grass | Self::DryGrass => {
                mixed(Self::Grass.colour(), Self::DryGrass.colour(), dryness(ground))
            }
            _ => paint.colour(),
        };
        match summary.relief {
            Relief::Mountains if paint != Self::Snow => {
                (Self::Scree, mixed(colour, Self::Scree.colour(), 0.6))
            }
            _ => (paint, colour),
        }
    }
}

/// Multiplies a colour's brightness.
pub(super) fn shaded(colour: Rgb, brightness: f32) -> Rgb {
    colour.map(|channel| (f32::from(channel) * brightness + 0.5) as u8)
}
