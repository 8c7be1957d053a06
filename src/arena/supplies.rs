//! The player's ammunition, and the wrecks and crates that hold more.

use super::game::Game;
use crate::sight::Square;

/// The number of shots that the player starts a game with.
pub(super) const STARTING_SHOTS: u32 = 4;
/// The number of shots that the player can carry.
pub(crate) const MAX_SHOTS: u32 = 6;
/// The number of shots in a new wreck or crate.
const SHOTS_PER_SUPPLY: u32 = 2;
/// A crate lands this many steps from the player, or as far as there is room.
const CRATE_STEPS: u16 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SupplyKind {
    /// A disabled robot.
    Wreck,
    /// A drop for a player who has no other way to get shots.
    Crate,
}

/// Shots that lie on a square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Supply {
    pub kind: SupplyKind,
    pub at: Square,
    pub shots: u32,
    /// Whether the player has seen this wreck. A crate is known from when it lands.
    pub is_known: bool,
}

impl Game {
    /// Leaves a wreck or a crate on a square. Its shots join any that lie there already.
    pub(super) fn add_supply(&mut self, kind: SupplyKind, at: Square, is_known: bool) {
        match self.supplies.iter_mut().find(|supply| supply.at == at) {
            Some(supply) => {
                supply.shots += SHOTS_PER_SUPPLY;
                supply.is_known |= is_known;
            }
            None => self.supplies.push(Supply { kind, at, shots: SHOTS_PER_SUPPLY, is_known }),
        }
    }

    /// Takes as many shots from the player's square as the player can carry.
    pub(super) fn collect_shots(&mut self) {
        if let Some(supply) = self.supplies.iter_mut().find(|supply| supply.at == self.player) {
            let taken = supply.shots.min(MAX_SHOTS - self.shots_left);
            supply.shots -= taken;
            self.shots_left += taken;
            self.supplies.retain(|supply| supply.shots > 0);
        }
    }

    /// Drops a crate if the player has no shots, and knows of none that can be walked to.
    pub(super) fn drop_crate_if_stranded(&mut self) {
        if self.shots_left > 0 || self.defeat.is_some() {
            return;
        }
        let known = self.supplies.iter().filter(|supply| supply.is_known);
        let mut known: Vec<Square> = known.map(|supply| supply.at).collect();
        known.sort();
        let mut has_found_shots = false;
        let (distances, mut places) = self.search_from_player(|square, steps| {
            has_found_shots = known.binary_search(&square).is_ok();
            has_found_shots || (known.is_empty() && steps == CRATE_STEPS)
        });
        if has_found_shots {
            return;
        }
        let farthest = places.last().map_or(0, |&place| distances.to(place));
        places.retain(|&place| distances.to(place) == CRATE_STEPS.min(farthest));
        let at = places[self.rng.roll(places.len())];
        self.add_supply(SupplyKind::Crate, at, true);
    }
}
