//! Chooses the one place that each cell may show, by rank and spacing.
//!
//! The smallest rank that a level lists is thinned: a place stays only if it outranks those in the cells around it
//! (Matérn's second hard-core process), which leaves at most one cell in seven. Lone sites are thinned afterwards,
//! among themselves, so that one that the players do not know leaves no gap among the villages.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use glam::DVec3;
use rayon::prelude::*;

use super::coarse_ground::sample_level;
use super::state::{BoardMarker, BoardSource, Survey};
use crate::board::{CellPlace, Cover, Relief};
use crate::grid::{CellId, CellIndex, Level, Tiling};
use crate::people::{Feature, Gazetteer, LandUse, PlaceId, PlaceKind, Rank};
use crate::world::Seed;

/// Of the villages that outrank their neighbours, this fraction is shown. The rest leave room for lone sites.
const SHOWN_VILLAGE_FRACTION: f32 = 0.62;
/// A coarse grid shows about one place to this many cells of land.
const LAND_CELLS_PER_PLACE: usize = 8;
/// On a coarse grid, a place may displace a lesser one that is up to this many steps away.
const MAX_DISPLACING_STEPS: f64 = 3.0;
/// From this level on every place is shown, and farmland comes from the fields around each settlement.
const UNTHINNED_LEVEL: Level = Level::clamped(12);

/// Why a place may be shown. A later standing outranks an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Thinned,
    /// Of a rank that the level shows in full.
    Kept,
    Edited,
    Marker,
}

/// The greater of two priorities outranks the other. No two generated places have the same.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Priority {
    standing: Standing,
    kind: Reverse<PlaceKind>,
    population: u32,
    hash: u64,
}

impl Priority {
    pub fn kind(self) -> PlaceKind {
        self.kind.0
    }
}

struct Candidate {
    place: CellPlace,
    cell: CellIndex,
    priority: Priority,
    is_secret: bool,
}

/// What the roads need to know of the chosen places.
#[derive(Default)]
pub(super) struct ChosenPlaces {
    /// The cell of each city, or for one that is left out, the cell of the place that displaced it.
    pub hubs: BTreeMap<PlaceId, CellIndex>,
    /// The places that a road should reach. None is secret.
    pub road_ends: BTreeMap<CellIndex, Priority>,
}

/// The smallest rank of place that a grid lists, and the smallest that it shows in full. `None` is a coarse grid.
pub(super) fn ranks_on(fine_level: Option<Level>) -> (Rank, Option<Rank>) {
    match fine_level.map(Level::get) {
        None => (Rank::Great, None),
        Some(..=7) => (Rank::Great, Some(Rank::Great)),
        Some(8) => (Rank::Towns, Some(Rank::Great)),
        Some(9) => (Rank::Towns, Some(Rank::Towns)),
        Some(10 | 11) => (Rank::Villages, Some(Rank::Towns)),
        Some(12..) => (Rank::Villages, Some(Rank::Villages)),
    }
}

impl Survey {
    /// The cell that holds a point or, if that is water, the nearest of its neighbours that is land.
    fn land_near(&self, point: DVec3) -> Option<CellIndex> {
        let cell = self.grid.holding(point)?;
        let land =
            self.grid.neighbours(cell).chain([cell]).filter(|&cell| !self.cells[cell].is_water());
        land.min_by_key(|&cell| self.grid.point(cell).distance(point).to_bits())
    }

    /// Where a place of a level's cell stands. It leans toward its exact position, which picks among the shores.
    fn land_for(&self, cell: CellId, exact: DVec3) -> Option<CellIndex> {
        self.land_near(cell.point().lerp(exact, 1e-3).normalize())
    }

    fn marker_candidate(&self, marker: &BoardMarker, order: usize) -> Option<Candidate> {
        let exact = marker.position.map_or(marker.cell.point(), |position| position.point());
        let cell = match self.grid.as_cells().filter(|_| marker.position.is_none()) {
            Some(cells) => self.land_for(marker.cell.at_level(cells.level()), exact),
            None => self.land_near(exact),
        };
        Some(Candidate {
            place: CellPlace { name: marker.name.clone(), kind: marker.kind, feature: None },
            cell: cell?,
            priority: Priority {
                standing: Standing::Marker,
                kind: Reverse(marker.kind),
                population: 0,
                hash: !(order as u64),
            },
            is_secret: marker.is_secret,
        })
    }

    fn feature_candidate(
        &self,
        people: &Gazetteer,
        feature: Feature,
        fine_level: Option<Level>,
    ) -> Option<Candidate> {
        let level = fine_level.unwrap_or_else(|| sample_level(&self.grid));
        let (id, rough) = (people.cell_of(&feature, level), feature.site.first_cell().point());
        let standing = match ranks_on(fine_level).1 {
            _ if people.owner.edits.contains_key(&feature.id) => Standing::Edited,
            Some(kept) if feature.rank <= kept => Standing::Kept,
            _ => Standing::Thinned,
        };
        // Lone sites of all kinds have an equal chance.
        let kind = if feature.kind.is_lone_site() && standing < Standing::Edited {
            PlaceKind::Castle
        } else {
            feature.kind
        };
        let (population, hash) =
            (feature.population.unwrap_or(0), feature.id.hash(Seed::from(0)).bits());
        Some(Candidate {
            cell: self.land_for(id, rough)?,
            priority: Priority { standing, kind: Reverse(kind), population, hash },
            is_secret: feature.secret,
            place: CellPlace {
                name: feature.name.clone(),
                kind: feature.kind,
                feature: Some(feature),
            },
        })
    }

    /// Turns a cell into farmland, unless the owner has painted it.
    fn farm(&mut self, cell: CellIndex) {
        let surveyed = &mut self.cells[cell];
        if !surveyed.is_painted && !surveyed.is_water() {
            surveyed.cover = Cover::Farmland;
        }
    }

    /// Turns the cells that lie in the fields of settlements into farmland.
    fn add_fields(&mut self, people: &Gazetteer, level: Level) {
        for cap in self.covering_caps() {
            let footprints = Vec::from_iter(
                people.footprints(cap, level).into_iter().map(|(_, footprint)| footprint),
            );
            let is_farmed = |&cell: &CellIndex| {
                let (point, surveyed) = (self.grid.point(cell), &self.cells[cell]);
                cap.holds(point)
                    && surveyed.relief != Relief::Mountains
                    && LandUse::at(&footprints, point, surveyed.ground.terrain, 0.0, level).farmed
                        > 0.5
            };
            for cell in Vec::from_iter(self.grid.cells().filter(is_farmed)) {
                self.farm(cell);
            }
        }
    }
}

/// The settlements, lone sites and peaks that may stand on the grid, sorted by id. `None` if it is cancelled.
fn features(
    survey: &Survey,
    people: &Gazetteer,
    rank: Rank,
    is_cancelled: &(dyn Fn() -> bool + Sync),
) -> Option<Vec<Feature>> {
    let mut found: Vec<Feature> =
        people.owner.edits.keys().filter_map(|&id| people.feature(id)).collect();
    for cap in survey.covering_caps() {
        (!is_cancelled()).then_some(())?;
        found.extend(people.features_near(cap, rank));
    }
    found.retain(|feature| feature.kind.is_site() || feature.kind == PlaceKind::Peak);
    found.sort_by_key(|feature| feature.id);
    found.dedup_by_key(|feature| feature.id);
    Some(found)
}

/// Whether a place is lived in, and so is joined to the roads.
fn gets_road(kind: PlaceKind) -> bool {
    use PlaceKind::*;
    kind.is_settlement() || matches!(kind, Castle | Temple | Mine | Inn)
}

/// Drops the least places of a coarse grid until there is one to [`LAND_CELLS_PER_PLACE`]. A coast has few cells around
/// each place, so the first thinning leaves too many there. A place stays if no greater one is near it by land.
/// Returns the cell of each dropped place, with the cell of the place that displaced it.
fn thin_to_share(
    survey: &Survey,
    shown: &mut BTreeMap<CellIndex, &Candidate>,
) -> BTreeMap<CellIndex, CellIndex> {
    let land_cells = survey.cells.as_slice().iter().filter(|cell| !cell.is_water()).count();
    let mut least_first =
        Vec::from_iter(shown.iter().map(|(&cell, candidate)| (candidate.priority, cell)));
    least_first.sort_unstable();
    let mut displaced = BTreeMap::new();
    for (priority, cell) in
        least_first.into_iter().filter(|(priority, _)| priority.standing == Standing::Thinned)
    {
        if shown.len() * LAND_CELLS_PER_PLACE <= land_cells {
            break;
        }
        let by_land = |_, next: CellIndex| (!survey.cells[next].is_water()).then_some(1.0);
        let is_greater = |other: CellIndex, _| {
            shown
                .get(&other)
                .is_some_and(|rival| rival.priority > priority && gets_road(rival.place.kind))
        };
        if let Ok(Some(path)) = survey.grid.search(cell, MAX_DISPLACING_STEPS, by_land, is_greater)
        {
            shown.remove(&cell);
            displaced.extend(path.cells.last().map(|&greater| (cell, greater)));
        }
    }
    displaced
}

/// The best of some candidates in each cell.
fn best_by_cell<'a>(
    candidates: impl Iterator<Item = &'a Candidate>,
) -> BTreeMap<CellIndex, &'a Candidate> {
    let mut sorted = Vec::from_iter(candidates);
    sorted.sort_by_key(|candidate| candidate.priority);
    sorted.into_iter().map(|candidate| (candidate.cell, candidate)).collect()
}

/// Adds the places, and the farmland of those that are left out. Returns `None` if it is cancelled.
pub(super) fn add_places(
    survey: &mut Survey,
    source: &BoardSource<'_>,
    fine_level: Option<Level>,
    is_cancelled: &(dyn Fn() -> bool + Sync),
) -> Option<ChosenPlaces> {
    let markers = source.markers.iter().enumerate();
    let mut candidates: Vec<_> =
        markers.filter_map(|(order, marker)| survey.marker_candidate(marker, order)).collect();
    if let Some(people) = source.people {
        let features =
            features(survey, people, ranks_on(fine_level).0, is_cancelled)?.into_par_iter();
        candidates.par_extend(
            features.filter_map(|feature| survey.feature_candidate(people, feature, fine_level)),
        );
        if let Some(level) = fine_level.filter(|&level| level >= UNTHINNED_LEVEL) {
            survey.add_fields(people, level);
        }
    }
    for peak in candidates.extract_if(.., |candidate| candidate.place.kind == PlaceKind::Peak) {
        let surveyed = &mut survey.cells[peak.cell];
        surveyed.relief = surveyed.relief.max(Relief::Hills);
    }
    let public = || candidates.iter().filter(|candidate| !candidate.is_secret);
    let is_lone = |candidate: &&Candidate| {
        candidate.place.kind.is_lone_site() && candidate.priority.standing <= Standing::Kept
    };
    let (settled, lone) =
        (best_by_cell(public().filter(|c| !is_lone(c))), best_by_cell(public().filter(is_lone)));
    let grid = &survey.grid;
    // The best of some candidates in a cell that has one, and around it.
    let leader = |among: &BTreeMap<CellIndex, &Candidate>, cell: CellIndex| {
        let near = grid.neighbours(cell).filter(|other| among.contains_key(other)).chain([cell]);
        near.max_by_key(|other| among[other].priority).unwrap_or(cell)
    };
    let is_shown = |&(&cell, candidate): &(&CellIndex, &&Candidate)| {
        let is_lucky = Seed::from(1).mix(candidate.priority.hash).unit() < SHOWN_VILLAGE_FRACTION;
        candidate.priority.standing > Standing::Thinned
            || (leader(&settled, cell) == cell
                && (is_lucky || candidate.place.kind != PlaceKind::Village))
    };
    let mut shown: BTreeMap<CellIndex, &Candidate> =
        settled.iter().filter(is_shown).map(|(&cell, &c)| (cell, c)).collect();

    let displaced =
        if fine_level.is_none() { thin_to_share(survey, &mut shown) } else { BTreeMap::new() };

    let mut chosen = ChosenPlaces::default();
    let mut farmed = Vec::new();
    for candidate in public().filter(|candidate| candidate.place.kind.is_settlement()) {
        let step = |cell: &CellIndex| {
            let next = displaced.get(cell).copied().unwrap_or_else(|| leader(&settled, *cell));
            (next != *cell && !shown.contains_key(cell)).then_some(next)
        };
        let hub = std::iter::successors(Some(candidate.cell), step).last();
        chosen.hubs.extend(candidate.place.feature.as_ref().map(|feature| feature.id).zip(hub));
        // A coarse cell is far larger than a city's fields, so only open country changes.
        let is_farmable = candidate.place.kind == PlaceKind::Village
            || (survey.cells[candidate.cell].cover == Cover::Open
                && survey.cells[candidate.cell].relief != Relief::Mountains);
        farmed.extend(
            (is_farmable && !shown.contains_key(&candidate.cell)).then_some(candidate.cell),
        );
    }
    let has_room = |&(&cell, candidate): &(&CellIndex, &&Candidate)| {
        let is_apart = || {
            leader(&lone, cell) == cell
                && grid.neighbours(cell).all(|other| !shown.contains_key(&other))
        };
        !shown.contains_key(&cell) && (candidate.priority.standing == Standing::Kept || is_apart())
    };
    shown.extend(Vec::from_iter(lone.iter().filter(has_room).map(|(&cell, &c)| (cell, c))));
    let with_roads = shown.values().filter(|candidate| gets_road(candidate.place.kind));
    chosen.road_ends = with_roads.map(|candidate| (candidate.cell, candidate.priority)).collect();

    let secret = candidates.iter().filter(|candidate| candidate.is_secret);
    for (cell, candidate) in best_by_cell(secret) {
        shown.entry(cell).or_insert(candidate);
    }
    survey.places =
        shown.into_iter().map(|(cell, candidate)| (cell, candidate.place.clone())).collect();
    farmed.into_iter().for_each(|cell| survey.farm(cell));
    Some(chosen)
}
