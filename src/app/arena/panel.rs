//! The arena tab's side panel and status line.

use egui::{DragValue, RichText, Ui};

use super::ArenaTab;
use super::counters::robot_name;
use super::legend::show_legend;
use super::vision::Visibility;
use crate::app::documents::file_controller::FileIntent;
use crate::app::widgets::controls;
use crate::app::widgets::screen::colour;
use crate::arena::{self, ArenaLayout, ArenaSettings, Awareness, RayStep, SupplyKind};
use crate::sight::{PairRule, Square, SquareBoard};
use crate::value::words::{counted, grouped};

const CONTROLS: [(&str, &str); 6] = [
    ("Step", "arrows, WASD, right click"),
    ("Diagonal", "Q  E  Z  C"),
    ("Wait", "Space"),
    ("Fire", "click, or F at the crosshair"),
    ("Aim", "T, or Shift with a step"),
    ("Restart", "R"),
];

impl ArenaTab {
    pub(super) fn show_panel(&mut self, ui: &mut Ui) {
        controls::section(ui, "Play");
        egui::Grid::new("controls").spacing([10.0, 0.0]).min_row_height(18.0).show(ui, |ui| {
            for (action, keys) in CONTROLS {
                ui.label(RichText::new(action).size(13.0));
                ui.label(RichText::new(keys).size(13.0).weak());
                ui.end_row();
            }
        });
        if controls::buttons(ui, &[("Restart", "The same arena, from the first wave (R)")])
            .is_some()
        {
            self.restart();
        }
        controls::section(ui, "Arena");
        self.settings_controls(ui);
        ui.checkbox(&mut self.building, "Build walls")
            .on_hover_text("Click or drag to put walls up and take them down. The game then sets no best score. (B)");
        controls::section(ui, "Sight");
        self.sight_controls(ui);
        controls::section(ui, "Legend");
        show_legend(ui, &mut self.symbols);
    }

    fn settings_controls(&mut self, ui: &mut Ui) {
        let before = self.settings;
        self.settings.seed = self.seed.show(ui).unwrap_or(self.settings.seed);
        let layouts = [
            (ArenaLayout::Pillars, "Pillars", "A hall with scattered blocks"),
            (ArenaLayout::Rooms, "Rooms", "Rooms joined by doorways"),
            (ArenaLayout::Caves, "Caves", "Winding caverns"),
            (ArenaLayout::Woods, "Woods", "Scattered trees"),
            (ArenaLayout::Boulders, "Boulders", "Rough ground with boulders"),
            (ArenaLayout::Open, "Open", "Open ground with little cover"),
        ];
        for row in layouts.chunks(3) {
            controls::choice(ui, &mut self.settings.layout, row);
        }
        if self.settings.layout != before.layout {
            self.settings.hex_cover = None;
        }
        let mut is_change_finished = self.settings != before;
        let mut size = self.settings.size().map(u32::from);
        ui.horizontal(|ui| {
            for (name, side) in ["Width", "Height"].into_iter().zip(&mut size) {
                let label = ui.label(name);
                let field = DragValue::new(side)
                    .range(ArenaSettings::MIN_SIDE_SQUARES..=SquareBoard::MAX_SIDE_SQUARES)
                    .speed(0.2)
                    .update_while_editing(false);
                let field = ui
                    .add(field)
                    .labelled_by(label.id)
                    .on_hover_text("In squares, with the outer wall: 9 to 4096");
                is_change_finished |= field.drag_stopped() || (field.changed() && !field.dragged());
            }
        });
        self.settings = self.settings.with_size(size).unwrap_or(self.settings);
        if is_change_finished && self.settings != self.current.settings {
            self.files.request(FileIntent::New);
        }
    }

    fn sight_controls(&mut self, ui: &mut Ui) {
        let before = (self.vision.use_rays, self.vision.ray_step);
        let methods = [
            (false, "Exact", "Every square whose centre can be seen (M)"),
            (true, "Ray fan", "The squares that rays cross. The game then sets no best score. (M)"),
        ];
        controls::choice(ui, &mut self.vision.use_rays, &methods);
        if let Some((_, missed)) = self.vision.fan {
            let mut quarters = (self.vision.ray_step.degrees() * 4.0) as u8;
            let shown = format!("{}°", self.vision.ray_step.degrees());
            let tip = "The angle from one ray to the next";
            if controls::slider(ui, "A ray every", shown, &mut quarters, 1..=80, tip).changed() {
                self.vision.ray_step = RayStep::new(f64::from(quarters) / 4.0).unwrap_or_default();
            }
            let name = format!("Squares that the rays miss: {}", grouped(missed as i64));
            controls::swatch(ui, colour(crate::map::theme::arena::MISSED), &name);
        }
        ui.checkbox(&mut self.reveal, "Reveal the arena").on_hover_text(
            "Show what is out of sight too, in shade. The game then sets no best score. (V)",
        );
        ui.checkbox(&mut self.remembers_walls, "Remember walls")
            .on_hover_text("Walls and ground that you saw earlier stay, in shade");
        let mut either = self.game.pair == PairRule::Either;
        let tip = "Sight and steps cannot graze a corner. Without this, it takes two to stop them.";
        if ui.checkbox(&mut either, "One corner blocks").on_hover_text(tip).changed() {
            self.set_pair(if either { PairRule::Either } else { PairRule::Both });
        }
        if before != (self.vision.use_rays, self.vision.ray_step) {
            self.update_vision();
            ui.ctx().request_repaint();
        }
    }

    pub(super) fn show_status(&mut self, ui: &mut Ui) {
        let [width, height] = self.game.walls.size();
        ui.weak(format!("Turn {}   ·   {width} × {height} squares", self.game.turn));
        let hint = if self.game.robots.is_empty() {
            "No robot has room to start here. Take down some walls (B), and restart."
        } else {
            "Disable every robot. Wrecks hold more shots."
        };
        let description = self.pointed.map(|square| RichText::new(self.describe(square)));
        controls::status_text(ui, description.unwrap_or_else(|| RichText::new(hint).weak()));
    }

    /// The robot, the supply or the last-seen mark that is drawn on a square.
    fn describe_figure(&self, square: Square) -> Option<String> {
        let robots = self.robots_drawn();
        if let Some((robot, ..)) = robots.iter().find(|(robot, ..)| robot.at == square) {
            let doing = match robot.awareness() {
                _ if robot.is_aiming => "aiming at you",
                Awareness::Patrolling => "on patrol",
                Awareness::Searching => "searching for you",
                Awareness::Chasing => "chasing you",
            };
            let chance =
                self.hit_percent(square).map(|percent| format!("   ·   {percent}% to hit"));
            return Some(format!(
                "{}, {doing}{}",
                robot_name(robot.kind),
                chance.unwrap_or_default()
            ));
        }
        if let Some(supply) = self.supplies_shown().find(|supply| supply.at == square) {
            let name = if supply.kind == SupplyKind::Wreck { "Wreck" } else { "Crate" };
            return Some(format!(
                "{name} with {}",
                counted(supply.shots as usize, "shot", "shots")
            ));
        }
        let mut marked = self.robots_out_of_view();
        let robot =
            marked.find(|robot| robot.last_sighting.is_some_and(|seen| seen.at == square))?;
        Some(format!("{} last seen here", robot_name(robot.kind)))
    }

    pub(super) fn describe(&self, square: Square) -> String {
        let game = &self.game;
        let figure = self.describe_figure(square);
        let what = match &figure {
            _ if square == game.player => "You",
            Some(figure) => figure,
            None if self.visibility(square) == Visibility::Hidden => "Out of sight",
            None if game.walls.is_blocked(square) => self.wall_look(square).name(),
            None if game.water.covers(square) => "Water",
            None => "Open ground",
        };
        format!(
            "{}   ·   {what}   ·   range {}",
            arena::square_name(square),
            square.distance(game.player)
        )
    }
}
