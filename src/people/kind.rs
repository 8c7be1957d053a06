//! The kinds of named feature and the kinds of road.

use std::fmt;

use crate::ValueError;

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident $name:literal,)*) => {
        /// What a named place is. More kinds may be added among these, so store a kind's name and not its number.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum PlaceKind {
            $($(#[$doc])* $kind,)*
        }

        impl PlaceKind {
            pub(crate) const ALL: &[Self] = &[$(Self::$kind),*];

            /// The name in files and tables, such as `town`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }
        }
    };
}

kinds! {
    /// The seat of a realm.
    Capital "capital",
    /// Any other city.
    City "city",
    /// A market town.
    Town "town",
    /// A village.
    Village "village",
    /// A castle.
    Castle "castle",
    /// A temple.
    Temple "temple",
    /// A mine.
    Mine "mine",
    /// An inn on a lonely road.
    Inn "inn",
    /// A ruin.
    Ruin "ruin",
    /// A cave.
    Cave "cave",
    /// A tower.
    Tower "tower",
    /// A shrine.
    Shrine "shrine",
    /// A bridge over a river.
    Bridge "bridge",
    /// A ford through a river.
    Ford "ford",
    /// A ferry over a great river.
    Ferry "ferry",
    /// A summit.
    Peak "peak",
    /// Where a road crosses a crest.
    Pass "pass",
    /// The land of one ruler.
    Realm "realm",
    /// An ocean.
    Ocean "ocean",
    /// A sea.
    Sea "sea",
    /// A gulf, a bay or a sound.
    Gulf "gulf",
    /// A lake.
    Lake "lake",
    /// A river, from its source to its mouth.
    River "river",
    /// A continent.
    Continent "continent",
    /// An island.
    Island "island",
    /// Mountains or hills.
    Range "range",
    /// A forest.
    Forest "forest",
    /// A marsh.
    Marsh "marsh",
    /// A desert.
    Desert "desert",
    /// A road that the world's owner has named.
    Road "road",
    /// A border that the world's owner has named.
    Border "border",
}

impl PlaceKind {
    pub(crate) fn is_settlement(self) -> bool {
        self <= Self::Village
    }

    /// Whether this is a settlement or a lone site. The owner may change any such kind into any other.
    pub(crate) fn is_site(self) -> bool {
        self <= Self::Shrine
    }

    /// Whether this is a lone site: a castle, a ruin, a cave or another site that is not a settlement.
    pub(crate) fn is_lone_site(self) -> bool {
        self.is_site() && !self.is_settlement()
    }

    /// Whether a feature of this kind is a point, as opposed to an area or a line.
    pub(crate) fn is_point(self) -> bool {
        self <= Self::Pass
    }

    /// Whether a feature of this kind is a line, with its label running beside it.
    pub(crate) fn is_line(self) -> bool {
        matches!(self, Self::River | Self::Road | Self::Border)
    }

    pub(crate) fn is_crossing(self) -> bool {
        matches!(self, Self::Bridge | Self::Ford | Self::Ferry)
    }

    pub(crate) fn is_water(self) -> bool {
        (Self::Ocean..=Self::River).contains(&self)
    }

    /// Parses a kind's name, ignoring case.
    pub(crate) fn named(name: &str) -> Result<Self, ValueError> {
        let found = Self::ALL.iter().find(|kind| kind.name().eq_ignore_ascii_case(name.trim()));
        found.copied().ok_or_else(|| ValueError::new("kind of place", name, "use one such as town"))
    }
}

impl fmt::Display for PlaceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The kinds of road and sea route. The three kinds on land are in order of importance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum RoadKind {
    /// A way to a village or a lone site.
    Track,
    /// A way to a town.
    Road,
    /// A way between two cities.
    Highway,
    /// The part of a track, a road or a highway that crosses the sea or a lake.
    Ferry,
    /// A sea lane between two ports.
    Lane,
}

impl RoadKind {
    /// The name in files and tables, such as `highway`.
    pub fn name(self) -> &'static str {
        ["track", "road", "highway", "ferry", "lane"][self as usize]
    }
}
