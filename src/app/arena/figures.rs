//! Draws and animates the player, the robots, the shot and the crosshair.

use glam::DVec2;

use super::squares::{centre, part_of, square_at};
use super::vision::Visibility;
use super::{ArenaTab, TurnAnimation};
use crate::app::widgets::screen::ScreenCanvas;
use crate::arena::{Robot, Shot};
use crate::map::canvas::FlatCanvas;
use crate::map::symbols::symbol::Symbol;
use crate::map::theme::arena as inks;
use crate::value::colour::Rgba;
use crate::value::curves::smoothstep;
use crate::world::Seed;

// Durations of the animations.
const STEP_S: f64 = 0.14;
const SHOT_FLIGHT_S: f64 = 0.16;
const SPARKS_S: f64 = 0.38;
const WAVE_BANNER_S: f64 = 1.8;

impl TurnAnimation {
    pub fn is_over(&self) -> bool {
        self.elapsed_s > if self.new_wave { WAVE_BANNER_S } else { SHOT_FLIGHT_S + SPARKS_S }
    }
}

impl ArenaTab {
    /// Progress, from 0 to 1, of the part of the turn's animation that runs for `length_s` from `start_s`.
    fn phase(&self, start_s: f64, length_s: f64) -> f64 {
        self.animation
            .map_or(1.0, |animation| ((animation.elapsed_s - start_s) / length_s).clamp(0.0, 1.0))
    }

    pub(super) fn player_place(&self) -> DVec2 {
        let from = self.animation.map_or(self.game.player, |animation| animation.player_from);
        centre(from).lerp(centre(self.game.player), smoothstep(0.0, 1.0, self.phase(0.0, STEP_S)))
    }

    /// Each robot that may be drawn, with its place and opacity. One that was out of sight fades in
    /// where it is, so that nothing shows where it came from.
    pub(super) fn robots_drawn(&self) -> Vec<(DVec2, f32)> {
        let start_s = if self.game.shot.is_some() { SHOT_FLIGHT_S } else { STEP_S / 2.0 };
        let moved = smoothstep(0.0, 1.0, self.phase(start_s, STEP_S));
        let drawn = |robot: &Robot| {
            let here = centre(robot.at);
            let in_sight = self.vision.shows(robot.at);
            let lunge = if self.game.caught_by == Some(robot.at) { 0.45 * moved } else { 0.0 };
            match robot.seen_at.filter(|&from| self.vision.shows(from)) {
                _ if !in_sight => self.is_revealed().then_some((here, 0.45)),
                Some(from) => {
                    Some((centre(from).lerp(here, moved).lerp(self.player_place(), lunge), 1.0))
                }
                None => Some((here, moved as f32)),
            }
        };
        self.game.robots.iter().filter_map(drawn).collect()
    }

    pub(super) fn draw_figures(&self, canvas: &mut ScreenCanvas<'_>) {
        let size_squares = (10.0 * canvas.finest()).max(1.25);
        let mut figure = |name: &str, place: DVec2, turn_rad: f64, opacity: f32| {
            if let Some(symbol) = Symbol::of(name, 0) {
                canvas.faded_symbol(symbol, place, size_squares, turn_rad, opacity);
            }
        };
        let about_to_be_hit = match self.game.shot {
            Some(shot) if self.phase(0.0, SHOT_FLIGHT_S) < 1.0 => shot.disabled,
            _ => None,
        };
        for &wreck in
            self.game.wrecks.iter().filter(|&&wreck| self.visibility(wreck) != Visibility::Hidden)
        {
            let name = if about_to_be_hit == Some(wreck) { "robot" } else { "wreck" };
            figure(name, centre(wreck), 0.0, 1.0);
        }
        figure("player", self.player_place(), self.facing_rad, 1.0);
        for (place, opacity) in self.robots_drawn() {
            figure("robot", place, 0.0, opacity);
        }
    }

    /// Draws a shot only as far as it stays in sight, so as not to reveal where a hidden robot stopped it.
    pub(super) fn draw_shot(&self, canvas: &mut ScreenCanvas<'_>, shot: Shot) {
        let (from, travel) = (centre(self.game.player), DVec2::from(shot.travel));
        let direction = travel.normalize_or_zero();
        let in_sight = |along: f64| {
            self.is_revealed() || self.vision.shows(square_at(from + direction * along))
        };
        let stop = square_at(from + travel + direction * 0.01);
        let impact_shows =
            (self.is_revealed() || self.vision.shows(stop)) && self.game.walls.contains(stop);
        // The farthest point of the shot that is in sight, tested every quarter of a square.
        let lit_length = (0..)
            .map(|k| f64::from(k) * 0.25)
            .take_while(|&along| along < travel.length())
            .filter(|&along| in_sight(along))
            .last();
        let length = if impact_shows { travel.length() } else { lit_length.unwrap_or(0.0) };
        let flown = self.phase(0.0, SHOT_FLIGHT_S);
        let burst = self.phase(SHOT_FLIGHT_S, SPARKS_S);
        let faded = |[red, green, blue, alpha]: Rgba| {
            [red, green, blue, (f64::from(alpha) * (1.0 - burst).powi(2)) as u8]
        };
        let head = from + direction * length * flown;
        canvas.line(&[from + direction * length.min(0.45), head], 0.2, faded(inks::BOLT_GLOW));
        canvas.line(&[from + direction * length.min(0.45), head], 0.06, faded(inks::BOLT));
        if flown < 1.0 {
            canvas.disc(head, 0.14, inks::BOLT);
        } else if impact_shows {
            let (place, reach) = shot.disabled.map_or((head, 0.55), |robot| (centre(robot), 1.25));
            canvas.disc(place, reach * 0.55 * burst.sqrt(), faded(inks::SPARK));
            for k in 0..10 {
                let [turn, speed, ..] = Seed::from(u64::from(self.game.turn)).mix(k).signed_units();
                let spark = DVec2::from_angle(turn * std::f64::consts::PI)
                    * reach
                    * (0.8 + 0.3 * speed)
                    * burst.sqrt();
                canvas.line(&[place + spark * 0.7, place + spark], 0.06, faded(inks::BOLT));
            }
        }
    }

    pub(super) fn draw_aim(&self, canvas: &mut ScreenCanvas<'_>) {
        if self.building {
            for start in self.arena.starts() {
                canvas.disc(centre(start), 0.14, inks::POINTER);
            }
        }
        if let Some(square) = self.pointed {
            canvas.outline(&part_of(square, [0.04, 0.04, 0.96, 0.96]), 1.2, inks::POINTER);
        }
        let Some(aim) = self.aim else { return };
        if self.game.caught_by.is_some() || self.phase(SHOT_FLIGHT_S, STEP_S) < 1.0 {
            return;
        }
        for corner in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].map(DVec2::from) {
            let bracket = [(0.56, 0.26), (0.56, 0.56), (0.26, 0.56)]
                .map(|point| centre(aim) + corner * DVec2::from(point));
            canvas.line(&bracket, 2.0 * canvas.finest(), inks::CROSSHAIR);
        }
    }
}
