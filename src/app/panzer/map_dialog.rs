//! The dialog that sizes a new map, or resizes the open one.

use egui::{Context, DragValue, Ui};

use crate::app::widgets::{controls, modal, theme};
use crate::hex::{HexBounds, HexId, IdStyle, Stagger};
use crate::panzer::{MapHistory, PanzerMap};
use crate::value::words::capitalised;

pub(super) struct MapDialog {
    is_new: bool,
    title: String,
    first: HexId,
    size: [i32; 2],
    stagger: Stagger,
    id_style: IdStyle,
}

impl MapDialog {
    pub fn for_new() -> Self {
        Self { is_new: true, ..Self::to_change(&PanzerMap::blank(HexBounds::of_size(34, 23))) }
    }

    pub fn to_change(map: &PanzerMap) -> Self {
        Self {
            is_new: false,
            title: map.title.clone(),
            first: map.bounds().first,
            size: map.bounds().size(),
            stagger: map.stagger(),
            id_style: map.id_style(),
        }
    }

    /// Shows the dialog in `slot`, if any. Once the user agrees, resizes the open map or returns the new map.
    pub fn show(
        slot: &mut Option<Self>,
        ctx: &Context,
        history: &mut MapHistory,
    ) -> Option<PanzerMap> {
        let dialog = slot.as_mut()?;
        let heading = if dialog.is_new { "New map" } else { "Size and ids" };
        let ((agreed, cancelled), dismissed) =
            modal::dialog(ctx, heading, 330.0, |ui| dialog.show_fields(ui));
        let Self { is_new, title, stagger, id_style, .. } =
            slot.take_if(|_| agreed.is_some() || cancelled || dismissed)?;
        let bounds = agreed?;
        let apply = |map: &mut PanzerMap| {
            if map.bounds() != bounds {
                map.resize(bounds);
            }
            map.set_stagger(stagger);
            map.set_id_style(id_style);
            map.title = title;
        };
        if !is_new {
            history.step(apply);
            return None;
        }
        let mut map = PanzerMap::blank(bounds);
        apply(&mut map);
        Some(map)
    }

    /// Returns the bounds if the user agreed to them, and whether they cancelled.
    fn show_fields(&mut self, ui: &mut Ui) -> (Option<HexBounds>, bool) {
        egui::Grid::new("map").num_columns(2).show(ui, |ui| {
            let label = ui.label("Title");
            ui.add(egui::TextEdit::singleline(&mut self.title).margin(3))
                .labelled_by(label.id)
                .on_hover_text("The map's name");
            ui.end_row();
            let [columns, rows] = &mut self.size;
            let counts = 1..=99_999;
            let numbers = -HexId::MAX_NUMBER..=HexId::MAX_NUMBER;
            for (name, value, range, tip) in [
                ("Columns", columns, counts.clone(), "Hexes from left to right, up to 999"),
                ("Rows", rows, counts, "Hexes from top to bottom, up to 999"),
                (
                    "First column",
                    &mut self.first.column,
                    numbers.clone(),
                    "The number of the leftmost column",
                ),
                ("First row", &mut self.first.row, numbers, "The number of the top row"),
            ] {
                let label = ui.label(name);
                ui.add(DragValue::new(value).range(range).speed(0.2))
                    .labelled_by(label.id)
                    .on_hover_text(tip);
                ui.end_row();
            }
        });
        stagger_choice(ui, &mut self.stagger);
        let styles = [
            (IdStyle::Numbered, "Numbered: 0302", "The column's number and then the row's"),
            (IdStyle::Lettered, "Lettered: C2", "Columns A to Z, then AA, BB and so on"),
        ];
        controls::choice(ui, &mut self.id_style, &styles);
        let last = HexId {
            column: self.first.column + self.size[0] - 1,
            row: self.first.row + self.size[1] - 1,
        };
        let bounds = HexBounds { first: self.first, last }.checked();
        match &bounds {
            Ok(_) => {
                let warning = if self.is_new { "" } else { " Any outside them are cut off." };
                let [first, last] = [self.first, last].map(|id| self.id_style.text(id));
                controls::hint(ui, format!("Hexes {first} to {last}.{warning}"));
            }
            Err(error) => {
                ui.colored_label(theme::FAILURE, capitalised(error));
            }
        }
        modal::button_row(ui, |ui| {
            let button = controls::main_button(if self.is_new { "Create" } else { "Apply" });
            let agreed =
                ui.add_enabled(bounds.is_ok(), button).clicked() || modal::enter_pressed(ui);
            (if agreed { bounds.ok() } else { None }, ui.button("Cancel").clicked())
        })
    }
}

pub(super) fn stagger_choice(ui: &mut Ui, stagger: &mut Stagger) {
    let options = [
        (Stagger::EvenLower, "Even lower", "Even columns sit half a hex lower"),
        (Stagger::OddLower, "Odd lower", "Odd columns sit half a hex lower"),
    ];
    controls::choice(ui, stagger, &options);
}
