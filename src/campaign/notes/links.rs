//! Keeps the `[[links]]` in notes pointing to their places when those are renamed.

use std::sync::Arc;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::markdown::relinked;
use super::{Notes, Subject};
use crate::campaign::Campaign;
use crate::campaign::locate::SEARCH_RADIUS;
use crate::people::fold_for_search;
use crate::people::geometry::{Cap, km};

/// The names of towns and smaller places repeat beyond this distance, so a link from farther away means another place.
const LOCAL_NAME_RAD: f64 = km(300.0);

/// A place that has been renamed.
pub(crate) struct NameChange {
    pub old: String,
    pub new: String,
    /// The place's position on the unit sphere.
    pub point: DVec3,
    /// Whether the place is a generated one that a search finds only nearby.
    pub is_local: bool,
    /// Whether the new name must stay out of the texts that the players read.
    pub is_secret: bool,
}

/// A place that a link may mean.
struct Namesake<'a> {
    point: DVec3,
    is_local: bool,
    /// `None` if the place keeps its name.
    change: Option<&'a NameChange>,
}

impl Campaign {
    /// Rewrites the links to places that have just been renamed. Among places of one name, a link means the nearest.
    /// `has_namesake` says whether another generated place within a cap has a name.
    pub fn follow_name_changes(
        &mut self,
        changes: &[NameChange],
        has_namesake: impl Fn(&str, Cap) -> bool,
    ) {
        let mut namesakes: FxHashMap<String, Vec<Namesake<'_>>> = FxHashMap::default();
        for change @ &NameChange { ref old, point, is_local, .. } in changes {
            let namesake = Namesake { point, is_local, change: Some(change) };
            namesakes.entry(fold_for_search(old)).or_default().push(namesake);
        }
        let noted = self.unedited_noted_places().map(|(_, place, name)| (name, place.cell));
        let edited = self.place_edits.values().map(|edit| (edit.name.as_str(), edit.cell));
        let markers = self.markers.iter().map(|marker| (marker.name.as_str(), marker.cell));
        for (name, cell) in noted.chain(edited).chain(markers) {
            if let Some(others) = namesakes.get_mut(&fold_for_search(name)) {
                others.push(Namesake { point: cell.point(), is_local: false, change: None });
            }
        }
        let followed = |notes: &Notes, point: &dyn Fn() -> Option<DVec3>| {
            if notes.is_plain || !notes.texts().iter().any(|text| text.contains("[[")) {
                return None;
            }
            let point = point()?;
            let new_name = |target: &str, is_private: bool| {
                let distance = |place: &&Namesake<'_>| place.point.distance(point);
                let all = namesakes.get(&fold_for_search(target))?.iter();
                let found = all.filter(|place| !place.is_local || distance(place) < LOCAL_NAME_RAD);
                let change = found.min_by_key(|place| distance(place).to_bits())?.change?;
                let nearer =
                    Cap { middle: point, radius: change.point.distance(point).min(SEARCH_RADIUS) };
                ((is_private || !change.is_secret) && !has_namesake(target, nearer))
                    .then(|| change.new.clone())
            };
            let mut new = notes.clone();
            let stocked = new.stocked.as_mut().map(|stocked| (&mut stocked.text, true));
            let texts =
                [(&mut new.description, false), (&mut new.public, false), (&mut new.private, true)];
            for (text, is_private) in texts.into_iter().chain(stocked) {
                *text = relinked(text, |target| new_name(target, is_private));
            }
            (new != *notes).then_some(new)
        };
        let in_notebook: Vec<(Subject, Notes)> = (self.notebook.iter())
            .filter_map(|(&subject, entry)| {
                Some((subject, followed(&entry.notes, &|| self.point_of(subject))?))
            })
            .collect();
        let in_markers: Vec<(usize, Notes)> = (self.markers.iter().enumerate())
            .filter_map(|(index, marker)| {
                Some((index, followed(&marker.notes, &|| Some(marker.point()))?))
            })
            .collect();
        for (subject, notes) in in_notebook {
            if let Some(entry) = Arc::make_mut(&mut self.notebook).get_mut(&subject) {
                Arc::make_mut(entry).notes = notes;
            }
        }
        for (index, notes) in in_markers {
            Arc::make_mut(&mut self.markers)[index].notes = notes;
        }
    }
}
