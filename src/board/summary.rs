//! The values that summarise a cell for a game.

use std::fmt;

use crate::grid::Around;
use crate::people::{Feature, PlaceKind, RoadKind};
use crate::world::Ground;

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
        /// Grass, savanna or bare ground.
        Open "open",
        /// Fields, and the villages that are too many to show.
        Farmland "farmland",
        /// Bushes and dry steppe.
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
        /// A track through a small river.
        Ford "ford",
        /// Any other road over a river.
        Bridge "bridge",
        /// A boat over a lake or the sea.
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
        match (self.road?, self.river.map(|river| river.size)) {
            (RoadKind::Ferry, _) => Some(WaterCrossing::Ferry),
            (RoadKind::Track, Some(RiverSize::Small)) => Some(WaterCrossing::Ford),
            (_, size) => size.map(|_| WaterCrossing::Bridge),
        }
    }
}

/// The one place that a cell shows: a settlement, a lone site or an owner's marker.
#[derive(Clone, Debug, PartialEq)]
pub struct CellPlace {
    pub(super) name: String,
    pub(super) kind: PlaceKind,
    /// The place as the gazetteer has it, or `None` for a marker.
    pub(crate) feature: Option<Feature>,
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

    /// Describes the relief and the cover together, as in `forest` or `hills, forest`.
    pub(crate) fn country_in_words(&self) -> String {
        match (self.relief, self.cover) {
            (_, Cover::Ice) if self.is_water() => "sea ice".to_owned(),
            (Relief::Flat, Cover::Open) => "open country".to_owned(),
            (Relief::Flat, cover) => cover.to_string(),
            (relief, Cover::Open) => relief.to_string(),
            (relief, cover) => format!("{relief}, {cover}"),
        }
    }
}
