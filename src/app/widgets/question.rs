//! Modal dialogs that stay open over several frames, until the user answers or cancels.

use egui::{Context, Ui};

use super::{controls, modal};

pub(crate) enum Answer<T = ()> {
    Waiting,
    Chosen(T),
    Cancelled,
}

impl<T> Answer<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Answer<U> {
        match self {
            Self::Waiting => Answer::Waiting,
            Self::Chosen(value) => Answer::Chosen(convert(value)),
            Self::Cancelled => Answer::Cancelled,
        }
    }
}

/// Shows a dialog whose `contents` give the answer. Escape or a click outside cancels it.
pub(crate) fn ask<T>(
    ctx: &Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> Answer<T>,
) -> Answer<T> {
    let (answer, dismissed) = modal::dialog(ctx, title, width, contents);
    if dismissed { Answer::Cancelled } else { answer }
}

/// Adds a dialog's main button. Returns whether it was pressed, by a click or by Enter.
pub(crate) fn main_button_pressed(ui: &mut Ui, name: &str) -> bool {
    ui.add(controls::main_button(name)).clicked() || modal::enter_pressed(ui)
}

/// Adds a row with a main button called `name` and a Cancel button.
pub(crate) fn confirm_buttons(ui: &mut Ui, name: &str) -> Answer {
    modal::button_row(ui, |ui| {
        match (main_button_pressed(ui, name), ui.button("Cancel").clicked()) {
            (true, _) => Answer::Chosen(()),
            (_, true) => Answer::Cancelled,
            _ => Answer::Waiting,
        }
    })
}

/// Blocks input during background work. Returns whether Cancel was clicked, and whether the dialog was dismissed.
pub(crate) fn wait(ctx: &Context, title: &str, width: f32) -> (bool, bool) {
    modal::dialog(ctx, title, width, |ui| modal::button_row(ui, |ui| ui.button("Cancel").clicked()))
}

/// Blocks input and shows how much of some long work is `done`. Returns whether Cancel or Escape was pressed.
pub(crate) fn progress(
    ctx: &Context,
    title: &str,
    subtitle: Option<&str>,
    done: f32,
    cancel_tip: &str,
) -> bool {
    // A stray click outside the dialog does not throw the work away.
    let is_escaped = ctx.input(|input| input.key_pressed(egui::Key::Escape));
    let (is_cancelled, _) = modal::dialog(ctx, title, 340.0, |ui| {
        subtitle.into_iter().for_each(|subtitle| _ = ui.label(subtitle));
        ui.add(egui::ProgressBar::new(done).show_percentage());
        modal::button_row(ui, |ui| ui.button("Cancel").on_hover_text(cancel_tip).clicked())
    });
    ctx.request_repaint_after(std::time::Duration::from_millis(150));
    is_cancelled || is_escaped
}
