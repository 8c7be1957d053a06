//! What counts as the user's edits to a world, and whether replacing its file would lose any.

use std::collections::BTreeMap;

use super::{Campaign, Marker, heightmap_file};
use crate::people::{Gazetteer, PlaceEdit};
use crate::world::World;

impl Campaign {
    /// Whether the owner has edited, drawn, written or played anything. Choosing a hex size does not count.
    pub fn has_content_edits(&self) -> bool {
        self.recipe.is_brushed()
            || !self.recipe.set_cells.is_empty()
            || !self.recipe.water.is_empty()
            || !self.markers.is_empty()
            || !self.regions.is_empty()
            || !self.place_edits.is_empty()
            || self.chosen_names.count() > 0
            || !self.notebook.is_empty()
            || self.stocking_tables.is_some()
            || self.tracing.is_some()
            || !self.drawings.is_empty()
            || self.party.is_some()
            || self.has_own_speeds()
            || self.has_unknown_content
    }

    /// Whether the campaign has edits, a chosen hex size or a chosen place density, which only a world file keeps.
    pub fn has_user_edits(&self) -> bool {
        self.has_content_edits() || self.hexes.is_some() || self.place_density != Default::default()
    }

    /// Whether the generator would reproduce the whole campaign from its settings alone.
    pub fn is_settings_only(&self) -> bool {
        !self.has_user_edits()
            && !self.has_stale_people()
            && !self.has_older_names()
            && self.recipe.heightmap_name().is_none_or(|name| name == heightmap_file::EARTH)
    }

    /// Whether `new` has the ground and the people of this saved world, and all of its edits. `new_world` and
    /// `new_people` are made from `new`. Unknown content is never kept, since saving does not write it.
    pub fn is_kept_by(
        &self,
        new: &Self,
        new_world: &World,
        new_people: Option<&Gazetteer>,
    ) -> bool {
        let Some(saved) = &self.recipe.saved else { return false };
        let keeps_people = self.people_recipe.as_ref().is_none_or(|old| {
            (old.density, old.roll) == (new.density(), new.roll())
                && old.stored.as_ref() == new_people.map(|people| &people.generated.stored)
        });
        !self.has_unknown_content
            && saved.layer.refinement == new_world.base_layer().refinement
            && saved.layer.heights_m == new_world.base_layer().heights_m
            && keeps_people
            && are_among(&self.markers, &new.markers)
            && self.place_edits.iter().all(|(id, old)| {
                new.place_edits.get(id).is_some_and(|new| {
                    *new == PlaceEdit { secret: old.secret || new.secret, ..old.clone() }
                })
            })
            && (self.chosen_names.count() == 0 || self.chosen_names == new.chosen_names)
            && self.notebook.iter().all(|(&subject, old)| {
                new.notes(subject).is_some_and(|new| old.notes.are_kept_by(new))
            })
            && (self.stocking_tables.is_none() || self.stocking_tables == new.stocking_tables)
            && (self.tracing.is_none() || new.tracing.is_some())
            && (self.drawings.is_empty() || self.drawings == new.drawings)
            && (self.recipe.water.is_empty() || self.recipe.water == new.recipe.water)
            && (self.party.is_none() || self.party == new.party)
            && (!self.has_own_speeds() || self.travel == new.travel)
            && self.regions.iter().all(|(name, region)| new.regions.get(name) == Some(region))
            && (self.recipe.set_cells.iter())
                .all(|(cell, terrain)| new.recipe.set_cells.get(cell) == Some(terrain))
    }

    /// Whether `new` has the hexes that were chosen for this world, if any were: their level, unit and size.
    pub fn has_hexes_kept_by(&self, new: &Self) -> bool {
        let hexes = |campaign: &Self| (campaign.hexes, campaign.recipe.settings.radius_km());
        self.hexes.is_none() || hexes(self) == hexes(new)
    }

    fn has_own_speeds(&self) -> bool {
        *self.travel != Default::default()
    }
}

/// Whether each of the `old` markers is also in `new` with all its notes, whatever its id there. It may have become secret.
fn are_among(old: &[Marker], new: &[Marker]) -> bool {
    fn identity(marker: &Marker) -> impl Ord {
        let Marker {
            id: _,
            cell,
            position,
            kind,
            name,
            notes: _,
            secret: _,
            rumour,
            is_unconfirmed: _,
        } = marker;
        let position = position.map(|at| [at.lat_deg(), at.lon_deg()].map(f64::to_bits));
        (cell, position, kind, name, rumour)
    }
    let mut twins_in_new: BTreeMap<_, Vec<&Marker>> = BTreeMap::new();
    for marker in new {
        twins_in_new.entry(identity(marker)).or_default().push(marker);
    }
    old.iter().all(|marker| {
        let mut twins = twins_in_new.get(&identity(marker)).into_iter().flatten();
        twins.any(|twin| (twin.secret || !marker.secret) && marker.notes.are_kept_by(&twin.notes))
    })
}
