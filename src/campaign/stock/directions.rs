//! Brings the hex numbers, days and directions in stocked notes up to date, after a place has moved.

use glam::DVec3;

use super::StockError;
use super::country::{KeyedPlace, SurveyedCountry};
use crate::campaign::notes::markdown::link_to;
use crate::campaign::{Campaign, CampaignView, Notes, OverLimit, Subject};
use crate::grid::Region;
use crate::io::progress::Progress;
use crate::people::{Gazetteer, PlaceEdit};
use crate::world::World;

/// What stands in place of a hex number once a place has left the region.
const OFF_THE_MAP: &str = "off the map";

/// A subject's notes before and after their directions were corrected.
pub(crate) struct Correction {
    subject: Subject,
    old: Notes,
    new: Notes,
}

/// Whether some words are a time and a direction, as in `1.5 days north-east`.
fn is_way(words: &str) -> bool {
    words.rsplit_once(' ').is_some_and(|(time, direction)| {
        let is_days = time.split_once(' ').is_some_and(|(number, unit)| {
            number.parse::<f64>().is_ok() && ["day", "days"].contains(&unit)
        });
        (is_days || time == "a short walk") && super::country::DIRECTIONS.contains(&direction)
    })
}

impl SurveyedCountry<'_> {
    /// The new words for a bracket that stocking wrote. `before` is the text up to the bracket.
    fn corrected_bracket(
        &self,
        from: Option<&KeyedPlace>,
        before: &str,
        words: &str,
    ) -> Option<String> {
        if is_way(words) {
            let number = before.rsplit_once(" in ")?.1;
            return self.way_to_hex(from?, number.parse().ok()?);
        }
        let (number, way) =
            words.split_once(", ").map_or((words, None), |(number, way)| (number, Some(way)));
        let is_number = number == OFF_THE_MAP || number.parse::<crate::hex::HexId>().is_ok();
        (is_number && way.is_none_or(is_way) && before.ends_with("]]")).then_some(())?;
        let named = self.places.iter().filter(|place| before.ends_with(&link_to(&place.name)));
        let Some(to) =
            named.min_by_key(|to| from.map(|from| self.distance(from.cell, to.cell).to_bits()))
        else {
            return Some(OFF_THE_MAP.to_owned());
        };
        self.whereabouts(from, to).or_else(|| self.whereabouts(None, to))
    }

    fn corrected_text(&self, from: Option<&KeyedPlace>, text: &str) -> String {
        let (mut corrected, mut copied) = (String::new(), 0);
        for (start, opening) in text.match_indices(" (") {
            let inside = start + opening.len();
            if let Some((words, _)) = text[inside..].split_once(')')
                && let Some(new) = self.corrected_bracket(from, &text[..start], words)
            {
                corrected.extend([&text[copied..inside], &new]);
                copied = inside + words.len();
            }
        }
        corrected + &text[copied..]
    }

    /// The corrections to a subject's stocked note, if it has one and it needs any. `from` is the subject as a place.
    fn correction(
        &self,
        campaign: &Campaign,
        subject: Subject,
        from: Option<&KeyedPlace>,
    ) -> Option<Correction> {
        let old = campaign.notes(subject)?;
        let mut new = old.clone();
        for text in [&mut new.stocked.as_mut()?.text, &mut new.private] {
            *text = self.corrected_text(from, text);
        }
        (new != *old).then(|| Correction { subject, old: old.clone(), new })
    }
}

impl CampaignView {
    /// The saved regions that have been stocked, and that may hold one of some points of the unit sphere.
    pub fn stocked_regions_around(&self, points: &[DVec3]) -> Vec<Region> {
        let is_near = |region: &Region| {
            points
                .iter()
                .any(|point| region.middle().point().distance(*point) < 1.3 * region.reach_rad())
        };
        let regions = self.regions.values().copied().filter(is_near);
        regions.filter(|&region| self.stocked(Subject::Region(region)).is_some()).collect()
    }

    /// The corrections that the directions in a region's stocked notes need.
    pub fn corrections(
        &self,
        world: &World,
        people: Option<&Gazetteer>,
        region: Region,
        progress: &Progress,
    ) -> Result<Vec<Correction>, StockError> {
        let (cells, board) = self.survey(world, people, region, progress)?;
        let country = SurveyedCountry::new(self, world, people, &board, &cells, None);
        let places = country.places.iter().map(|place| (place.subject, Some(place)));
        let subjects = places.chain([(Subject::Region(region), None)]);
        Ok(subjects.filter_map(|(subject, from)| country.correction(self, subject, from)).collect())
    }
}

impl Campaign {
    /// Writes corrections, except to notes that have changed since they were worked out.
    pub fn write_corrections(&mut self, corrections: Vec<Correction>) -> Result<(), OverLimit> {
        for Correction { subject, old, new } in corrections {
            if self.notes(subject) == Some(&old) {
                let place: Option<PlaceEdit> =
                    self.notebook.get(&subject).and_then(|entry| entry.place.clone());
                self.set_notes(subject, new, place)?;
            }
        }
        Ok(())
    }
}
