//! The top-level fields of `world.json` that format 3 added.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::notes::StoredNotes;
use super::placement::{StoredPlacement, StoredTracing};
use super::v1::StoredRegion;
use super::v2::StoredEdit;
use crate::ValueError;
use crate::campaign::notes::NotebookEntry;
use crate::campaign::{Campaign, ContentLimit, Notebook, Subject};
use crate::io::text_file::ParseError;
use crate::people::{ChosenNames, Language, NameStyle, PlaceDensity, Renaming};
use crate::world::ReliefSource;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct V3Fields {
    /// Whether the world holds nothing but generator settings, and so may be replaced without asking.
    settings_only: bool,
    /// The file name of the heightmap or the imported map that the relief came from.
    #[serde(skip_serializing_if = "Option::is_none")]
    heightmap: Option<String>,
    /// Where the relief's map lies, unless it is a heightmap of the whole planet.
    #[serde(skip_serializing_if = "Option::is_none")]
    map_placement: Option<StoredPlacement>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tracing: Option<StoredTracing>,
    /// How many places a game map shows, unless that is the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    place_density: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<StoredEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    chosen_names: Vec<StoredRenaming>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stocking_tables: Option<String>,
}

/// The notes of a place, a hex or a region. Exactly one of those three fields is present.
#[derive(Serialize, Deserialize)]
struct StoredEntry {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    place: Option<StoredEdit>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hex: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    region: Option<StoredRegion>,
    #[serde(flatten)]
    notes: StoredNotes,
    #[serde(flatten, skip_serializing)]
    unknown_fields: BTreeMap<String, IgnoredAny>,
}

/// A style of names, which is a language or else the examples, and the names that it gave, by place id.
#[derive(Serialize, Deserialize)]
struct StoredRenaming {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    language: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    examples: Vec<String>,
    names: BTreeMap<String, String>,
    #[serde(flatten, skip_serializing)]
    unknown_fields: BTreeMap<String, IgnoredAny>,
}

impl StoredEntry {
    fn of((&subject, entry): (&Subject, &Arc<NotebookEntry>)) -> Option<Self> {
        let (mut place, mut hex, mut region) = (None, None, None);
        match subject {
            Subject::Place(id) => place = Some(StoredEdit::of((&id, entry.place.as_ref()?))),
            Subject::Hex(cell) => hex = Some(cell.to_string()),
            Subject::Region(noted) => region = Some(StoredRegion::of(noted)),
            Subject::Marker(_) => return None,
        }
        let notes = StoredNotes::of(&entry.notes);
        Some(Self { place, hex, region, notes, unknown_fields: BTreeMap::new() })
    }

    fn into_entry(self) -> Result<(Subject, Arc<NotebookEntry>), ValueError> {
        let notes = self.notes.into_notes(3);
        let (subject, place) = match (self.place, self.hex, self.region) {
            (Some(place), None, None) => {
                place.into_edit().map(|(id, edit)| (Subject::Place(id), Some(edit)))?
            }
            (None, Some(hex), None) => (Subject::Hex(hex.parse()?), None),
            (None, None, Some(region)) => (Subject::Region(region.region()?), None),
            _ => {
                let remedy = "give it one of place, hex and region";
                return Err(ValueError::new("note", notes.joined(), remedy));
            }
        };
        Ok((subject, Arc::new(NotebookEntry { notes, place })))
    }
}

impl StoredRenaming {
    fn of(Renaming { style, names }: &Renaming) -> Self {
        let (language, examples) = match style {
            NameStyle::Language(language) => (Some(language.name().to_owned()), Vec::new()),
            NameStyle::Examples(examples) => (None, examples.clone()),
        };
        let names = names.iter().map(|(id, name)| (id.to_string(), name.clone())).collect();
        Self { language, examples, names, unknown_fields: BTreeMap::new() }
    }

    fn into_renaming(self) -> Result<Renaming, ValueError> {
        let style = match self.language {
            Some(name) => NameStyle::Language(Language::named(&name)?),
            None => NameStyle::from_examples(&self.examples.join("\n"))?,
        };
        let names = self.names.into_iter().map(|(id, name)| Ok((id.parse()?, name)));
        Ok(Renaming { style, names: names.collect::<Result<_, ValueError>>()? })
    }
}

impl V3Fields {
    pub const NAMES: [&str; 8] = [
        "settings_only",
        "heightmap",
        "map_placement",
        "tracing",
        "place_density",
        "notes",
        "chosen_names",
        "stocking_tables",
    ];

    pub fn source(&self) -> Result<Option<ReliefSource>, ValueError> {
        let placement = self.map_placement.map(StoredPlacement::into_placement).transpose()?;
        Ok(self.heightmap.clone().map(|name| ReliefSource { name, placement }))
    }

    pub fn of(campaign: &Campaign, folder: Option<&Path>) -> Self {
        Self {
            map_placement: campaign.recipe.map_placement().map(StoredPlacement::of),
            tracing: campaign.tracing.as_ref().map(|tracing| StoredTracing::of(tracing, folder)),
            settings_only: campaign.is_settings_only(),
            heightmap: campaign.recipe.heightmap_name().map(str::to_owned),
            place_density: Some(campaign.place_density)
                .filter(|&density| density != PlaceDensity::default())
                .map(PlaceDensity::get),
            notes: campaign.notebook.iter().filter_map(StoredEntry::of).collect(),
            chosen_names: campaign.chosen_names.renamings().map(StoredRenaming::of).collect(),
            stocking_tables: campaign.stocking_tables.as_deref().map(str::to_owned),
        }
    }

    pub fn check_limits(&self) -> Result<(), ParseError> {
        ContentLimit::NOTES.check_stored(self.notes.len())?;
        ContentLimit::RENAMINGS.check_stored(self.chosen_names.len())?;
        let names = self.chosen_names.iter().map(|renaming| renaming.names.len());
        ContentLimit::CHOSEN_NAMES.check_stored(names.sum())
    }

    pub fn add_to(self, campaign: &mut Campaign) -> Result<(), ValueError> {
        campaign.is_marked_settings_only = self.settings_only;
        campaign.place_density =
            self.place_density.map(PlaceDensity::new).transpose()?.unwrap_or_default();
        let of_renamings = self.chosen_names.iter().map(|renaming| &renaming.unknown_fields);
        let of_places =
            self.notes.iter().filter_map(|entry| Some(&entry.place.as_ref()?.unknown_fields));
        let of_entries = self.notes.iter().map(|entry| &entry.unknown_fields);
        campaign.has_unknown_content |= of_renamings
            .chain(of_places)
            .chain(of_entries)
            .chain(self.tracing.iter().map(|tracing| &tracing.unknown_fields))
            .any(|fields| !fields.is_empty());

        campaign.tracing = self.tracing.map(StoredTracing::into_tracing).transpose()?;
        let count = self.notes.len();
        let notebook: Notebook =
            self.notes.into_iter().map(StoredEntry::into_entry).collect::<Result<_, _>>()?;
        if notebook.len() < count {
            return Err(ValueError::new(
                "list of notes",
                count,
                "two of them are on the same thing",
            ));
        }
        let mut chosen_names = ChosenNames::default();
        for renaming in self.chosen_names {
            chosen_names.add(renaming.into_renaming()?);
        }
        (campaign.notebook, campaign.chosen_names) = (Arc::new(notebook), Arc::new(chosen_names));
        campaign.stocking_tables = self.stocking_tables.map(Arc::from);
        Ok(())
    }
}
