//! The game map's colours and symbols: one ground colour for each pair of relief and cover, and the inks of its lines.

use crate::board::{CellSummary, Cover, Relief, WaterCrossing};
use crate::map::symbols::symbol::Symbol;
use crate::people::PlaceKind;
use crate::value::colour::{Rgb, Rgba, mixed};

pub(crate) const LAND_GRID: Rgba = [44, 34, 24, 165];
pub(crate) const WATER_GRID: Rgba = [30, 66, 98, 120];
/// The globe's hex grid is multiplied into the colour under it. These are its factors on land and on water.
pub(crate) const GRID_TINT: Rgb = [112, 102, 90];
pub(crate) const SEA_GRID_TINT: Rgb = [150, 172, 190];
pub(crate) const NUMBER: Rgba = [30, 24, 18, 255];
pub(crate) const NUMBER_HALO: Rgba = [255, 251, 236, 180];
pub(crate) const NAME_HALO: Rgba = [255, 251, 236, 235];
pub(crate) const COAST: Rgba = [32, 62, 88, 255];
/// The bands of water beside a coast, from the outermost, and the fine line outside each.
pub(crate) const SHOALS: [Rgba; 2] = [[196, 226, 236, 255], [218, 238, 241, 255]];
pub(crate) const WATER_LINE: Rgba = [112, 164, 196, 255];
pub(crate) const WOODS_EDGE: Rgba = [58, 96, 50, 255];
pub(crate) const RIVER: Rgba = [28, 104, 180, 255];
pub(crate) const DEEP_RIVER: Rgba = [146, 208, 242, 255];
pub(crate) const RIVER_BANK: Rgba = [16, 62, 116, 255];
pub(crate) const HIGHWAY: Rgba = [222, 76, 30, 255];
pub(crate) const HIGHWAY_EDGE: Rgba = [70, 24, 14, 255];
pub(crate) const ROAD: Rgba = [122, 28, 20, 255];
pub(crate) const TRACK: Rgba = [66, 36, 18, 255];
/// The pale edge that lifts a road or a track off woods and mountains.
pub(crate) const ROAD_CASING: Rgba = [255, 248, 224, 215];
pub(crate) const BORDER: Rgba = [122, 20, 92, 255];
pub(crate) const BORDER_BAND: Rgba = [214, 72, 160, 110];

/// A built-up hex's colour lies halfway between this and its country's.
const STREETS: Rgb = [214, 168, 168];

/// Woods are conifers under this mean temperature.
const CONIFERS_C: f64 = 5.0;
/// Mountains have snow on their summits under this mean temperature.
const SNOWCAPS_C: f64 = 0.0;

/// A kind of country, which has a ground colour of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Country {
    pub is_water: bool,
    pub relief: Relief,
    pub cover: Cover,
    pub is_built_up: bool,
}

impl Country {
    pub fn of(summary: &CellSummary<'_>) -> Self {
        let CellSummary { relief, cover, is_built_up, .. } = *summary;
        Self { is_water: summary.is_water(), relief, cover, is_built_up }
    }

    pub fn is_wooded(self) -> bool {
        matches!(self.cover, Cover::Forest | Cover::Jungle)
    }

    pub fn colour(self) -> Rgb {
        // Flat ground, hills and mountains. Each is darker than the last, so that relief shows in grey.
        let by_relief = match self.cover {
            Cover::Ice if self.is_water => [[220, 234, 242]; 3],
            Cover::Open => [[245, 238, 206], [224, 190, 134], [184, 142, 102]],
            Cover::Farmland => [[238, 225, 158], [232, 206, 116], [198, 168, 92]],
            Cover::Scrub => [[208, 208, 156], [196, 178, 120], [166, 144, 104]],
            Cover::Forest => [[164, 198, 122], [154, 170, 98], [146, 146, 102]],
            Cover::Jungle => [[116, 184, 132], [108, 160, 104], [108, 138, 104]],
            Cover::Marsh => [[178, 212, 192], [166, 182, 150], [142, 152, 132]],
            Cover::Desert => [[252, 222, 168], [238, 182, 124], [208, 142, 98]],
            Cover::Tundra => [[214, 214, 202], [190, 182, 164], [168, 160, 154]],
            Cover::Ice => [[252, 253, 255], [226, 228, 238], [194, 200, 218]],
            Cover::Lake => [[160, 212, 224]; 3],
            Cover::Shallows => [[180, 216, 232]; 3],
            Cover::Sea => [[150, 196, 222]; 3],
            Cover::Ocean => [[122, 174, 210]; 3],
        };
        let colour = by_relief[self.relief as usize];
        if self.is_built_up { mixed(colour, STREETS, 0.5) } else { colour }
    }
}

/// The small drawings that are scattered over a hex. Each name is the start of some symbols' names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Glyphs {
    pub relief: Relief,
    /// The drawing of a hill or a mountain.
    pub landform: Option<&'static str>,
    pub cover: &'static str,
    /// How many drawings of the cover a flat hex has.
    pub count: usize,
    /// Whether the cover is too plain to be drawn beside a landform or a place.
    pub is_plain: bool,
}

impl Glyphs {
    pub fn of(summary: &CellSummary<'_>) -> Self {
        let (relief, warmth_c) = (summary.relief, summary.ground.temperature_c);
        let (cover, count) = match summary.cover {
            _ if summary.is_built_up => ("game/roof", 6),
            Cover::Open => ("game/grass", 1),
            Cover::Farmland => ("game/field", if summary.has_tracks { 3 } else { 2 }),
            Cover::Scrub => ("game/bush", 4),
            Cover::Forest if warmth_c < CONIFERS_C => ("game/fir", 7),
            Cover::Forest => ("game/tree", 7),
            Cover::Jungle => ("game/palm", 6),
            Cover::Marsh => ("game/reeds", 4),
            Cover::Desert => ("game/dune", 3),
            Cover::Tundra => ("game/moss", 3),
            Cover::Ice if summary.is_water() => ("game/floe", 2),
            Cover::Ice => ("game/frost", 2),
            Cover::Lake => ("game/ripples", 1),
            Cover::Shallows => ("game/shoal", 1),
            Cover::Sea => ("game/wave", 1),
            Cover::Ocean => ("game/swell", 1),
        };
        let landform = match relief {
            Relief::Flat => None,
            Relief::Hills if summary.cover == Cover::Ice => Some("game/drift"),
            Relief::Hills => Some("game/hill"),
            Relief::Mountains if summary.cover == Cover::Ice || warmth_c < SNOWCAPS_C => {
                Some("game/snowcap")
            }
            Relief::Mountains => Some("game/peak"),
        };
        let is_plain = summary.cover == Cover::Open && !summary.is_built_up;
        Self { relief, landform, cover, count, is_plain }
    }
}

/// The picture of a settlement or a lone site.
pub(crate) fn place_picture(kind: PlaceKind) -> Option<Symbol> {
    Symbol::of(&format!("game/place-{kind}"), 0)
}

pub(crate) fn crossing_picture(crossing: WaterCrossing) -> Option<Symbol> {
    let name = match crossing {
        WaterCrossing::Ford => "game/ford",
        WaterCrossing::Bridge => "game/bridge",
        WaterCrossing::Ferry => "game/boat",
    };
    Symbol::of(name, 0)
}
