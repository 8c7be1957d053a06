//! The map's part of the window: gestures in, and the marks that egui draws over the planet.

use egui::{Color32, Key, PointerButton, Pos2, Rect, Response, Sense, Ui};
use glam::DVec2;

use super::orbit::{Gesture, Stage};
use super::overlay::Overlay;
use super::{Page, PlanetTab, furniture};
use crate::app::{theme, widgets};
use crate::grid::{CellId, LatLon};
use crate::render::{Camera, Viewport};
use crate::style::look::Style;
use crate::style::natural::PENTAGON;

/// The logarithm of the zoom for each second that a key is held.
const KEY_ZOOM_PER_S: f64 = 1.8;
/// How fast keys and the pointer tilt and turn the view.
const KEY_SWING_RAD_PER_S: f64 = 1.1;
const SWING_RAD_PER_POINT: f64 = 0.005;
/// How much closer a double click goes.
const DOUBLE_CLICK_ZOOM: f64 = 4.0;

fn offset_in(rect: Rect, position: Pos2) -> DVec2 {
    DVec2::new(f64::from(position.x - rect.min.x), f64::from(position.y - rect.min.y))
}

impl PlanetTab {
    pub fn lay_out(&mut self, rect: Rect, pixels_per_point: f32) {
        let pixels = |points: egui::Vec2| {
            [points.x, points.y].map(|v| (v * pixels_per_point).round().max(0.0) as u32)
        };
        self.viewport = Some(Viewport {
            origin_px: pixels(rect.min.to_vec2()),
            size_px: pixels(rect.size()),
            pixels_per_point,
        });
    }

    pub(super) fn show_map(&mut self, ui: &mut Ui, rect: Rect) {
        self.lay_out(rect, ui.pixels_per_point());
        let response = ui.interact(rect, egui::Id::unique("planet"), Sense::CLICK | Sense::DRAG);
        let Some(shown) = &self.shown.clone() else {
            ui.painter().text(
                rect.center(),
                egui::Align2::CENTER_CENTER,
                "Making the world…",
                egui::FontId::proportional(18.0),
                theme::FAINT,
            );
            return;
        };

        let stage = Stage { planet: Some(shown), size: offset_in(rect, rect.max).max(DVec2::ONE) };
        let dt_s = f64::from(ui.input(|input| input.stable_dt).min(0.1));
        let editing = self.page == Page::Edit;
        let gesture = gesture(ui, &response, dt_s, editing);
        let before = self.level();
        self.view.camera = self.orbit.advance(self.view.camera, gesture, &stage, dt_s);
        if self.orbit.is_moving() || self.level() != before {
            ui.ctx().request_repaint();
        }
        let camera_view = stage.camera_view(self.view.camera);
        self.describe_middle &= ui.input(|input| input.pointer.delta() == egui::Vec2::ZERO);
        let position = if self.describe_middle { Some(stage.size / 2.0) } else { gesture.pointer };
        self.hovered = position.and_then(|position| shown.pick(&camera_view, position));
        let chosen = response.clicked()
            || (self.describe_middle
                && widgets::map_has_arrows(ui.ctx())
                && widgets::pressed(ui.ctx(), Key::Enter));
        let pressing = editing
            && response.is_pointer_button_down_on()
            && ui.input(|input| input.pointer.primary_down() && !input.modifiers.shift);
        if let Some(cell) = self.hovered.filter(|_| chosen || pressing) {
            let on_marker = position
                .and_then(|at| self.labels.at(rect.min + egui::vec2(at.x as f32, at.y as f32)));
            match self.page {
                Page::Sight => self.sighting.choose(cell),
                Page::Edit => self.editor.touch(cell),
                Page::Markers => self.markers.click(
                    &mut self.history,
                    cell,
                    on_marker.map(|marker| marker.id),
                    ui.input(|input| input.modifiers.shift),
                ),
                Page::World | Page::View => self.descent.choose(cell),
            }
            ui.ctx().request_repaint();
        }
        if self.editor.is_painting() && !pressing {
            self.history.step(|campaign| self.news = self.editor.finish(campaign));
            ui.ctx().request_repaint();
        }
        if let Some(ground) = position
            .filter(|_| response.double_clicked() && matches!(self.page, Page::World | Page::View))
            .and_then(|position| shown.ground_at(&camera_view, position))
        {
            let camera = self.view.camera.over(LatLon::of(ground));
            self.orbit.fly_to(Camera { altitude: camera.altitude / DOUBLE_CLICK_ZOOM, ..camera });
        }
        if response.dragged() {
            ui.ctx().set_cursor_icon(egui::CursorIcon::Grabbing);
        }
        self.legend.look(shown, camera_view, self.orbit.is_moving() || response.dragged());
        self.draw_over(
            ui,
            &Overlay { painter: ui.painter_at(rect), rect, camera_view, planet: shown },
        );
    }

    fn draw_over(&mut self, ui: &mut Ui, overlay: &Overlay<'_>) {
        let (shown, camera) = (overlay.planet, self.view.camera);
        if shown.source.look.style == Style::Paper && self.view.decorations.grid {
            furniture::numbers(overlay, CellId::holding(camera.focus(), shown.level));
        }
        if self.view.decorations.pentagons {
            shown
                .level
                .pentagons()
                .for_each(|pentagon| overlay.ring_if_small(pentagon, theme::colour(PENTAGON)));
        }
        self.descent.draw(overlay, camera);
        if self.page == Page::Edit {
            self.editor.draw(
                overlay,
                self.hovered,
                *shown.source.world.recipe() == self.history.current().recipe,
            );
        }
        let markers = &self.history.current().markers;
        self.labels.draw(
            overlay,
            markers,
            self.view.players,
            self.markers.chosen.filter(|_| self.page == Page::Markers),
        );
        let pointed = ui
            .input(|input| input.pointer.hover_pos())
            .filter(|_| self.hovered.is_some())
            .and_then(|at| Some((at, &self.labels.at(at)?.note)));
        if let Some((at, note)) = pointed.filter(|(_, note)| !note.is_empty()) {
            furniture::note(overlay, at, note);
        }
        self.sighting.draw(ui, overlay, self.view.unit);
        self.hovered.into_iter().for_each(|cell| overlay.outline(cell, Color32::WHITE));
        let drawn = shown.drawn_level(
            &shown.camera_view(camera, overlay.camera_view.size * f64::from(ui.pixels_per_point())),
        );
        if drawn < shown.level && self.view.level.is_some() {
            furniture::remark(
                overlay,
                format!(
                    "Drawn at level {drawn}: level {} is too fine to see from here",
                    shown.level
                ),
            );
        }
        if self.view.decorations.scale {
            furniture::scale_bar(overlay, self.view.unit);
            if widgets::compass(ui, overlay.rect, camera.heading_rad)
                .on_hover_text("Look straight down, with north up")
                .clicked()
            {
                self.orbit.fly_to(Camera { tilt: 0.0, heading_rad: 0.0, ..camera });
            }
        }
    }
}

/// While `editing`, the left button is the brush's and the right one drags.
fn gesture(ui: &Ui, response: &Response, dt_s: f64, editing: bool) -> Gesture {
    let (keys, arrows) = (widgets::map_has_keys(ui.ctx()), widgets::map_has_arrows(ui.ctx()));
    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    let shifted = ui.input(|input| input.modifiers.shift);
    let swinging = (!editing && response.dragged_by(PointerButton::Secondary))
        || (shifted && response.dragged());
    let (moved, dragging) = (
        response.drag_delta(),
        response.dragged()
            && !swinging
            && !(editing && response.dragged_by(PointerButton::Primary)),
    );
    let throwing = response.drag_stopped_by(PointerButton::Primary) && !shifted && !editing;
    let at = |position: Pos2| offset_in(response.rect, position);
    let pointer_zoom = if response.hovered() { widgets::zoom_input(ui) } else { 0.0 };
    let gesture = ui.input(|input| {
        // A tap may be over within one frame.
        let held = |key: Key| {
            f64::from(
                keys && !input.modifiers.command && (input.key_down(key) || input.key_pressed(key)),
            )
        };
        let key_zoom = held(Key::PageUp) + held(Key::Z) - held(Key::PageDown) - held(Key::X);
        let turn = DVec2::new(
            held(Key::ArrowLeft) - held(Key::ArrowRight),
            held(Key::ArrowUp) - held(Key::ArrowDown),
        ) * f64::from(arrows);
        let velocity = input.pointer.velocity();
        let pulled = DVec2::new(moved.x.into(), moved.y.into())
            * (f64::from(swinging) * SWING_RAD_PER_POINT);
        Gesture {
            drag: pointer.filter(|_| dragging).map(|to| (at(to - moved), at(to))),
            throw: throwing.then(|| {
                DVec2::new(f64::from(velocity.x), f64::from(velocity.y)).clamp_length_max(2500.0)
            }),
            zoom: pointer_zoom + key_zoom * KEY_ZOOM_PER_S * dt_s,
            pointer: pointer.filter(|_| key_zoom == 0.0).map(at),
            keys: if shifted { DVec2::ZERO } else { turn },
            swing_rad: DVec2::new(pulled.x, -pulled.y)
                + DVec2::new(-turn.x, turn.y) * (f64::from(shifted) * KEY_SWING_RAD_PER_S * dt_s),
        }
    });
    if gesture.zoom != 0.0 || gesture.swing_rad != DVec2::ZERO {
        ui.ctx().request_repaint();
    }
    gesture
}
