//! `--players`, for the commands that can work for the players.

use crate::people::Audience;

#[derive(clap::Args)]
pub(crate) struct AudienceOptions {
    /// Leave out the seed, what is secret or private, and all that the players do not know
    #[arg(long)]
    players: bool,
}

impl AudienceOptions {
    pub fn get(&self) -> Audience {
        Audience::players_if(self.players)
    }
}
