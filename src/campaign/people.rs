//! Generating a campaign's people, keeping them in step with the ground, and changing them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::notes::NameChange;
use super::{Campaign, ContentLimit, OverLimit, Subject};
use crate::grid::Level;
use crate::people::{
    Audience, Density, Gazetteer, NameStyle, NamingRules, NewName, PeopleRecipe, PlaceEdit,
    PlaceId, Renaming, kept_cities,
};
use crate::world::World;

impl Campaign {
    pub fn density(&self) -> Density {
        self.people_recipe.as_ref().map_or(Density::NOBODY, |people| people.density)
    }

    /// How many times the people have been rerolled.
    pub fn roll(&self) -> u32 {
        self.people_recipe.as_ref().map_or(0, |people| people.roll)
    }

    /// Whether the stored people include the realms, towns and routes of an imported map.
    pub fn has_imported_people(&self) -> bool {
        self.people_recipe
            .as_ref()
            .and_then(|people| people.stored.as_ref())
            .is_some_and(|stored| stored.is_imported)
    }

    /// Generates people for the current ground. Places with edits or notes stay.
    ///
    /// An imported map's realms, towns and routes are kept, and only the places around them are regenerated. They are
    /// dropped if the relief has changed or the density is 0.
    pub fn settle(&mut self, density: Density, roll: u32) {
        self.keep_noted_places();
        let (old, settings) = (self.people_recipe.as_ref(), &self.recipe.settings);
        let stored = old
            .filter(|old| self.has_imported_people() && old.ground.settings.has_relief_of(settings))
            .and_then(|old| old.stored.clone());
        // Other people have other places, some of which would get the ids of the old ones.
        if old.is_some_and(|old| old.roll != roll || old.ground.settings.seed() != settings.seed())
        {
            let kept_ids = BTreeSet::from_iter(
                stored.iter().flat_map(|stored| &stored.features).map(|feature| feature.id),
            );
            self.chosen_names = Arc::new(self.chosen_names.only_of(&kept_ids));
        }
        let kept = kept_cities(&self.place_edits).into();
        self.people_recipe = PeopleRecipe::new(density, roll, &self.recipe)
            .map(|people_recipe| PeopleRecipe { kept, stored, ..people_recipe });
    }

    /// Regenerates the people for the current ground, with the same density and roll.
    pub fn regenerate_people(&mut self) {
        self.settle(self.density(), self.roll());
    }

    /// Whether the ground, the climate or the sea has changed since the people were generated.
    pub fn has_stale_people(&self) -> bool {
        self.people_recipe.as_ref().is_some_and(|old| !old.ground.same_base_level(&self.recipe))
    }

    /// Whether the people were read from a file with earlier naming rules than new people get.
    pub(super) fn has_older_names(&self) -> bool {
        let stored = self.people_recipe.as_ref().and_then(|people| people.stored.as_ref());
        stored.is_some_and(|stored| stored.naming != NamingRules::LATEST)
    }

    /// The people on which the owner's names and drawings are overlaid. An uninhabited world gets an empty set
    /// once something is drawn on it.
    pub fn shown_people_recipe(&self) -> Option<PeopleRecipe> {
        let has_own =
            || !self.drawings.is_empty() || self.place_edits.keys().any(|id| id.is_owner_made());
        self.people_recipe
            .clone()
            .or_else(|| has_own().then(|| PeopleRecipe::uninhabited(&self.recipe)))
    }

    /// Gives places the names that a style made for them, and makes the links in notes follow.
    pub fn rename_places(
        &mut self,
        style: NameStyle,
        new_names: Vec<NewName>,
    ) -> Result<(), OverLimit> {
        let (mut names, mut changes) = (BTreeMap::new(), Vec::new());
        for NewName { place, name } in new_names {
            let is_edited =
                self.place_edits.get(&place.id).is_some_and(|edit| edit.name == place.name);
            if is_edited {
                Arc::make_mut(&mut self.place_edits)
                    .entry(place.id)
                    .and_modify(|edit| edit.name = name.clone());
            }
            let is_local = place.id.cell().level() > Level::BASE
                && !is_edited
                && self.notes(Subject::Place(place.id)).is_none();
            let point = place.site.first_cell().point();
            changes.push(NameChange {
                old: place.name,
                new: name.clone(),
                point,
                is_local,
                is_secret: place.secret,
            });
            names.insert(place.id, name);
        }
        Arc::make_mut(&mut self.chosen_names).add(Renaming { style, names });
        self.follow_name_changes(&changes, |_, _| false);
        ContentLimit::RENAMINGS.check(self.chosen_names.renamings().count())?;
        ContentLimit::CHOSEN_NAMES.check(self.chosen_names.count())
    }

    /// Records an edit to a place, or with `None` drops it.
    pub fn edit_place(&mut self, id: PlaceId, edit: Option<PlaceEdit>) -> Result<(), OverLimit> {
        let edits = Arc::make_mut(&mut self.place_edits);
        match edit {
            Some(edit) => edits.insert(id, edit),
            None => edits.remove(&id),
        };
        self.check_place_count()
    }
    /// Drops the edit to a place, which is then `unedited`, and keeps its notes.
    pub fn reset_place(
        &mut self,
        id: PlaceId,
        unedited: Option<PlaceEdit>,
    ) -> Result<(), OverLimit> {
        if let Some(notes) = self.notes(Subject::Place(id)).cloned() {
            self.set_notes(Subject::Place(id), notes, unedited)?;
        }
        self.edit_place(id, None)
    }

    /// The people as the game master sees them. `world` must come from this campaign. Whatever `similar` has
    /// already computed is reused.
    pub fn all_people(&self, world: &World, similar: Option<&Gazetteer>) -> Option<Gazetteer> {
        self.seen_by(Audience::GameMaster).people(world, similar)
    }
}
