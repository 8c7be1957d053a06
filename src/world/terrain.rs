//! Terrain classes, with their names and colours.

use std::fmt;

use crate::ValueError;
use crate::value::words::sentence;

macro_rules! terrains {
    ($($(#[$doc:meta])* $kind:ident $name:literal,)*) => {
        /// What covers a cell. Finer levels distinguish more terrains:
        ///
        /// | level | terrains |
        /// | --- | --- |
        /// | 0 to 2 | land and water |
        /// | 3 and 4 | water, plains, forest, desert, mountains and tundra |
        /// | 5 to 8 | the biomes, hills, mountains, lakes, and the sea by its depth |
        /// | 9 and deeper | also woods, scrub, rock, beach and snow; hills and mountains end at 12 |
        ///
        /// New kinds are only ever added at the end.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Terrain { $($(#[$doc])* $kind,)* }

        impl Terrain {
            /// Every terrain, by its discriminant. The list may grow.
            ///
            /// ```
            /// use hexorb::world::Terrain;
            ///
            /// assert_eq!(Terrain::ALL[Terrain::Marsh as usize], Terrain::Marsh);
            /// ```
            pub const ALL: &'static [Self] = &[$(Self::$kind),*];

            /// The name in files and on the command line, such as `sea_ice`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$kind => $name,)* }
            }
        }
    };
}

terrains! {
    /// Any water.
    Water "water",
    /// Sea more than 4,500 m deep.
    DeepOcean "deep_ocean",
    /// Sea from 1,500 to 4,500 m deep.
    Ocean "ocean",
    /// Sea from 200 to 1,500 m deep.
    Sea "sea",
    /// Sea less than 200 m deep.
    Shallows "shallows",
    /// Frozen sea.
    SeaIce "sea_ice",
    /// Any land.
    Land "land",
    /// Any open country.
    Plains "plains",
    /// Temperate grass.
    Grassland "grassland",
    /// Dry grass and scrub.
    Steppe "steppe",
    /// Tropical grass with scattered trees.
    Savanna "savanna",
    /// Sand and bare stone.
    Desert "desert",
    /// Temperate forest, or any forest on levels 3 and 4.
    Forest "forest",
    /// Wet tropical forest.
    Rainforest "rainforest",
    /// Cold coniferous forest.
    Taiga "taiga",
    /// Low, flat, wet ground.
    Marsh "marsh",
    /// Ground too cold for trees.
    Tundra "tundra",
    /// Rough upland.
    Hills "hills",
    /// High, rugged ground.
    Mountains "mountains",
    /// Mountains under snow all year.
    SnowyPeaks "snowy_peaks",
    /// Land under ice.
    IceCap "ice_cap",
    /// Fresh or inland water, with one level surface.
    Lake "lake",
    /// A stand of trees in open country.
    Woods "woods",
    /// Bushes and heath.
    Scrub "scrub",
    /// Cliffs, scree and bare stone.
    Rock "rock",
    /// Sand or shingle by the sea.
    Beach "beach",
    /// Ground under snow all year.
    Snow "snow",
    /// A river that is wider than a cell. Worlds of refinement 1 have none.
    River "river",
    /// Fields. This terrain is only painted by the user, never generated.
    Farmland "farmland",
}

impl Terrain {
    /// Whether this is water, frozen or not.
    pub fn is_water(self) -> bool {
        matches!(
            self,
            Self::Water
                | Self::DeepOcean
                | Self::Ocean
                | Self::Sea
                | Self::Shallows
                | Self::SeaIce
                | Self::Lake
                | Self::River
        )
    }

    /// Returns the name for display, such as `Sea ice`.
    pub(crate) fn title(self) -> String {
        sentence(self.name().replace('_', " "))
    }
}

impl fmt::Display for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Parses a [`name`](Terrain::name), ignoring case. A space or a dash may stand for the underscore.
///
/// ```
/// use hexorb::world::Terrain;
///
/// assert_eq!("Sea ice".parse(), Ok(Terrain::SeaIce));
/// assert!("lava".parse::<Terrain>().is_err());
/// ```
impl std::str::FromStr for Terrain {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let name = text.trim().to_ascii_lowercase().replace([' ', '-'], "_");
        let found = Self::ALL.iter().copied().find(|terrain| terrain.name() == name);
        found.ok_or_else(|| ValueError::new("terrain", text, "use a name such as forest"))
    }
}
