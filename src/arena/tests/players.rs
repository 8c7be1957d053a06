//! Scripted players. Each chooses its move from a [`Screen`], which holds only what the window shows a person.

use crate::arena::chase::{DistanceMap, step_is_clear};
use crate::arena::{
    Action, GUN_RANGE_SQUARES, Game, MAX_SHOTS, RobotKind, STEPS, Water, hit_chance,
};
use crate::sight::{PairRule, Square, SquareBoard, sees};

/// The smallest chance of a hit for which the skirmisher spends a shot, unless it is in danger.
const MIN_HIT_CHANCE: f64 = 0.85;
/// The skirmisher waits for robots that are farther away than this, so that their wrecks lie near it.
const AMBUSH_SQUARES: u32 = 4;
/// How many steps the skirmisher walks to a better corner.
const MAX_STEPS_TO_CORNER: u16 = 4;

/// A robot that is in sight.
#[derive(Clone, Copy)]
struct SeenRobot {
    kind: RobotKind,
    at: Square,
    is_aiming: bool,
}

pub(super) struct Screen {
    player: Square,
    shots_left: u32,
    pair: PairRule,
    /// The walls that are in sight or remembered. Unexplored squares are open.
    walls: SquareBoard,
    /// The known walls and the robots in sight.
    obstacles: SquareBoard,
    /// Nearest first.
    robots: Vec<SeenRobot>,
    /// Where each robot that had noticed the player was last seen, if it is now out of sight.
    marks: Vec<Square>,
    /// The wrecks that have been seen, and the crates.
    supplies: Vec<Square>,
}

impl Screen {
    /// Reads a game's screen. `earlier` is the screen of the turn before, whose walls are remembered.
    pub fn of(game: &Game, earlier: Option<Self>) -> Self {
        let [width, height] = game.walls.size();
        let mut walls =
            earlier.map_or_else(|| SquareBoard::new(width, height).unwrap(), |screen| screen.walls);
        for square in game.field_of_view().iter() {
            walls.set_blocked(square, game.walls.is_blocked(square));
        }
        let (mut obstacles, mut robots, mut marks) = (walls.clone(), Vec::new(), Vec::new());
        for robot in &game.robots {
            let Some(sighting) = robot.last_sighting else { continue };
            let at = sighting.at;
            if robot.is_in_sight {
                obstacles.set_blocked(at, true);
                robots.push(SeenRobot { kind: robot.kind, at, is_aiming: robot.is_aiming });
            } else if sighting.had_noticed {
                marks.push(at);
            }
        }
        robots.sort_by_key(|robot| (robot.at.distance(game.player), robot.at));
        let supplies =
            game.supplies.iter().filter(|supply| supply.is_known).map(|supply| supply.at).collect();
        let Game { player, shots_left, pair, .. } = *game;
        Self { player, shots_left, pair, walls, obstacles, robots, marks, supplies }
    }

    fn distances_from(&self, start: Square) -> (DistanceMap, Vec<Square>) {
        DistanceMap::search(&self.walls, &Water::default(), start, self.pair, |_, _| false)
    }

    /// Waiting, and each possible step, with the square where it ends.
    fn moves(&self) -> impl Iterator<Item = (Action, Square)> {
        let steps = STEPS.into_iter().map(|step| (Action::Step(step), self.player.plus(step)));
        let possible = steps.filter(|&(_, to)| {
            !self.obstacles.is_blocked(to)
                && step_is_clear(&self.obstacles, self.player, to, self.pair)
        });
        [(Action::Wait, self.player)].into_iter().chain(possible)
    }

    /// The robots that would end the game if the player finished the move on a square.
    fn threats(&self, square: Square) -> impl Iterator<Item = &SeenRobot> {
        self.robots.iter().filter(move |robot| {
            let reach = robot.kind.reach_squares(robot.is_aiming);
            robot.at.distance(square) <= reach && sees(&self.obstacles, robot.at, square, self.pair)
        })
    }

    fn chance(&self, robot: &SeenRobot) -> f64 {
        hit_chance(&self.obstacles, self.player, robot.at, self.pair)
    }

    /// The number of open squares along the eight directions from a square, within a gunner's range. It is low
    /// in a corner.
    fn exposure(&self, square: Square) -> usize {
        let open_along = |step: [i32; 2]| {
            let line = std::iter::successors(Some(square), |at| Some(at.plus(step)));
            line.take(GUN_RANGE_SQUARES as usize)
                .take_while(|&at| !self.walls.is_blocked(at))
                .count()
        };
        STEPS.into_iter().map(open_along).sum()
    }

    /// A penalty for ending the move near robots, in a gunner's sight or near a last-seen mark.
    fn danger(&self, square: Square) -> i32 {
        let of_robot = |robot: &SeenRobot| match (robot.kind, robot.at.distance(square)) {
            (RobotKind::Gunner, _) => {
                2 * i32::from(sees(&self.obstacles, robot.at, square, self.pair))
            }
            (_, ..=2) => 3,
            (_, 3) => 1,
            _ => 0,
        };
        let marks = self.marks.iter().filter(|mark| mark.distance(square) <= 1).count() as i32;
        self.robots.iter().map(of_robot).sum::<i32>() + marks
    }

    /// The move that no robot in sight can punish and that best nears a goal, if there is one.
    fn safe_move_toward(&self, goal: Square) -> Option<Action> {
        let (to_goal, _) = self.distances_from(goal);
        let safe = self.moves().filter(|&(_, to)| self.threats(to).next().is_none());
        let cost = |to: Square| 4 * i32::from(to_goal.to(to)) + self.danger(to);
        safe.min_by_key(|&(_, to)| cost(to)).map(|(action, _)| action)
    }
}

pub(super) type Player = fn(&Screen) -> Action;

/// Never moves, and shoots the nearest robot in sight.
pub(super) fn stander(screen: &Screen) -> Action {
    let target = screen.robots.first().filter(|_| screen.shots_left > 0);
    target.map_or(Action::Wait, |robot| Action::Fire(robot.at))
}

/// Waits in corners, takes only good shots, hides from gunners, and collects shots between fights.
pub(super) fn skirmisher(screen: &Screen) -> Action {
    let is_armed = screen.shots_left > 0;
    let is_good_shot = |robot: &SeenRobot| is_armed && screen.chance(robot) >= MIN_HIT_CHANCE;
    let threats: Vec<&SeenRobot> = screen.threats(screen.player).collect();
    let is_worth_a_shot = |robot: &&SeenRobot| {
        robot.kind != RobotKind::Walker || robot.at.distance(screen.player) <= AMBUSH_SQUARES
    };
    let target = match threats[..] {
        [] => screen.robots.iter().filter(is_worth_a_shot).find(|robot| is_good_shot(robot)),
        [threat] => Some(threat).filter(|robot| is_good_shot(robot)),
        _ => None,
    };
    if let Some(robot) = target {
        return Action::Fire(robot.at);
    }

    let (distances, reached) = screen.distances_from(screen.player);
    // A wreck is worth less if a robot is nearer to it than the player is.
    let cost_of_supply = |&at: &Square| {
        let steps = u32::from(distances.to(at));
        let guards = screen.robots.iter().filter(|robot| robot.at.distance(at) <= steps);
        steps + 3 * guards.count() as u32
    };
    let supplies = screen.supplies.iter().copied().filter(|_| screen.shots_left < MAX_SHOTS);
    let goal = supplies.min_by_key(cost_of_supply).unwrap_or_else(|| {
        let near = reached.iter().take_while(|&&at| distances.to(at) <= MAX_STEPS_TO_CORNER);
        near.copied().min_by_key(|&at| screen.exposure(at)).unwrap_or(screen.player)
    });
    screen.safe_move_toward(goal).unwrap_or_else(|| match threats.first() {
        Some(robot) if is_armed => Action::Fire(robot.at),
        _ => Action::Wait,
    })
}

/// Plays until the game is lost or `last_wave` is over, and returns the moves. `watch` sees each turn's result.
pub(super) fn play_out(
    game: &mut Game,
    player: Player,
    last_wave: u32,
    mut watch: impl FnMut(&Game),
) -> Vec<Action> {
    let (mut screen, mut moves) = (Screen::of(game, None), Vec::new());
    while game.defeat.is_none() && game.wave <= last_wave {
        let action = player(&screen);
        assert!(game.play(action), "{action:?} is not possible on turn {}", game.turn);
        assert!(game.turn < 3000, "the game does not end");
        moves.push(action);
        watch(game);
        screen = Screen::of(game, Some(screen));
    }
    moves
}
