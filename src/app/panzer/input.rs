//! Routes pointer input to the active tool, and pans and zooms the view.

use egui::{Key, PointerButton, Rect, Sense, Ui};
use glam::DVec2;

use super::pointer::StrokePhase;
use super::{MapMode, PanzerTab};
use crate::app::widgets::{controls, keyboard};
use crate::hex::hex_at;

/// The logarithm of the zoom for one press of a key.
const KEY_ZOOM: f64 = 0.35;

impl PanzerTab {
    pub(super) fn handle_pointer(&mut self, ui: &mut Ui, rect: Rect) {
        let ctx = ui.ctx().clone();
        let response = ui.interact(rect, egui::Id::unique("panzer"), Sense::CLICK | Sense::DRAG);
        let mut events = self.input.mouse_events(ui, &response, &self.view);
        let pick_side = self.mode == MapMode::Edit && self.editor.works_on_sides();
        let key_events = self.input.key_events(ui, &mut self.view, self.history.map(), pick_side);
        let key_click = key_events
            .iter()
            .find(|event| event.phase == StrokePhase::Press)
            .map(|event| event.place);
        let click = match response.interact_pointer_pos() {
            Some(position) if response.clicked_by(PointerButton::Primary) => {
                Some(self.view.to_sheet(position))
            }
            _ => key_click,
        };
        events.extend(key_events);
        if !events.is_empty() || response.secondary_clicked() {
            // The side panel was drawn before this input, so it needs another frame.
            ctx.request_repaint();
        }

        let on_map = |place: DVec2| {
            Some(hex_at(place))
                .filter(|&hex| self.history.map().cell(hex).is_some())
                .map(|hex| self.history.map().id(hex))
        };
        let clicked = click.and_then(on_map);
        let pointed = self.input.place.and_then(on_map);
        let mut drag_pans = true;
        match self.mode {
            MapMode::Sight if response.secondary_clicked() => self.sighting.toggle_pin(pointed),
            MapMode::Sight => self.sighting.observer = clicked.or(self.sighting.observer),
            MapMode::Counters => {
                drag_pans = !self.counters.handle_pointer(&events, clicked, &mut self.history)
            }
            MapMode::Edit => {
                for event in events {
                    self.editor.apply(event, &mut self.history);
                }
                drag_pans = false;
            }
            MapMode::Scan => {
                if let Some(place) = click {
                    self.scan.click(place);
                }
            }
        }

        let buttons = [PointerButton::Primary, PointerButton::Secondary, PointerButton::Middle];
        let panning = if drag_pans { &buttons[..] } else { &buttons[1..] };
        if panning.iter().any(|&button| response.dragged_by(button)) {
            // egui reports a drag only after the pointer has moved some way, so the first pan includes that.
            let since_press = ctx
                .input(|input| Some(input.pointer.latest_pos()? - input.pointer.press_origin()?));
            self.view.pan(match since_press {
                Some(since_press) if response.drag_started() => since_press,
                _ => response.drag_delta(),
            });
            ctx.set_cursor_icon(egui::CursorIcon::Grabbing);
        } else if panning.iter().any(|&button| response.drag_stopped_by(button)) {
            self.view.throw(ctx.input(|input| input.pointer.velocity()));
        }
        if let Some(position) = response.hover_pos() {
            self.view.zoom(controls::zoom_input(ui.ctx()), position);
        }
        let [closer, farther] =
            [Key::PageUp, Key::PageDown].map(|key| keyboard::presses(&ctx, key) as f64);
        let key_zoom = keyboard::zoom_presses(&ctx) + closer - farther;
        let anchor = self.input.place.map_or(rect.center(), |place| self.view.to_screen(place));
        self.view.zoom(key_zoom * KEY_ZOOM, anchor);
        let raw_scan = if self.mode == MapMode::Scan { self.scan.raw_extent() } else { None };
        if keyboard::pressed(&ctx, Key::Home) || self.layers.swap_raw_scan(raw_scan.is_some()) {
            self.view.show_whole();
        }
        let map = self.history.map();
        let extent = raw_scan.unwrap_or(map.bounds().extent(map.stagger()));
        if self.view.advance(rect, extent, ctx.input(|input| input.stable_dt.min(0.1)).into()) {
            ctx.request_repaint();
        }
    }
}
