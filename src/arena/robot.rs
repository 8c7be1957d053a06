//! The kinds of robot, and what each robot knows of the player.

use std::sync::Arc;

use super::chase::DistanceMap;
use crate::sight::Square;

/// How far a gunner shoots, in king's moves.
pub(crate) const GUN_RANGE_SQUARES: u32 = 9;
/// A walker's speed in the first wave, in tenths of a step per turn. Each wave adds one, up to a whole step.
const FIRST_WALKER_SPEED_TENTHS: u32 = 7;
/// A gunner's speed, in tenths of a step per turn.
const GUNNER_SPEED_TENTHS: u32 = 5;
/// A hound's speed, in tenths of a step per turn.
const HOUND_SPEED_TENTHS: u32 = 20;
/// The speed of every kind of robot on patrol, in tenths of a step per turn.
const PATROL_SPEED_TENTHS: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RobotKind {
    /// Walks up to the player and strikes.
    Walker,
    /// Takes aim on one turn, and shoots on the next if it still sees the player.
    Gunner,
    /// Takes two steps a turn, or one step and a strike.
    Hound,
}

impl RobotKind {
    /// The first wave that has a robot of this kind.
    pub fn first_wave(self) -> u32 {
        match self {
            Self::Walker => 1,
            Self::Gunner => 2,
            Self::Hound => 3,
        }
    }

    /// The distance within which a robot that sees the player ends the game on its next turn.
    pub fn reach_squares(self, is_aiming: bool) -> u32 {
        match self {
            Self::Walker => 1,
            Self::Hound => HOUND_SPEED_TENTHS / 10,
            Self::Gunner if is_aiming => GUN_RANGE_SQUARES,
            Self::Gunner => 0,
        }
    }
}

/// What a robot knows of the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Awareness {
    /// The robot has not noticed the player, or has given up its search.
    Patrolling,
    /// The robot is going to where it last saw or heard the player.
    Searching,
    /// The robot saw the player when it last looked.
    Chasing,
}

/// A robot as the player last saw it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sighting {
    pub at: Square,
    /// Whether the robot was chasing or searching.
    pub had_noticed: bool,
}

/// The way to the square where a robot last saw or heard the player.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Trail {
    /// Shared by all robots that noticed the player on one turn, so that a turn needs only one search.
    pub distances: Arc<DistanceMap>,
    pub noticed_on_turn: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Robot {
    pub kind: RobotKind,
    pub at: Square,
    /// Whether the player sees the robot now.
    pub is_in_sight: bool,
    /// Where the robot stood before this turn, if the player could see it there.
    pub seen_at: Option<Square>,
    pub last_sighting: Option<Sighting>,
    /// Whether this gunner shoots after the player's next move. An aiming gunner is always in sight.
    pub is_aiming: bool,
    /// Whether the robot saw the player when it last looked.
    pub(super) sees_player: bool,
    pub(super) trail: Option<Trail>,
    /// The direction of the robot's patrol, in eighths of a turn clockwise from east.
    pub(super) heading: usize,
    /// Movement saved up, in tenths of a step. The robot takes a step for each ten.
    pub(super) charge_tenths: u32,
}

impl Robot {
    pub(super) fn new(kind: RobotKind, at: Square) -> Self {
        Self {
            kind,
            at,
            is_in_sight: false,
            seen_at: None,
            last_sighting: None,
            is_aiming: false,
            sees_player: false,
            trail: None,
            heading: 0,
            charge_tenths: 0,
        }
    }

    pub fn awareness(&self) -> Awareness {
        match self.trail {
            None => Awareness::Patrolling,
            Some(_) if self.sees_player => Awareness::Chasing,
            Some(_) => Awareness::Searching,
        }
    }

    /// Notes the robot as it is now as the player's last sighting of it.
    pub(super) fn record_sighting(&mut self) {
        self.last_sighting = Some(Sighting { at: self.at, had_noticed: self.trail.is_some() });
    }

    /// The robot's speed in a wave, in tenths of a step per turn.
    pub(super) fn speed_tenths(&self, wave: u32) -> u32 {
        match self.kind {
            _ if self.trail.is_none() => PATROL_SPEED_TENTHS,
            RobotKind::Walker => (FIRST_WALKER_SPEED_TENTHS + wave - 1).min(10),
            RobotKind::Gunner => GUNNER_SPEED_TENTHS,
            RobotKind::Hound => HOUND_SPEED_TENTHS,
        }
    }
}
