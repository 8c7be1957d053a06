//! Adds a list of places to a campaign, as markers, or as edits to the places that the list was exported from.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::PlaceList;
use super::matching::{KnownPlace, known_places};
use super::row::{ListedPlace, Position};
use crate::campaign::{Campaign, ContentLimit, MarkerKind, Notes, OverLimit, Subject};
use crate::grid::{CellId, LatLon, Level};
use crate::hex::HexId;
use crate::io::paths::file_name;
use crate::io::text_file::{ParseError, ReadError};
use crate::people::{Gazetteer, VILLAGE_LEVEL, fold_for_search};
use crate::value::excerpt;
use crate::value::words::{counted, grouped};
use crate::world::World;

/// The most names of places at sea that a summary gives.
const MAX_NAMED_AT_SEA: usize = 3;

/// Appends each text of `new` that `old` does not contain. Returns whether there were any.
fn merge(old: &mut Notes, new: &Notes) -> bool {
    let mut merged = old.as_markdown();
    for (old, new) in [&mut merged.description, &mut merged.public, &mut merged.private]
        .into_iter()
        .zip(new.texts())
    {
        if !new.is_empty() && !old.contains(new) {
            old.extend([if old.is_empty() { "" } else { "\n\n" }, new]);
        }
    }
    let is_changed = merged != old.as_markdown();
    if is_changed {
        *old = merged;
    }
    is_changed
}

impl PlaceList {
    /// Returns the campaign with the places added, and a summary for the user. `people` must be the game master's.
    pub fn added_to(
        &self,
        campaign: &Campaign,
        world: &World,
        people: Option<&Gazetteer>,
    ) -> Result<(Campaign, String), ReadError> {
        let spots = self.spots(campaign).map_err(|error| error.at(&self.path))?;
        let positions = Vec::from_iter(spots.iter().map(|spot| spot.position));
        let found = match people.filter(|_| !self.is_cell_table) {
            Some(people) => known_places(&self.places, &positions, people),
            None => self.places.iter().map(|_| None).collect(),
        };
        let mut changed = campaign.clone();
        let counts = self
            .write(&mut changed, &spots, found)
            .map_err(|over| ParseError::whole(over).at(&self.path))?;
        let at_sea = changed.markers[campaign.markers.len()..].iter().filter(|marker| {
            let cell = marker.cell_on(Level::BASE);
            let is_sea = |cell: CellId| world.ground(cell).elevation_m < 0.0;
            marker.kind != MarkerKind::Name
                && is_sea(cell)
                && cell.neighbours().into_iter().all(is_sea)
        });
        let summary = self.summary(counts, &Vec::from_iter(at_sea.map(|marker| marker.title())));
        Ok((changed, summary))
    }

    /// Where each place lies. A hex number is looked up in the region that its row names, or in the only saved one.
    fn spots(&self, campaign: &Campaign) -> Result<Vec<ResolvedPosition>, ParseError> {
        let mut numbered: BTreeMap<&String, BTreeMap<HexId, CellId>> = BTreeMap::new();
        let spot = |place: &ListedPlace| {
            let (number, wanted) = match &place.position {
                &Position::At(position) => return Ok(ResolvedPosition { position, hex: None }),
                &Position::Cell(cell) => {
                    return Ok(ResolvedPosition { position: cell.lat_lon(), hex: Some(cell) });
                }
                Position::Hex(number, region) => (number, region.as_deref().map(fold_for_search)),
            };
            let refuse = |reason: String| ParseError::on_line(place.line, reason);
            let named = campaign.regions.iter().filter(|(name, _)| {
                wanted.as_ref().is_none_or(|wanted| fold_for_search(name) == *wanted)
            });
            let [(name, region)] = Vec::from_iter(named)[..] else {
                let names = Vec::from_iter(
                    campaign.regions.keys().take(12).map(|name| format!("{:?}", excerpt(name))),
                );
                return Err(refuse(match names.is_empty() {
                    true => format!(
                        "hex {number} needs a saved region, and this world has none; save one first, or give lat and lon"
                    ),
                    false => format!(
                        "hex {number} needs a column `region` that names one of {}",
                        names.join(", ")
                    ),
                }));
            };
            let cells = numbered.entry(name).or_insert_with(|| {
                region
                    .members()
                    .into_iter()
                    .map(|member| {
                        (HexId { column: member.number[0], row: member.number[1] }, member.cell)
                    })
                    .collect()
            });
            let [columns, rows] = region.size();
            let cell = cells.get(number).ok_or_else(|| {
                refuse(format!(
                    "{:?} has no hex {number}; it has {columns} columns and {rows} rows",
                    excerpt(name)
                ))
            })?;
            Ok(ResolvedPosition { position: cell.lat_lon(), hex: Some(*cell) })
        };
        self.places.iter().map(spot).collect()
    }

    fn write(
        &self,
        campaign: &mut Campaign,
        spots: &[ResolvedPosition],
        found: Vec<Option<KnownPlace>>,
    ) -> Result<Counts, OverLimit> {
        let mut counts = Counts::default();
        let old_markers = Arc::clone(&campaign.markers);
        // For each level that is asked about, the index of each old marker by its name, its kind and its cell.
        let mut old_by_level = BTreeMap::new();
        for ((place, spot), found) in self.places.iter().zip(spots).zip(found) {
            let mut notes = place.notes.clone();
            if let Some(KnownPlace { id, before, after, has_usual_description }) = found {
                notes.description.retain(|_| !has_usual_description);
                let mut own = campaign.notes(Subject::Place(id)).cloned().unwrap_or_default();
                let is_noted = merge(&mut own, &notes);
                if is_noted {
                    campaign.set_notes(Subject::Place(id), own, Some(after.clone()))?;
                }
                counts.count(is_noted || after != before);
                if after != before {
                    campaign.edit_place(id, Some(after))?;
                }
                continue;
            }
            if let Some(people) = place.population.filter(|_| notes.description.is_empty()) {
                notes.description = format!("Population {}.", grouped(people.into()));
            }
            let cell = spot.hex.unwrap_or_else(|| CellId::at(spot.position, VILLAGE_LEVEL));
            let on_level = old_by_level.entry(cell.level()).or_insert_with(|| {
                let keys = old_markers.iter().map(|marker| {
                    (marker.name.as_str(), marker.kind, marker.cell_on(cell.level()))
                });
                BTreeMap::from_iter(keys.zip(0_usize..))
            });
            if let Some(&index) = on_level.get(&(place.name.as_str(), place.marker_kind, cell)) {
                let marker = &mut Arc::make_mut(&mut campaign.markers)[index];
                let becomes_secret =
                    place.is_secret && !std::mem::replace(&mut marker.secret, true);
                counts.count(
                    (!self.is_cell_table && merge(&mut marker.notes, &notes)) | becomes_secret,
                );
                continue;
            }
            ContentLimit::MARKERS.check(campaign.markers.len() + 1)?;
            let marker = match spot.hex {
                Some(cell) => campaign.add_marker(cell, place.marker_kind),
                None => campaign.add_marker_at(spot.position, place.marker_kind),
            };
            (marker.name, marker.notes, marker.secret) =
                (place.name.clone(), notes, place.is_secret || self.is_cell_table);
            counts.added += 1;
        }
        Ok(counts)
    }

    /// `at_sea` has the names of the new markers that lie far from any land.
    fn summary(&self, Counts { added, changed, unchanged }: Counts, at_sea: &[&str]) -> String {
        let mut summary =
            format!("{}: added {}", file_name(&self.path), counted(added, "marker", "markers"));
        if added > 0 && self.is_cell_table {
            summary += " as secret, since a table of cells does not say which the players may see";
        }
        if changed > 0 {
            summary += &format!(", and changed {}", counted(changed, "place", "places"));
        }
        if unchanged > 0 {
            summary +=
                &format!("; {} already there", counted(unchanged, "place was", "places were"));
        }
        if !at_sea.is_empty() {
            let names =
                at_sea.iter().take(MAX_NAMED_AT_SEA).map(|name| format!("{:?}", excerpt(name)));
            summary += &format!(
                "; {} in the open sea: {}{}",
                counted(at_sea.len(), "marker lies", "markers lie"),
                Vec::from_iter(names).join(", "),
                if at_sea.len() > MAX_NAMED_AT_SEA { " and others" } else { "" }
            );
        }
        if added + changed > 0
            && self.places.iter().any(|place| !place.notes.description.is_empty())
        {
            summary += "; the players can read the descriptions";
        }
        if !self.unread_columns.is_empty() {
            let names = Vec::from_iter(self.unread_columns.iter().map(|name| format!("{name:?}")));
            summary += &format!("; not read: {}", names.join(", "));
        }
        summary
            + &self
                .guessed_encoding
                .map(|name| format!("; its text was taken to be {name}"))
                .unwrap_or_default()
    }
}

/// Where a listed place lies.
struct ResolvedPosition {
    position: LatLon,
    /// The hex, if the list gave its number or its id.
    hex: Option<CellId>,
}

/// How many of a list's places were new to the campaign, changed one that it had, or were in it already.
#[derive(Default)]
struct Counts {
    added: usize,
    changed: usize,
    unchanged: usize,
}

impl Counts {
    fn count(&mut self, is_changed: bool) {
        *(if is_changed { &mut self.changed } else { &mut self.unchanged }) += 1;
    }
}
