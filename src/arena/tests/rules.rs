//! The rules of the game, each in a small arena.

use super::players::{play_out, skirmisher};
use super::{LAYOUTS, game_of, new_game};
use crate::arena::robot_turn::ALARM_AFTER_TURNS;
use crate::arena::shooting::Shot;
use crate::arena::*;
use crate::sight::{PairRule, Square, sees};

/// A game whose robots are all of one kind.
fn game_against(kind: RobotKind, rows: &str) -> Game {
    let mut game = game_of(rows, 1);
    for robot in &mut game.robots {
        robot.kind = kind;
    }
    game
}

fn play_all(game: &mut Game, actions: &[Action]) {
    for &action in actions {
        assert!(game.play(action), "{action:?} on turn {}", game.turn);
    }
}

#[test]
fn a_robot_chases_what_it_sees_searches_where_it_saw_it_and_then_patrols() {
    // The player leaves the corridor, and hides round two corners.
    let mut game = game_of("P.........R\n.##########\n.....######\n####.######\n", 1);
    assert_eq!(game.robots[0].awareness(), Awareness::Patrolling);
    game.play(Action::Wait);
    let seen = game.robots[0].last_sighting;
    assert!(seen.unwrap().had_noticed && game.robots[0].awareness() == Awareness::Chasing);
    play_all(&mut game, &[[0, 1], [1, 1], [1, 0], [1, 0], [1, 1]].map(Action::Step));
    while game.robots[0].at != Square::new(0, 0) {
        assert_eq!(game.robots[0].awareness(), Awareness::Searching);
        play_all(&mut game, &[Action::Wait]);
    }
    assert_eq!(game.robots[0].awareness(), Awareness::Patrolling);
    assert_eq!(game.robots[0].last_sighting, seen);
}

#[test]
fn a_shot_is_heard_through_walls_within_ten_squares() {
    let mut game = game_of("P.#.......RR\n..#.........\n............\n", 1);
    game.play(Action::Fire(Square::new(0, 1)));
    let count =
        |awareness| game.robots.iter().filter(|robot| robot.awareness() == awareness).count();
    assert_eq!([Awareness::Searching, Awareness::Patrolling].map(count), [1, 1]);
    assert!(game.robots.iter().all(|robot| robot.last_sighting.is_none()));
}

#[test]
fn the_player_has_one_move_to_hide_from_a_patrol_that_walks_into_sight() {
    let mut game = game_of("P.......\n.######.\n.######R\n", 1);
    while !game.robots[0].is_in_sight {
        play_all(&mut game, &[Action::Wait]);
    }
    for (action, awareness) in
        [(Action::Step([0, 1]), Awareness::Patrolling), (Action::Wait, Awareness::Chasing)]
    {
        let mut game = game.clone();
        game.play(action);
        assert_eq!(game.robots[0].awareness(), awareness);
    }
}

#[test]
fn shots_run_out_and_a_wreck_holds_two_more() {
    let mut game = game_of("P.R.#.\n####.R\n", 1);
    play_all(&mut game, &[Action::Fire(Square::new(2, 0)); 4]);
    assert!(game.shots_left == 0 && !game.play(Action::Fire(Square::new(2, 0))));
    play_all(&mut game, &[Action::Step([1, 0]); 2]);
    assert!(game.shots_left == 2 && game.supplies.is_empty());

    // What the player cannot carry stays in the wreck.
    let mut game = game_of("PR.#R\n", 1);
    game.shots_left = MAX_SHOTS;
    play_all(&mut game, &[Action::Fire(Square::new(1, 0)), Action::Step([1, 0])]);
    assert_eq!((game.shots_left, game.supplies[0].shots), (MAX_SHOTS, 1));
}

#[test]
fn only_the_three_newest_wrecks_stay_for_the_next_wave() {
    let mut game = game_of("P.R.R..R..R.......\n", 1);
    let mut wrecks: Vec<Square> = Vec::new();
    while game.wave == 1 {
        play_all(&mut game, &[Action::Fire(Square::new(1, 0))]);
        wrecks.extend(game.shot.unwrap().disabled.map(|(_, at)| at));
    }
    assert_eq!(Vec::from_iter(game.supplies.iter().map(|supply| supply.at)), wrecks[1..]);
}

#[test]
fn a_crate_lands_only_when_no_shots_can_be_reached() {
    let mut game = game_of("P.........#R\n", 1);
    for _ in 0..4 {
        assert!(game.supplies.is_empty());
        game.play(Action::Fire(Square::new(1, 0)));
    }
    play_all(&mut game, &[Action::Step([1, 0]); 5]);
    let supplies: Vec<_> = game.supplies.iter().map(|supply| (supply.kind, supply.at)).collect();
    assert_eq!(supplies, [(SupplyKind::Crate, Square::new(6, 0))]);
    game.play(Action::Step([1, 0]));
    assert_eq!(game.shots_left, 2);

    // A wreck beyond water is of no use.
    let mut arena = file::parse("type octile\nheight 1\nwidth 7\nmap\n..W..@.\n").unwrap();
    arena.player = Some(Square::new(1, 0));
    arena.robots = vec![Square::new(3, 0), Square::new(6, 0)];
    let mut game = Game::new(&arena, 1.into(), PairRule::Both);
    play_all(&mut game, &[Action::Fire(Square::new(3, 0)); 4]);
    let kinds: Vec<SupplyKind> = game.supplies.iter().map(|supply| supply.kind).collect();
    assert_eq!(kinds, [SupplyKind::Wreck, SupplyKind::Crate]);
}

#[test]
fn a_player_who_only_waits_is_always_found() {
    for (seed, layout) in (0..30).flat_map(|seed| LAYOUTS.map(|layout| (seed, layout))) {
        let mut game = new_game(seed, layout, [61, 41]);
        let moves = play_out(&mut game, |_| Action::Wait, 1, |_| {});
        assert!(game.defeat.is_some() && moves.len() < 120, "{layout:?} {seed}");
    }
}

#[test]
fn a_robot_beyond_the_search_for_paths_comes_at_the_alarm() {
    let floor = ".".repeat(400);
    let mut game = game_of(&format!("P#{floor}R\n..{floor}.\n"), 1);
    play_all(&mut game, &[Action::Wait; 4 * ALARM_AFTER_TURNS as usize]);
    assert!(game.wave == 1 && game.robots[0].at.x < 385, "{:?}", game.robots[0].at);
}

#[test]
fn robots_that_cannot_come_withdraw_at_the_alarm() {
    let mut game = game_of("P..........#R\n", 1);
    play_all(&mut game, &[Action::Wait; ALARM_AFTER_TURNS as usize - 1]);
    assert_eq!(game.wave, 1);
    game.play(Action::Wait);
    assert_eq!((game.wave, game.score, game.robots.len()), (2, 0, 3));
    assert!(!game.obstacles.is_blocked(Square::new(12, 0)));
}

#[test]
fn a_gunner_warns_for_a_turn_and_only_cover_or_range_saves_the_player() {
    let mut start =
        game_against(RobotKind::Gunner, "..........\n.P.......R\n.#........\n..........\n");
    play_all(&mut start, &[Action::Wait]);
    assert!(start.robots[0].is_aiming && start.defeat.is_none());
    for (step, is_hit) in [([0, -1], true), ([1, 0], true), ([-1, 0], true), ([-1, 1], false)] {
        let mut game = start.clone();
        play_all(&mut game, &[Action::Step(step)]);
        assert_eq!(game.defeat.map(|defeat| defeat.by), is_hit.then_some(RobotKind::Gunner));
    }
    let mut game = game_against(RobotKind::Gunner, ".P........R\n");
    play_all(&mut game, &[Action::Wait, Action::Step([-1, 0])]);
    assert!(game.defeat.is_none() && !game.robots[0].is_aiming);
}

#[test]
fn a_hound_takes_two_steps_and_strikes_from_two_squares_away() {
    let mut game = game_against(RobotKind::Hound, "P.....R\n");
    play_all(&mut game, &[Action::Wait; 2]);
    assert_eq!((game.robots[0].at, game.defeat), (Square::new(2, 0), None));
    game.play(Action::Wait);
    assert!(game.defeat.is_some());
}

#[test]
fn wave_2_brings_a_gunner_and_wave_3_a_hound() {
    let mut game = new_game(1, ArenaLayout::Pillars, [31, 19]);
    for expected in [[6, 0, 0], [7, 1, 0], [7, 2, 1], [7, 3, 2]] {
        let count = |kind| game.robots.iter().filter(|robot| robot.kind == kind).count();
        assert_eq!([RobotKind::Walker, RobotKind::Gunner, RobotKind::Hound].map(count), expected);
        game.start_next_wave();
    }
}

#[test]
fn nothing_ends_a_game_without_a_warning_and_robots_keep_to_the_rules() {
    let mut defeats: Vec<RobotKind> = Vec::new();
    for (seed, layout) in (0..25).flat_map(|seed| LAYOUTS.map(|layout| (seed, layout))) {
        let mut game = new_game(seed, layout, [31, 19]);
        let mut before = game.clone();
        play_out(&mut game, skirmisher, 20, |after| {
            if let Some(defeat) = after.defeat {
                let robot = after.robots.iter().find(|robot| robot.at == defeat.from).unwrap();
                let warned =
                    before.robots.iter().find(|old| Some(old.at) == robot.seen_at).unwrap();
                assert!(sees(&before.obstacles, warned.at, before.player, before.pair));
                assert_eq!(warned.is_aiming, defeat.by == RobotKind::Gunner);
                defeats.push(defeat.by);
            }
            let mut places: Vec<Square> =
                after.robots.iter().map(|robot| robot.at).chain([after.player]).collect();
            assert!(
                places.iter().all(|&at| after.walls.contains(at) && !after.walls.is_blocked(at))
            );
            places.sort();
            assert!(places.windows(2).all(|pair| pair[0] != pair[1]));
            before = after.clone();
        });
    }
    let kinds = [RobotKind::Walker, RobotKind::Gunner, RobotKind::Hound];
    assert!(kinds.iter().all(|kind| defeats.contains(kind)));
    // A player who steps round a corner next to a hidden robot has one turn to act.
    let mut game = game_of("P#R\n...\n", 1);
    assert!(game.play(Action::Step([1, 1])) && game.defeat.is_none());
    assert!(game.play(Action::Wait) && game.defeat.is_some());
}

#[test]
fn the_same_seed_and_moves_replay_the_same_game_from_a_saved_file_too() {
    let mut latest_wave = 0;
    for seed in 0..10 {
        let start = new_game(seed, ArenaLayout::Rooms, [31, 19]);
        let saved = Arena {
            walls: start.walls.clone(),
            player: Some(start.player),
            robots: start.robots.iter().map(|robot| robot.at).collect(),
            letters: None,
        };
        let mut played = start;
        let moves = play_out(&mut played, skirmisher, 5, |_| {});
        let replay = |mut game: Game| {
            for &action in &moves {
                game.play(action);
            }
            game
        };
        assert!(replay(new_game(seed, ArenaLayout::Rooms, [31, 19])) == played);
        assert!(replay(game_of(&saved.text(), seed)) == played);
        assert!(replay(game_of(&saved.text(), seed + 1)) != played);
        latest_wave = latest_wave.max(played.wave);
    }
    assert!(latest_wave > 3, "no replay had every kind of robot");
}

#[test]
fn no_step_shot_or_robot_passes_between_two_diagonal_walls() {
    for seed in 0..300 {
        let mut game = game_of("..#.\nP#..\n#.R.\n", seed);
        assert!(!game.play(Action::Step([1, 1])) && game.play(Action::Fire(Square::new(1, 2))));
        for _ in 0..8 {
            game.shots_left = 1;
            assert!(game.play(Action::Fire(Square::new(1, 2))));
        }
        assert_eq!((game.robots.len(), game.defeat), (1, None));
        let ray = game.obstacles.cast_ray(game.player, -45.0, PairRule::Both, drop);
        assert_eq!(ray.travel, [0.5, 0.5]);
    }
}

#[test]
fn a_shot_spreads_by_a_few_degrees_and_stops_at_the_first_robot() {
    let row = ".".repeat(60);
    let field = format!(
        "{row}\n{row}\n{row}\n{row}\n{row}\nP{}R\n{row}\n{row}\n{row}\n{row}\n{row}",
        ".".repeat(25)
    );
    let shots: Vec<Shot> = (0..200)
        .map(|seed| game_of(&field, seed))
        .map(|mut game| (game.play(Action::Fire(Square::new(26, 5))), game.shot.unwrap()).1)
        .collect();
    let spread_deg = |shot: &Shot| (shot.travel[1] / shot.travel[0]).atan().to_degrees().abs();
    assert!(shots.iter().all(|shot| spread_deg(shot) <= 4.001));
    let hits = shots.iter().filter(|shot| shot.disabled.is_some()).count();
    // The robot's near face spans 1.12° each way, and a triangular spread of 4° puts 48% of the shots there.
    let game = game_of(&field, 0);
    let chance = hit_chance(&game.obstacles, game.player, Square::new(26, 5), game.pair);
    assert!((75..120).contains(&hits) && (chance - 0.48).abs() < 0.04, "{hits} hits, {chance}");
    let mut game = game_of("P..R..R#", 1);
    game.play(Action::Fire(Square::new(7, 0)));
    assert_eq!(game.shot.unwrap().disabled, Some((RobotKind::Walker, Square::new(3, 0))));
    assert_eq!((game.robots.len(), game.score), (1, 10));
}

#[test]
fn water_is_seen_across_but_nobody_stands_in_it() {
    let rows = format!("{}\n", ".........WWW.........").repeat(8) + &".".repeat(21);
    for seed in 0..10 {
        let mut game = game_of(&format!("type octile\nheight 9\nwidth 21\nmap\n{rows}"), seed);
        let mut rng = Rng(seed.into());
        let mut empty = game.clone();
        (empty.obstacles, empty.player) = ((*game.walls).clone(), Square::new(8, 0));
        assert!(empty.can_see(Square::new(12, 0)) && !empty.play(Action::Step([1, 0])));
        for _ in 0..60 {
            let mut standing = game.robots.iter().map(|robot| robot.at).chain([game.player]);
            assert!(!standing.any(|at| (9..12).contains(&at.x) && at.y < 8));
            game.play(Action::Step(STEPS[rng.roll(8)]));
        }
    }
}
