//! A request to cut a Panzer map from the planet, and that map's outline on the globe.

use std::sync::Arc;

use glam::DVec3;

use crate::ValueError;
use crate::campaign::CampaignView;
use crate::grid::LatLon;
use crate::hex::HexBounds;
use crate::hex::IdStyle;
use crate::panzer::{CutArea, CutOrigin, DEFAULT_CUT_SIZE, PanzerMap, cut};
use crate::people::Gazetteer;
use crate::render::PlanetScene;
use crate::world::{Seed, World};

pub(in crate::app) struct CutRequest {
    world: Arc<World>,
    people: Option<Gazetteer>,
    campaign: Arc<CampaignView>,
    place: LatLon,
}

impl CutRequest {
    /// Whether the cut needs a background thread, as it does on a planet with people.
    pub fn is_slow(&self) -> bool {
        self.people.is_some()
    }

    /// Cuts the Panzer map, and returns it with an optional warning.
    pub fn cut(&self) -> Result<(PanzerMap, Option<String>), ValueError> {
        let area = CutArea::new(self.place, self.world.settings().radius_km(), DEFAULT_CUT_SIZE)?;
        cut(&self.world, self.people.as_ref(), &self.campaign, area, IdStyle::Numbered)
    }
}

#[derive(Default)]
pub(in crate::app) struct PanzerLink {
    request: Option<CutRequest>,
    /// The origin and bounds of the Panzer tab's map, if it was cut from a planet.
    outlined: Option<(CutOrigin, HexBounds)>,
    outline: Vec<DVec3>,
}

impl PanzerLink {
    pub fn request_cut(
        &mut self,
        scene: &PlanetScene,
        people: Option<Gazetteer>,
        campaign: Arc<CampaignView>,
        place: LatLon,
    ) {
        self.request =
            Some(CutRequest { world: Arc::clone(&scene.source.world), people, campaign, place });
    }

    pub fn take_request(&mut self) -> Option<CutRequest> {
        self.request.take()
    }

    pub fn outline_map(&mut self, map: &PanzerMap) {
        let cut = map.origin.map(|origin| (origin, map.bounds()));
        if self.outlined != cut {
            self.outlined = cut;
            self.outline = map.outline();
        }
    }

    /// The map's outline, if it was cut from a planet with this seed.
    pub fn outline(&self, seed: Seed) -> Option<&[DVec3]> {
        let (origin, _) = self.outlined?;
        (origin.seed == seed).then_some(&self.outline)
    }
}
