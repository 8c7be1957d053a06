//! The score bar over the arena, and the banners for a new wave and for the end of the game.

use egui::{Align2, FontId, Rect, RichText, Ui, pos2, vec2};

use super::ArenaTab;
use crate::app::widgets::{controls, theme};
use crate::value::words::grouped;

/// Height of the score bar, in points.
pub(super) const HUD_HEIGHT: f32 = 48.0;

impl ArenaTab {
    pub(super) fn show_hud(&mut self, ui: &mut Ui, rect: Rect) {
        let painter = ui.painter_at(rect);
        let game = &self.game;
        let bar = rect.with_max_y(rect.top() + HUD_HEIGHT);
        painter.rect_filled(bar, 0.0, theme::BAR.gamma_multiply(0.85));
        let tallies = [
            ("WAVE", game.wave),
            ("ROBOTS", game.robots.len() as u32),
            ("SCORE", game.score),
            ("BEST", self.best_score),
        ];
        for (k, (name, value)) in tallies.into_iter().enumerate() {
            let x = rect.center().x + (k as f32 - 1.5) * (rect.width() / 4.0).min(120.0);
            let write = |y: f32, text: &str, size: f32, colour| {
                let font = FontId::proportional(size);
                painter.text(pos2(x, rect.top() + y), Align2::CENTER_TOP, text, font, colour);
            };
            write(6.0, name, 10.5, theme::FAINT);
            write(18.0, &grouped(value.into()), 22.0, theme::ACCENT);
        }

        let (heading, colour, line) = match (game.caught_by, self.animation) {
            _ if self.building => return,
            (Some(_), None) => (
                "Caught!".to_owned(),
                theme::FAILURE,
                format!("{} points, in wave {}.", grouped(game.score.into()), game.wave),
            ),
            (None, Some(animation)) if animation.new_wave => (
                format!("Wave {}", game.wave),
                theme::ACCENT,
                format!("Cleared. Here come {} more.", game.robots.len()),
            ),
            _ => return,
        };
        // The banner goes to the half that the player is not in.
        let below = self.view.to_screen(self.player_place()).y < rect.center().y;
        let place = rect.center() + vec2(0.0, rect.height() * if below { 0.28 } else { -0.24 });
        let is_game_over = game.caught_by.is_some();
        egui::Area::new(egui::Id::unique("banner"))
            .pivot(Align2::CENTER_CENTER)
            .fixed_pos(place)
            .interactable(is_game_over)
            .show(ui.ctx(), |ui| {
                theme::card().inner_margin(16).show(ui, |ui| {
                    ui.set_width(220.0);
                    ui.vertical_centered(|ui| {
                        ui.label(RichText::new(heading).size(28.0).color(colour));
                        ui.label(line);
                        let button = controls::main_button("Play again (R)");
                        let tip = "The same arena, from the first wave";
                        if is_game_over && ui.add(button).on_hover_text(tip).clicked() {
                            self.restart();
                        }
                    });
                });
            });
    }
}
