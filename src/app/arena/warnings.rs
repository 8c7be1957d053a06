//! What the player is warned of: the robots that threaten the player's square, and the steps that escape them.

use super::ArenaTab;
use super::counters::robot_name;
use crate::arena::{Awareness, Robot, RobotKind, STEPS, SupplyKind};
use crate::sight::{Square, sees};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Urgency {
    Calm,
    Caution,
    Danger,
}

impl ArenaTab {
    /// The robots in sight that would end the game if the player finished the move on a square.
    pub(super) fn threats_to(&self, square: Square) -> impl Iterator<Item = &Robot> {
        self.game.robots.iter().filter(move |robot| {
            robot.is_in_sight
                && robot.at.distance(square) <= robot.kind.reach_squares(robot.is_aiming)
                && sees(&self.vision.known_obstacles, robot.at, square, self.game.pair)
        })
    }

    /// The squares to which the player can step out of danger. There are none if the player is in no danger.
    pub(super) fn safe_steps(&self) -> Vec<Square> {
        let player = self.game.player;
        if self.game.defeat.is_some() || self.threats_to(player).next().is_none() {
            return Vec::new();
        }
        let steps = STEPS.map(|step| player.plus(step)).into_iter();
        steps
            .filter(|&to| self.game.can_step(player, to) && self.threats_to(to).next().is_none())
            .collect()
    }

    /// One line on the most pressing thing that the player knows of.
    pub(super) fn situation(&self) -> (Urgency, String) {
        let game = &self.game;
        let threats: Vec<&Robot> = self.threats_to(game.player).collect();
        let in_sight = || game.robots.iter().filter(|robot| robot.is_in_sight);
        let noticed = in_sight().filter(|robot| robot.awareness() != Awareness::Patrolling).count();
        let has_crate = game.supplies.iter().any(|supply| supply.kind == SupplyKind::Crate);
        let (urgency, line) = match threats[..] {
            _ if game.defeat.is_some() => (Urgency::Calm, ""),
            [robot] if robot.kind == RobotKind::Gunner => {
                (Urgency::Danger, "A gunner is aiming at you. Get out of its sight, or shoot it.")
            }
            [robot] => {
                let name = robot_name(robot.kind).to_lowercase();
                return (Urgency::Danger, format!("A {name} is about to strike."));
            }
            [_, _, ..] => {
                return (Urgency::Danger, format!("{} robots are about to attack.", threats.len()));
            }
            [] if game.is_alarm_sounding => {
                (Urgency::Caution, "Alarm! Every robot knows where you are.")
            }
            [] if game.shots_left == 0 && has_crate => {
                (Urgency::Caution, "No shots left. Walk onto the crate.")
            }
            [] if game.shots_left == 0 => (Urgency::Caution, "No shots left. Walk onto a wreck."),
            [] if noticed > 1 => {
                return (Urgency::Caution, format!("{noticed} robots in sight have noticed you."));
            }
            [] if noticed == 1 => (Urgency::Caution, "A robot in sight has noticed you."),
            [] if in_sight().next().is_some() => (
                Urgency::Calm,
                "No robot in sight has noticed you yet. You have one move to hide or shoot.",
            ),
            [] => (Urgency::Calm, "No robot is in sight."),
        };
        (urgency, line.to_owned())
    }
}
