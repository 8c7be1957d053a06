//! What another thread needs to find a way.

use std::sync::Arc;

use crate::board::travel::{Journey, JourneyError, Mode, Traveller};
use crate::campaign::CampaignView;
use crate::grid::CellId;
use crate::io::progress::Progress;
use crate::people::{Audience, Gazetteer, OwnerLayer};
use crate::world::World;

/// The world and the people are the campaign's as it is now.
#[derive(Clone)]
pub(in crate::app) struct TravelKit {
    pub campaign: Arc<CampaignView>,
    pub world: Arc<World>,
    /// The people as the campaign's audience knows them.
    pub people: Option<Gazetteer>,
}

impl TravelKit {
    /// The kit for a party that really sets out, and so meets roads that it did not know. Secret lines that have been
    /// taken out for the players stay out.
    pub fn with_unknown_roads(self) -> Self {
        let on_the_ground = |people: Gazetteer| {
            people.under(OwnerLayer {
                audience: Audience::GameMaster,
                known: None,
                ..people.owner.clone()
            })
        };
        Self { people: self.people.map(on_the_ground), ..self }
    }

    /// The quickest way over the roads that its people have.
    pub fn journey(
        &self,
        stops: &[CellId],
        mode: Mode,
        progress: &Progress,
    ) -> Result<Option<Journey>, JourneyError> {
        let (world, table) = (&*self.world, &*self.campaign.travel);
        Traveller { world, people: self.people.as_ref(), table, mode, progress }.journey(stops)
    }
}
