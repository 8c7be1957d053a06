//! The game's balance, measured with scripted players. `docs/arena.md` gives the counts that this test prints.

use super::new_game;
use super::players::{Player, play_out, skirmisher, stander};
use crate::arena::ArenaLayout;
use crate::value::Choice;

const SEEDS: u64 = 200;

fn games_that_reach_wave_3(layout: ArenaLayout, player: Player) -> u64 {
    let reaches_wave_3 = |&seed: &u64| {
        let mut game = new_game(seed, layout, [31, 19]);
        play_out(&mut game, player, 2, |_| {});
        game.wave == 3
    };
    (0..SEEDS).filter(reaches_wave_3).count() as u64
}

#[test]
fn standing_still_rarely_reaches_wave_3_and_skirmishing_usually_does() {
    let counts = |&layout: &ArenaLayout| {
        let [standing, skirmishing] =
            [stander, skirmisher].map(|player| games_that_reach_wave_3(layout, player));
        println!("{layout:?}, of {SEEDS}: standing {standing}, skirmishing {skirmishing}");
        (standing, skirmishing)
    };
    for (standing, skirmishing) in Vec::from_iter(ArenaLayout::ALL.iter().map(counts)) {
        assert!(standing < SEEDS / 10 && skirmishing > SEEDS / 2);
    }
}
