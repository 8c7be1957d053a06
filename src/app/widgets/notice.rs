//! Messages to the user, shown over the top of the map.

use std::time::{Duration, Instant};

use super::theme;
use crate::value::words::capitalised;

/// A plain message stays this long for each of its words. A failure or a warning stays until it is dismissed.
const TIME_PER_WORD: Duration = Duration::from_secs(1);
/// A shorter message stays as long as one of this many words.
const MIN_WORDS: usize = 6;

/// The latest message, if there is one.
#[derive(Default)]
pub(crate) struct Notice {
    text: Option<String>,
    /// When a plain message goes away.
    until: Option<Instant>,
    colour: egui::Color32,
}

impl Notice {
    pub fn tell(&mut self, text: impl ToString) {
        let text = capitalised(text);
        let words = text.split_whitespace().count().max(MIN_WORDS);
        let until = Some(Instant::now() + TIME_PER_WORD * words as u32);
        *self = Self { text: Some(text), until, colour: theme::TEXT };
    }

    pub fn fail(&mut self, error: impl ToString) {
        self.show_until_dismissed(capitalised(error), theme::FAILURE);
    }

    pub fn warn(&mut self, warning: impl ToString) {
        self.show_until_dismissed(capitalised(warning), theme::ACCENT);
    }

    pub fn is_showing(&self) -> bool {
        self.text.is_some()
    }

    fn show_until_dismissed(&mut self, text: String, colour: egui::Color32) {
        log::warn!("{text}");
        *self = Self { text: Some(text), until: None, colour };
    }

    pub fn show(&mut self, ctx: &egui::Context, map: egui::Rect) {
        match self.until.map(|until| until.saturating_duration_since(Instant::now())) {
            Some(Duration::ZERO) => *self = Self::default(),
            Some(left) => ctx.request_repaint_after(left),
            None => {}
        }
        let Some(text) = self.text.clone() else { return };
        let colour = self.colour;
        let area = egui::Area::new(egui::Id::unique("notice"))
            .pivot(egui::Align2::CENTER_TOP)
            .order(egui::Order::Foreground);
        area.fixed_pos(map.center_top() + egui::vec2(0.0, 54.0)).show(ctx, |ui| {
            theme::card().show(ui, |ui| {
                ui.horizontal(|ui| {
                    let width = (map.width() - 140.0).clamp(120.0, 620.0);
                    let font = egui::TextStyle::Body.resolve(ui.style());
                    ui.label(ui.painter().layout(text, font, colour, width));
                    if ui.button("OK").on_hover_text("Dismiss this message").clicked() {
                        *self = Self::default();
                    }
                });
            });
        });
    }
}
