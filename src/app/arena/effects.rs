//! Draws the shots, their sound, the gunners' aims, the crosshair and the hints.

use glam::DVec2;

use super::ArenaTab;
use super::counters::{draw_safe_step, with_opacity};
use super::figures::{SHOT_FLIGHT_S, SPARKS_S, STEP_S};
use super::squares::{centre, part_of, square_at};
use crate::app::widgets::screen::ScreenCanvas;
use crate::arena::{HEARING_SQUARES, RobotKind};
use crate::map::canvas::FlatCanvas;
use crate::map::polyline::{self, rectangle};
use crate::map::theme::{arena as inks, paper};
use crate::value::colour::Rgba;
use crate::world::Seed;

/// The length of each dash in a gunner's aim, and of each gap, in squares.
const DASH_SQUARES: f64 = 0.25;
/// The height of the chance of a hit beside the crosshair, in points.
const CHANCE_TEXT_PT: f64 = 11.0;

impl ArenaTab {
    /// Draws a dashed line from each aiming gunner to the player, or a solid one for the shot that ended the game.
    pub(super) fn draw_gunners_aims(&self, canvas: &mut ScreenCanvas<'_>) {
        let width = (2.0 * canvas.finest()).max(0.09);
        if let Some(defeat) = self.game.defeat {
            if defeat.by == RobotKind::Gunner {
                canvas.line(&[centre(defeat.from), self.player_place()], 1.5 * width, inks::DANGER);
            }
            return;
        }
        for gunner in self.game.robots.iter().filter(|robot| robot.is_aiming) {
            let aim = [centre(gunner.at), self.player_place()];
            let points: Vec<DVec2> = polyline::along(&aim, DASH_SQUARES).collect();
            for dash in points.chunks(2) {
                canvas.line(dash, width, inks::DANGER);
            }
            canvas.disc(self.player_place(), 0.62, inks::DANGER);
        }
    }

    /// Draws a shot only as far as it stays in sight, so as not to reveal where a hidden robot stopped it.
    pub(super) fn draw_shot(&self, canvas: &mut ScreenCanvas<'_>) {
        let Some(shot) = self.game.shot.filter(|_| self.animation.is_some()) else { return };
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
        let faded = |ink: Rgba| with_opacity(ink, (1.0 - burst).powi(2) as f32);
        let head = from + direction * length * flown;
        canvas.line(&[from + direction * length.min(0.45), head], 0.16, faded(inks::BRASS));
        canvas.line(&[from + direction * length.min(0.45), head], 0.05, faded(paper::TEXT));
        self.draw_sound(canvas);
        if flown < 1.0 {
            canvas.disc(head, 0.11, paper::TEXT);
        } else if impact_shows {
            let (place, reach) = shot.disabled.map_or((head, 0.55), |(_, at)| (centre(at), 1.25));
            canvas.disc(place, reach * 0.55 * burst.sqrt(), faded(inks::SPARK));
            for k in 0..10 {
                let [turn, speed, ..] = Seed::from(u64::from(self.game.turn)).mix(k).signed_units();
                let spark = DVec2::from_angle(turn * std::f64::consts::PI)
                    * reach
                    * (0.8 + 0.3 * speed)
                    * burst.sqrt();
                canvas.line(&[place + spark * 0.7, place + spark], 0.06, faded(paper::TEXT));
            }
        }
    }

    /// Draws the sound of a shot as a front that spreads to the edge of the squares where it is heard.
    fn draw_sound(&self, canvas: &mut ScreenCanvas<'_>) {
        let spread = self.phase(0.0, SHOT_FLIGHT_S + SPARKS_S);
        let reach = (f64::from(HEARING_SQUARES) + 0.5) * (2.0 * spread).min(1.0);
        let size = DVec2::from(self.game.walls.size().map(f64::from));
        let [low, high] = [-reach, reach]
            .map(|offset| (centre(self.game.player) + offset).clamp(DVec2::ZERO, size));
        let ink = paper::faded(inks::SPARK, (200.0 * (1.0 - spread)) as u8);
        canvas.outline(&rectangle(low, high), 2.0, ink);
    }

    /// Draws the pointer's square, the safe steps, and the crosshair with its chance of a hit.
    pub(super) fn draw_hints(&self, canvas: &mut ScreenCanvas<'_>) {
        if self.building {
            for start in self.arena.starts() {
                canvas.disc(centre(start), 0.14, inks::POINTER);
            }
        }
        if let Some(square) = self.pointed {
            canvas.outline(&part_of(square, [0.04, 0.04, 0.96, 0.96]), 1.2, inks::POINTER);
        }
        if self.game.defeat.is_some() || self.phase(SHOT_FLIGHT_S, STEP_S) < 1.0 {
            return;
        }
        let can_act = self.building || self.game.shots_left > 0;
        if let Some(aim) = self.aim.filter(|_| can_act) {
            for corner in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].map(DVec2::from) {
                let bracket = [(0.6, 0.3), (0.6, 0.6), (0.3, 0.6)]
                    .map(|point| centre(aim) + corner * DVec2::from(point));
                canvas.line(&bracket, 4.5 * canvas.finest(), paper::HALO);
                canvas.line(&bracket, 2.0 * canvas.finest(), inks::CROSSHAIR);
            }
            if let Some(percent) = self.hit_percent(aim).filter(|&percent| percent < 100.0) {
                // The label goes on the side away from the player.
                let side = if aim.y < self.game.player.y { -1.0 } else { 1.0 };
                let size = CHANCE_TEXT_PT * canvas.finest();
                let place = centre(aim) + DVec2::Y * side * (0.7 + 0.7 * size);
                canvas.text(&format!("{percent}%"), place, size, paper::TEXT, Some(paper::SNOW));
            }
        }
        for square in self.safe_steps() {
            draw_safe_step(canvas, centre(square));
        }
    }
}
