//! The map's part of the window: gestures in, and the marks that egui draws over the planet.

use egui::{Color32, Key, Pos2, Rect, Response, Sense, Stroke, Ui};
use glam::DVec2;

use super::PlanetTab;
use super::orbit::Gesture;
use crate::app::{theme, widgets};
use crate::grid::CellId;
use crate::render::{Camera, Lens, Subject, Viewport};
use crate::style::natural::PENTAGON;

/// The logarithm of the zoom for each second that a key is held.
const KEY_ZOOM_PER_S: f64 = 1.8;
/// A cell narrower than this, in points, gets a ring so that it can be found.
const RING_BELOW: f32 = 9.0;

fn offset_in(rect: Rect, position: Pos2) -> DVec2 {
    DVec2::new(f64::from(position.x - rect.min.x), f64::from(position.y - rect.min.y))
}

impl PlanetTab {
    pub(super) fn show_map(&mut self, ui: &mut Ui, rect: Rect) {
        let pixels_per_point = ui.pixels_per_point();
        let pixels = |points: egui::Vec2| {
            [points.x, points.y].map(|v| (v * pixels_per_point).round().max(0.0) as u32)
        };
        self.viewport = Some(Viewport {
            origin_px: pixels(rect.min.to_vec2()),
            size_px: pixels(rect.size()),
            pixels_per_point,
        });
        let response = ui.interact(rect, egui::Id::unique("planet"), Sense::DRAG);

        let size = offset_in(rect, rect.max).max(DVec2::ONE);
        let dt_s = f64::from(ui.input(|input| input.stable_dt).min(0.1));
        let gesture = gesture(ui, &response, dt_s);
        let peak = self
            .shown
            .iter()
            .flat_map(|shown| &shown.solid)
            .map(|solid| solid.highest_radius() - 1.0)
            .sum::<f64>();
        self.view.camera =
            self.orbit.advance(self.view.camera, gesture, size, Camera::LOWEST + peak, dt_s);
        if self.orbit.is_moving() {
            ui.ctx().request_repaint();
        }

        let lens = Lens::new(self.view.camera, size);
        let Some(shown) = &self.shown else { return };
        let painter = ui.painter_at(rect);
        self.describe_middle &= ui.input(|input| input.pointer.delta() == egui::Vec2::ZERO);
        let position = if self.describe_middle { Some(size / 2.0) } else { gesture.pointer };
        self.hovered = position.and_then(|position| shown.pick(&lens, position));
        if self.view.marks.pentagons {
            for pentagon in shown.level.pentagons() {
                ring_if_small(
                    &painter,
                    &outline(rect, &lens, shown, pentagon),
                    theme::colour(PENTAGON),
                );
            }
        }
        if let Some(cell) = self.hovered {
            let lines = outline(rect, &lens, shown, cell);
            ring_if_small(&painter, &lines, Color32::WHITE);
            for stroke in
                [Stroke::new(3.8, Color32::from_black_alpha(190)), Stroke::new(1.6, Color32::WHITE)]
            {
                painter.extend(lines.iter().map(|line| egui::Shape::line(line.clone(), stroke)));
            }
        }
        if response.dragged() {
            ui.ctx().set_cursor_icon(egui::CursorIcon::Grabbing);
        }
        self.legend.look(shown, lens, self.orbit.is_moving() || response.dragged());
    }
}

fn gesture(ui: &Ui, response: &Response, dt_s: f64) -> Gesture {
    let (keys, arrows) = (widgets::map_has_keys(ui.ctx()), widgets::map_has_arrows(ui.ctx()));
    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    let (moved, throwing, dragging) =
        (response.drag_delta(), response.drag_stopped(), response.dragged());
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
        );
        let velocity = input.pointer.velocity();
        Gesture {
            drag: pointer.filter(|_| dragging).map(|to| (at(to - moved), at(to))),
            throw: throwing.then(|| {
                DVec2::new(f64::from(velocity.x), f64::from(velocity.y)).clamp_length_max(2500.0)
            }),
            zoom: pointer_zoom + key_zoom * KEY_ZOOM_PER_S * dt_s,
            pointer: pointer.filter(|_| key_zoom == 0.0).map(at),
            keys: if arrows { turn } else { DVec2::ZERO },
        }
    });
    if gesture.zoom != 0.0 {
        ui.ctx().request_repaint();
    }
    gesture
}

/// The stretches of a cell's border that are in view.
fn outline(rect: Rect, lens: &Lens, subject: &Subject, cell: CellId) -> Vec<Vec<Pos2>> {
    // A flat top is seen whole or not at all.
    let top_faces = subject
        .solid
        .as_ref()
        .map(|_| cell.point().dot(lens.eye - cell.corner_points()[0] * subject.radius(cell)) > 0.0);
    let place =
        |point| lens.project(point).filter(|_| top_faces.unwrap_or_else(|| lens.faces(point)));
    let places: Vec<Option<DVec2>> = subject.outline(cell).into_iter().map(place).collect();
    let line = |run: &[Option<DVec2>]| {
        run.iter().flatten().map(|at| rect.min + egui::vec2(at.x as f32, at.y as f32)).collect()
    };
    places.split(Option::is_none).filter(|run| run.len() > 1).map(line).collect()
}

fn ring_if_small(painter: &egui::Painter, outline: &[Vec<Pos2>], colour: Color32) {
    let bounds = Rect::from_points(&outline.concat());
    if bounds.is_finite() && bounds.size().max_elem() < RING_BELOW {
        painter.circle_stroke(bounds.center(), RING_BELOW, Stroke::new(1.6, colour));
    }
}
