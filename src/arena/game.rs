//! The state of a game, and the order of a turn. The same arena, seed and actions always give the same game.

use std::sync::Arc;

use super::chase::{DistanceMap, step_is_clear};
use super::generate::Rng;
use super::robot::{Robot, RobotKind};
use super::shooting::Shot;
use super::supplies::{STARTING_SHOTS, Supply};
use super::waves::FIRST_WAVE_ROBOTS;
use super::{Arena, STEPS, Water, squares};
use crate::sight::{PairRule, Square, SquareBoard, SquareField, sees};
use crate::world::Seed;

/// The score for clearing a wave, multiplied by the wave's number.
const WAVE_POINTS: u32 = 50;
// Salts that give the seed separate random streams.
const PLACEMENT_SALT: u64 = 2;
const PLAY_SALT: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Step([i32; 2]),
    Wait,
    Fire(Square),
}

/// The strike or the shot that ended a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Defeat {
    pub by: RobotKind,
    pub from: Square,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Game {
    pub walls: Arc<SquareBoard>,
    pub water: Water,
    /// The walls and the working robots.
    pub obstacles: SquareBoard,
    pub pair: PairRule,
    pub player: Square,
    pub shots_left: u32,
    pub robots: Vec<Robot>,
    /// The wrecks and crates that still hold shots. They block nothing.
    pub supplies: Vec<Supply>,
    /// This turn's shot by the player.
    pub shot: Option<Shot>,
    /// Whether the alarm told every robot where the player is on this turn.
    pub is_alarm_sounding: bool,
    pub defeat: Option<Defeat>,
    pub wave: u32,
    pub turn: u32,
    pub score: u32,
    /// Turns since a robot saw the player, the alarm sounded or the wave began.
    pub(super) unseen_turns: u32,
    pub(super) first_wave_robots: usize,
    pub(super) rng: Rng,
}

impl Game {
    pub fn new(arena: &Arena, seed: Seed, pair: PairRule) -> Self {
        let first_wave_robots =
            if arena.robots.is_empty() { FIRST_WAVE_ROBOTS } else { arena.robots.len() };
        let mut game = Self {
            walls: Arc::clone(&arena.walls),
            water: arena.water(),
            obstacles: arena.obstacles(),
            pair,
            player: Square::new(0, 0),
            shots_left: STARTING_SHOTS,
            robots: arena.robots.iter().map(|&at| Robot::new(RobotKind::Walker, at)).collect(),
            supplies: Vec::new(),
            shot: None,
            is_alarm_sounding: false,
            defeat: None,
            wave: 1,
            turn: 0,
            score: 0,
            unseen_turns: 0,
            first_wave_robots,
            rng: Rng(seed.mix(PLACEMENT_SALT)),
        };
        game.player = arena.player.unwrap_or_else(|| game.open_square());
        if game.robots.is_empty() {
            game.place_robots();
        }
        // Reseed after placing the robots, so that an arena saved with its robots plays the same game.
        game.rng = Rng(seed.mix(PLAY_SALT));
        game.robots.sort_by_key(|robot| (robot.at.y, robot.at.x));
        game.start_patrols();
        game.update_sight();
        game
    }

    /// The open square nearest to the middle, preferring one with room around it and no robot beside it.
    fn open_square(&self) -> Square {
        let [x, y] = self.walls.size().map(|side| side / 2);
        let crowded =
            |square: Square| STEPS.iter().any(|&step| self.obstacles.is_blocked(square.plus(step)));
        let (mut best_cost, mut best) = (u32::MAX, Square::new(x, y));
        for square in squares(&self.walls).filter(|&square| self.is_free(square)) {
            let distance = square.distance(Square::new(x, y));
            if distance < best_cost {
                let penalty: u32 =
                    if crowded(square) { SquareBoard::MAX_SIDE_SQUARES.into() } else { 0 };
                (best_cost, best) = (best_cost, best).min((distance + penalty, square));
            }
        }
        best
    }

    /// Searches the floor outward from the player, as [`DistanceMap::search`] does.
    pub(super) fn search_from_player(
        &self,
        enough: impl FnMut(Square, u16) -> bool,
    ) -> (DistanceMap, Vec<Square>) {
        DistanceMap::search(&self.walls, &self.water, self.player, self.pair, enough)
    }

    /// The squares that the player sees. A robot is left out if light falls only on its edge.
    pub fn field_of_view(&self) -> SquareField {
        let mut field = self.obstacles.field_of_view(self.player, u32::MAX, self.pair);
        for robot in self.robots.iter().filter(|robot| !robot.is_in_sight) {
            field.remove(robot.at);
        }
        field
    }

    /// Whether the player and a square see each other. The robots' sight is this same test.
    pub fn can_see(&self, square: Square) -> bool {
        sees(&self.obstacles, self.player, square, self.pair)
    }

    fn is_free(&self, square: Square) -> bool {
        !self.obstacles.is_blocked(square) && !self.water.covers(square)
    }

    pub fn can_step(&self, from: Square, to: Square) -> bool {
        self.is_free(to) && step_is_clear(&self.obstacles, from, to, self.pair)
    }

    /// Adds or removes a wall, unless the player or a robot stands there. Returns whether anything changed.
    pub fn set_wall(&mut self, square: Square, wall: bool) -> bool {
        let free = square != self.player
            && self.obstacles.is_blocked(square) == self.walls.is_blocked(square);
        let changes = free && self.walls.contains(square) && self.walls.is_blocked(square) != wall;
        if changes {
            Arc::make_mut(&mut self.walls).set_blocked(square, wall);
            self.obstacles.set_blocked(square, wall);
            self.supplies.retain(|supply| supply.at != square);
            self.update_sight();
        }
        changes
    }

    /// Changes the rule for lines that graze a corner, in the middle of a game.
    pub fn set_pair(&mut self, pair: PairRule) {
        self.pair = pair;
        self.update_sight();
    }

    /// Plays a turn. An impossible action, such as a step into a wall, takes no turn and returns false.
    pub fn play(&mut self, action: Action) -> bool {
        let possible = match action {
            Action::Step(step) => self.can_step(self.player, self.player.plus(step)),
            Action::Wait => true,
            Action::Fire(target) => target != self.player && self.shots_left > 0,
        };
        if !possible || self.defeat.is_some() {
            return false;
        }
        for robot in &mut self.robots {
            robot.seen_at = robot.is_in_sight.then_some(robot.at);
        }
        self.turn += 1;
        self.shot = None;
        self.is_alarm_sounding = false;
        match action {
            Action::Step(step) => self.player = self.player.plus(step),
            Action::Wait => {}
            Action::Fire(target) => self.fire(target),
        }
        self.collect_shots();
        if self.robots.is_empty() && self.shot.is_some_and(|shot| shot.disabled.is_some()) {
            self.score = self.score.saturating_add(WAVE_POINTS * self.wave);
            self.start_next_wave();
        } else {
            self.play_robots();
        }
        self.update_sight();
        self.drop_crate_if_stranded();
        true
    }

    /// Notes which robots and supplies the player sees.
    fn update_sight(&mut self) {
        let (obstacles, player, pair) = (&self.obstacles, self.player, self.pair);
        for robot in &mut self.robots {
            robot.is_in_sight = sees(obstacles, player, robot.at, pair);
            // No gunner shoots without a warning that the player could see.
            robot.is_aiming &= robot.is_in_sight;
            if robot.is_in_sight {
                robot.record_sighting();
            }
        }
        for supply in self.supplies.iter_mut().filter(|supply| !supply.is_known) {
            supply.is_known = sees(obstacles, player, supply.at, pair);
        }
    }
}
