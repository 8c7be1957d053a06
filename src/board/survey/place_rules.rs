//! Which ranks of place a grid lists, and which of those it thins.

use crate::grid::Level;
use crate::people::{Feature, PlaceDensity, Rank, TOWN_LEVEL, VILLAGE_LEVEL};

#[derive(Clone, Copy)]
pub(super) struct PlaceRules {
    /// The grid's level, or `None` for a coarse grid.
    pub fine_level: Option<Level>,
    /// The smallest rank of place that may be shown.
    pub listed: Rank,
    /// The smallest rank that is shown in full, with the world's own roads between its places.
    pub in_full: Option<Rank>,
    /// The density of the ranks that are thinned. Each level past the villages' has room for four times as many.
    pub density: f32,
}

impl PlaceRules {
    pub fn new(fine_level: Option<Level>, density: PlaceDensity) -> Self {
        let finer = fine_level.map_or(0, |level| level.get().saturating_sub(VILLAGE_LEVEL.get()));
        let density = density.get() as f32 * 4.0_f32.powi(finer.into());
        let (listed, in_full) = match (fine_level.map(Level::get), density >= 1.0) {
            (None, _) | (Some(..=7), false) => (Rank::Great, None),
            (Some(..=7), true) => (Rank::Great, Some(Rank::Great)),
            (Some(8), _) => (Rank::Towns, Some(Rank::Great)),
            (Some(9), false) => (Rank::Villages, Some(Rank::Great)),
            (Some(9), true) | (Some(10), _) | (Some(11..), false) => {
                (Rank::Villages, Some(Rank::Towns))
            }
            (Some(11..), true) => (Rank::Villages, Some(Rank::Villages)),
        };
        Self { fine_level, listed, in_full, density }
    }

    /// The smallest rank that gets roads and farmland. On the towns' level, villages and lone sites get neither, so a
    /// route there need not generate them.
    pub fn travelled_rank(self) -> Rank {
        if self.fine_level == Some(TOWN_LEVEL) { Rank::Towns } else { self.listed }
    }

    /// Whether the world's own roads reach every generated place, so that only the owner's places need side roads.
    pub fn keeps_all_roads(self) -> bool {
        self.in_full == Some(Rank::Villages)
    }

    /// Whether a generated place can affect travel.
    pub fn affects_travel(self, feature: &Feature) -> bool {
        feature.rank <= self.travelled_rank()
    }
}
