//! Which background maps the view needs: the game map, or else the roads, borders and names around it.

use std::sync::Arc;

use super::feature_mapper::MapRequest;
use super::game_mapper::{GameMapRequest, GameMapper};
use super::{PlanetShape, PlanetState, PlanetView, SummarySource};
use crate::app::tasks::{Schedule, TaskFailed};
use crate::grid::Level;
use crate::map::features::MapFeatures;
use crate::render::CameraView;

impl PlanetState {
    /// What the summaries on screen are derived from, once the campaign's world and its people are built.
    pub fn summary_source(&self) -> Option<SummarySource> {
        let (campaign, is_bare) = (self.shown(), self.view.bare);
        let world =
            Arc::clone(self.builder.world().filter(|world| *world.recipe() == campaign.recipe)?);
        (is_bare || !self.people.is_behind(&campaign)).then_some(())?;
        // The people take on a new audience only when they are next updated.
        let people = self.people.people().filter(|_| !is_bare).cloned();
        people.as_ref().is_none_or(|people| people.owner == self.owner_layer()).then_some(())?;
        Some(SummarySource { campaign, world, people, is_bare })
    }

    /// The names of the places and the areas around the view of the globe.
    pub fn map_features(&self) -> Option<&Arc<MapFeatures>> {
        match self.game_mapper.shown() {
            Some(game) => game.features.as_ref(),
            None => self.mapper.shown().map(|mapped| &mapped.features),
        }
    }

    /// The levels that are played or printed. Every style shows a sheet's places on them.
    pub fn played_levels(&self) -> Vec<Level> {
        let campaign = self.shown();
        let of_regions = campaign.regions.values().map(|region| region.middle().level());
        of_regions.chain(campaign.level()).chain(self.framed_level).collect()
    }

    fn map_request(&self, view: &CameraView) -> Option<MapRequest> {
        let PlanetView { camera, look, shape, .. } = self.view;
        let people = self
            .shown_people()
            .filter(|_| shape == PlanetShape::Globe && !self.shows_game_map())?;
        let request = MapRequest::new(people.clone(), look.style, camera, view);
        let level = self.level();
        let is_played = self.played_levels().contains(&level);
        Some(match self.summary_source().filter(|_| is_played) {
            Some(source) => request.with_places_of(source, level),
            None => request,
        })
    }

    pub(super) fn update_maps(&mut self, schedule: Schedule<'_>) -> Result<(), TaskFailed> {
        let view = CameraView::new(self.view.camera, self.map_size());
        self.mapper.update(schedule, self.map_request(&view))?;
        if !self.shows_game_map() {
            self.game_mapper = GameMapper::default();
            return Ok(());
        }
        self.game_mapper.poll(&self.shown())?;
        if let Some(source) = self.summary_source() {
            let pixels_per_point =
                self.viewport.map_or(1.0, |viewport| viewport.pixels_per_point.into());
            let request = GameMapRequest::new(
                source,
                self.level(),
                self.view.camera,
                &view,
                pixels_per_point,
            );
            self.game_mapper.update(schedule, request, self.is_moving);
        }
        Ok(())
    }
}
