//! The archive's `world.json`. Each format has the fields of the one before, and adds some. Every format can
//! be read, and only the newest is written.

use serde::{Deserialize, Serialize};

use super::play::PlayFields;
use super::v1::V1Fields;
use super::v2::V2Fields;
use crate::ValueError;
use crate::campaign::Campaign;
use crate::io::text_file::ParseError;
use crate::people::PlaceDensity;
use crate::world::BaseLayer;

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

/// The top-level fields that format 3 added.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct V3Fields {
    /// Whether the world holds nothing but generator settings, and so may be replaced without asking.
    settings_only: bool,
    /// The file name of the heightmap that the relief came from.
    #[serde(skip_serializing_if = "Option::is_none")]
    heightmap: Option<String>,
    /// How many places a game map shows, unless that is the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    place_density: Option<f64>,
}

impl V3Fields {
    const NAMES: [&str; 3] = ["settings_only", "heightmap", "place_density"];
}

impl WorldJson {
    pub fn of(campaign: &Campaign, layer: &BaseLayer) -> Self {
        Self {
            v1: V1Fields::of(LATEST_FORMAT, campaign, layer),
            v3: V3Fields {
                settings_only: campaign.is_settings_only(),
                heightmap: campaign.recipe.heightmap_name().map(str::to_owned),
                place_density: Some(campaign.place_density)
                    .filter(|&density| density != PlaceDensity::default())
                    .map(PlaceDensity::get),
            },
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
        self.play.check_limits()
    }

    pub fn into_campaign(self, layer: BaseLayer) -> Result<Campaign, ValueError> {
        let Self { v1, v3, v2, play } = self;
        // Before format 3, only the lack of plates shows that there was a heightmap.
        let heightmap_name = v3.heightmap.or_else(|| (!layer.has_plates()).then(String::new));
        let mut campaign = v1.into_campaign(layer, v2.sea_level_m, heightmap_name)?;
        campaign.is_marked_settings_only = v3.settings_only;
        campaign.place_density =
            v3.place_density.map(PlaceDensity::new).transpose()?.unwrap_or_default();
        v2.add_to(&mut campaign)?;
        play.add_to(&mut campaign)?;
        Ok(campaign)
    }
}
