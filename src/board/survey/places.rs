//! Gives each cell the one place that it shows, and turns the land around settlements into farmland.
//!
//! The generated places are thinned first, as they were generated, without those that are removed or secret. The owner's
//! markers, edited places and places with notes then take their own cells. So renaming a place, or adding a marker, moves nothing else on the map.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::candidates::{Candidate, Priority, Standing};
use super::place_rules::PlaceRules;
use super::state::{BoardSource, Survey, SurveyScope};
use super::thinning::{Thinned, best_by_cell};
use crate::board::{Cover, Relief};
use crate::grid::{CellIndex, Level, Tiling};
use crate::people::geometry::Cap;
use crate::people::{Feature, Gazetteer, LandUse, PlaceId, PlaceKind, TOWN_LEVEL, VILLAGE_LEVEL};

/// What the roads need to know of the chosen places.
#[derive(Default)]
pub(super) struct ChosenPlaces {
    /// On a coarse grid, the cell of each city, or for one that is left out, the cell of the city that displaced it.
    pub hubs: BTreeMap<PlaceId, CellIndex>,
    /// The places that a road should reach. None is secret.
    pub road_ends: BTreeMap<CellIndex, Priority>,
}

/// Whether a place needs a side road if it has no other road.
fn gets_road(candidate: &Candidate, rules: PlaceRules) -> bool {
    let (place, is_owners) = (&candidate.place, candidate.priority.standing >= Standing::Edited);
    let lacks_road = |feature: &Feature| !rules.keeps_all_roads() && rules.affects_travel(feature);
    candidate.is_lived_in() && (is_owners || place.feature.as_ref().is_some_and(lacks_road))
}

impl Survey {
    /// Turns a cell into farmland, unless the owner has painted it.
    fn farm(&mut self, cell: CellIndex, has_tracks: bool) {
        let surveyed = &mut self.cells[cell];
        if !surveyed.is_painted && !surveyed.is_water() {
            (surveyed.cover, surveyed.has_tracks) = (Cover::Farmland, has_tracks);
        }
    }

    /// Turns the cells that lie in the fields of settlements into farmland, and marks those among their houses. It suits
    /// cells far smaller than those fields.
    fn add_fields(&mut self, people: &Gazetteer, level: Level) {
        for cap in self.covering_caps() {
            let footprints = Vec::from_iter(
                people.footprints(cap, level).into_iter().map(|(_, footprint)| footprint),
            );
            for cell in
                Vec::from_iter(self.grid.cells().filter(|&cell| cap.holds(self.grid.point(cell))))
            {
                let (point, surveyed) = (self.grid.point(cell), &mut self.cells[cell]);
                let land_use = LandUse::at(&footprints, point, surveyed.ground.terrain, 0.0, level);
                surveyed.is_built_up |= land_use.built > 0.5 && !surveyed.is_water();
                if land_use.farmed > 0.5 && surveyed.relief != Relief::Mountains {
                    self.farm(cell, false);
                }
            }
        }
    }

    /// Adds the farmland of the generated settlements. One that stands on a hexside farms both hexes.
    fn add_farmland(
        &mut self,
        rules: PlaceRules,
        generated: &[Candidate],
        shown: &BTreeMap<CellIndex, &Candidate>,
    ) {
        let is_travelled =
            |feature: &Feature| feature.kind.is_settlement() && rules.affects_travel(feature);
        let settlements =
            generated.iter().filter(|c| c.place.feature.as_ref().is_some_and(is_travelled));
        for cell in settlements.flat_map(Candidate::cells) {
            // A cell of the towns' level or a coarser one is far larger than a town's fields, so only open country changes.
            let surveyed = &self.cells[cell];
            let is_open = surveyed.cover == Cover::Open && surveyed.relief != Relief::Mountains;
            let shows_settlement =
                shown.get(&cell).is_some_and(|shown| shown.place.kind.is_settlement());
            if rules.fine_level > Some(TOWN_LEVEL) || (is_open && !shows_settlement) {
                self.farm(cell, true);
            }
        }
    }
}

/// The settlements, lone sites and peaks that the owner has edited or added, and that may stand on the grid.
fn edited_candidates(survey: &Survey, people: &Gazetteer, rules: PlaceRules) -> Vec<Candidate> {
    let features = people.owner.edits.keys().filter_map(|&id| people.feature(id));
    let sites =
        features.filter(|feature| feature.kind.is_site() || feature.kind == PlaceKind::Peak);
    sites
        .filter_map(|feature| survey.exact_candidate(people, rules, feature, Standing::Edited))
        .collect()
}

/// The settlements and lone sites that have notes, and that would not be shown otherwise. One that is shown anyway keeps its
/// priority, so that writing a note on it changes nothing on the map.
fn noted_candidates(
    survey: &Survey,
    people: &Gazetteer,
    rules: PlaceRules,
    placed: &[Candidate],
) -> Vec<Candidate> {
    if people.owner.noted.is_empty() {
        return Vec::new();
    }
    let shown = best_by_cell(placed.iter().filter(|candidate| !candidate.place.is_secret));
    let shown = shown.values().filter_map(|candidate| candidate.place.feature.as_ref());
    let shown = BTreeSet::from_iter(shown.map(|feature| feature.id));
    let cap = Cap::around(&Vec::from_iter(survey.grid.cells().map(|cell| survey.grid.point(cell))));
    let noted = people.noted_features(cap.grown(survey.grid.spacing_rad()));
    noted
        .filter(|feature| feature.kind.is_site() && !shown.contains(&feature.id))
        .filter_map(|feature| survey.exact_candidate(people, rules, feature, Standing::Noted))
        .collect()
}

/// Adds the places, which have no names yet, and the farmland. Returns `None` if it is cancelled.
pub(super) fn add_places(
    survey: &mut Survey,
    source: &BoardSource<'_>,
    fine_level: Option<Level>,
    is_cancelled: &(dyn Fn() -> bool + Sync),
) -> Option<ChosenPlaces> {
    let density = source.people.map(|people| people.owner.place_density).unwrap_or_default();
    let (rules, is_for_travel) =
        (PlaceRules::new(fine_level, density), source.scope == SurveyScope::Travel);
    let mut placed: Vec<_> =
        source.markers.iter().filter_map(|marker| survey.marker_candidate(marker)).collect();
    let (mut generated, mut chosen) = (Vec::new(), ChosenPlaces::default());
    if let Some(people) = source.people {
        let rank = if is_for_travel { rules.travelled_rank() } else { rules.listed };
        // Past the villages' level, farmland follows the fields, so only a peak's hills can change a journey.
        let needs_only_peaks =
            is_for_travel && rules.keeps_all_roads() && fine_level > Some(VILLAGE_LEVEL);
        let is_wanted = |feature: &Feature| !needs_only_peaks || feature.kind == PlaceKind::Peak;
        generated = survey.generated_candidates(people, rules, rank, is_wanted, is_cancelled)?;
        placed.extend(edited_candidates(survey, people, rules));
        let is_peak = |candidate: &mut Candidate| candidate.place.kind == PlaceKind::Peak;
        let is_travelled =
            |peak: &Candidate| peak.place.feature.iter().all(|peak| rules.affects_travel(peak));
        let peaks = generated
            .extract_if(.., is_peak)
            .filter(is_travelled)
            .chain(placed.extract_if(.., is_peak));
        for cell in peaks.flat_map(|peak| peak.cells()) {
            let surveyed = &mut survey.cells[cell];
            if !surveyed.is_water() {
                surveyed.relief = surveyed.relief.max(Relief::Hills);
            }
        }

        let thinned = Thinned::new(survey, rules, &generated);
        for city in generated.iter().filter(|_| fine_level.is_none()) {
            let hub = thinned.hub_of(survey, city.cell);
            chosen.hubs.extend(city.place.feature.as_ref().map(|feature| (feature.id, hub)));
        }
        let in_own_cell = |candidate: &Candidate| {
            let feature = candidate.place.feature.clone()?;
            let is_unused = is_for_travel && !gets_road(candidate, rules);
            let is_wanted =
                !(is_unused || people.owner.edits.contains_key(&feature.id) || is_cancelled());
            let feature = is_wanted.then(|| people.shown(feature))??;
            survey.exact_candidate(people, rules, feature, candidate.priority.standing)
        };
        placed.par_extend(thinned.shown.into_par_iter().filter_map(in_own_cell));
        placed.extend(noted_candidates(survey, people, rules, &placed));
    }
    (!is_cancelled()).then_some(())?;

    let mut shown = best_by_cell(placed.iter().filter(|candidate| !candidate.place.is_secret));
    let with_roads = shown.values().filter(|candidate| gets_road(candidate, rules));
    chosen.road_ends = with_roads.map(|candidate| (candidate.cell, candidate.priority)).collect();
    match source.people.zip(fine_level.filter(|&level| level > VILLAGE_LEVEL)) {
        Some((people, level)) => survey.add_fields(people, level),
        None => survey.add_farmland(rules, &generated, &shown),
    }
    for (cell, secret) in best_by_cell(placed.iter().filter(|candidate| candidate.place.is_secret))
    {
        shown.entry(cell).or_insert(secret);
    }
    survey.places =
        shown.into_iter().map(|(cell, candidate)| (cell, candidate.place.clone())).collect();
    Some(chosen)
}

/// Names the generated places that are shown. Returns `None` if it is cancelled.
pub(super) fn add_names(
    survey: &mut Survey,
    people: &Gazetteer,
    is_cancelled: &(dyn Fn() -> bool + Sync),
) -> Option<()> {
    survey.places.par_iter_mut().try_for_each(|(_, place)| {
        if let Some(feature) = place.feature.as_mut().filter(|feature| feature.name.is_empty())
            && let Some(named) = people.feature(feature.id)
        {
            (place.name, *feature) = (named.name.clone(), named);
        }
        (!is_cancelled()).then_some(())
    })
}
