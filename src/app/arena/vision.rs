//! The player's field of view, found exactly or with a fan of rays, and the squares seen earlier.

use super::squares::squares_between;
use crate::arena::{GUN_RANGE_SQUARES, Game, RayFan, RayStep};
use crate::sight::{Square, SquareBoard, SquareField};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Visibility {
    Lit,
    /// Out of sight, but remembered or revealed.
    Dim,
    Hidden,
}

pub(super) struct Vision {
    pub use_rays: bool,
    pub ray_step: RayStep,
    exact: SquareField,
    /// If rays are in use, the fan and the number of visible squares that it misses.
    pub fan: Option<(RayFan, usize)>,
    /// Every square that has been in sight since the game began.
    pub explored: SquareField,
    /// The obstacles from which hints are worked out, so that a hint gives nothing away: the robots in sight, and
    /// the walls except the unexplored ones that could give cover.
    pub known_obstacles: SquareBoard,
    /// Counts the updates, for caches of the drawn arena.
    pub revision: u64,
}

impl Vision {
    pub fn new(game: &Game, use_rays: bool, ray_step: RayStep) -> Self {
        let dark = SquareField::empty(&game.walls);
        let mut vision = Self {
            use_rays,
            ray_step,
            exact: dark.clone(),
            fan: None,
            explored: dark,
            known_obstacles: (*game.walls).clone(),
            revision: 0,
        };
        vision.update(game);
        vision
    }

    pub fn start_over(&mut self, game: &Game) {
        self.explored = SquareField::empty(&game.walls);
        self.update(game);
    }

    pub fn update(&mut self, game: &Game) {
        self.exact = game.field_of_view();
        self.fan = self.use_rays.then(|| {
            let fan = RayFan::cast(&game.obstacles, game.player, self.ray_step, game.pair);
            let missed = self.exact.count_outside(&fan.seen);
            (fan, missed)
        });
        self.explored.add(self.fan.as_ref().map_or(&self.exact, |(fan, _)| &fan.seen));
        self.update_known_obstacles(game);
        self.revision += 1;
    }

    fn update_known_obstacles(&mut self, game: &Game) {
        self.known_obstacles = (*game.walls).clone();
        let reach = GUN_RANGE_SQUARES as i32 + 1;
        let near = squares_between(game.player.plus([-reach; 2]), game.player.plus([reach + 1; 2]));
        for square in near.filter(|&square| !self.explored.contains(square)) {
            self.known_obstacles.set_blocked(square, false);
        }
        for robot in game.robots.iter().filter(|robot| robot.is_in_sight) {
            self.known_obstacles.set_blocked(robot.at, true);
        }
    }

    pub fn shows(&self, square: Square) -> bool {
        self.fan.as_ref().map_or(&self.exact, |(fan, _)| &fan.seen).contains(square)
    }

    /// Whether the square is visible by the exact method, but missed by the rays.
    pub fn misses(&self, square: Square) -> bool {
        self.exact.contains(square) && !self.shows(square)
    }
}
