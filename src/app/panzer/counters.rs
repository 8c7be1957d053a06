//! The counter tool: place, name, drag, turn, give a status, remove.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Context, Key, Ui};
use glam::DVec2;

use super::pointer::{StrokeEvent, StrokePhase};
use super::sighting::MapSightTool;
use super::table_fields::{UNIT_KINDS, height_field};
use crate::app::widgets::screen::ScreenCanvas;
use crate::app::widgets::{controls, keyboard};
use crate::hex::{HexId, Side, centre, hex_at};
use crate::map::canvas::FlatCanvas;
use crate::map::sheet::{COUNTER_SIZE, draw_counter};
use crate::map::theme::paper;
use crate::panzer::{Army, Counter, CounterStatus, MapHistory, PanzerMap, UnitKind};
use crate::value::words::capitalised;

const SPOTTED_GLOW: [u8; 4] = [255, 214, 40, 170];

/// The indices of the counters in a hex, from the bottom of the stack to the top.
fn stack_at(map: &PanzerMap, at: HexId) -> Vec<usize> {
    (0..map.counters.len()).filter(|&index| map.counters[index].at == at).collect()
}

#[derive(Default)]
pub(super) struct CounterTool {
    /// The army of the next counter that is placed.
    army: Army,
    /// The kind of the next counter that is placed: the one that was chosen last.
    kind: UnitKind,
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

    /// Gives the selected counter a kind, with that kind's height.
    fn set_kind(&mut self, history: &mut MapHistory, kind: UnitKind) {
        self.kind = kind;
        self.commit(history, |counter| (counter.kind, counter.own_height) = (kind, None));
    }

    fn selected_counter<'a>(&self, map: &'a PanzerMap) -> Option<&'a Counter> {
        map.counters.get(self.selected?)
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
            kind: self.kind,
            own_height: None,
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
        if presses(Key::U) > 0
            && let Some(counter) = self.selected_counter(history.map())
        {
            let next = (counter.kind as usize + presses(Key::U)) % UnitKind::ALL.len();
            self.set_kind(history, UnitKind::ALL[next]);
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
        let Some(mut counter) = self.selected_counter(history.map()).cloned() else { return };
        let (army, id) =
            (Army::NAMES[counter.army as usize], history.map().id_style().text(counter.at));
        controls::section(ui, &format!("{army} counter in {id}"));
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
        self.height_controls(ui, history, &counter);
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

    /// Shows the choice of the selected counter's kind, and the field for a height of its own.
    fn height_controls(&mut self, ui: &mut Ui, history: &mut MapHistory, counter: &Counter) {
        let mut kind = counter.kind;
        controls::choice(ui, &mut kind, &UNIT_KINDS);
        if kind != counter.kind {
            self.set_kind(history, kind);
        }
        ui.horizontal(|ui| {
            let (label, table) = (ui.label("Height in levels"), &history.map().table);
            let (mut height, usual) = (counter.height(table), table.units[counter.kind as usize]);
            let field = ui.add(height_field(ui, &mut height, 0)).labelled_by(label.id);
            let field =
                field.on_hover_text("How far above its ground this counter sees and is seen");
            if field.changed() {
                self.edit_selected(history, |old| {
                    old.own_height = (height != usual).then_some(height)
                });
            }
            if field.drag_started()
                || field.drag_stopped()
                || field.gained_focus()
                || field.lost_focus()
            {
                history.end_step();
            }
        });
    }

    /// Draws the counters. With a `sighting`, enemies show whether they are spotted.
    pub fn draw(
        &self,
        canvas: &mut ScreenCanvas<'_>,
        map: &PanzerMap,
        sighting: Option<&MapSightTool>,
        pointer: Option<DVec2>,
        active: bool,
    ) {
        let in_view = map.bounds().within(map.stagger(), canvas.view.area(), 0);
        let mut stacks = BTreeMap::<HexId, f64>::new();
        let mut placed: Vec<(bool, usize, DVec2)> = Vec::new();
        for (k, counter) in map.counters.iter().enumerate() {
            let depth = stacks.entry(counter.at).and_modify(|depth| *depth += 1.0).or_default();
            let selected = active && self.selected == Some(k);
            // A stack fans out up and to the left by 0.16 hex radii for each counter, up to four times.
            let place = match pointer {
                Some(pointer) if selected && self.held => pointer,
                _ => centre(map.hex(counter.at)) - depth.min(4.0) * 0.16,
            };
            if selected || in_view.contains(counter.at) {
                placed.push((selected, k, place));
            }
        }
        placed.sort_by_key(|&(selected, ..)| selected);
        let topmost: BTreeMap<HexId, usize> = placed
            .iter()
            .enumerate()
            .map(|(k, &(_, index, _))| (map.counters[index].at, k))
            .collect();
        for (k, (selected, index, place)) in placed.into_iter().enumerate() {
            let (counter, spotted) =
                (&map.counters[index], sighting.and_then(|tool| tool.is_spotted(index)));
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
