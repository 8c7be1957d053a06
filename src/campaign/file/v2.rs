//! `world.json` in format 2, which holds worlds of refinement 2. It is format 1 and a sea level, with all the
//! optional fields written.

use serde::{Deserialize, Serialize};

use super::v1;
use crate::ValueError;
use crate::campaign::Campaign;
use crate::world::BaseLayer;

pub(super) const FORMAT: u32 = 2;
const ADDED_FIELDS: [&str; 1] = ["sea_level_m"];

#[derive(Serialize)]
pub(super) struct Contents {
    #[serde(flatten)]
    shared: v1::Contents,
    #[serde(flatten)]
    added: Added,
}

#[derive(Serialize, Deserialize)]
struct Added {
    sea_level_m: f64,
}

impl Contents {
    pub fn of(campaign: &Campaign, layer: &BaseLayer) -> Self {
        Self {
            shared: v1::Contents::in_full(FORMAT, campaign, layer),
            added: Added { sea_level_m: campaign.recipe.settings.sea_level_m() },
        }
    }

    /// The parts are read one by one, since serde would buffer the whole text to flatten them.
    pub fn parse(text: &[u8]) -> serde_json::Result<Self> {
        let mut shared: v1::Contents = serde_json::from_slice(text)?;
        shared.unknown_fields.retain(|name, _| !ADDED_FIELDS.contains(&name.as_str()));
        Ok(Self { shared, added: serde_json::from_slice(text)? })
    }

    pub fn into_campaign(self, layer: BaseLayer) -> Result<Campaign, ValueError> {
        self.shared.into_campaign(layer, self.added.sea_level_m)
    }
}
