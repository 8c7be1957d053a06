//! The counter tool: place, name, drag, turn, give a status, remove.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Context, Key, Ui};
use glam::DVec2;

use super::pointer::{StrokeEvent, StrokePhase};
use super::sighting::MapSightTool;
use crate::app::widgets::screen::ScreenCanvas;
use crate::app::widgets::{controls, keyboard};
use crate::hex::{HexId, Side, centre, hex_at};
use crate::map::canvas::FlatCanvas;
use crate::map::theme::panzer_map::{COUNTER_SIZE, draw_counter};
use crate::map::theme::paper;
use crate::panzer::{Army, Counter, CounterStatus, MapHistory, PanzerMap};
use crate::value::words::capitalised;

const SPOTTED_GLOW: [u8; 4] = [255, 214, 40, 255];

/// The indices of the counters in a hex, from the bottom of the stack to the top.
fn stack_at(map: &PanzerMap, at: HexId) -> Vec<usize> {
    (0..map.counters.len()).filter(|&index| map.counters[index].at == at).collect()
}

#[derive(Default)]
pub(super) struct CounterTool {
    /// The army of the next counter that is placed.
    army: Army,
    /// The selected counter, as an index into the map's counters.
    selected: Option<usize>,
    /// Whether the selected counter is being dragged.
    held: bool,
    /// Whether this press is on the stack of the selected counter, so that a click selects the next one down.
    reselecting: bool,
}

impl CounterTool {
    pub fn deselect(&mut self) {
        self.selected = None;
        self.held = false;
    }

    /// Leaves a counter that is being dragged where it was.
    pub fn drop_held(&mut self) {
        self.held = false;
    }

    fn edit_selected(&self, history: &mut MapHistory, change: impl FnOnce(&mut Counter)) {
        if let Some(index) = self.selected {
            history.edit(|map| {
                if let Some(counter) = Arc::make_mut(&mut map.counters).get_mut(index) {
                    change(counter);
                }
            });
        }
    }

    /// Changes the selected counter as one undo step.
    fn commit(&self, history: &mut MapHistory, change: impl FnOnce(&mut Counter)) {
        history.end_step();
        self.edit_selected(history, change);
        history.end_step();
    }

    fn turn(&self, history: &mut MapHistory, sixths: i32) {
        self.commit(history, |counter| counter.facing = counter.facing.turned(sixths));
    }

    fn remove(&mut self, history: &mut MapHistory) {
        if let Some(index) = self.selected.filter(|&index| index < history.map().counters.len()) {
            history.step(|map| drop(Arc::make_mut(&mut map.counters).remove(index)));
        }
        self.deselect();
    }

    fn place(&mut self, history: &mut MapHistory, at: HexId) {
        let counters = &history.map().counters;
        let mut names = (1..)
            .map(|number| format!("{} {number}", capitalised(Army::NAMES[self.army as usize])));
        let name = names
            .find(|name| counters.iter().all(|counter| counter.name != *name))
            .unwrap_or_default();
        let counter = Counter {
            at,
            army: self.army,
            facing: Side::North,
            status: CounterStatus::Ready,
            name,
        };
        self.selected = Some(counters.len());
        history.step(|map| Arc::make_mut(&mut map.counters).push(counter));
    }

    pub fn take_keys(&mut self, ctx: &Context, history: &mut MapHistory) {
        let presses = |key: Key| keyboard::presses(ctx, key);
        if presses(Key::E) != presses(Key::Q) {
            self.turn(history, presses(Key::E) as i32 - presses(Key::Q) as i32);
        }
        if presses(Key::T) > 0 {
            self.commit(history, |counter| {
                counter.status = CounterStatus::ALL
                    [(counter.status as usize + presses(Key::T)) % CounterStatus::ALL.len()]
            });
        }
        self.army = Army::ALL[(self.army as usize + presses(Key::A)) % 2];
        if presses(Key::Delete) + presses(Key::Backspace) > 0 {
            self.remove(history);
        }
    }

    /// Returns whether the pointer has hold of a counter, and so must not pan.
    pub fn handle_pointer(
        &mut self,
        events: &[StrokeEvent],
        clicked: Option<HexId>,
        history: &mut MapHistory,
    ) -> bool {
        let mut had_hold = self.held;
        for event in events {
            let map = history.map();
            let at = map.id(hex_at(event.place));
            match event.phase {
                StrokePhase::Press if !event.shift => {
                    let stack = stack_at(map, at);
                    self.reselecting = self.selected.is_some_and(|index| stack.contains(&index));
                    if !self.reselecting {
                        self.selected = stack.last().copied().or(self.selected);
                    }
                    self.held = !stack.is_empty();
                }
                StrokePhase::Release
                    if std::mem::take(&mut self.held) && map.on_map(at).is_ok() =>
                {
                    self.commit(history, |counter| counter.at = at)
                }
                _ => {}
            }
            had_hold |= self.held;
        }
        if !had_hold && let Some(at) = clicked {
            self.place(history, at);
        } else if self.reselecting
            && let Some(at) = clicked
        {
            let stack = stack_at(history.map(), at);
            let below = stack.iter().rfind(|&&index| Some(index) < self.selected);
            self.selected = below.or(stack.last()).copied();
        }
        had_hold
    }

    pub fn panel(&mut self, ui: &mut Ui, history: &mut MapHistory) {
        controls::hint(
            ui,
            "Click a hex to place one, or with Shift to stack it. Drag one to move it.",
        );
        let armies = [
            (Army::Blue, "Place blue", "New counters are blue (A)"),
            (Army::Red, "Place red", "New counters are red (A)"),
        ];
        controls::choice(ui, &mut self.army, &armies);
        let Some(mut counter) =
            self.selected.and_then(|index| history.map().counters.get(index)).cloned()
        else {
            return;
        };
        let army = Army::NAMES[counter.army as usize];
        controls::section(ui, &format!("{army} counter in {}", counter.at));
        ui.horizontal(|ui| {
            let label = ui.label("Name");
            let field = egui::TextEdit::singleline(&mut counter.name);
            let field = ui.add(field.desired_width(f32::INFINITY).margin(3));
            let field =
                field.labelled_by(label.id).on_hover_text("What is written under the counter");
            if field.changed() {
                self.edit_selected(history, |old| old.name.clone_from(&counter.name));
            }
            if field.gained_focus() || field.lost_focus() {
                history.end_step();
            }
        });
        let names = CounterStatus::NAMES.map(capitalised);
        let tip = "Its status; only a destroyed one sees nothing (T)";
        let statuses = CounterStatus::ALL.into_iter().zip(&names);
        let statuses: Vec<_> =
            statuses.map(|(status, name)| (status, name.as_str(), tip)).collect();
        let before = counter.status;
        ui.scope(|ui| {
            ui.style_mut().override_font_id = Some(egui::FontId::proportional(12.5));
            ui.spacing_mut().item_spacing.y = 3.0;
            for row in statuses.chunks(3) {
                controls::choice(ui, &mut counter.status, row);
            }
        });
        if counter.status != before {
            self.commit(history, |old| old.status = counter.status);
        }
        let buttons = [
            ("Turn left", "One hexside anticlockwise (Q)"),
            ("Turn right", "One hexside clockwise (E)"),
            ("Remove", "Take it off the map (Delete)"),
        ];
        match controls::buttons(ui, &buttons) {
            Some(2) => self.remove(history),
            Some(button) => self.turn(history, if button == 0 { -1 } else { 1 }),
            None => {}
        }
    }

    pub fn draw(
        &self,
        canvas: &mut ScreenCanvas<'_>,
        map: &PanzerMap,
        sighting: &MapSightTool,
        pointer: Option<DVec2>,
        active: bool,
    ) {
        let in_view = map.bounds().within(map.stagger(), canvas.view.area(), 0);
        let mut stacks = BTreeMap::<HexId, f64>::new();
        let mut placed: Vec<(bool, &Counter, DVec2)> = Vec::new();
        for (k, counter) in map.counters.iter().enumerate() {
            let depth = stacks.entry(counter.at).and_modify(|depth| *depth += 1.0).or_default();
            let selected = active && self.selected == Some(k);
            // A stack fans out up and to the left by 0.16 hex radii for each counter, up to four times.
            let place = match pointer {
                Some(pointer) if selected && self.held => pointer,
                _ => centre(map.hex(counter.at)) - depth.min(4.0) * 0.16,
            };
            if selected || in_view.contains(counter.at) {
                placed.push((selected, counter, place));
            }
        }
        placed.sort_by_key(|&(selected, ..)| selected);
        let topmost: BTreeMap<HexId, usize> =
            placed.iter().enumerate().map(|(k, (_, counter, _))| (counter.at, k)).collect();
        for (k, (selected, counter, place)) in placed.into_iter().enumerate() {
            let spotted = sighting.spotted(map, counter);
            if spotted == Some(true) {
                canvas.disc(place, (COUNTER_SIZE * 0.9).max(7.0 * canvas.finest()), SPOTTED_GLOW);
            }
            if canvas.view.scale() < 5.0 {
                canvas.disc(place, 4.0 * canvas.finest(), paper::ARMIES[counter.army as usize]);
                continue;
            }
            draw_counter(canvas, counter, place, spotted == Some(false), topmost[&counter.at] == k);
            if selected {
                let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                    .map(|corner| place + DVec2::from(corner) * COUNTER_SIZE * 0.53);
                canvas.outline(&corners, 2.5, [255; 4]);
            }
        }
    }
}
