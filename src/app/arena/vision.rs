//! What the player sees now, by either method, and has seen before.

use crate::arena::{Game, RayFan, RayStep, exact_field};
use crate::sight::{Square, SquareField};

pub(super) struct Vision {
    pub use_rays: bool,
    pub ray_step: RayStep,
    exact: SquareField,
    /// With rays: the fan, and how many squares it misses.
    pub fan: Option<(RayFan, usize)>,
    /// All that has been in sight since the game began.
    pub explored: SquareField,
    /// Counts the times that any of this has changed.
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
        self.exact = exact_field(
            &game.obstacles,
            game.player,
            game.robots.iter().map(|robot| robot.at),
            game.pair,
        );
        self.fan = self.use_rays.then(|| {
            let fan = RayFan::cast(&game.obstacles, game.player, self.ray_step, game.pair);
            let missed = self.exact.count_outside(&fan.seen);
            (fan, missed)
        });
        self.explored.add(self.fan.as_ref().map_or(&self.exact, |(fan, _)| &fan.seen));
        self.revision += 1;
    }

    pub fn shows(&self, square: Square) -> bool {
        self.fan.as_ref().map_or(&self.exact, |(fan, _)| &fan.seen).contains(square)
    }

    /// Whether exact sight has a square that the rays do not.
    pub fn misses(&self, square: Square) -> bool {
        self.exact.contains(square) && !self.shows(square)
    }
}
