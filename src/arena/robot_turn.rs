//! The robots' half of a turn. They all look and listen first, and then each strikes, aims or moves.
//!
//! Sight is mutual, but a robot does not look again after it moves. So the player has one move in which to hide
//! from a robot that has walked into sight.

use std::sync::Arc;

use super::STEPS;
use super::chase::{DistanceMap, step_is_clear};
use super::game::{Defeat, Game};
use super::robot::{GUN_RANGE_SQUARES, RobotKind, Trail};
use crate::sight::Square;

/// How far a shot is heard, through walls too, in king's moves.
pub(crate) const HEARING_SQUARES: u32 = 10;
/// After this many turns in which no robot has seen the player, an alarm tells them all where the player is.
pub(super) const ALARM_AFTER_TURNS: u32 = 15;
/// A robot that has not reached the end of its trail after this many turns goes back to its patrol.
const MAX_SEARCH_TURNS: u32 = 60;
/// A patrol that nothing blocks changes direction once in this many steps, on average.
const PATROL_LEG_STEPS: usize = 6;
/// The step for each of a patrol's headings, clockwise from east.
const HEADINGS: [[i32; 2]; 8] =
    [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

impl Game {
    pub(super) fn play_robots(&mut self) {
        let trail = self.look_and_listen();
        let is_cut_off = |Trail { distances, .. }: Trail| {
            !distances.is_clipped
                && self.robots.iter().all(|robot| !distances.has_reached(robot.at))
        };
        // Robots that can neither see nor reach the player would make the wave endless, so they withdraw.
        if self.is_alarm_sounding && trail.is_some_and(is_cut_off) {
            return self.start_next_wave();
        }
        // The robots at the front move first, and make room for those behind.
        self.robots.sort_by_cached_key(|robot| {
            robot.trail.as_ref().map(|trail| trail.distances.remoteness(robot.at))
        });
        for index in 0..self.robots.len() {
            if self.defeat.is_none() {
                self.play_robot(index);
            }
        }
    }

    /// Gives a trail to each robot that sees or hears the player. Returns the trail, if any robot took it.
    fn look_and_listen(&mut self) -> Option<Trail> {
        for index in 0..self.robots.len() {
            self.robots[index].sees_player = self.can_see(self.robots[index].at);
        }
        let is_seen = self.robots.iter().any(|robot| robot.sees_player);
        self.unseen_turns = if is_seen { 0 } else { self.unseen_turns % ALARM_AFTER_TURNS + 1 };
        self.is_alarm_sounding = self.unseen_turns == ALARM_AFTER_TURNS;
        let hears = |at: Square| {
            self.is_alarm_sounding
                || (self.shot.is_some() && at.distance(self.player) <= HEARING_SQUARES)
        };
        let noticing = self.robots.iter().filter(|robot| robot.sees_player || hears(robot.at));
        let mut noticing: Vec<Square> = noticing.map(|robot| robot.at).collect();
        if noticing.is_empty() {
            return None;
        }
        noticing.sort();
        let has_noticed = |square: Square| noticing.binary_search(&square).is_ok();
        let mut unreached = noticing.len();
        let (distances, _) = self.search_from_player(|square, _| {
            unreached -= usize::from(self.obstacles.is_blocked(square) && has_noticed(square));
            unreached == 0
        });
        let trail = Trail { distances: Arc::new(distances), noticed_on_turn: self.turn };
        for robot in self.robots.iter_mut().filter(|robot| has_noticed(robot.at)) {
            robot.trail = Some(trail.clone());
            if robot.sees_player {
                robot.record_sighting();
            }
        }
        Some(trail)
    }

    fn play_robot(&mut self, index: usize) {
        let robot = &mut self.robots[index];
        if robot.kind == RobotKind::Gunner {
            let has_target =
                robot.sees_player && robot.at.distance(self.player) <= GUN_RANGE_SQUARES;
            if has_target && robot.is_aiming {
                self.defeat = Some(Defeat { by: robot.kind, from: robot.at });
            }
            robot.is_aiming = has_target;
            if has_target {
                return;
            }
        }
        let charge_tenths = robot.charge_tenths + robot.speed_tenths(self.wave);
        robot.charge_tenths = charge_tenths % 10;
        let steps = charge_tenths / 10;
        // A strike takes the place of a step, and needs no charge.
        for step in 0..steps.max(1) {
            let robot = &self.robots[index];
            if step_is_clear(&self.obstacles, robot.at, self.player, self.pair) {
                // A robot strikes only if it was visible when the player chose their move.
                if robot.seen_at.is_some() && robot.sees_player {
                    self.defeat = Some(Defeat { by: robot.kind, from: robot.at });
                }
                return;
            }
            if step < steps {
                self.step_robot(index);
            }
        }
    }

    fn step_robot(&mut self, index: usize) {
        let from = self.robots[index].at;
        let to = match &self.robots[index].trail {
            Some(trail) => self.step_along(&trail.distances, from),
            None => self.patrol_step(index),
        };
        let to = to.unwrap_or(from);
        self.obstacles.set_blocked(from, false);
        self.obstacles.set_blocked(to, true);
        let robot = &mut self.robots[index];
        robot.at = to;
        robot.trail.take_if(|trail| {
            trail.distances.start() == to || self.turn - trail.noticed_on_turn >= MAX_SEARCH_TURNS
        });
    }

    fn robot_can_step(&self, from: Square, to: Square) -> bool {
        to != self.player && self.can_step(from, to)
    }

    /// The free square beside `from` that is nearest to the start of `distances`, if it is nearer than `from`.
    fn step_along(&self, distances: &DistanceMap, from: Square) -> Option<Square> {
        let free = STEPS.map(|step| from.plus(step)).into_iter();
        free.filter(|&to| self.robot_can_step(from, to))
            .min_by_key(|&to| distances.remoteness(to))
            .filter(|&to| distances.remoteness(to) < distances.remoteness(from))
    }

    /// A patrol's next square. A patrol turns as little as it must, so it slides along walls and finds doorways.
    fn patrol_step(&mut self, index: usize) -> Option<Square> {
        let (from, mut heading) = (self.robots[index].at, self.robots[index].heading);
        // Seven eighths of a turn clockwise is one eighth anticlockwise.
        let side = [1, 7][self.rng.roll(2)];
        if self.rng.roll(PATROL_LEG_STEPS) == 0 {
            heading += side * (1 + self.rng.roll(2));
        }
        let mut headings =
            [0, 1, 7, 2, 6, 3, 5, 4].into_iter().map(|turn| (heading + side * turn) % 8);
        let heading = headings.find(|&k| self.robot_can_step(from, from.plus(HEADINGS[k])))?;
        self.robots[index].heading = heading;
        Some(from.plus(HEADINGS[heading]))
    }
}
