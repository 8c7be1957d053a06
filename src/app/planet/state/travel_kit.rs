//! A snapshot of everything that route finding needs, to send to another thread.

use std::sync::Arc;

use crate::board::travel::{Journey, JourneyError, TravelMode, Traveller};
use crate::campaign::CampaignView;
use crate::grid::CellId;
use crate::io::progress::Progress;
use crate::people::{Audience, Gazetteer, OwnerLayer};
use crate::world::World;

/// A campaign, with the world and the people built for its current state.
#[derive(Clone)]
pub(in crate::app) struct TravelKit {
    pub campaign: Arc<CampaignView>,
    pub world: Arc<World>,
    /// The people as the campaign's audience knows them.
    pub people: Option<Gazetteer>,
}

impl TravelKit {
    /// Adds the roads that the party does not know, which it meets when it really travels. Secret lines that
    /// were removed for the players stay removed.
    pub fn with_unknown_roads(self) -> Self {
        let on_the_ground = |people: Gazetteer| {
            let audience = Audience::GameMaster;
            people.with_owner_layer(OwnerLayer { audience, known: None, ..people.owner.clone() })
        };
        Self { people: self.people.map(on_the_ground), ..self }
    }

    /// The quickest journey through `stops`, or `None` if there is no route.
    pub fn journey(
        &self,
        stops: &[CellId],
        mode: TravelMode,
        progress: &Progress,
    ) -> Result<Option<Journey>, JourneyError> {
        let (world, table) = (&*self.world, &*self.campaign.travel);
        Traveller { world, people: self.people.as_ref(), table, mode, progress }.journey(stops)
    }
}
