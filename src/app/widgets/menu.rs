//! The entries of a menu.

use egui::Ui;

use super::keyboard::with_local_key_names;

/// An entry with its shortcut at the right. Returns whether it was chosen.
pub(crate) fn item(ui: &mut Ui, name: &str, shortcut: &str) -> bool {
    let response = ui.add(egui::Button::new(name).shortcut_text(with_local_key_names(shortcut)));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, ui.is_enabled(), name));
    response.clicked()
}
