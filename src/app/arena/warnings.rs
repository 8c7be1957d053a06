//! What the player is warned of: the robots that threaten the player's square, and the steps that escape them.

use super::ArenaTab;
use super::counters::robot_name;
use crate::arena::{Robot, RobotKind, STEPS, SupplyKind};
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
        if self.game.defeat.is_some() {
            return (Urgency::Calm, String::new());
        }
        let danger = self.attack_warning().map(|line| (Urgency::Danger, line));
        let news = || self.news().map(|line| (Urgency::Caution, line.to_owned()));
        danger.or_else(news).unwrap_or_else(|| self.who_has_noticed())
    }

    fn attack_warning(&self) -> Option<String> {
        let threats: Vec<&Robot> = self.threats_to(self.game.player).collect();
        let threat = match threats[..] {
            [] => return None,
            [robot] if robot.is_aiming => "A gunner is aiming at you".to_owned(),
            [robot] => format!("A {} is about to strike", robot_name(robot.kind).to_lowercase()),
            _ => format!("{} robots are about to attack", threats.len()),
        };
        let can_shoot = threats.len() == 1 && self.game.shots_left > 0;
        let advice = match (can_shoot, self.safe_steps().is_empty()) {
            (true, false) => "Shoot it, or step onto a green dot.",
            (true, true) => "No step is safe, so shoot it.",
            (false, false) => "Step onto a green dot.",
            (false, true) => "No step is safe.",
        };
        Some(format!("{threat}. {advice}"))
    }

    /// A line on a new kind of robot, the alarm or the lack of shots.
    fn news(&self) -> Option<&'static str> {
        let game = &self.game;
        let is_first = |kind: RobotKind| self.is_wave_new && game.wave == kind.first_wave();
        let has_crate = game.supplies.iter().any(|supply| supply.kind == SupplyKind::Crate);
        let lines = [
            (
                is_first(RobotKind::Gunner),
                "This wave has a gunner. It aims for one turn, and then shoots.",
            ),
            (is_first(RobotKind::Hound), "This wave has a hound. It runs twice as fast as you."),
            (
                game.is_alarm_sounding && !self.is_wave_new,
                "Alarm! Every robot knows where you are.",
            ),
            (game.shots_left == 0 && has_crate, "No shots left. Walk onto the crate."),
            (game.shots_left == 0, "No shots left. Walk onto a wreck."),
        ];
        lines.into_iter().find_map(|(applies, line)| applies.then_some(line))
    }

    /// A line on how many robots had noticed the player when the player last saw them.
    fn who_has_noticed(&self) -> (Urgency, String) {
        let robots = &self.game.robots;
        let sightings = robots.iter().filter_map(|robot| robot.last_sighting);
        match sightings.filter(|sighting| sighting.had_noticed).count() {
            0 if robots.iter().any(|robot| robot.is_in_sight) => {
                (Urgency::Calm, "No robot in sight has noticed you yet.".to_owned())
            }
            0 => (Urgency::Calm, "No robot is in sight.".to_owned()),
            1 => (Urgency::Caution, "A robot has noticed you.".to_owned()),
            count => (Urgency::Caution, format!("{count} robots have noticed you.")),
        }
    }
}
