//! The score bar over the arena, and the banners for a new wave and for the end of the game.

use egui::{Align2, FontId, Label, Rect, RichText, Ui, pos2, vec2};
use glam::DVec2;

use super::warnings::Urgency;
use super::{ArenaTab, counters, legend};
use crate::app::widgets::{controls, theme};
use crate::arena::{MAX_SHOTS, RobotKind};
use crate::map::theme::{arena as inks, paper};
use crate::value::words::grouped;

/// Height of the score bar, in points.
pub(super) const HUD_HEIGHT: f32 = 70.0;
/// Height of the line of text at the foot of the score bar, in points.
const LINE_HEIGHT: f32 = 22.0;
/// The widest that a column of the score bar is, in points.
const MAX_COLUMN_WIDTH: f32 = 120.0;

impl ArenaTab {
    pub(super) fn show_hud(&mut self, ui: &mut Ui, rect: Rect) {
        let bar = rect.with_max_y(rect.top() + HUD_HEIGHT);
        ui.painter_at(rect).rect_filled(bar, 0.0, theme::BAR);
        self.show_tallies(ui, bar);
        self.show_situation(
            ui,
            bar.with_min_y(bar.bottom() - LINE_HEIGHT).shrink2(vec2(12.0, 0.0)),
        );
        self.show_banner(ui, rect);
    }

    fn show_tallies(&mut self, ui: &Ui, bar: Rect) {
        let (painter, game) = (ui.painter_at(bar), &self.game);
        let tallies = [
            ("WAVE", Some(game.wave)),
            ("ROBOTS", Some(game.robots.len() as u32)),
            ("SHOTS", None),
            ("SCORE", Some(game.score)),
            ("BEST", Some(self.best_score.points(game))),
        ];
        let width = (bar.width() / tallies.len() as f32).min(MAX_COLUMN_WIDTH);
        for (k, (name, value)) in tallies.into_iter().enumerate() {
            let x = bar.center().x + (k as f32 - 2.0) * width;
            let write = |y: f32, text: &str, size: f32, colour| {
                let font = FontId::proportional(size);
                painter.text(pos2(x, bar.top() + y), Align2::CENTER_TOP, text, font, colour);
            };
            write(6.0, name, 10.5, theme::FAINT);
            if let Some(value) = value {
                write(18.0, &grouped(value.into()), 22.0, theme::ACCENT);
                continue;
            }
            let magazine = Rect::from_pos(pos2(x, bar.top() + 32.0));
            legend::draw_in(&painter, &mut self.symbols, magazine, 20.0, |canvas| {
                for slot in 0..MAX_SHOTS {
                    let ink = if slot < game.shots_left { inks::BRASS } else { paper::WALL_EDGE };
                    let across = 0.56 * (f64::from(slot) - f64::from(MAX_SHOTS - 1) / 2.0);
                    counters::draw_cartridge(canvas, DVec2::X * across, 1.0, ink);
                }
            });
        }
    }

    /// Shows the situation, and beside it the reason if the game sets no best score.
    fn show_situation(&self, ui: &mut Ui, mut line: Rect) {
        let mut write = |rect: Rect, text: String, colour| {
            let label = Label::new(RichText::new(text).size(13.5).color(colour)).truncate();
            ui.place(rect, label);
        };
        if let Some(help) = self.best_score.help() {
            let (left, right) = line.split_left_right_at_fraction(0.62);
            write(right, format!("No best score: {}", help.reason()), theme::TEXT);
            line = left;
        }
        let (urgency, text) = self.situation();
        let colour = match urgency {
            Urgency::Calm => theme::FAINT,
            Urgency::Caution => theme::ACCENT,
            Urgency::Danger => theme::FAILURE,
        };
        write(line, text, colour);
    }

    fn show_banner(&mut self, ui: &mut Ui, rect: Rect) {
        let game = &self.game;
        let (heading, colour, line) = match (game.defeat, self.animation) {
            _ if self.building => return,
            (Some(defeat), None) => (
                if defeat.by == RobotKind::Gunner { "Shot!" } else { "Caught!" }.to_owned(),
                theme::FAILURE,
                format!("{} points, in wave {}.", grouped(game.score.into()), game.wave),
            ),
            (None, Some(_)) if self.is_wave_new => {
                let outcome =
                    if game.is_alarm_sounding { "The last robots withdrew" } else { "Cleared" };
                let line = format!("{outcome}. Here come {} more.", game.robots.len());
                (format!("Wave {}", game.wave), theme::ACCENT, line)
            }
            _ => return,
        };
        // The banner goes to the half that the player is not in.
        let below = self.view.to_screen(self.player_place()).y < rect.center().y;
        let place = rect.center() + vec2(0.0, rect.height() * if below { 0.28 } else { -0.24 });
        let is_game_over = game.defeat.is_some();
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
