//! The way down from the planet to a Panzer map, and that map's outline on the globe.

use std::sync::Arc;

use glam::DVec3;

use super::overlay::Overlay;
use crate::app::theme;
use crate::grid::{CellId, LatLon};
use crate::hex::Bounds;
use crate::panzer::{Map, Origin};
use crate::render::{Camera, PlanetScene};
use crate::world::World;

#[derive(Default)]
pub(in crate::app) struct Descent {
    chosen: Option<CellId>,
    /// A cut that the user has asked for.
    pub wanted: Option<(Arc<World>, LatLon)>,
    /// The Panzer tab's map, if it was cut from a planet.
    outlined: Option<(Origin, Bounds)>,
    outline: Vec<DVec3>,
}

impl Descent {
    /// Choosing a cell again lets it go.
    pub(super) fn choose(&mut self, cell: CellId) {
        self.chosen = Some(cell).filter(|_| self.chosen != Some(cell));
    }

    pub fn follow(&mut self, map: &Map) {
        let cut = map.origin.map(|origin| (origin, map.bounds()));
        if self.outlined != cut {
            (self.outlined, self.outline) = (cut, map.outline());
        }
    }

    /// A chosen cell counts while it is in view and of about the level on screen.
    fn in_force(&self, shown: &PlanetScene, camera: Camera) -> Option<CellId> {
        self.chosen.filter(|cell| {
            cell.level().get() + 1 >= shown.level.get()
                && cell.point().distance(camera.focus()) < 0.6 * camera.altitude
        })
    }

    pub(super) fn button(
        &mut self,
        ui: &mut egui::Ui,
        shown: Option<&PlanetScene>,
        camera: Camera,
    ) {
        let tip = "Cut a wargame map of 100 m hexes at the cell that you clicked, or else in the middle of the view (M)";
        let clicked = ui
            .add_enabled(shown.is_some(), egui::Button::new("Open as Panzer map"))
            .on_hover_text(tip)
            .clicked();
        if clicked {
            self.ask(shown, camera);
        }
    }

    pub(super) fn ask(&mut self, shown: Option<&PlanetScene>, camera: Camera) {
        if let Some(shown) = shown {
            let place = self
                .in_force(shown, camera)
                .map_or_else(|| LatLon::of(camera.focus()), CellId::lat_lon);
            self.wanted = Some((Arc::clone(&shown.source.world), place));
        }
    }

    pub(super) fn draw(&self, overlay: &Overlay<'_>, camera: Camera) {
        if self
            .outlined
            .is_some_and(|(origin, _)| origin.seed == overlay.planet.source.world.settings().seed())
        {
            overlay.line(self.outline.iter().copied(), theme::FAILURE);
        }
        self.in_force(overlay.planet, camera)
            .into_iter()
            .for_each(|cell| overlay.outline(cell, theme::ACCENT));
    }
}
