//! The bar across the top of the window: the File menu, the tabs, the list of keys and the Export button.

use std::path::PathBuf;

use egui::{Align, Key, Layout, RichText, Ui};

use super::tab::{Tab, TabKind};
use super::widgets::desktop::Desktop;
use super::widgets::{controls, keyboard, menu, theme};
use crate::io::paths::file_name;
use crate::value::excerpt;

/// Each tab's kind, label, Ctrl shortcut and tooltip.
pub(super) const TABS: [(TabKind, &str, Key, &str); 3] = [
    (TabKind::Planet, "Planet", Key::Num1, "The hex planet (Ctrl+1)"),
    (TabKind::Panzer, "Panzer map", Key::Num2, "A wargame map with line of sight (Ctrl+2)"),
    (
        TabKind::Arena,
        "Arena",
        Key::Num3,
        "A robot game in which you see only what is in sight (Ctrl+3)",
    ),
];
/// The tabs start clear of a dialog that covers the side panel.
const TABS_LEFT_PT: f32 = 352.0;
const MIN_MENU_WIDTH_PT: f32 = 230.0;

/// What the user chose in the bar, apart from what the front tab handles itself.
pub(super) enum BarChoice {
    Tab(TabKind),
    OpenRecent(PathBuf),
    ListKeys,
    Quit,
}

/// `tab` is the tab in front, and is of the kind `front`.
pub(super) fn show(
    ui: &mut Ui,
    front: TabKind,
    tab: &mut dyn Tab,
    recent: &[PathBuf],
) -> Option<BarChoice> {
    let (logo, _) = ui.allocate_exact_size(egui::vec2(20.0, 24.0), egui::Sense::hover());
    let outline = egui::Stroke::new(1.6, theme::ACCENT);
    ui.painter().add(controls::hexagon(
        logo.center(),
        9.0,
        ui.visuals().selection.bg_fill,
        outline,
    ));
    ui.label(RichText::new("hexorb").size(17.0));
    ui.add_space(6.0);
    let file = ui.add(egui::Button::new("File").frame_when_inactive(false));
    let mut choice =
        egui::Popup::menu(&file).show(|ui| file_menu(ui, tab, recent)).and_then(|menu| menu.inner);
    ui.add_space((TABS_LEFT_PT - ui.cursor().left()).max(0.0));
    for (kind, name, _, tip) in TABS {
        let label = ui.selectable_label(kind == front, name);
        if label.on_hover_text(keyboard::with_local_key_names(tip)).clicked() {
            choice = Some(BarChoice::Tab(kind));
        }
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        tab.export_button(ui);
        let keys = ui.add(egui::Button::new("Keys").frame_when_inactive(false));
        if keys.on_hover_text("List the keys (?)").clicked() {
            choice = Some(BarChoice::ListKeys);
        }
        Desktop::show_adapter(ui);
    });
    choice
}

fn file_menu(ui: &mut Ui, tab: &mut dyn Tab, recent: &[PathBuf]) -> Option<BarChoice> {
    ui.set_min_width(MIN_MENU_WIDTH_PT);
    ui.spacing_mut().button_padding.x = 8.0;
    ui.spacing_mut().item_spacing.y = 2.0;
    tab.file_menu(ui);
    ui.separator();
    let heading = if recent.is_empty() { "  No recent files" } else { "  Recent files" };
    controls::hint(ui, heading);
    let mut choice = None;
    for path in recent {
        if ui.button(excerpt(&file_name(path))).on_hover_text(path.display().to_string()).clicked()
        {
            choice = Some(BarChoice::OpenRecent(path.clone()));
        }
    }
    ui.separator();
    menu::item(ui, "Quit", "Ctrl+Q").then_some(BarChoice::Quit).or(choice)
}
