//! The audience of a map, a table or the window: the game master or the players.

/// Who is looking at a campaign. `Campaign::seen_by` is the one place that takes secrets out for an audience.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Audience {
    /// The world's owner, who sees everything.
    #[default]
    GameMaster,
    /// The players get nothing secret or private, no seed, and nothing that their party does not know.
    Players,
}

impl Audience {
    /// The audience that a `--players` flag or a Players checkbox chooses.
    pub fn players_if(is_set: bool) -> Self {
        if is_set { Self::Players } else { Self::GameMaster }
    }

    pub fn is_players(self) -> bool {
        self == Self::Players
    }
}
