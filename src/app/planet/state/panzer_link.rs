//! Where to cut a Panzer map from the planet, and that map's outline on the globe.

use std::sync::Arc;

use glam::DVec3;

use crate::ValueError;
use crate::campaign::CampaignView;
use crate::grid::{CellId, LatLon};
use crate::hex::HexBounds;
use crate::hex::IdStyle;
use crate::panzer::{CutArea, CutOrigin, DEFAULT_CUT_SIZE, PanzerMap, cut};
use crate::people::Gazetteer;
use crate::render::{Camera, PlanetScene};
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
    selected: Option<CellId>,
    request: Option<CutRequest>,
    /// The origin and bounds of the Panzer tab's map, if it was cut from a planet.
    outlined: Option<(CutOrigin, HexBounds)>,
    outline: Vec<DVec3>,
}

impl PanzerLink {
    pub fn toggle(&mut self, cell: CellId) {
        self.selected = if self.selected == Some(cell) { None } else { Some(cell) };
    }

    /// The selected cell, if it is within 0.6 altitudes of the focus and at most one level coarser than the grid.
    pub fn selected_in_view(&self, scene: &PlanetScene, camera: Camera) -> Option<CellId> {
        self.selected.filter(|cell| {
            cell.level().get() + 1 >= scene.level.get()
                && cell.point().distance(camera.focus()) < 0.6 * camera.altitude
        })
    }

    /// Asks for a map at `place`, or else at the selected cell, or else in the middle of the view.
    pub fn request_cut(
        &mut self,
        scene: &PlanetScene,
        camera: Camera,
        people: Option<Gazetteer>,
        campaign: Arc<CampaignView>,
        place: Option<CellId>,
    ) {
        let place = match place.or(self.selected_in_view(scene, camera)) {
            Some(cell) => cell.lat_lon(),
            None => LatLon::of(camera.focus()),
        };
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
