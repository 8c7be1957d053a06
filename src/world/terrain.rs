//! Terrain classes, with their names and colours.

use std::fmt;

use crate::ValueError;
use crate::value::words::capitalised;

macro_rules! terrains {
    ($($(#[$doc:meta])* $kind:ident $name:literal $colour:tt,)*) => {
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

            /// The terrain's colour in hexorb's legends and materials: red, green and blue, in sRGB.
            ///
            /// ```
            /// let [red, green, blue] = hexorb::world::Terrain::Forest.colour();
            /// assert!(green > red && green > blue);
            /// ```
            pub fn colour(self) -> [u8; 3] {
                match self { $(Self::$kind => $colour,)* }
            }
        }
    };
}

terrains! {
    /// Any water.
    Water "water" [26, 78, 132],
    /// Sea more than 4,500 m deep.
    DeepOcean "deep_ocean" [14, 40, 88],
    /// Sea from 1,500 to 4,500 m deep.
    Ocean "ocean" [20, 60, 114],
    /// Sea from 200 to 1,500 m deep.
    Sea "sea" [33, 104, 150],
    /// Sea less than 200 m deep.
    Shallows "shallows" [60, 152, 172],
    /// Frozen sea.
    SeaIce "sea_ice" [212, 226, 236],
    /// Any land.
    Land "land" [118, 142, 82],
    /// Any open country.
    Plains "plains" [138, 150, 90],
    /// Temperate grass.
    Grassland "grassland" [124, 148, 86],
    /// Dry grass and scrub.
    Steppe "steppe" [180, 166, 112],
    /// Tropical grass with scattered trees.
    Savanna "savanna" [152, 152, 88],
    /// Sand and bare stone.
    Desert "desert" [214, 186, 138],
    /// Temperate forest, or any forest on levels 3 and 4.
    Forest "forest" [66, 112, 62],
    /// Wet tropical forest.
    Rainforest "rainforest" [32, 88, 48],
    /// Cold coniferous forest.
    Taiga "taiga" [58, 92, 74],
    /// Low, flat, wet ground.
    Marsh "marsh" [76, 122, 104],
    /// Ground too cold for trees.
    Tundra "tundra" [146, 148, 128],
    /// Rough upland.
    Hills "hills" [134, 126, 86],
    /// High, rugged ground.
    Mountains "mountains" [136, 118, 102],
    /// Mountains under snow all year.
    SnowyPeaks "snowy_peaks" [226, 226, 230],
    /// Land under ice.
    IceCap "ice_cap" [240, 245, 250],
    /// Fresh or inland water, with one level surface.
    Lake "lake" [52, 128, 170],
    /// A stand of trees in open country.
    Woods "woods" [76, 114, 60],
    /// Bushes and heath.
    Scrub "scrub" [120, 132, 76],
    /// Cliffs, scree and bare stone.
    Rock "rock" [146, 134, 120],
    /// Sand or shingle by the sea.
    Beach "beach" [226, 208, 158],
    /// Ground under snow all year.
    Snow "snow" [236, 240, 246],
    /// A river that is wider than a cell. Worlds of refinement 1 have none.
    River "river" [58, 138, 184],
    /// Fields. This terrain is only painted by the user, never generated.
    Farmland "farmland" [178, 168, 92],
}

impl Terrain {
    /// Whether this is water, frozen or not.
    pub fn is_water(self) -> bool {
        use Terrain::*;
        matches!(self, Water | DeepOcean | Ocean | Sea | Shallows | SeaIce | Lake | River)
    }

    /// Returns the name for display, such as `Sea ice`.
    pub(crate) fn title(self) -> String {
        capitalised(self.name().replace('_', " "))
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
