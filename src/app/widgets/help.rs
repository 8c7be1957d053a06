//! The dialog that lists the keyboard shortcuts.

use super::desktop::Desktop;
use super::{keyboard, modal, theme};

/// Rows of the help dialog: what to press, and what it does.
pub(crate) type KeyHelp = &'static [(&'static str, &'static str)];

const IN_EVERY_TAB: KeyHelp =
    &[("Ctrl+1, 2, 3; Ctrl+Q", "Change the tab; quit"), ("? or F1", "Show this list")];

/// The height of the dialog's title, button and margins.
const DIALOG_FRAME_PT: f32 = 130.0;

/// Shows the list, and returns whether it stays open.
pub(crate) fn show(ctx: &egui::Context, keys: KeyHelp) -> bool {
    // winit reports a pinch only on a Mac.
    let pinch = cfg!(target_os = "macos").then_some(("Pinch", "Zoom"));
    let drop = Desktop::takes_dropped_files(ctx).then_some(("Drop a file", "Open it"));
    let (closed, dismissed) = modal::dialog(ctx, "Keys", 560.0, |ui| {
        let list =
            egui::ScrollArea::vertical().max_height(ctx.content_rect().height() - DIALOG_FRAME_PT);
        list.show(ui, |ui| {
            egui::Grid::new("keys").spacing([22.0, 0.0]).min_row_height(20.0).show(ui, |ui| {
                for (key, effect) in keys.iter().chain(&pinch).chain(&drop).chain(IN_EVERY_TAB) {
                    ui.colored_label(theme::ACCENT, keyboard::with_local_key_names(key));
                    ui.label(*effect);
                    ui.end_row();
                }
            })
        });
        modal::button_row(ui, |ui| ui.button("Close").clicked())
    });
    !closed && !dismissed
}
