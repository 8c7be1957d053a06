//! The facts of a cell on the card: its height, climate, area and id.

use egui::{RichText, Ui};

use crate::app::planet::cell_facts::CellFacts;
use crate::app::planet::command::{Commands, PlanetCommand};
use crate::app::planet::state::{Effect, PlanetState, SelectionCommand};
use crate::app::widgets::{controls, theme};
use crate::campaign::Subject;
use crate::grid::CellId;
use crate::value::unit::Unit;

pub(super) fn table(ui: &mut Ui, facts: &CellFacts, unit: Unit) {
    egui::Grid::new("cell facts").spacing([12.0, 1.0]).min_row_height(16.0).show(ui, |ui| {
        for (heading, value) in facts.in_full(unit) {
            ui.label(RichText::new(heading).size(13.0).color(theme::FAINT));
            ui.add(egui::Label::new(RichText::new(value).size(13.0)).selectable(true));
            ui.end_row();
        }
    });
}

/// The whole card of a selected cell that has no place and no notes.
pub(super) fn card(
    ui: &mut Ui,
    state: &PlanetState,
    cell: CellId,
    facts: &CellFacts,
    commands: &mut Commands,
) {
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if ui.button("×").on_hover_text("Close (Esc)").clicked() {
                commands.push(PlanetCommand::SelectCell(None));
            }
            controls::status_text(ui, RichText::new(&facts.terrain).heading());
        });
    });
    controls::hint(ui, facts.position());
    table(ui, facts, state.view.unit);
    if state.is_read_only {
        return;
    }
    let buttons = [
        ("Battle", "Open it as a Panzer map (M)"),
        ("Write a note", "Open its notes, as a right click does"),
    ];
    // Notes belong to the hexes of a level.
    let offered = if state.goldberg().is_some() { &buttons[..1] } else { &buttons[..] };
    match controls::buttons(ui, offered) {
        Some(0) => commands.push(PlanetCommand::CutPanzerMap),
        Some(_) => {
            commands.push(SelectionCommand::Select(Some(Subject::Hex(cell))));
            commands.push(Effect::FocusNote);
        }
        None => {}
    }
}
