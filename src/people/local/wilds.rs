//! Chooses the features between the villages: lone sites, woods, peaks, passes and islets.

use std::sync::Arc;

use glam::DVec3;

use super::network::Stage;
use super::settlements::REACH_CELLS;
use super::{Nodes, PeopledWorld, Travel, VILLAGE_LEVEL};
use crate::grid::{CellId, Level};
use crate::people::PlaceKind::{self, *};
use crate::people::chunk::Chunk;
use crate::people::feature::{Feature, PlaceId, Preference, Rank, Site};
use crate::people::geometry::{Edge, apart, km};
use crate::people::land::Land;
use crate::people::names::Draft;

/// The probability that a candidate cell gets a lone site: in settled country, and in wilderness.
const SITE_SHARES: [f32; 2] = [0.9, 0.4];
/// The minimum distance from a lone site to a settlement.
const SITE_GAP_RAD: f64 = km(5.0);
/// The minimum distance from an inn to a settlement.
const INN_GAP_RAD: f64 = km(11.0);
/// A peak is the highest cell within this many rings.
const PEAK_RINGS: usize = 3;
/// How far a peak must rise above the lowest cell in those rings.
const MIN_PEAK_RISE_M: f32 = 330.0;
/// How far a road must climb to a pass, from both sides.
const MIN_PASS_RISE_M: f32 = 170.0;
/// The length of road on each side of a pass over which the climb is measured, in cells.
const PASS_CELLS: usize = 4;
/// The largest islet. A larger island is named on the base level or not at all.
const MAX_ISLET_CELLS: usize = 200;
const CANDIDATE_SALT: u64 = 10;
const THINNING_SALT: u64 = 11;
const KIND_SALT: u64 = 12;

fn draft(kind: PlaceKind, cell: CellId, preference: Preference) -> Draft {
    let site = Site::Settled(cell, preference);
    Draft::new(Feature::new(PlaceId::new(kind, cell), site, Rank::Villages))
}

/// What the lone sites of a chunk are placed relative to.
struct NearbyPlaces {
    /// The positions of the chunk's villages and of the nearby cities and towns.
    all: Vec<DVec3>,
    /// The positions of the nearby cities and towns.
    larger: Vec<DVec3>,
    roads: Arc<Nodes>,
}

fn distance_to_nearest(points: &[DVec3], land: &Land) -> f64 {
    points.iter().map(|&point| apart(point, land.point)).fold(f64::MAX, f64::min)
}

impl PeopledWorld {
    pub(super) fn wilds(&self, chunk: Chunk) -> Arc<Vec<Draft>> {
        self.wilds.get_or_make(chunk, || {
            let lands = self.lands.of_chunk(chunk);
            let dry = || chunk.cells().zip(lands.iter()).filter(|(_, land)| !land.is_wet());
            if dry().next().is_none() {
                return Vec::new();
            }
            let nearby = self.nearby_places(chunk);
            let find = |(cell, land): (CellId, &Land)| {
                let is_clear = || distance_to_nearest(&nearby.all, land) > SITE_GAP_RAD;
                let landmark = self
                    .peak(cell, land)
                    .or_else(|| self.pass(cell, land, &nearby.roads).filter(|_| is_clear()));
                let site = landmark.or_else(|| {
                    self.lone_site(cell, land, &nearby).filter(|_| !Chunk::is_on_rim(cell))
                });
                site.into_iter().chain(self.islet(cell, land))
            };
            dry().flat_map(find).collect()
        })
    }

    fn nearby_places(&self, chunk: Chunk) -> NearbyPlaces {
        let reach = chunk.cap().grown(REACH_CELLS * VILLAGE_LEVEL.spacing_rad());
        let larger: Vec<DVec3> =
            self.larger_places_in(reach, VILLAGE_LEVEL).iter().map(|stop| stop.point).collect();
        let mut all = larger.clone();
        all.extend(self.settlements(chunk).iter().map(|village| village.feature.id.cell().point()));
        NearbyPlaces { all, larger, roads: self.nodes(Stage::Inherited, Travel::Land, chunk) }
    }

    fn lone_site(&self, cell: CellId, land: &Land, nearby: &NearbyPlaces) -> Option<Draft> {
        let noise = |cell: CellId, salt: u64| self.seed.mix(cell.to_bits()).mix(salt).unit();
        let is_on_road = nearby.roads.contains_key(&cell);
        // Candidates have the lowest draw within two rings. Cells on a road are favoured, or inns would be rare.
        let draw = |cell: CellId| {
            noise(cell, CANDIDATE_SALT) * if nearby.roads.contains_key(&cell) { 0.6 } else { 1.0 }
        };
        let drawn = draw(cell);
        let wins = |other: CellId| other == cell || (drawn, cell) < (draw(other), other);
        if drawn > 0.25
            || land.wet_sides > 3
            || !cell.neighbours().iter().all(|next| next.neighbours().into_iter().all(wins))
        {
            return None;
        }
        let distance = distance_to_nearest(&nearby.all, land);
        if is_on_road {
            return (distance > INN_GAP_RAD && !land.is_frozen())
                .then(|| draft(Inn, cell, Preference::Roadside));
        }
        let is_settled = self.realm_at(cell) != 0
            && distance_to_nearest(&nearby.larger, land)
                < REACH_CELLS * VILLAGE_LEVEL.spacing_rad();
        let chance =
            SITE_SHARES[usize::from(!is_settled)] * if land.is_frozen() { 0.2 } else { 1.0 };
        if distance < SITE_GAP_RAD || noise(cell, THINNING_SALT) > chance * self.density.min(1.5) {
            return None;
        }
        let one_if = |found: bool| f32::from(u8::from(found));
        let (settled, rugged, high) = (
            one_if(is_settled && !land.is_frozen()),
            one_if(land.steepness > 0.9),
            one_if(land.prominence > 0.05),
        );
        let is_in_wood =
            || cell.rings().take(2).flatten().all(|cell| self.lands.at(cell).is_wooded());
        let near_wood = one_if(distance < 2.0 * INN_GAP_RAD && is_in_wood());
        // Each kind of site, with the ground that it prefers and its weight in the random choice.
        let choices = [
            (Castle, Preference::Knoll, settled * (1.0 + 2.0 * high)),
            (Temple, Preference::Water, settled * 1.5),
            (Mine, Preference::Cliff, settled * rugged * 4.0),
            (Ruin, Preference::Water, 3.0 - 1.8 * settled),
            (Cave, Preference::Cliff, rugged * 4.0),
            (Tower, Preference::Knoll, 0.4 + 1.4 * high),
            (Shrine, Preference::Water, 1.0),
            (Forest, Preference::Roadside, 2.5 * near_wood),
        ];
        let mut left =
            noise(cell, KIND_SALT) * choices.iter().map(|&(_, _, weight)| weight).sum::<f32>();
        let &(kind, preference, _) = choices.iter().find(|&&(_, _, weight)| {
            left -= weight;
            left < 0.0
        })?;
        let pattern = (kind == Forest).then_some("* Wood");
        Some(Draft { pattern, ..draft(kind, cell, preference) })
    }

    fn peak(&self, cell: CellId, land: &Land) -> Option<Draft> {
        if land.prominence < 0.4 {
            return None;
        }
        let mut lowest_m = land.height_m;
        for other in cell.rings().skip(1).take(PEAK_RINGS).flatten() {
            let height_m = self.lands.at(other).height_m;
            if height_m >= land.height_m {
                return None;
            }
            lowest_m = lowest_m.min(height_m);
        }
        (land.height_m - lowest_m >= MIN_PEAK_RISE_M).then(|| draft(Peak, cell, Preference::Summit))
    }

    /// A pass, if a road crests at `cell` and at least two neighbours are higher still.
    fn pass(&self, cell: CellId, land: &Land, roads: &Nodes) -> Option<Draft> {
        let node_at = |cell: CellId| self.node(Stage::Inherited, Travel::Land, cell);
        let node = roads
            .get(&cell)
            .filter(|node| land.steepness > 0.5 && node.degree() == 2 && node.stop.is_none())?;
        let descends = |mut edge: Edge| {
            let mut lowest_m = land.height_m;
            for _ in 0..PASS_CELLS {
                let height_m = self.lands.at(edge.other()).height_m;
                if height_m >= land.height_m {
                    return false;
                }
                lowest_m = lowest_m.min(height_m);
                let Some(next) = node_at(edge.other()).and_then(|node| node.onward(edge)) else {
                    break;
                };
                edge = next;
            }
            land.height_m - lowest_m >= MIN_PASS_RISE_M
        };
        let higher = cell
            .neighbours()
            .into_iter()
            .filter(|&other| self.lands.at(other).height_m > land.height_m);
        (higher.count() >= 2 && node.edges(cell).all(|(edge, _)| descends(edge)))
            .then(|| draft(Pass, cell, Preference::Roadside))
    }

    /// The islet that `cell` is on, provided that `cell` has the lowest id on it, so that each is found once.
    fn islet(&self, cell: CellId, land: &Land) -> Option<Draft> {
        if land.wet_sides < 3 {
            return None;
        }
        let (mut cells, mut next) = (vec![cell], 0);
        while let Some(&member) = cells.get(next) {
            for other in member.neighbours() {
                if !cells.contains(&other) && !self.lands.at(other).is_wet() {
                    if other < cell || cells.len() == MAX_ISLET_CELLS {
                        return None;
                    }
                    cells.push(other);
                }
            }
            next += 1;
        }
        let is_named = |cell: &CellId| {
            let base = cell.at_level(Level::BASE);
            base.at_level(VILLAGE_LEVEL) == *cell && self.stored.land_of[base.index() as usize] != 0
        };
        if cells.len() < 3 || cells.iter().any(is_named) {
            return None;
        }
        // Keep the site near the cell in the islet's id, which is where queries look for it.
        let near = cells
            .iter()
            .filter(|other| apart(other.point(), land.point) < 3.2 * VILLAGE_LEVEL.spacing_rad());
        let centre =
            *near.min_by_key(|&&cell| (self.lands.at(cell).wet_sides, std::cmp::Reverse(cell)))?;
        let site = Site::Settled(centre, Preference::Roadside);
        Some(Draft::new(Feature::new(PlaceId::new(Island, cell), site, Rank::Villages)))
    }
}
