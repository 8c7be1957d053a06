//! Where a campaign keeps its notes. A marker holds its own, and the notebook holds all the others.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec3;

use super::Notes;
use crate::campaign::{Campaign, ContentLimit, MarkerId, OverLimit};
use crate::grid::{CellId, Region};
use crate::people::{Familiarity, PlaceEdit, PlaceId};
use crate::value::excerpt;

/// The most names that [`Campaign::noted_along`] lists.
const MAX_PASSED: usize = 8;

/// Anything that can have notes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Subject {
    /// A generated or edited place, a realm, a river or another named area.
    Place(PlaceId),
    Marker(MarkerId),
    Hex(CellId),
    Region(Region),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NotebookEntry {
    pub notes: Notes,
    /// For a place, what it was when the notes were written. It becomes an edit if the people are regenerated.
    pub place: Option<PlaceEdit>,
}

/// The entries are shared with the undo history, so that typing copies only one of them.
pub(crate) type Notebook = BTreeMap<Subject, Arc<NotebookEntry>>;

impl Campaign {
    pub fn notes(&self, subject: Subject) -> Option<&Notes> {
        match subject {
            Subject::Marker(id) => Some(&self.marker(id)?.notes),
            _ => Some(&self.notebook.get(&subject)?.notes),
        }
    }

    /// Replaces a subject's notes. `place` has the current properties of a subject that is a place.
    pub fn set_notes(
        &mut self,
        subject: Subject,
        notes: Notes,
        place: Option<PlaceEdit>,
    ) -> Result<(), OverLimit> {
        if let Subject::Marker(id) = subject {
            self.marker_mut(id).into_iter().for_each(|marker| marker.notes = notes.clone());
        } else if notes.is_empty() {
            Arc::make_mut(&mut self.notebook).remove(&subject);
        } else {
            let entry = Arc::new(NotebookEntry { notes, place });
            if Arc::make_mut(&mut self.notebook).insert(subject, entry).is_none() {
                ContentLimit::NOTES.check(self.notebook.len())?;
                self.check_place_count()?;
            }
        }
        Ok(())
    }

    /// The places that have notes, each with its entry.
    pub fn noted_places(&self) -> impl Iterator<Item = (PlaceId, &NotebookEntry)> {
        self.notebook.iter().map_while(|(subject, entry)| match subject {
            Subject::Place(id) => Some((*id, &**entry)),
            _ => None,
        })
    }

    /// The places that have notes and no edit, each as it was when its notes were written, and with its current name.
    pub(super) fn unedited_noted_places(
        &self,
    ) -> impl Iterator<Item = (PlaceId, &PlaceEdit, &str)> {
        let unedited = self.noted_places().filter(|(id, _)| !self.place_edits.contains_key(id));
        unedited.filter_map(|(id, entry)| {
            let place = entry.place.as_ref()?;
            Some((id, place, self.chosen_names.of(id).unwrap_or(&place.name)))
        })
    }

    /// Checks the number of edited places, counting those that their notes would turn into edits.
    pub fn check_place_count(&self) -> Result<(), OverLimit> {
        let only_noted = self.noted_places().filter(|(id, _)| !self.place_edits.contains_key(id));
        ContentLimit::PLACE_EDITS.check(self.place_edits.len() + only_noted.count())
    }

    /// Records each place that has notes as an edit, so that it outlives the people that it was generated with.
    pub(in crate::campaign) fn keep_noted_places(&mut self) {
        let kept =
            Vec::from_iter(self.unedited_noted_places().map(|(id, place, name)| {
                (id, PlaceEdit { name: name.to_owned(), ..place.clone() })
            }));
        if !kept.is_empty() {
            Arc::make_mut(&mut self.place_edits).extend(kept);
        }
    }

    /// About where a subject is, on the unit sphere.
    pub fn point_of(&self, subject: Subject) -> Option<DVec3> {
        Some(match subject {
            Subject::Place(id) => {
                self.place_edits.get(&id).map_or(id.cell(), |edit| edit.cell).point()
            }
            Subject::Marker(id) => self.marker(id)?.point(),
            Subject::Hex(cell) => cell.point(),
            Subject::Region(region) => region.middle().point(),
        })
    }

    /// What has notes in each of some cells, in order: the name of a place or a marker, or else `a hex with notes`.
    pub fn noted_along(&self, cells: &[CellId]) -> Vec<String> {
        let Some(level) = cells.first().map(|cell| cell.level()) else { return Vec::new() };
        let edited = self.noted_places().filter_map(|(id, _)| self.place_edits.get(&id));
        let places = (self.unedited_noted_places().map(|(_, place, name)| (place, name)))
            .chain(edited.map(|edit| (edit, edit.name.as_str())))
            .filter(|(place, _)| place.kind.is_site() && !place.removed)
            .map(|(place, name)| (CellId::holding(place.cell.point(), level), name));
        let markers = self.markers.iter().filter(|marker| !marker.notes.is_empty());
        let names = BTreeMap::from_iter(
            places.chain(markers.map(|marker| (marker.cell_on(level), marker.title()))),
        );
        let name = |cell: &CellId| {
            names.get(cell).copied().or(self.notes(Subject::Hex(*cell)).map(|_| "a hex with notes"))
        };
        cells.iter().filter_map(name).take(MAX_PASSED).map(excerpt).collect()
    }

    /// The notebook without private notes, secret places, or hexes that the party has not visited.
    ///
    /// A settlement or a lone site keeps its entry even if nothing is left in it. A note makes a game map show its place,
    /// and the players must find in a hex what the game master's map has there.
    pub(in crate::campaign) fn players_notebook(&self) -> Notebook {
        let shown = |(&subject, entry): (&Subject, &Arc<NotebookEntry>)| {
            let notes = entry.notes.for_players();
            let is_shown = match subject {
                Subject::Place(id) => {
                    let edit = self.place_edits.get(&id);
                    !edit.is_some_and(|edit| edit.secret || edit.removed)
                        && (id.kind().is_site() || !notes.is_empty())
                }
                _ if notes.is_empty() => false,
                Subject::Hex(cell) => self
                    .party
                    .as_ref()
                    .is_none_or(|party| party.known.of(cell) == Familiarity::Visited),
                Subject::Marker(_) | Subject::Region(_) => true,
            };
            is_shown.then(|| (subject, Arc::new(NotebookEntry { notes, place: None })))
        };
        self.notebook.iter().filter_map(shown).collect()
    }
}
