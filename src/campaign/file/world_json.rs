//! The archive's `world.json`. Each format has the fields of the one before, and adds some. Every format can
//! be read, and only the newest is written.

use std::path::Path;

use serde::Serialize;

use super::play::PlayFields;
use super::v1::V1Fields;
use super::v2::V2Fields;
use super::v3::V3Fields;
use crate::ValueError;
use crate::campaign::Campaign;
use crate::io::text_file::ParseError;
use crate::world::{BaseLayer, ReliefSource};

pub(super) const LATEST_FORMAT: u32 = 3;

#[derive(Serialize)]
pub(super) struct WorldJson {
    #[serde(flatten)]
    v1: V1Fields,
    #[serde(flatten)]
    v3: V3Fields,
    #[serde(flatten)]
    v2: V2Fields,
    #[serde(flatten)]
    play: PlayFields,
}

impl WorldJson {
    pub fn of(campaign: &Campaign, layer: &BaseLayer, folder: Option<&Path>) -> Self {
        Self {
            v1: V1Fields::of(LATEST_FORMAT, campaign, layer),
            v3: V3Fields::of(campaign, folder),
            v2: V2Fields::of(campaign),
            play: PlayFields::of(campaign),
        }
    }

    /// Parses each group of fields separately, since serde would buffer the whole text to flatten them. A field
    /// from a later format than `format` counts as unknown.
    pub fn parse(text: &[u8], format: u32) -> serde_json::Result<Self> {
        let mut json = Self {
            v1: serde_json::from_slice(text)?,
            v3: V3Fields::default(),
            v2: V2Fields::default(),
            play: PlayFields::default(),
        };
        let mut known: Vec<&str> = Vec::new();
        if format >= 2 {
            json.v2 = serde_json::from_slice(text)?;
            json.play = serde_json::from_slice(text)?;
            known.extend(V2Fields::NAMES.into_iter().chain(PlayFields::NAMES));
        }
        if format >= 3 {
            json.v3 = serde_json::from_slice(text)?;
            known.extend(V3Fields::NAMES);
        }
        json.v1.unknown_fields.retain(|name, _| !known.contains(&name.as_str()));
        Ok(json)
    }

    pub fn check_limits(&self) -> Result<(), ParseError> {
        self.v1.check_limits()?;
        self.v2.check_limits()?;
        self.v3.check_limits()?;
        self.play.check_limits()
    }

    pub fn into_campaign(self, layer: BaseLayer) -> Result<Campaign, ValueError> {
        let Self { v1, v3, v2, play } = self;
        // Before format 3, only the lack of plates shows that there was a heightmap.
        let source = v3.source()?.or_else(|| (!layer.has_plates()).then(ReliefSource::default));
        let mut campaign = v1.into_campaign(layer, v2.sea_level_m, source)?;
        v3.add_to(&mut campaign)?;
        v2.add_to(&mut campaign)?;
        play.add_to(&mut campaign)?;
        Ok(campaign)
    }
}
