//! What the player sees now, by either method, and has seen before.

use crate::arena::{Fan, Game, RayStep, exact_field};
use crate::sight::{Square, SquareField};

pub(super) struct Vision {
    pub use_rays: bool,
    pub ray_step: RayStep,
    exact: SquareField,
    /// With rays: the fan, and how many squares it misses.
    pub fan: Option<(Fan, usize)>,
    /// All that has been in sight since the game began.
    pub explored: SquareField,
    /// Counts the times that any of this has changed.
    pub looks: u64,
}

impl Vision {
    pub fn new(game: &Game, use_rays: bool, ray_step: RayStep) -> Self {
        let dark = SquareField::empty(&game.walls);
        let mut vision =
            Self { use_rays, ray_step, exact: dark.clone(), fan: None, explored: dark, looks: 0 };
        vision.look(game);
        vision
    }

    pub fn start_over(&mut self, game: &Game) {
        self.explored = SquareField::empty(&game.walls);
        self.look(game);
    }

    pub fn look(&mut self, game: &Game) {
        self.exact = exact_field(
            &game.obstacles,
            game.player,
            game.robots.iter().map(|robot| robot.at),
            game.pair,
        );
        self.fan = self.use_rays.then(|| {
            let fan = Fan::cast(&game.obstacles, game.player, self.ray_step, game.pair);
            let missed = self.exact.count_outside(&fan.seen);
            (fan, missed)
        });
        self.explored.add(self.fan.as_ref().map_or(&self.exact, |(fan, _)| &fan.seen));
        self.looks += 1;
    }

    pub fn shows(&self, square: Square) -> bool {
        self.fan.as_ref().map_or(&self.exact, |(fan, _)| &fan.seen).contains(square)
    }

    /// Whether exact sight has a square that the rays do not.
    pub fn misses(&self, square: Square) -> bool {
        self.exact.contains(square) && !self.shows(square)
    }
}
