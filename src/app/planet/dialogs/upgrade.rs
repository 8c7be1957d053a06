//! The dialog that offers to copy an older world to the latest refinement.

use egui::Context;

use super::WorldDocument;
use crate::app::documents::file_controller::FileController;
use crate::app::planet::command::Commands;
use crate::app::planet::state::WorldCommand;
use crate::app::widgets::controls;
use crate::app::widgets::question::{self, Answer};

/// Returns whether the offer is still open.
pub(super) fn offer_copy(
    ctx: &Context,
    files: &mut FileController<WorldDocument>,
    commands: &mut Commands,
) -> bool {
    let answer = question::ask(ctx, "Make a copy on the new ground?", 400.0, |ui| {
        ui.label(
            "The copy has the same continents, markers and edits. Its mountains, valleys and \
             rivers are made anew, and its sea level can be changed.",
        );
        controls::hint(
            ui,
            "It takes this world's place in the window. The file stays as it was last saved.",
        );
        question::confirm_buttons(ui, "Make a copy")
    });
    if matches!(answer, Answer::Chosen(())) && files.forget_file() {
        commands.push(WorldCommand::UpgradeAsCopy);
        return false;
    }
    !matches!(answer, Answer::Cancelled)
}
