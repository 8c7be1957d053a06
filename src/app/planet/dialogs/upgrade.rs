//! The offer of a copy of an older world on the latest ground.

use egui::Context;

use super::WorldDocument;
use crate::app::documents::file_controller::FileController;
use crate::app::planet::command::Commands;
use crate::app::planet::state::WorldCommand;
use crate::app::widgets::controls;

/// Returns whether the offer is still open.
pub(super) fn offer_copy(
    ctx: &Context,
    files: &mut FileController<WorldDocument>,
    commands: &mut Commands,
) -> bool {
    let ((confirmed, cancelled), dismissed) =
        controls::dialog(ctx, "Make a copy on the new ground?", 400.0, |ui| {
            ui.label(
                "The copy has the same continents, markers and edits. Its mountains, valleys and \
                 rivers are made anew, and its sea level can be changed.",
            );
            controls::hint(
                ui,
                "It takes this world's place in the window. The file stays as it was last saved.",
            );
            controls::button_row(ui, |ui| {
                let confirmed =
                    ui.add(controls::main_button("Make a copy")).clicked() || controls::entered(ui);
                (confirmed, ui.button("Cancel").clicked())
            })
        });
    if confirmed && files.forget_file() {
        commands.push(WorldCommand::UpgradeAsCopy);
        return false;
    }
    !(cancelled || dismissed)
}
