//! Finds which of a list's places are places that the world already has.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::row::ListedPlace;
use crate::campaign::notes::imported_text;
use crate::grid::{CellId, LatLon, Level};
use crate::people::{Feature, Gazetteer, PlaceEdit, PlaceId, fold_for_search};

/// A row with no id means a stored settlement of the same name if it lies within this many base cells of it.
const NAMESAKE_REACH_CELLS: f64 = 1.5;

/// A listed place that is one of the world's own.
pub(super) struct KnownPlace {
    pub id: PlaceId,
    /// The place as the world has it.
    pub before: PlaceEdit,
    /// The place as the list has it.
    pub after: PlaceEdit,
    /// Whether the list's description is the one that the world gives the place already.
    pub has_usual_description: bool,
}

impl KnownPlace {
    /// The world's place with the list's population and secrecy.
    fn new(place: &ListedPlace, feature: &Feature, people: &Gazetteer) -> Self {
        let before = people.as_edit(feature);
        let mut after = PlaceEdit { secret: before.secret || place.is_secret, ..before.clone() };
        after.population =
            place.population.filter(|_| before.kind.is_settlement()).or(before.population);
        let description = &place.notes.description;
        let has_usual_description =
            !description.is_empty() && imported_text(&people.describe(feature)) == *description;
        Self { id: feature.id, before, after, has_usual_description }
    }

    /// The place with a row's id, changed to match the row. It must still have the row's name or its position.
    fn with_id(place: &ListedPlace, position: LatLon, people: &Gazetteer) -> Option<Self> {
        let mut known = Self::new(place, &people.feature(place.id?)?, people);
        let (before, after) = (&known.before, &mut known.after);
        let cell = CellId::at(position, Level::MAX);
        (place.name == before.name || cell == before.cell).then_some(())?;
        if !place.name.is_empty() {
            after.name.clone_from(&place.name);
        }
        if before.kind.is_point() {
            after.cell = cell;
        }
        if let Some(kind) = place.place_kind
            && kind != before.kind
            && kind.is_site()
            && before.kind.is_site()
        {
            let new_population = after.population.filter(|&new| Some(new) != before.population);
            after.rerank(kind);
            after.population = new_population.filter(|_| kind.is_settlement()).or(after.population);
        }
        Some(known)
    }

    fn keeps_name_and_position(&self) -> bool {
        (&self.before.name, self.before.cell) == (&self.after.name, self.after.cell)
    }
}

/// For each listed place at its position, the world's own place that it is, if any.
pub(super) fn known_places(
    places: &[ListedPlace],
    positions: &[LatLon],
    people: &Gazetteer,
) -> Vec<Option<KnownPlace>> {
    let mut found: Vec<Option<KnownPlace>> = (places.par_iter().zip(positions))
        .map(|(place, &position)| KnownPlace::with_id(place, position, people))
        .collect();
    // Worlds with the same seed have some ids and positions in common, so another world's list must rename nothing here.
    let with_id = places.iter().filter(|place| place.id.is_some()).count();
    let exact = found.iter().flatten().filter(|known| known.keeps_name_and_position()).count();
    let is_from_this_world =
        2 * exact >= with_id || 10 * found.iter().flatten().count() >= 9 * with_id;

    let mut stored: BTreeMap<String, Vec<Feature>> = BTreeMap::new();
    for feature in people.stored_places().into_iter().filter(|feature| feature.kind.is_settlement())
    {
        stored.entry(fold_for_search(&feature.name)).or_default().push(feature);
    }
    let reach_rad = NAMESAKE_REACH_CELLS * Level::BASE.spacing_rad();
    for ((known, place), position) in found.iter_mut().zip(places).zip(positions) {
        known.take_if(|known| !is_from_this_world && !known.keeps_name_and_position());
        if known.is_none() && place.may_be_settlement() {
            let is_near = |feature: &&Feature| {
                let point = people.cell_of(feature, Level::BASE).lat_lon().point();
                point.angle_between(position.point()) <= reach_rad
            };
            let mut namesakes = stored.get(&fold_for_search(&place.name)).into_iter().flatten();
            *known = namesakes.find(is_near).map(|own| KnownPlace::new(place, own, people));
        }
    }
    found
}
