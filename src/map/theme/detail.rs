//! How much of the ground inside each hex is drawn.

use crate::grid::Level;
use crate::value::choices;
use crate::world::FINEST_SIMPLE_LEVEL;

choices! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub(crate) enum Detail {
        /// The game map on paper; otherwise hexes on levels 0 to 4, and full from 5
        Auto = "auto",
        /// One colour to a hex; on paper, the game map
        Hexes = "hexes",
        /// As hexes, under the shading of the ground inside it
        Relief = "relief",
        /// The ground itself, under the grid; on paper, the atlas look
        Full = "full",
    }
}

impl Detail {
    /// The detail on `level`, with `Auto` resolved.
    pub fn on(self, level: Level) -> Self {
        match self {
            Self::Auto if level <= FINEST_SIMPLE_LEVEL => Self::Hexes,
            Self::Auto => Self::Full,
            chosen => chosen,
        }
    }
}
