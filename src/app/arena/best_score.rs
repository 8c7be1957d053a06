//! The best score, which only a game that was played without help can set.

use crate::arena::Game;

/// Something that shows the player more than sight does, or changes the game in the player's favour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Help {
    BuiltWalls,
    /// The arena was shown whole, by the Reveal switch or by the mode for building.
    Revealed,
    /// Rays light squares whose centres are out of sight.
    RayFan,
    /// The corner rule changed after the first move.
    ChangedCornerRule,
}

impl Help {
    /// The reason that a game sets no best score, as a clause.
    pub fn reason(self) -> &'static str {
        match self {
            Self::BuiltWalls => "walls were built",
            Self::Revealed => "the arena was revealed",
            Self::RayFan => "the ray fan was used",
            Self::ChangedCornerRule => "the corner rule was changed",
        }
    }
}

#[derive(Default)]
pub(super) struct BestScore {
    /// The best of the earlier games in generated arenas.
    in_generated_arenas: u32,
    /// The best of the earlier games in the open arena, if that is from a file. Its walls may have been built, so its
    /// scores never count for another arena.
    in_open_file: Option<u32>,
    /// The first help that the current game had.
    help: Option<Help>,
}

impl BestScore {
    /// Notes that another arena has been opened or generated.
    pub fn change_arena(&mut self, is_from_file: bool) {
        self.in_open_file = is_from_file.then_some(0);
    }

    pub fn help(&self) -> Option<Help> {
        self.help
    }

    /// The best score, including that of the current game unless it had help.
    pub fn points(&self, game: &Game) -> u32 {
        let earlier = self.in_open_file.unwrap_or(self.in_generated_arenas);
        earlier.max(if self.help.is_none() { game.score } else { 0 })
    }

    /// Stops the current game from counting. A game that is already over keeps its score.
    pub fn note_help(&mut self, game: &Game, help: Help) {
        if game.defeat.is_none() {
            self.help.get_or_insert(help);
        }
    }

    /// Records the score of a game that is about to be replaced.
    pub fn finish(&mut self, game: &Game) {
        let points = self.points(game);
        *self.in_open_file.as_mut().unwrap_or(&mut self.in_generated_arenas) = points;
        self.help = None;
    }
}
