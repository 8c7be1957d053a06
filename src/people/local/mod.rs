//! Towns, villages, lone sites, streams and detailed roads, generated on demand.
//!
//! Everything here is a pure function of the stored people, the ground as it was when the world was settled, and
//! a seed. Each step is computed by chunk from the earlier steps nearby, so neither the order of queries nor the
//! caches affect any result. A saved world records the version of these rules, and a released version is frozen.
//!
//! ```text
//! level 9:  refined highways ─► towns ─► their roads
//! level 11: refined roads ─► villages, lone sites ─► their tracks ─► bridges
//! ```

mod borders;
mod crossings;
mod legs;
mod naming;
mod network;
mod new_roads;
mod routing;
mod settle;
mod settlements;
mod streams;
mod wilds;

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::PlaceKind;
use super::chunk::Chunk;
use super::feature::{Feature, PlaceId, Rank, Site};
use super::geometry::{Cap, Edge};
use super::land::LandCache;
use super::names::{Draft, name_hash, word_hash};
use super::stored::{FeatureNumber, StoredPeople};
use crate::grid::{CellId, Level};
use crate::value::cache::Cache;
use crate::world::Seed;
pub(crate) use crossings::{MIN_CROSSING_M3S, crossing_kind};
use naming::{NameCandidate, NameGroup, WordChoice};
pub(crate) use network::{Link, Nodes, RoadNode};
pub(crate) use routing::{Router, Travel, relative_neighbours};
pub(crate) use settlements::{root_for, site_bonus};

/// The level on which towns are chosen and their roads are first routed.
pub(crate) const TOWN_LEVEL: Level = Level::clamped(9);
/// The level on which villages and lone sites are chosen and their tracks are first routed.
pub(crate) const VILLAGE_LEVEL: Level = Level::clamped(11);
const GROUND_SALT: u64 = 0x6c61_6e64;

/// The index of a stored feature, with the centre of its first cell.
struct StoredPoint {
    point: glam::DVec3,
    index: usize,
}

/// A world's people before the owner's edits.
pub(crate) struct PeopledWorld {
    pub stored: Arc<StoredPeople>,
    pub lands: Arc<LandCache>,
    /// The seed of the people, which changes each time that they are regenerated.
    pub seed: Seed,
    density: f32,
    stored_points: Vec<StoredPoint>,
    stored_ids: FxHashMap<PlaceId, usize>,
    stored_words: OnceLock<FxHashSet<u64>>,
    base_networks: OnceLock<FxHashMap<(Travel, Chunk), Nodes>>,
    settled: Cache<(Site, Level), CellId>,
    cell_bounds: Cache<CellId, settle::CellBounds>,
    realms: Cache<CellId, FeatureNumber>,
    settlements: Cache<Chunk, Vec<Draft>>,
    wilds: Cache<Chunk, Vec<Draft>>,
    candidates: Cache<(NameGroup, Chunk), Vec<NameCandidate>>,
    first_choices: Cache<(NameGroup, Chunk), Vec<WordChoice>>,
    named: Cache<(NameGroup, Chunk), Vec<Feature>>,
    legs: Cache<(Travel, Edge), legs::FineLeg>,
    new_roads: Cache<Chunk, Vec<new_roads::NewRoad>>,
    networks: Cache<(network::Stage, Travel, Chunk), Nodes>,
    verdicts: Cache<(Travel, CellId), [network::Verdict; 6]>,
}

impl PeopledWorld {
    pub fn new(stored: Arc<StoredPeople>, lands: Arc<LandCache>, seed: Seed, density: f32) -> Self {
        let features = || stored.features.iter().enumerate();
        Self {
            stored_points: features()
                .map(|(index, feature)| StoredPoint {
                    point: feature.site.first_cell().point(),
                    index,
                })
                .collect(),
            stored_ids: features().map(|(index, feature)| (feature.id, index)).collect(),
            stored,
            lands,
            seed,
            density,
            stored_words: OnceLock::new(),
            base_networks: OnceLock::new(),
            settled: Cache::new(100_000),
            cell_bounds: Cache::new(10_000),
            realms: Cache::new(100_000),
            settlements: Cache::new(2000),
            wilds: Cache::new(2000),
            candidates: Cache::new(2000),
            first_choices: Cache::new(2000),
            named: Cache::new(2000),
            legs: Cache::new(50_000),
            new_roads: Cache::new(1500),
            networks: Cache::new(3000),
            verdicts: Cache::new(200_000),
        }
    }

    /// Whether the world is uninhabited, and so has no generated place, road or name.
    pub fn is_uninhabited(&self) -> bool {
        self.density == 0.0
    }

    /// The seed for choices that depend only on the ground, and so survive regenerating the people.
    fn ground_seed(&self) -> Seed {
        self.lands.world.settings().seed().mix(GROUND_SALT)
    }

    /// Whether a word is already the proper part of a stored feature's name.
    fn is_stored_word(&self, word: &str) -> bool {
        let named = self.stored.features.iter().map(|feature| name_hash(&feature.name));
        let taken = named.chain(self.stored.withheld.iter().copied());
        self.stored_words.get_or_init(|| taken.collect()).contains(&word_hash(word))
    }

    /// The stored features that may stand in a cap.
    fn stored_near(&self, cap: Cap) -> impl Iterator<Item = &Feature> {
        let reach = cap.grown(1.5 * Level::BASE.spacing_rad());
        let near = self.stored_points.iter().filter(move |stored| reach.holds(stored.point));
        near.map(|stored| &self.stored.features[stored.index])
    }

    /// Every feature down to `rank` in `cap`, and possibly some just outside it.
    pub fn features_near(&self, cap: Cap, rank: Rank) -> Vec<Feature> {
        let mut found: Vec<Feature> =
            self.stored_near(cap).filter(|feature| feature.rank <= rank).cloned().collect();
        for group in NameGroup::ALL
            .into_iter()
            .filter(|group| group.rank() <= rank && !self.is_uninhabited())
        {
            let reach = cap.grown(group.wander());
            let chunks = Chunk::touching(reach, group.level()).into_par_iter();
            let named: Vec<_> = chunks.map(|chunk| self.named(group, chunk)).collect();
            let features = named.iter().flat_map(|named| named.iter());
            found
                .extend(features.filter(|feature| reach.holds(feature.id.cell().point())).cloned());
        }
        found
    }

    /// The settlements, lone sites and peaks down to `rank` that may stand in `cap`. Only stored ones have their names,
    /// since naming the others would generate all their neighbours too.
    pub fn unnamed_sites_near(&self, cap: Cap, rank: Rank) -> Vec<Feature> {
        let mut found: Vec<Feature> =
            self.stored_near(cap).filter(|feature| feature.rank <= rank).cloned().collect();
        for group in [NameGroup::Towns, NameGroup::Sites] {
            if group.rank() <= rank && !self.is_uninhabited() {
                let reach = cap.grown(2.0 * group.level().spacing_rad());
                let chunks = Chunk::touching(reach, group.level()).into_par_iter();
                let drafts = chunks.flat_map_iter(|chunk| self.drafts(group, chunk));
                let features = drafts.map(|draft| draft.feature);
                found.par_extend(features.filter(|feature| reach.holds(feature.id.cell().point())));
            }
        }
        found.retain(|feature| feature.kind.is_site() || feature.kind == PlaceKind::Peak);
        found
    }

    pub fn feature(&self, id: PlaceId) -> Option<Feature> {
        if let Some(&index) = self.stored_ids.get(&id) {
            return Some(self.stored.features[index].clone());
        }
        let named = self.named(
            NameGroup::of(id).filter(|_| !self.is_uninhabited())?,
            Chunk::holding(id.cell()),
        );
        named.iter().find(|feature| feature.id == id).cloned()
    }

    /// The place at one end of a road, given the cell in which it was chosen.
    pub fn road_end(&self, cell: CellId) -> Option<Feature> {
        use PlaceKind::*;
        [City, Town, Village, Castle, Temple, Mine]
            .into_iter()
            .find_map(|kind| self.feature(PlaceId::new(kind, cell)))
    }
}
