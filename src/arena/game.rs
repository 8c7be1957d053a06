//! The rules of the game. The same arena, seed and actions always give the same game.

use std::sync::Arc;

use super::chase::{DistanceMap, step_is_clear};
use super::generate::Rng;
use super::{Arena, STEPS, Water, squares};
use crate::sight::{PairRule, Square, SquareBoard, sees};
use crate::world::Seed;

const FIRST_WAVE_ROBOTS: usize = 10;
const MORE_ROBOTS_EACH_WAVE: usize = 2;
/// In the first wave a robot moves on this many turns in ten, and on one more in each later wave.
const FIRST_WAVE_SPEED_TENTHS: u32 = 7;
/// A shot strays by up to this many degrees either way, and mostly by less.
const SPREAD_DEG: f64 = 4.0;
/// Robots start between these numbers of steps from the player, where there is room.
const START_STEPS: [u16; 2] = [7, 40];
/// The score for disabling a robot, multiplied by the wave's number.
const ROBOT_POINTS: u32 = 10;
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Robot {
    pub at: Square,
    /// Where the robot stood before this turn, if the player could see it there.
    pub seen_at: Option<Square>,
    /// Movement saved up, in tenths of a step. The robot moves when this reaches ten.
    charge: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shot {
    /// The offset of the shot's end from the player's centre, in squares.
    pub travel: [f64; 2],
    /// The square of the robot that the shot disabled.
    pub disabled: Option<Square>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Game {
    pub walls: Arc<SquareBoard>,
    pub water: Water,
    /// The walls and the working robots.
    pub obstacles: SquareBoard,
    pub pair: PairRule,
    pub player: Square,
    pub robots: Vec<Robot>,
    /// Disabled robots, which block nothing.
    pub wrecks: Vec<Square>,
    /// This turn's shot.
    pub shot: Option<Shot>,
    /// The robot that ended the game.
    pub caught_by: Option<Square>,
    pub wave: u32,
    pub turn: u32,
    pub score: u32,
    first_wave_robots: usize,
    rng: Rng,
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
            robots: Vec::new(),
            wrecks: Vec::new(),
            shot: None,
            caught_by: None,
            wave: 1,
            turn: 0,
            score: 0,
            first_wave_robots,
            rng: Rng(seed.mix(PLACEMENT_SALT)),
        };
        game.player = arena.player.unwrap_or_else(|| game.open_square());
        for &at in &arena.robots {
            game.add_robot(at);
        }
        if game.robots.is_empty() {
            game.spawn_wave();
        }
        // Reseed after placing the robots, so that an arena saved with its robots plays the same game.
        game.rng = Rng(seed.mix(PLAY_SALT));
        game.robots.sort_by_key(|robot| (robot.at.y, robot.at.x));
        for robot in &mut game.robots {
            robot.charge = game.rng.roll(10) as u32;
        }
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

    fn add_robot(&mut self, at: Square) {
        self.obstacles.set_blocked(at, true);
        self.robots.push(Robot { at, seen_at: None, charge: self.rng.roll(10) as u32 });
    }

    /// Places a wave's robots. In a small arena they start closer than usual, but never next to the player.
    fn spawn_wave(&mut self) {
        let count = self.first_wave_robots + MORE_ROBOTS_EACH_WAVE * (self.wave as usize - 1);
        let far_enough = |_, steps: u16| steps >= START_STEPS[1];
        let distances =
            DistanceMap::from(&self.walls, &self.water, self.player, self.pair, far_enough);
        let mut places = distances.reached.clone();
        places.retain(|place| place.distance(self.player) > 1);
        let too_near = places.partition_point(|&place| distances.to(place) < START_STEPS[0]);
        // Drop the places that are too near, but keep enough for two per robot.
        places.drain(..too_near.min(places.len().saturating_sub(2 * count)));
        for _ in 0..count.min(places.len()) {
            let at = places.swap_remove(self.rng.roll(places.len()));
            self.add_robot(at);
        }
    }

    pub fn can_see(&self, square: Square) -> bool {
        sees(&self.obstacles, self.player, square, self.pair)
    }

    fn is_free(&self, square: Square) -> bool {
        !self.obstacles.is_blocked(square) && !self.water.covers(square)
    }

    fn can_step(&self, from: Square, to: Square) -> bool {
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
            self.wrecks.retain(|&wreck| wreck != square);
        }
        changes
    }

    /// Plays a turn. An impossible action, such as a step into a wall, takes no turn and returns false.
    pub fn play(&mut self, action: Action) -> bool {
        let possible = match action {
            Action::Step(step) => self.can_step(self.player, self.player.plus(step)),
            Action::Wait => true,
            Action::Fire(target) => target != self.player,
        };
        if !possible || self.caught_by.is_some() {
            return false;
        }
        for k in 0..self.robots.len() {
            self.robots[k].seen_at = Some(self.robots[k].at).filter(|&at| self.can_see(at));
        }
        self.turn += 1;
        self.shot = None;
        match action {
            Action::Step(step) => self.player = self.player.plus(step),
            Action::Wait => {}
            Action::Fire(target) => self.fire(target),
        }
        if self.robots.is_empty() && self.shot.is_some_and(|shot| shot.disabled.is_some()) {
            self.score = self.score.saturating_add(WAVE_POINTS * self.wave);
            self.wave += 1;
            // Only the newest wreck stays.
            self.wrecks.drain(..self.wrecks.len() - 1);
            self.spawn_wave();
        } else {
            self.move_robots();
        }
        true
    }

    fn fire(&mut self, target: Square) {
        let aim_deg =
            libm::atan2(f64::from(self.player.y - target.y), f64::from(target.x - self.player.x))
                .to_degrees();
        // The sum of two rolls gives a triangular distribution from -1 to 1.
        let spread = (self.rng.roll(1001) + self.rng.roll(1001)) as f64 / 1000.0 - 1.0;
        let mut ray =
            self.obstacles.cast_ray(self.player, aim_deg + spread * SPREAD_DEG, self.pair, drop);
        // A shot at an adjacent robot has no spread, since a diagonal shot could otherwise hit a corner.
        if step_is_clear(&self.obstacles, self.player, target, self.pair)
            && self.robots.iter().any(|robot| robot.at == target)
        {
            ray = self.obstacles.cast_ray(self.player, aim_deg, self.pair, drop);
        }
        let hit = self.robots.iter().position(|robot| Some(robot.at) == ray.hit);
        let disabled = hit.map(|k| self.robots.remove(k).at);
        if let Some(at) = disabled {
            self.obstacles.set_blocked(at, false);
            self.wrecks.push(at);
            self.score = self.score.saturating_add(ROBOT_POINTS * self.wave);
        }
        self.shot = Some(Shot { travel: ray.travel, disabled });
    }

    fn move_robots(&mut self) {
        let player = self.player;
        let mut unreached = self.robots.len();
        let distances =
            DistanceMap::from(&self.walls, &self.water, player, self.pair, |square, _| {
                unreached -= usize::from(unreached > 0 && self.obstacles.is_blocked(square));
                unreached == 0
            });
        let distance_to_player = |square: Square| {
            (distances.to(square), (square.x - player.x).pow(2) + (square.y - player.y).pow(2))
        };
        self.robots.sort_by_key(|robot| distance_to_player(robot.at));
        for k in 0..self.robots.len() {
            let Robot { at, seen_at, charge } = self.robots[k];
            if step_is_clear(&self.obstacles, at, player, self.pair) {
                // A robot strikes only if it was visible when the player chose their move.
                if seen_at.is_some() {
                    self.caught_by = Some(at);
                    return;
                }
                continue;
            }
            let charge = charge + (FIRST_WAVE_SPEED_TENTHS + self.wave - 1).min(10);
            let moves = STEPS
                .map(|step| at.plus(step))
                .into_iter()
                .filter(|&to| charge >= 10 && to != player && self.can_step(at, to));
            let to = moves
                .min_by_key(|&to| distance_to_player(to))
                .filter(|&to| distance_to_player(to) < distance_to_player(at))
                .unwrap_or(at);
            self.obstacles.set_blocked(at, false);
            self.obstacles.set_blocked(to, true);
            self.robots[k] = Robot { at: to, seen_at, charge: charge % 10 };
        }
    }
}
