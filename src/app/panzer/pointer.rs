//! Merges the mouse and the keyboard's cursor into one pointer that produces stroke events.

use egui::{Event, Key, PointerButton, Response, Ui, Vec2};
use glam::DVec2;

use crate::app::widgets::flat_view::FlatView;
use crate::app::widgets::keyboard;
use crate::hex::{Hex, HexId, Side, centre, hex_at, side_middle};
use crate::panzer::PanzerMap;

const PAN_PER_KEY_PRESS_PT: f32 = 90.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StrokePhase {
    Press,
    Move,
    Release,
}

/// A press, move or release of the pointer during a stroke.
#[derive(Clone, Copy)]
pub(super) struct StrokeEvent {
    pub phase: StrokePhase,
    /// The stroke's previous position, in hex radii.
    pub from: DVec2,
    pub place: DVec2,
    pub shift: bool,
}

#[derive(Default)]
pub(super) struct MapPointer {
    /// The pointer's position on the map, in hex radii.
    pub place: Option<DVec2>,
    /// The hex under the keyboard's cursor, until the mouse moves.
    cursor: Option<Hex>,
    /// The hexside that the keyboard's cursor picks, in steps clockwise from north.
    cursor_side: i32,
    /// The last position of the stroke in progress.
    stroke: Option<DVec2>,
}

impl MapPointer {
    pub fn hex(&self) -> Option<Hex> {
        self.place.map(hex_at)
    }

    pub fn is_stroking(&self) -> bool {
        self.stroke.is_some()
    }

    /// Abandons a stroke whose release will not be seen.
    pub fn end_stroke(&mut self) {
        self.stroke = None;
    }

    fn stroke_event(
        &mut self,
        phase: StrokePhase,
        place: DVec2,
        shift: bool,
    ) -> Option<StrokeEvent> {
        let from = if phase == StrokePhase::Press { place } else { self.stroke? };
        self.stroke = (phase != StrokePhase::Release).then_some(place);
        Some(StrokeEvent { phase, from, place, shift })
    }

    /// The mouse's stroke events. All of a frame's moves count, so a quick stroke keeps its shape on slow frames.
    pub fn mouse_events(
        &mut self,
        ui: &Ui,
        response: &Response,
        view: &FlatView,
    ) -> Vec<StrokeEvent> {
        let (events, shift) = ui.input(|input| (input.events.clone(), input.modifiers.shift));
        let over_map = |position| {
            response.rect.contains(position)
                && ui.ctx().layer_id_at(position).is_none_or(|layer| layer == ui.layer_id())
        };
        let stroke_event = |event: Event| match event {
            Event::PointerMoved(position) => {
                self.cursor = None;
                self.stroke_event(StrokePhase::Move, view.to_sheet(position), shift)
            }
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers }
                if !pressed || over_map(pos) =>
            {
                let phase = if pressed { StrokePhase::Press } else { StrokePhase::Release };
                self.stroke_event(phase, view.to_sheet(pos), modifiers.shift)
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

    /// Moves the cursor and the view by the keyboard, and returns the strokes that the keys made.
    pub fn key_events(
        &mut self,
        ui: &Ui,
        view: &mut FlatView,
        map: &PanzerMap,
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
                    let phase = if pressed { StrokePhase::Press } else { StrokePhase::Release };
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
                view.pan(Vec2::new(columns as f32, rows as f32) * -PAN_PER_KEY_PRESS_PT);
                continue;
            }
            let [low, high] = view.area();
            let old = map.id(self.hex().unwrap_or(hex_at(low.midpoint(high))));
            let bounds = map.bounds();
            let column = (old.column + columns).clamp(bounds.first.column, bounds.last.column);
            let row = (old.row + rows).clamp(bounds.first.row, bounds.last.row);
            let hex = map.hex(HexId { column, row });
            let side = side_middle(hex, Side::North.turned(self.cursor_side));
            // To pick a hexside, the cursor sits just inside it.
            let place = centre(hex).lerp(side, if pick_side { 0.9 } else { 0.0 });
            (self.cursor, self.place) = (Some(hex), Some(place));
            view.reveal(place);
            stroke_events.extend(self.stroke_event(StrokePhase::Move, place, modifiers.shift));
        }
        stroke_events
    }
}
