//! Roads between the chosen places, from centre to centre.
//!
//! A fine level keeps the world's own roads between the places that it shows in full. A coarse grid routes the world's
//! highways again, between the cities that are left. Any other place then gets a short side road.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::candidates::Priority;
use super::place_rules::PlaceRules;
use super::places::ChosenPlaces;
use super::state::Survey;
use crate::board::{Cover, Relief};
use crate::grid::{CellId, CellIndex, Level, Tiling};
use crate::people::{Gazetteer, PlaceKind, Rank, RoadKind, TOWN_LEVEL};

/// The most that a side road may cost. No step costs less than 1, so it also limits the steps.
pub(super) const MAX_SIDE_ROAD_STEPS: usize = 5;
/// A highway on a coarse grid may cost this much for each step of the straight way, and for two steps more.
const MAX_HIGHWAY_COST_PER_STEP: f64 = 5.0;
/// The factor on a highway's step along an earlier road, which makes roads merge instead of running side by side.
const SHARED_ROAD_FACTOR: f64 = 0.3;
/// The factor on a highway's step into a cell that the world's own highway does not cross.
const OFF_COURSE_FACTOR: f64 = 2.0;

impl Survey {
    /// What it costs to build one step of road, from 1 on open ground. `None` if the step leads into water.
    fn building_cost(&self, from: CellIndex, to: CellIndex) -> Option<f64> {
        let cell = Some(&self.cells[to]).filter(|cell| !cell.is_water())?;
        let for_relief = match cell.relief {
            Relief::Flat => 0.0,
            Relief::Hills => 0.25,
            Relief::Mountains => 1.25,
        };
        let for_cover = if matches!(cell.cover, Cover::Marsh | Cover::Ice) { 1.0 } else { 0.0 };
        let for_river = if self.side_between(from, to).river.is_some() { 0.5 } else { 0.0 };
        Some(1.0 + for_relief + for_cover + for_river)
    }
}

/// Adds the world's roads between the places that a fine level shows in full. Returns `None` if it is cancelled.
pub(super) fn add_world_roads(
    survey: &mut Survey,
    people: &Gazetteer,
    level: Level,
    is_cancelled: &(dyn Fn() -> bool + Sync),
) -> Option<()> {
    // The least kind of road that is kept, and the level on which the places at the ends of such roads are chosen.
    let (least_kind, end_level) =
        match PlaceRules::new(Some(level), people.owner.place_density).in_full {
            Some(Rank::Great) | None => (RoadKind::Highway, Level::BASE),
            Some(Rank::Towns) => (RoadKind::Road, TOWN_LEVEL),
            Some(_) => (RoadKind::Track, Level::MAX),
        };
    let is_kept = |kind: RoadKind, ends: Option<[CellId; 2]>| match kind {
        RoadKind::Lane => false,
        RoadKind::Ferry => ends.into_iter().flatten().all(|end| end.level() <= end_level),
        kind => kind >= least_kind,
    };
    for cap in survey.covering_caps() {
        (!is_cancelled()).then_some(())?;
        let roads = people.unerased_roads(cap, level, |id| survey.grid.of_id(id).is_some());
        for road in roads.iter().filter(|road| is_kept(road.kind, road.ends)) {
            let cells: Vec<_> = road.cells.iter().map(|&id| survey.grid.of_id(id)).collect();
            for run in cells.split(Option::is_none) {
                survey.add_road(&Vec::from_iter(run.iter().flatten().copied()), road.kind);
            }
        }
    }
    Some(())
}

/// Routes the world's highways over a coarse grid, the shortest first. One that finds no way by land is left out.
pub(super) fn add_highways(survey: &mut Survey, people: &Gazetteer, chosen: &ChosenPlaces) {
    let (stored, erased) = (&people.generated.stored, &people.owner.drawings.erased_roads);
    let mut links = Vec::new();
    for way in stored.ways.iter().filter(|way| way.kind == RoadKind::Highway) {
        let hub_of = |end| chosen.hubs.get(&stored.feature(end)?.id).copied();
        if let [Some(from), Some(to)] = way.ends.map(hub_of)
            && from != to
            && !way.cells.iter().any(|&cell| erased.touches(cell))
        {
            let steps =
                survey.grid.point(from).distance(survey.grid.point(to)) / survey.grid.spacing_rad();
            links.push((steps, [from.min(to), from.max(to)], way));
        }
    }
    links.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    links.dedup_by_key(|link| link.1);
    for (steps, [from, to], way) in links {
        let course = survey.trace(&Vec::from_iter(way.cells.iter().map(|cell| cell.point())));
        let course = FxHashSet::from_iter(course.into_iter().flatten());
        let cost = |cell: CellIndex, next: CellIndex| {
            let factor = match survey.side_between(cell, next).road {
                Some(_) => SHARED_ROAD_FACTOR,
                None if course.contains(&next) => 1.0,
                None => OFF_COURSE_FACTOR,
            };
            Some(factor * survey.building_cost(cell, next)?)
        };
        let budget = MAX_HIGHWAY_COST_PER_STEP * (steps + 2.0);
        if let Ok(Some(path)) = survey.grid.search(from, budget, cost, |cell, _| cell == to) {
            survey.add_road(&path.cells, RoadKind::Highway);
        }
    }
}

/// Joins each place that has no road to the nearest road, or to a greater settlement. Side roads ignore each other, so
/// each depends only on nearby cells.
pub(super) fn add_side_roads(
    survey: &mut Survey,
    people: Option<&Gazetteer>,
    chosen: &ChosenPlaces,
) {
    let is_open = |cell: CellIndex| {
        people.is_none_or(|people| {
            let is_erased = |id| people.owner.drawings.erased_roads.touches(id);
            !survey.grid.cell_id(cell).is_some_and(is_erased)
        })
    };
    let side_road = |(&from, priority): (&CellIndex, &Priority)| {
        let is_goal = |cell: CellIndex, _| {
            let is_greater = |other: &Priority| other > priority && other.kind().is_settlement();
            survey.has_road(cell) || chosen.road_ends.get(&cell).is_some_and(is_greater)
        };
        let cost = |cell, next| {
            survey.building_cost(cell, next).filter(|_| is_open(cell) && is_open(next))
        };
        let path = survey.grid.search(from, MAX_SIDE_ROAD_STEPS as f64, cost, is_goal).ok()??;
        Some((
            path.cells,
            if priority.kind() <= PlaceKind::Town { RoadKind::Road } else { RoadKind::Track },
        ))
    };
    let roads: Vec<_> = chosen.road_ends.par_iter().filter_map(side_road).collect();
    for (path, kind) in roads {
        survey.add_road(&path, kind);
    }
}
