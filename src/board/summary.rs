//! The values that summarise a cell for a game.

use std::fmt;

use crate::grid::Around;
use crate::people::local::{MIN_CROSSING_M3S, crossing_kind};
use crate::people::{Feature, PlaceKind, RoadKind};
use crate::world::{Ground, Terrain};

/// Defines a public enum whose variants have names for files and tables.
macro_rules! named_enum {
    ($(#[$meta:meta])* pub enum $kind:ident { $($(#[$doc:meta])* $variant:ident $name:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $kind { $($(#[$doc])* $variant,)* }

        impl $kind {
            /// Every value, by its discriminant.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// The name in files and tables, in lower case.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }

        impl fmt::Display for $kind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
pub(super) use named_enum;

named_enum! {
    /// How much the height varies inside a cell, for the cell's size. Water is flat.
    pub enum Relief {
        /// Level ground, whether low or high.
        Flat "flat",
        /// Rolling or broken ground.
        Hills "hills",
        /// Steep and rugged ground.
        Mountains "mountains",
    }
}

named_enum! {
    /// What covers most of a cell.
    #[non_exhaustive]
    pub enum Cover {
        /// Grass, steppe, savanna or bare ground.
        Open "open",
        /// Fields, and the villages that are too many to show.
        Farmland "farmland",
        /// Bushes, and the thin growth of dry hills.
        Scrub "scrub",
        /// Temperate or coniferous forest.
        Forest "forest",
        /// Tropical rainforest.
        Jungle "jungle",
        /// Wetland.
        Marsh "marsh",
        /// Sand or stone with little rain.
        Desert "desert",
        /// Ground too cold for trees.
        Tundra "tundra",
        /// Ice or lasting snow, on land or on water.
        Ice "ice",
        /// Fresh or inland water.
        Lake "lake",
        /// Sea less than 200 m deep.
        Shallows "shallows",
        /// Sea from 200 to 1,500 m deep.
        Sea "sea",
        /// Sea more than 1,500 m deep.
        Ocean "ocean",
    }
}

named_enum! {
    /// How large a river is among those that a board shows.
    pub enum RiverSize {
        /// Less than three times the smallest flow that is shown.
        Small "small",
        /// From three to twelve times the smallest flow that is shown, or drawn by the world's owner.
        Medium "medium",
        /// More than twelve times the smallest flow that is shown.
        Large "large",
    }
}

named_enum! {
    /// How a road crosses water.
    pub enum WaterCrossing {
        /// A road through a small river.
        Ford "ford",
        /// A bridge over a river.
        Bridge "bridge",
        /// A boat over a lake, the sea, or a river too great for a bridge.
        Ferry "ferry",
    }
}

impl Cover {
    /// Whether this is open sea of any depth.
    pub(super) fn is_sea(self) -> bool {
        matches!(self, Self::Shallows | Self::Sea | Self::Ocean)
    }

    /// Whether this is a lake or the sea, and not frozen.
    pub(super) fn is_open_water(self) -> bool {
        self.is_sea() || self == Self::Lake
    }
}

impl RiverSize {
    /// The size of a river whose flow is this many times the smallest that is shown.
    pub(super) fn of(times_smallest: f64) -> Self {
        match times_smallest {
            ..3.0 => Self::Small,
            ..12.0 => Self::Medium,
            _ => Self::Large,
        }
    }
}

/// A river along one side of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SideRiver {
    /// How large the river is among those that the board shows.
    pub size: RiverSize,
    /// Whether it flows along side k from corner k to corner k + 1, which is anticlockwise around the cell.
    pub is_anticlockwise: bool,
    /// The mean annual discharge. It is 0 for a river that the world's owner drew.
    pub flow_m3s: f32,
    /// The height of the water above sea level.
    pub surface_m: f32,
    /// The flow that decides how the river is crossed: the one that it would have on a planet of Earth's size.
    pub(crate) obstacle_m3s: f32,
}

/// How much a river hinders a traveller who has no road.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RiverDepth {
    /// Crossed with no delay.
    Stream,
    Fordable,
    /// Crossed only by swimming.
    Deep,
}

impl SideRiver {
    /// The flow that a river of the world's owner, or a hex of river terrain, is taken to have.
    pub(super) const ASSUMED_M3S: f32 = 150.0;

    /// A river that the world's owner drew.
    pub(super) fn drawn(is_anticlockwise: bool, surface_m: f32) -> Self {
        let (size, obstacle_m3s) = (RiverSize::Medium, Self::ASSUMED_M3S);
        Self { size, is_anticlockwise, flow_m3s: 0.0, surface_m, obstacle_m3s }
    }

    pub(crate) fn depth(self) -> RiverDepth {
        match crossing_kind(RoadKind::Track, self.obstacle_m3s) {
            _ if self.obstacle_m3s < MIN_CROSSING_M3S => RiverDepth::Stream,
            PlaceKind::Ford => RiverDepth::Fordable,
            _ => RiverDepth::Deep,
        }
    }
}

/// What runs along or across one side of a cell. The two cells of a side agree.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CellSide {
    /// The river along the side. Both its banks are land.
    pub river: Option<SideRiver>,
    /// The road that crosses the side, from one cell's centre to the other's.
    pub road: Option<RoadKind>,
    /// Whether a realm's border runs along the side.
    pub is_border: bool,
}

impl CellSide {
    /// How the side's road crosses water, if it does.
    pub fn crossing(&self) -> Option<WaterCrossing> {
        let kind = match self.road? {
            RoadKind::Ferry => PlaceKind::Ferry,
            road => crossing_kind(road, self.river?.obstacle_m3s),
        };
        Some(match kind {
            PlaceKind::Ford => WaterCrossing::Ford,
            PlaceKind::Bridge => WaterCrossing::Bridge,
            _ => WaterCrossing::Ferry,
        })
    }
}

/// The one place that a cell shows: a settlement, a lone site or an owner's marker.
#[derive(Clone, Debug, PartialEq)]
pub struct CellPlace {
    pub(super) name: String,
    pub(super) kind: PlaceKind,
    /// The place as the gazetteer has it, or `None` for a marker.
    pub(crate) feature: Option<Feature>,
    /// For a marker, its index among the campaign's markers.
    pub(crate) marker_index: Option<usize>,
    pub(crate) is_secret: bool,
}

impl CellPlace {
    /// The place's name. A marker's may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The kind of place.
    pub fn kind(&self) -> PlaceKind {
        self.kind
    }

    /// The population of a city, a town or a village. A marker has none.
    pub fn population(&self) -> Option<u32> {
        self.feature.as_ref()?.population
    }
}

/// One answer to each question that a game asks of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CellSummary<'a> {
    /// The cell's height, terrain and climate. On a level it is what [`World::ground`](crate::world::World::ground)
    /// gives. On a Goldberg grid it is the mean of the cell's land, or of its water.
    pub ground: Ground,
    /// How rugged the cell is.
    pub relief: Relief,
    /// What covers the cell.
    pub cover: Cover,
    /// The cell's most important place, if the board shows it.
    pub place: Option<&'a CellPlace>,
    /// The name of the cell's realm.
    pub realm: Option<&'a str>,
    /// The cell's sides, in the order of [`Grid::across_sides`](crate::grid::Grid::across_sides).
    pub sides: Around<CellSide>,
    /// Whether the cell is farmland with village tracks that are too many to show.
    pub(crate) has_tracks: bool,
    /// Whether the cell lies among a settlement's houses. Only cells far smaller than a town do.
    pub(crate) is_built_up: bool,
}

impl CellSummary<'_> {
    /// Whether the cell is water, frozen or not.
    pub fn is_water(&self) -> bool {
        self.ground.terrain.is_water()
    }

    /// The indices of the sides that have a river.
    pub fn river_sides(&self) -> impl Iterator<Item = usize> {
        (0..self.sides.len()).filter(|&side| self.sides[side].river.is_some())
    }

    /// The indices of the sides that a road crosses.
    pub fn road_sides(&self) -> impl Iterator<Item = usize> {
        (0..self.sides.len()).filter(|&side| self.sides[side].road.is_some())
    }

    /// Describes the cell's kind of country, as in `forest`, `wooded hills` or `built-up area`.
    pub(crate) fn country_in_words(&self) -> String {
        match (self.is_built_up, self.relief, self.cover) {
            (false, ..) => self.relief_and_cover_in_words(),
            (true, Relief::Flat, Cover::Farmland) => "built-up area".to_owned(),
            (true, relief, Cover::Farmland) => format!("built-up {relief}"),
            (true, ..) => format!("built-up {}", self.relief_and_cover_in_words()),
        }
    }

    fn relief_and_cover_in_words(&self) -> String {
        let adjective = match (self.relief, self.cover) {
            (_, Cover::Ice) if self.is_water() => return "sea ice".to_owned(),
            _ if self.ground.terrain == Terrain::River => return "wide river".to_owned(),
            (Relief::Flat, Cover::Open) => return "open country".to_owned(),
            (Relief::Flat, cover) => return cover.to_string(),
            (relief, Cover::Open) => return relief.to_string(),
            (_, Cover::Farmland) => "farmed",
            (_, Cover::Forest) => "wooded",
            (_, Cover::Marsh) => "boggy",
            (_, Cover::Ice) => "snowy",
            (_, cover) => cover.name(),
        };
        format!("{adjective} {}", self.relief)
    }
}
