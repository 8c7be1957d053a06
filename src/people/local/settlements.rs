//! Chooses towns and villages at local maxima of a site score, thinned out on poor or unclaimed land.

use std::sync::Arc;

use glam::DVec3;

use super::network::Stage;
use super::{PeopledWorld, TOWN_LEVEL, Travel};
use crate::grid::{CellId, Level};
use crate::people::PlaceKind;
use crate::people::chunk::Chunk;
use crate::people::feature::{Feature, PlaceId, Preference, Rank, Site, round_population};
use crate::people::geometry::{Cap, apart};
use crate::people::land::Land;
use crate::people::names::{Draft, Root};
use crate::world::{Crossing, Seed};

/// A settlement is on an inherited road, or within this many cells of a larger place. New roads are no longer
/// than this, so they connect every settlement to the network.
pub(super) const REACH_CELLS: f64 = 10.0;
/// On land with a lower farming value, a site must be the best within two rings instead of one.
const GOOD_FARMING: f32 = 0.4;
/// The site bonus for lying on an inherited road.
const ROAD_BONUS: f32 = 0.7;
/// The density of settlement outside any realm, relative to that inside one.
const WILD_SHARE: f32 = 0.3;
const SCORE_SALT: u64 = 1;
const THINNING_SALT: u64 = 2;
const SIZE_SALT: u64 = 3;
const ROOT_SALT: u64 = 8;

struct SettlementRules {
    kind: PlaceKind,
    rank: Rank,
    min_farming: f32,
    /// The fraction of the best sites that is settled at the default density.
    share: f32,
    /// The minimum distance from a larger place, in cells.
    clearance_cells: f64,
    populations: [f32; 2],
}

impl SettlementRules {
    fn of(level: Level) -> Self {
        match level {
            TOWN_LEVEL => Self {
                kind: PlaceKind::Town,
                rank: Rank::Towns,
                min_farming: 0.05,
                share: 0.62,
                clearance_cells: 2.2,
                populations: [900.0, 7000.0],
            },
            _ => Self {
                kind: PlaceKind::Village,
                rank: Rank::Villages,
                min_farming: 0.04,
                share: 0.72,
                clearance_cells: 1.9,
                populations: [70.0, 700.0],
            },
        }
    }
}

/// A place that roads lead to, with its cell on one level.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub site: Site,
    pub cell: CellId,
    pub point: DVec3,
}

/// The bonus that a site scores for a river, a confluence, a river mouth, a sheltered bay or the foot of a pass.
pub(crate) fn site_bonus(land: &Land, level: Level) -> f32 {
    let (river_m3s, one_if) = (land.river_m3s(), |found: bool| f32::from(u8::from(found)));
    // A river that stays on the neighbour's half of each edge is out of the place's reach.
    let is_near = (0..6)
        .any(|side| land.flows_m3s[side].abs() > 0.5 * river_m3s && land.water_at[side] < 128);
    let size = river_m3s / Crossing::min_river_m3s(level) * if is_near { 1.0 } else { 0.1 };
    let is_tributary = |flow: &f32| (0.15 * river_m3s..0.7 * river_m3s).contains(&flow.abs());
    let river = 0.45 * size.sqrt().min(2.5);
    river
        * (1.0
            + 0.4 * one_if(land.flows_m3s.iter().any(is_tributary))
            + 0.6 * one_if(land.sea_sides > 0))
        + 0.25 * one_if(land.wet_sides > 0)
        + 0.3 * one_if((1..=2).contains(&land.sea_sides))
        + 0.35 * one_if(land.steepness > 0.7 && land.prominence < -0.35 * land.steepness)
}

/// What a settlement on this land may be named after.
pub(crate) fn root_for(land: &Land, level: Level, hash: Seed) -> Option<Root> {
    let size = land.river_m3s() / Crossing::min_river_m3s(level);
    Some(match () {
        () if size >= 1.0 && land.sea_sides > 0 => Root::Mouth,
        () if land.sea_sides > 0 => Root::Harbour,
        () if (1.0..12.0).contains(&size) => Root::Ford,
        () if land.prominence > 0.3 || land.height_m > 1200.0 => Root::High,
        () if hash.mix(ROOT_SALT).unit() < 0.12 => Root::New,
        () if land.is_wooded() => Root::Wood,
        () if size == 0.0 => Root::Well,
        () => return None,
    })
}

impl PeopledWorld {
    pub(super) fn stop(&self, site: Site, level: Level) -> Stop {
        let cell = self.settled(site, level);
        Stop { site, cell, point: cell.point() }
    }

    /// The larger places whose cell on `level` is in `cap`: the cities and, on levels finer than 9, the towns.
    pub(super) fn larger_places_in(&self, cap: Cap, level: Level) -> Vec<Stop> {
        let cities = self.stored_near(cap).filter(|feature| feature.kind.is_settlement());
        let mut sites: Vec<Site> = cities.map(|city| city.site).collect();
        if level > TOWN_LEVEL {
            let reach = cap.grown(1.5 * TOWN_LEVEL.spacing_rad());
            for chunk in Chunk::touching(reach, TOWN_LEVEL) {
                let towns = self.settlements(chunk);
                sites.extend(
                    towns
                        .iter()
                        .map(|town| town.feature.site)
                        .filter(|site| reach.holds(site.first_cell().point())),
                );
            }
        }
        sites
            .into_iter()
            .map(|site| self.stop(site, level))
            .filter(|stop| cap.holds(stop.point))
            .collect()
    }

    /// The site score of each of a chunk's cells. It is 0 where no settlement may stand.
    fn scores(&self, chunk: Chunk) -> Vec<f32> {
        let (level, lands) = (chunk.level(), self.lands.of_chunk(chunk));
        let (rules, spacing) = (SettlementRules::of(level), level.spacing_rad());
        let is_fit = |land: &Land| {
            land.farming() >= rules.min_farming && !land.is_frozen() && land.wet_sides < 5
        };
        if !lands.iter().any(is_fit) {
            return vec![0.0; lands.len()];
        }
        let larger = self.larger_places_in(chunk.cap().grown(REACH_CELLS * spacing), level);
        let roads = self.nodes(Stage::Inherited, Travel::Land, chunk);
        let score = |(cell, land): (CellId, &Land)| {
            let nearest =
                larger.iter().map(|stop| apart(stop.point, land.point)).fold(f64::MAX, f64::min);
            let is_on_road = roads.contains_key(&cell);
            if !is_fit(land)
                || Chunk::is_on_rim(cell)
                || nearest < rules.clearance_cells * spacing
                || !(is_on_road || nearest < REACH_CELLS * spacing)
            {
                return 0.0;
            }
            let bonus = site_bonus(land, level) + if is_on_road { ROAD_BONUS } else { 0.0 };
            land.farming()
                * (1.0 + bonus)
                * (0.25 + self.seed.mix(cell.to_bits()).mix(SCORE_SALT).unit())
        };
        chunk.cells().zip(lands.iter()).map(score).collect()
    }

    /// The unnamed towns of a level-9 chunk, or the unnamed villages of a level-11 chunk.
    pub(super) fn settlements(&self, chunk: Chunk) -> Arc<Vec<Draft>> {
        self.settlements.get_or_make(chunk, || {
            let (level, scores, lands) =
                (chunk.level(), self.scores(chunk), self.lands.of_chunk(chunk));
            let rules = SettlementRules::of(level);
            let score_at = |cell: CellId| {
                if Chunk::holding(cell) == chunk { scores[Chunk::index_of(cell)] } else { 0.0 }
            };
            let settle = |(cell, land): (CellId, &Land)| {
                let (score, id) = (score_at(cell), PlaceId::new(rules.kind, cell));
                let beats =
                    |other: CellId| other == cell || (score, cell) > (score_at(other), other);
                if score == 0.0 || !cell.neighbours().into_iter().all(beats) {
                    return None;
                }
                let (hash, richness) = (id.hash(self.seed), land.farming() * self.density.sqrt());
                let realm_share = if self.realm_at(cell) == 0 { WILD_SHARE } else { 1.0 };
                let is_wanted = hash.mix(THINNING_SALT).unit()
                    < rules.share * realm_share * self.density * (0.45 + 0.8 * richness).min(1.0);
                let has_room = || {
                    cell.neighbours().iter().all(|next| next.neighbours().into_iter().all(beats))
                };
                if !is_wanted || (richness < GOOD_FARMING && !has_room()) {
                    return None;
                }
                let noise = hash.mix(SIZE_SALT).unit();
                // The position in the range of populations. Squaring the noise makes most settlements small.
                let size = (0.3 + 0.7 * land.farming())
                    * (0.1 + 0.9 * noise * noise)
                    * (0.7 + 0.25 * site_bonus(land, level));
                let [min, max] = rules.populations;
                let site = Site::Settled(
                    cell,
                    if land.sea_sides > 0 { Preference::Harbour } else { Preference::Water },
                );
                let population = Some(round_population(min + (max - min) * size));
                let feature = Feature { population, ..Feature::new(id, site, rules.rank) };
                Some(Draft { root: root_for(land, level, hash), ..Draft::new(feature) })
            };
            chunk.cells().zip(lands.iter()).filter_map(settle).collect()
        })
    }
}
