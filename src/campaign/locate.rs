//! Finds a place from what the user types: coordinates, a cell's id, a name, or a region's hex number.

use std::str::FromStr;

use glam::DVec3;

use super::{CampaignView, Marker, Subject};
use crate::ValueError;
use crate::grid::{CellId, Grid, LatLon, Level, Region};
use crate::hex::HexId;
use crate::people::geometry::{Cap, km};
use crate::people::{Feature, Gazetteer, PlaceId, PlaceKind, fold_for_search};
use crate::value::excerpt;

/// Towns and smaller places are searched for within this chord of the user's position, on the unit sphere.
pub(super) const SEARCH_RADIUS: f64 = km(120.0);
const NEAR_WORD: &str = " near ";
/// How many matches the error for an ambiguous name lists.
const MAX_LISTED_MATCHES: usize = 8;

/// A place as the user typed it, before any name is looked up.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PlaceText {
    At(LatLon),
    Cell(CellId),
    /// A name, optionally followed by `near` and another place.
    Name(String),
}

impl FromStr for PlaceText {
    type Err = ValueError;

    /// Text that looks like coordinates or a cell's id must be valid as such, and is never taken for a name.
    fn from_str(text: &str) -> Result<Self, ValueError> {
        let trimmed = text.trim();
        let is_id = trimmed
            .strip_prefix(['L', 'l'])
            .is_some_and(|rest| rest.starts_with(|letter: char| letter.is_ascii_digit()));
        // Coordinates hold only single letters, such as N, or words that parse as numbers.
        let has_word = trimmed.split(|letter: char| !letter.is_alphabetic()).any(|word| {
            word.chars().nth(1).is_some() && !["nan", "inf"].contains(&word.to_lowercase().as_str())
        });
        let is_letter = trimmed.chars().count() == 1 && trimmed.starts_with(char::is_alphabetic);
        let is_hex = split_hex_number(trimmed).is_some_and(|(_, name)| name.is_empty());
        if let Some((_, centre)) = Grid::locate_goldberg_cell(trimmed).transpose()? {
            Ok(Self::At(centre))
        } else if is_id && !trimmed.contains(' ') {
            trimmed.parse().map(Self::Cell)
        } else if has_word || is_letter || is_hex {
            Ok(Self::Name(trimmed.to_owned()))
        } else {
            text.parse().map(Self::At)
        }
    }
}

impl PlaceText {
    /// The cell's level, if the text is a cell's id.
    pub fn level(&self) -> Option<Level> {
        if let Self::Cell(cell) = self { Some(cell.level()) } else { None }
    }
}

/// Splits text such as `0712`, `Vale 0712` or `0712, Vale` into a hex number and a region's name.
pub(super) fn split_hex_number(text: &str) -> Option<(HexId, &str)> {
    let text = text.trim();
    let parts =
        [Some((text, "")), text.split_once(' '), text.rsplit_once(' ').map(|(a, b)| (b, a))];
    parts.into_iter().flatten().find_map(|(number, name)| {
        let is_plain = number.starts_with(|digit: char| digit.is_ascii_digit());
        Some((number.parse().ok().filter(|_| is_plain)?, name.trim_matches([' ', ','])))
    })
}

/// A marker, place, region or hex that matches a search.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FoundPlace {
    pub name: String,
    pub kind: &'static str,
    /// The cell that it is in. For a region, it is the middle.
    pub cell: CellId,
    /// A marker's position within `cell`, if it is not at the centre.
    pub position: Option<LatLon>,
    /// The generated or edited place, if it is one.
    pub feature: Option<Feature>,
    pub subject: Subject,
}

impl FoundPlace {
    fn new(name: &str, kind: &'static str, cell: CellId, subject: Subject) -> Self {
        Self { name: name.to_owned(), kind, cell, position: None, feature: None, subject }
    }

    pub(super) fn of_feature(feature: Feature, cell: CellId) -> Self {
        let place = Self::new(&feature.name, feature.kind.name(), cell, Subject::Place(feature.id));
        Self { feature: Some(feature), ..place }
    }

    /// The place in `among`, or if that is empty the city, that is nearest to a point of the unit sphere. Those in
    /// `visited` come last, in their order there.
    pub fn nearest_town(
        people: &Gazetteer,
        among: &[PlaceId],
        here: DVec3,
        visited: &[Subject],
    ) -> Option<Self> {
        let is_city = |place: &Feature| matches!(place.kind, PlaceKind::Capital | PlaceKind::City);
        let mut cities: Vec<Feature> = match among {
            [] => people.stored_places().into_iter().filter(is_city).collect(),
            _ => among.iter().filter_map(|&id| people.feature(id)).collect(),
        };
        cities.sort_by_cached_key(|city| {
            let visit = visited.iter().position(|&subject| subject == Subject::Place(city.id));
            (visit, city.site.first_cell().point().distance(here).to_bits())
        });
        cities.into_iter().find_map(|city| {
            let cell = people.cell_of(&city, Level::MAX);
            (!people.is_flooded(&city, cell)).then(|| Self::of_feature(city, cell))
        })
    }

    pub(super) fn of_marker(marker: &Marker) -> Self {
        let in_cell = Self::new(
            &marker.name,
            marker.kind.place_kind().map_or("marker", |kind| kind.name()),
            marker.cell,
            Subject::Marker(marker.id),
        );
        Self { position: marker.position, ..in_cell }
    }

    pub(super) fn of_region(name: &str, region: Region) -> Self {
        Self::new(name, "region", region.middle(), Subject::Region(region))
    }

    pub(super) fn of_hex(name: &str, cell: CellId) -> Self {
        Self::new(name, "hex", cell, Subject::Hex(cell))
    }

    pub fn title(&self) -> String {
        let kind = if matches!(self.subject, Subject::Marker(_)) { "marker" } else { self.kind };
        format!("{} ({kind}, {})", excerpt(&self.name), self.cell.lat_lon())
    }
}

impl CampaignView {
    /// Finds the markers and places called `name`, or failing that the regions or the hexes. No match is an error.
    /// `people` must come from this view, and small places are found only near `here`.
    pub fn find(
        &self,
        name: &str,
        people: Option<&Gazetteer>,
        here: Option<DVec3>,
    ) -> Result<Vec<FoundPlace>, ValueError> {
        let mut found = self.find_near(name, people, here);
        if found.is_empty() {
            found = self.find_regions(name);
        }
        if found.is_empty()
            && let Some(hexes) = self.find_hex(name, here)
        {
            return hexes;
        }
        if found.is_empty()
            && let Some((wanted, other)) = name.split_once(NEAR_WORD)
        {
            let middle = match other.parse()? {
                PlaceText::At(place) => place.point(),
                PlaceText::Cell(cell) => cell.point(),
                PlaceText::Name(other) => self.find_one(&other, people, here)?.cell.point(),
            };
            found = self.find_near(wanted, people, Some(middle));
            let area = Cap { middle, radius: 2.0 * SEARCH_RADIUS };
            found.retain(|found| area.holds(found.cell.point()));
        }
        if !found.is_empty() {
            return Ok(found);
        }
        let near = here.map(|middle| Cap { middle, radius: SEARCH_RADIUS });
        let remedy = match people {
            Some(people) => {
                let offer = people
                    .nearest_name(name, near)
                    .map(|like| format!(", but there is {}", excerpt(&like)));
                format!(
                    "no place has that name{}; for a town or anything smaller, say where, as in Harn near Ostry; or use LAT,LON",
                    offer.unwrap_or_default()
                )
            }
            None => {
                "use LAT,LON, a cell's id, or a marker's or a region's name; this world has no people".to_owned()
            }
        };
        Err(ValueError::new("place", name, remedy))
    }

    /// Like [`find`](Self::find), but several matches are an error that lists them.
    pub fn find_one(
        &self,
        name: &str,
        people: Option<&Gazetteer>,
        here: Option<DVec3>,
    ) -> Result<FoundPlace, ValueError> {
        let mut found = self.find(name, people, here)?;
        if found.len() == 1 {
            return Ok(found.remove(0));
        }
        let choice = |found: &FoundPlace| {
            let place = people.zip(found.feature.as_ref());
            let id = place.and_then(|(people, feature)| people.disclosed_id(feature));
            let id = id.map_or(found.cell.to_string(), |id| id.to_string());
            format!("{id} for {}", found.title())
        };
        let choices: Vec<String> = found.iter().take(MAX_LISTED_MATCHES).map(choice).collect();
        let more = if found.len() > MAX_LISTED_MATCHES { "; and more" } else { "" };
        let (count, choices) = (found.len(), choices.join("; "));
        let remedy = format!("{count} places have that name; use {choices}{more}");
        Err(ValueError::new("place", name, remedy))
    }

    fn find_regions(&self, name: &str) -> Vec<FoundPlace> {
        let named = self
            .regions
            .iter()
            .filter(|(saved, _)| fold_for_search(saved) == fold_for_search(name));
        named.map(|(name, &region)| FoundPlace::of_region(name, region)).collect()
    }

    fn find_near(
        &self,
        name: &str,
        people: Option<&Gazetteer>,
        here: Option<DVec3>,
    ) -> Vec<FoundPlace> {
        let (wanted, mut found) = (fold_for_search(name), Vec::new());
        for marker in self.markers.iter() {
            if !wanted.is_empty() && fold_for_search(&marker.name) == wanted {
                found.push(FoundPlace::of_marker(marker));
            }
        }
        if let Some(people) = people {
            for feature in
                people.find(name, here.map(|middle| Cap { middle, radius: SEARCH_RADIUS }))
            {
                let cell = people.cell_of(&feature, Level::MAX);
                found.push(FoundPlace::of_feature(feature, cell));
            }
        }
        found
    }

    /// Finds a hex by the number that a saved region's sheet gives it. If the text names no region, it looks in
    /// the one nearest to `here`, or without `here` in all. Returns `None` if the text is not a hex number.
    fn find_hex(
        &self,
        text: &str,
        here: Option<DVec3>,
    ) -> Option<Result<Vec<FoundPlace>, ValueError>> {
        let (number, wanted) = split_hex_number(text)?;
        let mut regions: Vec<(&String, &Region)> = self.regions.iter().collect();
        regions.retain(|(name, _)| {
            wanted.is_empty() || fold_for_search(name) == fold_for_search(wanted)
        });
        if regions.is_empty() {
            let remedy = "hex numbers belong to a saved region, and this world has none; save one in the export dialog, or use LAT,LON";
            return wanted.is_empty().then(|| Err(ValueError::new("place", text, remedy)));
        }
        if let Some(here) = here {
            let distance = |region: &Region| region.middle().point().distance(here);
            regions.sort_by(|(_, a), (_, b)| distance(a).total_cmp(&distance(b)));
            regions.truncate(1);
        }
        let hex = |(name, region): &(&String, &Region)| {
            let mut members = region.members().into_iter();
            let member = members.find(|member| member.number == [number.column, number.row])?;
            Some(FoundPlace::of_hex(&format!("{name} {number}"), member.cell))
        };
        let found: Vec<FoundPlace> = regions.iter().filter_map(hex).collect();
        let (name, [columns, rows]) = (regions[0].0, regions[0].1.size());
        let remedy = format!("{name:?} has no such hex; it has {columns} columns and {rows} rows");
        Some(if found.is_empty() { Err(ValueError::new("hex", number, remedy)) } else { Ok(found) })
    }
}
