//! The player's shots: how they stray, what they hit, and the chance of a hit.

use super::chase::step_is_clear;
use super::game::Game;
use super::robot::RobotKind;
use super::supplies::SupplyKind;
use crate::sight::{PairRule, Square, SquareBoard};

/// A shot strays by up to this many degrees either way, and mostly by less.
const SPREAD_DEG: f64 = 4.0;
/// The score for disabling a robot, multiplied by the wave's number.
const ROBOT_POINTS: u32 = 10;
/// The number of rays on each side of the aim from which the chance of a hit is estimated.
const CHANCE_RAYS: i32 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shot {
    /// The offset of the shot's end from the player's centre, in squares.
    pub travel: [f64; 2],
    /// The kind and the square of the robot that the shot disabled.
    pub disabled: Option<(RobotKind, Square)>,
}

/// The direction of a shot, anticlockwise from east. `stray` is from -1 to 1.
fn shot_angle_deg(
    obstacles: &SquareBoard,
    [from, target]: [Square; 2],
    pair: PairRule,
    stray: f64,
) -> f64 {
    let aim_deg =
        libm::atan2(f64::from(from.y - target.y), f64::from(target.x - from.x)).to_degrees();
    // A shot at an adjacent robot has no spread, since a diagonal shot could otherwise hit a corner.
    let is_point_blank =
        obstacles.is_blocked(target) && step_is_clear(obstacles, from, target, pair);
    if is_point_blank { aim_deg } else { aim_deg + stray * SPREAD_DEG }
}

/// The chance, from 0 to 1, that a shot hits the robot that it is aimed at.
pub(crate) fn hit_chance(
    obstacles: &SquareBoard,
    from: Square,
    robot: Square,
    pair: PairRule,
) -> f64 {
    // The rays lie in the middles of equal slices of the spread, and are weighted by its triangular distribution.
    let strays = (-CHANCE_RAYS..CHANCE_RAYS).map(|k| (f64::from(k) + 0.5) / f64::from(CHANCE_RAYS));
    let hits = strays.filter(|&stray| {
        let angle_deg = shot_angle_deg(obstacles, [from, robot], pair, stray);
        obstacles.cast_ray(from, angle_deg, pair, drop).hit == Some(robot)
    });
    hits.fold(0.0, |sum, stray| sum + 1.0 - stray.abs()) / f64::from(CHANCE_RAYS)
}

impl Game {
    pub(super) fn fire(&mut self, target: Square) {
        self.shots_left -= 1;
        // The sum of two rolls gives a triangular distribution from -1 to 1.
        let stray = (self.rng.roll(1001) + self.rng.roll(1001)) as f64 / 1000.0 - 1.0;
        let angle_deg = shot_angle_deg(&self.obstacles, [self.player, target], self.pair, stray);
        let ray = self.obstacles.cast_ray(self.player, angle_deg, self.pair, drop);
        let hit = self.robots.iter().position(|robot| Some(robot.at) == ray.hit);
        let disabled = hit.map(|index| self.robots.remove(index));
        if let Some(robot) = &disabled {
            self.obstacles.set_blocked(robot.at, false);
            self.add_supply(SupplyKind::Wreck, robot.at, robot.is_in_sight);
            self.score = self.score.saturating_add(ROBOT_POINTS * self.wave);
        }
        let disabled = disabled.map(|robot| (robot.kind, robot.at));
        self.shot = Some(Shot { travel: ray.travel, disabled });
    }
}
