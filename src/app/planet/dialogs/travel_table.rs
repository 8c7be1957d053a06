//! The dialog that edits the table of travel speeds.

use egui::{Context, Ui};

use crate::app::planet::command::Commands;
use crate::app::planet::state::{PlanetState, WorldCommand};
use crate::app::widgets::{controls, modal};
use crate::board::travel::{TravelCondition, TravelMode, TravelTable};
use crate::value::Choice;
use crate::value::unit::Unit;
use crate::value::words::capitalised;

/// Returns whether the dialog stays open.
pub(super) fn show(ctx: &Context, state: &PlanetState, commands: &mut Commands) -> bool {
    let (closed, dismissed) = modal::dialog(ctx, "A day's travel", 460.0, |ui| {
        controls::hint(
            ui,
            "How much of each can be done in a day. With 0 it cannot be done at all.",
        );
        let command = |table| WorldCommand::SetTravel(Box::new(table));
        commands.edit(&*state.shown().travel, command, |table| {
            egui::Grid::new("travel")
                .spacing([10.0, 3.0])
                .show(ui, |ui| rows(ui, table, state.view.unit));
            modal::button_row(ui, |ui| {
                let closed = ui.add(controls::main_button("Done")).clicked();
                if ui.button("Usual speeds").clicked() {
                    *table = TravelTable::default();
                }
                closed
            })
        })
    });
    !closed && !dismissed
}

fn rows(ui: &mut Ui, table: &mut TravelTable, unit: Unit) {
    ui.label("");
    for mode in TravelMode::ALL {
        ui.strong(capitalised(mode.name()));
    }
    ui.end_row();
    for &condition in TravelCondition::ALL {
        let (unit_size, unit_name) = match condition {
            _ if condition.is_distance() => (unit.km(), unit.name()),
            TravelCondition::Climb => unit.for_heights(),
            _ => (1.0, "times"),
        };
        ui.label(format!("{} ({unit_name})", capitalised(condition.name())))
            .on_hover_text(condition.help());
        for &mode in TravelMode::ALL {
            let mut amount = table.per_day(condition, mode) / unit_size;
            let field = egui::DragValue::new(&mut amount)
                .range(0.0..=TravelTable::MAX_PER_DAY / unit_size)
                .speed(0.2)
                .max_decimals(1);
            if ui.add_sized([72.0, 20.0], field.update_while_editing(false)).changed() {
                // The field's range matches the table's limits, so this cannot fail.
                let _ =
                    table.set(condition, mode, (amount * unit_size).min(TravelTable::MAX_PER_DAY));
            }
        }
        ui.end_row();
    }
}
