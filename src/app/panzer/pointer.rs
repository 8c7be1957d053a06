//! The mouse and the keyboard's cursor as one pointer.

use egui::{Event, Key, PointerButton, Response, Ui, Vec2};
use glam::DVec2;

use crate::app::widgets::flat_view::View;
use crate::app::widgets::keyboard;
use crate::hex::{Hex, HexId, Side, centre, hex_at, side_middle};
use crate::panzer::Map;

/// The pan for one press of a key, in points.
const KEY_PAN: f32 = 90.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Press,
    Move,
    Release,
}

/// One moment of a stroke.
#[derive(Clone, Copy)]
pub(super) struct StrokeEvent {
    pub phase: Phase,
    /// Where the stroke was before this, and where it is now.
    pub from: DVec2,
    pub place: DVec2,
    pub shift: bool,
}

#[derive(Default)]
pub(super) struct Pointer {
    /// Where the pointer is on the sheet.
    pub place: Option<DVec2>,
    /// The keyboard's cursor, while it was used last, and the hexside that it picks.
    cursor: Option<Hex>,
    cursor_side: i32,
    /// Where the stroke that is under way has come to.
    stroke: Option<DVec2>,
}

impl Pointer {
    pub fn hex(&self) -> Option<Hex> {
        self.place.map(hex_at)
    }

    pub fn is_stroking(&self) -> bool {
        self.stroke.is_some()
    }

    /// For a stroke whose release will not be seen.
    pub fn end_stroke(&mut self) {
        self.stroke = None;
    }

    fn stroke_event(&mut self, phase: Phase, place: DVec2, shift: bool) -> Option<StrokeEvent> {
        let from = if phase == Phase::Press { place } else { self.stroke? };
        self.stroke = (phase != Phase::Release).then_some(place);
        Some(StrokeEvent { phase, from, place, shift })
    }

    /// Every event counts, so that a quick stroke keeps its shape when frames are slow.
    pub fn mouse_events(&mut self, ui: &Ui, response: &Response, view: &View) -> Vec<StrokeEvent> {
        let (events, shift) = ui.input(|input| (input.events.clone(), input.modifiers.shift));
        let over_map = |position| {
            response.rect.contains(position)
                && ui.ctx().layer_id_at(position).is_none_or(|layer| layer == ui.layer_id())
        };
        let stroke_event = |event: Event| match event {
            Event::PointerMoved(position) => {
                self.cursor = None;
                self.stroke_event(Phase::Move, view.to_sheet(position), shift)
            }
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers }
                if !pressed || over_map(pos) =>
            {
                self.stroke_event(
                    if pressed { Phase::Press } else { Phase::Release },
                    view.to_sheet(pos),
                    modifiers.shift,
                )
            }
            _ => None,
        };
        let stroke_events = events.into_iter().filter_map(stroke_event).collect();
        if self.cursor.is_none() {
            self.place = response
                .interact_pointer_pos()
                .or(response.hover_pos())
                .map(|position| view.to_sheet(position));
        }
        stroke_events
    }

    pub fn key_events(
        &mut self,
        ui: &Ui,
        view: &mut View,
        map: &Map,
        pick_side: bool,
    ) -> Vec<StrokeEvent> {
        let mut stroke_events = Vec::new();
        for event in ui.input(|input| input.events.clone()) {
            let Event::Key { key, pressed, repeat, modifiers, .. } = event else { continue };
            let (columns, rows) = match key {
                _ if modifiers.command || (pressed && !keyboard::map_has_arrows(ui.ctx())) => {
                    continue;
                }
                Key::Space | Key::Enter if !repeat => {
                    let phase = if pressed { Phase::Press } else { Phase::Release };
                    stroke_events.extend(
                        self.place
                            .and_then(|place| self.stroke_event(phase, place, modifiers.shift)),
                    );
                    continue;
                }
                _ if !pressed => continue,
                Key::Q | Key::E if pick_side => {
                    self.cursor_side += if key == Key::E { 1 } else { -1 };
                    (0, 0)
                }
                Key::ArrowLeft => (-1, 0),
                Key::ArrowRight => (1, 0),
                Key::ArrowUp => (0, -1),
                Key::ArrowDown => (0, 1),
                _ => continue,
            };
            if modifiers.shift && self.stroke.is_none() {
                view.pan(Vec2::new(columns as f32, rows as f32) * -KEY_PAN);
                continue;
            }
            let [low, high] = view.area();
            let old = map.id(self.hex().unwrap_or(hex_at(low.midpoint(high))));
            let bounds = map.bounds();
            let column = (old.column + columns).clamp(bounds.first.column, bounds.last.column);
            let hex = *self.cursor.insert(map.hex(HexId {
                column,
                row: (old.row + rows).clamp(bounds.first.row, bounds.last.row),
            }));
            let place = *self.place.insert(centre(hex).lerp(
                side_middle(hex, Side::North.turned(self.cursor_side)),
                if pick_side { 0.9 } else { 0.0 },
            ));
            view.reveal(place);
            stroke_events.extend(self.stroke_event(Phase::Move, place, modifiers.shift));
        }
        stroke_events
    }
}
