//! `world.json` in format 2. It is format 1 with all the optional fields written, a sea level, the edited places
//! and [what is drawn and played](super::play).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::play::{self, Play};
use super::v1;
use crate::ValueError;
use crate::campaign::{Campaign, Limit};
use crate::grid::{CellId, Level};
use crate::io::text_file::ParseError;
use crate::people::{PlaceEdit, PlaceId, PlaceKind};
use crate::world::BaseLayer;

pub(super) const FORMAT: u32 = 2;
const ADDED_FIELDS: [&str; 2] = ["sea_level_m", "places"];

#[derive(Serialize)]
pub(super) struct Contents {
    #[serde(flatten)]
    shared: v1::Contents,
    #[serde(flatten)]
    added: Added,
    #[serde(flatten)]
    play: Play,
}

#[derive(Serialize, Deserialize)]
struct Added {
    sea_level_m: f64,
    #[serde(default)]
    places: Vec<StoredEdit>,
}

#[derive(Serialize, Deserialize)]
struct StoredEdit {
    id: String,
    kind: String,
    name: String,
    cell: String,
    #[serde(default)]
    population: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    spine: Option<[String; 2]>,
    #[serde(default)]
    secret: bool,
    #[serde(default)]
    removed: bool,
}

impl StoredEdit {
    fn of((id, edit): (&PlaceId, &PlaceEdit)) -> Self {
        let PlaceEdit { kind, ref name, cell, population, spine, secret, removed } = *edit;
        Self {
            id: id.to_string(),
            kind: kind.to_string(),
            name: name.clone(),
            cell: cell.to_string(),
            population,
            spine: spine.map(|ends| ends.map(|end| end.to_string())),
            secret,
            removed,
        }
    }

    fn into_edit(self) -> Result<(PlaceId, PlaceEdit), ValueError> {
        let Self { name, population, secret, removed, .. } = self;
        let (id, kind): (PlaceId, _) = (self.id.parse()?, PlaceKind::named(&self.kind)?);
        if kind != id.kind() && !(kind.is_site() && id.kind().is_site()) {
            return Err(ValueError::new("kind of place", kind, format!("{id} cannot become that")));
        }
        let cell = self.cell.parse::<CellId>()?.at_level(Level::MAX);
        let ends = |[from, to]: [String; 2]| Ok::<_, ValueError>([from.parse()?, to.parse()?]);
        let spine = self.spine.filter(|_| id.is_own()).map(ends).transpose()?;
        Ok((id, PlaceEdit { kind, name, cell, population, spine, secret, removed }))
    }
}

impl Contents {
    pub fn of(campaign: &Campaign, layer: &BaseLayer) -> Self {
        let places = campaign.place_edits.iter().map(StoredEdit::of).collect();
        Self {
            shared: v1::Contents::in_full(FORMAT, campaign, layer),
            added: Added { sea_level_m: campaign.recipe.settings.sea_level_m(), places },
            play: Play::of(campaign),
        }
    }

    /// The parts are read one by one, since serde would buffer the whole text to flatten them.
    pub fn parse(text: &[u8]) -> serde_json::Result<Self> {
        let mut shared: v1::Contents = serde_json::from_slice(text)?;
        shared
            .unknown_fields
            .retain(|name, _| !ADDED_FIELDS.iter().chain(&play::FIELDS).any(|own| own == name));
        Ok(Self {
            shared,
            added: serde_json::from_slice(text)?,
            play: serde_json::from_slice(text)?,
        })
    }

    pub fn check_limits(&self) -> Result<(), ParseError> {
        self.shared.check_limits()?;
        Limit::PLACE_EDITS.check_stored(self.added.places.len())?;
        self.play.check_limits()
    }

    pub fn into_campaign(self, layer: BaseLayer) -> Result<Campaign, ValueError> {
        let Added { sea_level_m, places } = self.added;
        let count = places.len();
        let place_edits: Arc<crate::people::PlaceEdits> =
            Arc::new(places.into_iter().map(StoredEdit::into_edit).collect::<Result<_, _>>()?);
        if place_edits.len() < count {
            return Err(ValueError::new("list of places", count, "two of them have the same id"));
        }
        let mut campaign =
            Campaign { place_edits, ..self.shared.into_campaign(layer, sea_level_m)? };
        self.play.add_to(&mut campaign).map(|()| campaign)
    }
}
