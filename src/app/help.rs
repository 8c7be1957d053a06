//! The list of keys.

use super::{theme, widgets};

/// What to press, and what it does.
pub(super) type Keys = &'static [(&'static str, &'static str)];

/// Shows the list, and returns whether it stays open.
pub(super) fn show(ctx: &egui::Context, keys: Keys) -> bool {
    let (closed, dismissed) = widgets::dialog(ctx, "Keys", 560.0, |ui| {
        egui::Grid::new("keys").spacing([22.0, 2.0]).show(ui, |ui| {
            for (key, effect) in keys
                .iter()
                .chain(&[("Ctrl+1, 2, 3", "Change the tab"), ("? or F1", "Show this list")])
            {
                ui.colored_label(
                    theme::ACCENT,
                    key.replace("Ctrl", if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" }),
                );
                ui.label(*effect);
                ui.end_row();
            }
        });
        widgets::button_row(ui, |ui| ui.button("Close").clicked())
    });
    !closed && !dismissed
}
