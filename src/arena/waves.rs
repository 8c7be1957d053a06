//! How many robots of each kind a wave has, and where they start.

use super::game::Game;
use super::robot::{Robot, RobotKind};

/// The number of robots in the first wave, unless the arena's file places them.
pub(super) const FIRST_WAVE_ROBOTS: usize = 6;
/// The number of robots that each wave adds to the one before.
const MORE_ROBOTS_EACH_WAVE: usize = 2;
/// The number of wrecks that stay for the next wave. They are the newest.
const KEPT_WRECKS: usize = 3;
/// Robots start between these numbers of steps from the player, where there is room.
const START_STEPS: [u16; 2] = [7, 40];

/// The kinds of a wave's robots: a gunner and a hound for each wave since their first, and then walkers without end.
fn kinds(wave: u32) -> impl Iterator<Item = RobotKind> {
    let all_of = move |kind: RobotKind| (kind.first_wave()..=wave).map(move |_| kind);
    all_of(RobotKind::Gunner)
        .chain(all_of(RobotKind::Hound))
        .chain(std::iter::repeat(RobotKind::Walker))
}

impl Game {
    /// Replaces any robots that are left with the next wave, and clears away the older wrecks.
    pub(super) fn start_next_wave(&mut self) {
        for robot in self.robots.drain(..) {
            self.obstacles.set_blocked(robot.at, false);
        }
        self.supplies.drain(..self.supplies.len().saturating_sub(KEPT_WRECKS));
        self.wave += 1;
        self.unseen_turns = 0;
        self.place_robots();
        self.start_patrols();
    }

    /// Places a wave's robots. In a small arena they start closer than usual, but never next to the player.
    pub(super) fn place_robots(&mut self) {
        let count = self.first_wave_robots + MORE_ROBOTS_EACH_WAVE * (self.wave as usize - 1);
        let (distances, mut places) = self.search_from_player(|_, steps| steps >= START_STEPS[1]);
        places.retain(|place| place.distance(self.player) > 1);
        let too_near = places.partition_point(|&place| distances.to(place) < START_STEPS[0]);
        // Drop the places that are too near, but keep enough for two per robot.
        places.drain(..too_near.min(places.len().saturating_sub(2 * count)));
        for kind in kinds(self.wave).take(count.min(places.len())) {
            let at = places.swap_remove(self.rng.roll(places.len()));
            self.obstacles.set_blocked(at, true);
            self.robots.push(Robot::new(kind, at));
        }
    }

    /// Gives each robot a heading, and some charge so that they do not all step on the same turn.
    pub(super) fn start_patrols(&mut self) {
        for robot in &mut self.robots {
            robot.heading = self.rng.roll(8);
            robot.charge_tenths = self.rng.roll(10) as u32;
        }
    }
}
