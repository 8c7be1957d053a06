//! The table of daily travel distances. All speeds come from it, and the user can edit it.

use crate::ValueError;
use crate::value::{Choice, choices, within};
use crate::world::Terrain;

choices! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum TravelMode {
        /// Walking
        Foot = "foot",
        /// Riding
        Horse = "horse",
        /// With a wagon, which needs roads to cross rivers and mountains
        Wagon = "wagon",
        /// By sea, lake and large river
        Ship = "ship",
    }
}

choices! {
    /// The rows of the table.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum TravelCondition {
        /// Roads and highways
        Road = "road",
        /// Tracks and trails
        Trail = "trail",
        /// Grass, steppe, savanna, farmland, tundra and beach
        Open = "open",
        /// Forest, taiga, woods and scrub
        Woods = "woods",
        /// Hills and rock
        Hills = "hills",
        /// Desert
        Desert = "desert",
        /// Marsh and rainforest
        Marsh = "marsh",
        /// Mountains
        Mountains = "mountains",
        /// Snow, snowy peaks and ice
        Snow = "snow",
        /// The sea and lakes; on land, the ferries that roads have over them
        Water = "water",
        /// Along a large river, or one that you have drawn
        River = "river",
        /// Height gained, on top of the distance
        Climb = "climb",
        /// Crossing a small river that has no bridge
        Ford = "ford",
        /// Crossing a great river by a road's ferry
        Ferry = "ferry",
        /// Crossing a larger river away from any road
        Swim = "swim",
    }
}

impl TravelMode {
    /// The mode as a phrase, such as `on foot`.
    pub fn in_words(self) -> &'static str {
        ["on foot", "on horse", "by wagon", "by ship"][self as usize]
    }
}

impl TravelCondition {
    /// The row that applies to a terrain away from roads.
    pub(super) fn over(terrain: Terrain) -> Self {
        use Terrain::*;
        match terrain {
            Forest | Taiga | Woods | Scrub => Self::Woods,
            Hills | Rock => Self::Hills,
            Desert => Self::Desert,
            Marsh | Rainforest | River => Self::Marsh,
            Mountains => Self::Mountains,
            SnowyPeaks | Snow | IceCap | SeaIce => Self::Snow,
            Water | DeepOcean | Ocean | Sea | Shallows | Lake => Self::Water,
            Land | Plains | Grassland | Steppe | Savanna | Tundra | Beach | Farmland => Self::Open,
        }
    }

    /// Whether the row is in kilometres. `Climb` is in metres, and the rows after it count crossings.
    pub fn is_distance(self) -> bool {
        (self as usize) < Self::Climb as usize
    }
}

/// The amount covered in a day, by [`TravelCondition`] (row) and [`TravelMode`] (column). 0 is impassable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TravelTable([[f64; 4]; TravelCondition::ALL.len()]);

impl Default for TravelTable {
    fn default() -> Self {
        Self([
            [32.0, 48.0, 28.0, 0.0],
            [28.0, 40.0, 18.0, 0.0],
            [24.0, 32.0, 14.0, 0.0],
            [18.0, 20.0, 6.0, 0.0],
            [18.0, 20.0, 8.0, 0.0],
            [16.0, 20.0, 8.0, 0.0],
            [10.0, 8.0, 0.0, 0.0],
            [10.0, 8.0, 0.0, 0.0],
            [12.0, 10.0, 0.0, 0.0],
            [40.0, 40.0, 40.0, 130.0],
            [0.0, 0.0, 0.0, 50.0],
            [3000.0, 2400.0, 1200.0, 0.0],
            [16.0, 24.0, 8.0, 0.0],
            [4.0, 4.0, 3.0, 0.0],
            [2.0, 2.0, 0.0, 0.0],
        ])
    }
}

impl TravelTable {
    pub const MAX_PER_DAY: f64 = 100_000.0;
    /// A smaller amount is stored as 0.
    const MIN_PER_DAY: f64 = 0.01;

    pub fn per_day(&self, condition: TravelCondition, mode: TravelMode) -> f64 {
        self.0[condition as usize][mode as usize]
    }

    pub fn set(
        &mut self,
        condition: TravelCondition,
        mode: TravelMode,
        amount: f64,
    ) -> Result<(), ValueError> {
        let amount = within("day's travel", amount, 0.0, Self::MAX_PER_DAY)?;
        self.0[condition as usize][mode as usize] =
            if amount < Self::MIN_PER_DAY { 0.0 } else { amount };
        Ok(())
    }
}
