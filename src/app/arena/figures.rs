//! Places and animates the counters of the player and the robots, the last-seen marks and the supplies.

use glam::DVec2;

use super::squares::centre;
use super::{ArenaTab, counters};
use crate::app::widgets::screen::ScreenCanvas;
use crate::arena::{Awareness, Robot, RobotKind, Supply};
use crate::value::curves::smoothstep;

/// The opacity of a robot that is revealed, but out of sight.
const REVEALED_OPACITY: f32 = 0.55;
// Durations of the animations.
pub(super) const STEP_S: f64 = 0.14;
pub(super) const SHOT_FLIGHT_S: f64 = 0.16;
pub(super) const SPARKS_S: f64 = 0.38;
const WAVE_BANNER_S: f64 = 1.4;

impl ArenaTab {
    pub(super) fn is_animation_over(&self) -> bool {
        let length_s = if self.is_wave_new { WAVE_BANNER_S } else { SHOT_FLIGHT_S + SPARKS_S };
        self.phase(0.0, length_s) >= 1.0
    }

    /// Progress, from 0 to 1, of the part of the turn's animation that runs for `length_s` from `start_s`.
    pub(super) fn phase(&self, start_s: f64, length_s: f64) -> f64 {
        self.animation
            .map_or(1.0, |animation| ((animation.elapsed_s - start_s) / length_s).clamp(0.0, 1.0))
    }

    pub(super) fn player_place(&self) -> DVec2 {
        let from = self.animation.map_or(self.game.player, |animation| animation.player_from);
        centre(from).lerp(centre(self.game.player), smoothstep(0.0, 1.0, self.phase(0.0, STEP_S)))
    }

    /// Each robot that may be drawn, with its place and opacity. One that was out of sight fades in
    /// where it is, so that nothing shows where it came from.
    pub(super) fn robots_drawn(&self) -> Vec<(&Robot, DVec2, f32)> {
        let start_s = if self.game.shot.is_some() { SHOT_FLIGHT_S } else { STEP_S / 2.0 };
        let moved = smoothstep(0.0, 1.0, self.phase(start_s, STEP_S));
        let drawn = |robot: &Robot| {
            let here = centre(robot.at);
            let in_sight = self.vision.shows(robot.at);
            let strikes = robot.kind != RobotKind::Gunner
                && self.game.defeat.is_some_and(|defeat| defeat.from == robot.at);
            let lunge = if strikes { 0.45 * moved } else { 0.0 };
            match robot.seen_at.filter(|&from| self.vision.shows(from)) {
                _ if !in_sight => self.is_revealed().then_some((here, REVEALED_OPACITY)),
                Some(from) => {
                    Some((centre(from).lerp(here, moved).lerp(self.player_place(), lunge), 1.0))
                }
                None => Some((here, moved as f32)),
            }
        };
        let robots = self.game.robots.iter();
        robots
            .filter_map(|robot| drawn(robot).map(|(place, opacity)| (robot, place, opacity)))
            .collect()
    }

    /// The wrecks and crates that the player knows of, or all of them if the arena is revealed.
    pub(super) fn supplies_shown(&self) -> impl Iterator<Item = &Supply> {
        self.game.supplies.iter().filter(|supply| supply.is_known || self.is_revealed())
    }

    /// The robots that are not drawn themselves, so that their last sightings are.
    pub(super) fn robots_out_of_view(&self) -> impl Iterator<Item = &Robot> {
        self.game.robots.iter().filter(|robot| !self.is_revealed() && !self.vision.shows(robot.at))
    }

    /// Draws all that lies or stands on the ground, with the aims under the counters and the badges on top.
    pub(super) fn draw_figures(&self, canvas: &mut ScreenCanvas<'_>) {
        let [low, high] = self.view.area();
        let is_on_screen =
            |place: DVec2| place.cmpge(low - 1.0).all() && place.cmple(high + 1.0).all();
        for robot in self.robots_out_of_view() {
            if let Some(sighting) = robot.last_sighting.filter(|seen| is_on_screen(centre(seen.at)))
            {
                counters::draw_last_seen(canvas, robot.kind, centre(sighting.at));
                if sighting.had_noticed {
                    counters::draw_badge(canvas, Awareness::Searching, centre(sighting.at));
                }
            }
        }
        let is_shot_flying = self.phase(0.0, SHOT_FLIGHT_S) < 1.0;
        let about_to_be_hit =
            self.game.shot.and_then(|shot| shot.disabled).filter(|_| is_shot_flying);
        for supply in self.supplies_shown().filter(|supply| is_on_screen(centre(supply.at))) {
            let place = centre(supply.at);
            match about_to_be_hit {
                Some((kind, at)) if at == supply.at => {
                    counters::draw_robot(canvas, kind, place, 1.0)
                }
                _ => counters::draw_supply(canvas, supply.kind, supply.shots, place),
            }
        }
        self.draw_gunners_aims(canvas);
        let mut robots = self.robots_drawn();
        robots.retain(|&(_, place, opacity)| opacity > 0.0 && is_on_screen(place));
        for &(robot, place, opacity) in &robots {
            counters::draw_robot(canvas, robot.kind, place, opacity);
        }
        counters::draw_player(canvas, self.player_place(), self.facing_rad);
        self.draw_hints(canvas);
        for (robot, place, _) in robots {
            counters::draw_badge(canvas, robot.awareness(), place);
        }
    }
}
