//! The frames of modal dialogs: their place, their scrolling part and their row of buttons.

use egui::{Align, Align2, Layout, Rect, Ui, vec2};

use super::theme;

/// A modal dialog. Returns the result of `contents`, and whether Escape or a click outside dismissed it.
pub(crate) fn dialog<R>(
    ctx: &egui::Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> (R, bool) {
    show_dialog(ctx, egui::Modal::new(egui::Id::unique(title)), title, width, |ui| {
        scrolled(ui, 0.0, contents)
    })
}

/// The part of a dialog that scrolls if the window is too low for it and for a footer of this height.
pub(crate) fn scrolled<R>(ui: &mut Ui, footer_pt: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let max_height = (ui.ctx().content_rect().height() - 100.0 - footer_pt).max(40.0);
    egui::ScrollArea::vertical()
        .max_height(max_height)
        .min_scrolled_height(max_height)
        .show(ui, contents)
        .inner
}

/// A [`dialog`] placed over the side panel, so that the map stays visible. `contents` choose what is [`scrolled`].
pub(crate) fn side_dialog<R>(
    ctx: &egui::Context,
    title: &str,
    contents: impl FnOnce(&mut Ui) -> R,
) -> (R, bool) {
    const WIDTH: f32 = 300.0;
    let id = egui::Id::unique(title);
    let area = egui::Modal::default_area(id).anchor(Align2::LEFT_TOP, vec2(6.0, 6.0));
    let modal = egui::Modal::new(id).area(area).backdrop_color(egui::Color32::from_black_alpha(24));
    let (inner, is_dismissed) = show_dialog(ctx, modal, title, WIDTH, contents);
    // The map beside this dialog is in use, so a click on it is no reason to close.
    (inner, is_dismissed && !is_click(ctx))
}

/// The part of the map that no [`side_dialog`] covers.
pub(crate) fn beside_side_dialog(ctx: &egui::Context, map: Rect) -> Rect {
    let dialog = ctx.memory(|memory| memory.area_rect(memory.top_modal_layer()?.id));
    let side_dialog = dialog.filter(|dialog| dialog.left() < map.left() / 2.0);
    map.with_min_x(side_dialog.map_or(map.left(), |dialog| map.x_range().clamp(dialog.right())))
}

/// Whether this frame ends a click. If a dialog is dismissed in such a frame, the cause is a click outside it, not Escape.
pub(crate) fn is_click(ctx: &egui::Context) -> bool {
    ctx.input(|input| input.pointer.any_released())
}

/// The rectangle of the dialog with this title, as of its last frame.
pub(crate) fn dialog_rect(ctx: &egui::Context, title: &str) -> Option<Rect> {
    ctx.memory(|memory| memory.area_rect(egui::Id::unique(title)))
}

fn show_dialog<R>(
    ctx: &egui::Context,
    modal: egui::Modal,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> (R, bool) {
    let modal = modal.frame(theme::card().inner_margin(18)).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 50.0).max(100.0));
        ui.heading(title);
        ui.add_space(4.0);
        contents(ui)
    });
    let dismissed = modal.should_close();
    (modal.inner, dismissed)
}

/// Whether another modal dialog is on top, so that the dialog with this title should wait.
pub(crate) fn is_behind_another(ctx: &egui::Context, title: &str) -> bool {
    ctx.memory(|memory| memory.top_modal_layer())
        .is_some_and(|top| top.id != egui::Id::unique(title))
}

/// A dialog's buttons, added from the right.
pub(crate) fn button_row<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(8.0);
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), contents).inner).inner
}

/// Whether Enter was pressed with no control in focus, which stands for a dialog's main button.
pub(crate) fn enter_pressed(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(egui::Key::Enter))
        && ui.memory(|memory| memory.focused().is_none())
        && !ui.is_sizing_pass()
}
