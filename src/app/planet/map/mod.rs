//! What egui draws over the planet, from the bottom up.

mod annotations;
mod labels;
mod overlay;
mod side_view;
mod tools;

use egui::{Color32, Rect, Ui};

use super::command::{CameraCommand, Commands};
use super::state::{Page, PlanetState};
use crate::app::{theme, widgets};
use crate::grid::CellId;
use crate::render::{CameraView, PlanetScene};
use crate::style::look::Style;
use crate::style::natural::PENTAGON;
pub(super) use labels::Labels;
use overlay::Overlay;

#[derive(Default)]
pub(super) struct MapView {
    labels: Labels,
}

/// Stands in for the planet until one has been drawn.
pub(super) fn show_placeholder(ui: &Ui, rect: Rect) {
    let font = egui::FontId::proportional(18.0);
    ui.painter().text(
        rect.center(),
        egui::Align2::CENTER_CENTER,
        "Making the world…",
        font,
        theme::FAINT,
    );
}

impl MapView {
    pub fn labels(&self) -> &Labels {
        &self.labels
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        rect: Rect,
        state: &PlanetState,
        planet: &PlanetScene,
        camera_view: CameraView,
    ) -> Commands {
        let mut commands = Commands::default();
        let overlay = &Overlay { painter: ui.painter_at(rect), rect, camera_view, planet };
        let view = &state.view;
        if planet.source.look.style == Style::Paper && view.decorations.grid {
            annotations::hex_numbers(overlay, CellId::holding(view.camera.focus(), planet.level));
        }
        if view.decorations.pentagons {
            for pentagon in planet.level.pentagons() {
                overlay.ring_if_small(pentagon, theme::colour(PENTAGON));
            }
        }
        tools::panzer_link(overlay, &state.panzer, view.camera);
        if state.page == Page::Edit {
            tools::brush(overlay, &state.brush, state.hovered);
        }
        self.markers(ui, overlay, state);
        tools::sight(ui, overlay, &state.sight, view.unit);
        if let Some(cell) = state.hovered {
            overlay.outline(cell, Color32::WHITE);
        }
        let size_px = camera_view.size * f64::from(ui.pixels_per_point());
        let drawn = planet.drawn_level(&planet.camera_view(view.camera, size_px));
        if drawn < planet.level && view.level.is_some() {
            let level = planet.level;
            annotations::banner(
                overlay,
                format!("Drawn at level {drawn}: level {level} is too fine to see from here"),
            );
        }
        if view.decorations.scale {
            annotations::scale_bar(overlay, view.unit);
            let compass = widgets::compass(ui, rect, view.camera.heading_rad);
            if compass.on_hover_text("Look straight down, with north up").clicked() {
                commands.push(CameraCommand::FaceNorth);
            }
        }
        commands
    }

    fn markers(&mut self, ui: &Ui, overlay: &Overlay<'_>, state: &PlanetState) {
        let selected = if state.page == Page::Markers { state.markers.selected() } else { None };
        self.labels.draw(overlay, &state.world.campaign().markers, state.view.players, selected);
        if state.hovered.is_some()
            && let Some(pointer) = ui.input(|input| input.pointer.hover_pos())
            && let Some(marker) = self.labels.at(pointer)
            && !marker.note.is_empty()
        {
            annotations::note(overlay, pointer, &marker.note);
        }
    }
}
