//! Arenas, their files, and the game under scripted players.

use super::generate::Rng;
use super::*;
use crate::sight::{PairRule, Square, SquareBoard};
use crate::world::Seed;

const LAYOUTS: [ArenaLayout; 3] = [ArenaLayout::Pillars, ArenaLayout::Rooms, ArenaLayout::Caves];

fn new_game(seed: u64, layout: ArenaLayout, size: [u32; 2]) -> Game {
    let mut settings = ArenaSettings::default().with_size(size).unwrap();
    (settings.seed, settings.layout) = (seed.into(), layout);
    Game::new(&settings.arena(), settings.seed, PairRule::Both)
}

fn game_of(text: &str, seed: u64) -> Game {
    Game::new(&file::parse(text).unwrap(), seed.into(), PairRule::Both)
}

/// Shoots the nearest robot in sight, and otherwise stands and watches.
fn careful(game: &Game, _: &mut Rng) -> Action {
    let in_sight = game.robots.iter().map(|robot| robot.at).filter(|&at| game.can_see(at));
    in_sight.min_by_key(|at| at.distance(game.player)).map_or(Action::Wait, Action::Fire)
}

/// Wanders, and on every third turn or so shoots at any robot in sight.
fn careless(game: &Game, rng: &mut Rng) -> Action {
    let in_sight: Vec<Square> =
        game.robots.iter().map(|robot| robot.at).filter(|&at| game.can_see(at)).collect();
    in_sight
        .get(rng.roll(3 * in_sight.len()))
        .map_or(Action::Step(STEPS[rng.roll(8)]), |&at| Action::Fire(at))
}

fn play_out(
    game: &mut Game,
    player: fn(&Game, &mut Rng) -> Action,
    waves: u32,
    mut watch: impl FnMut(&Game, &Game),
) {
    let mut rng = Rng(Seed::from(7));
    while game.caught_by.is_none() && game.wave <= waves {
        let before = game.clone();
        game.play(player(game, &mut rng));
        watch(&before, game);
        assert!(game.turn < 5000, "the robots never came");
    }
}

#[test]
fn a_careful_player_usually_wins_the_first_wave_and_a_careless_one_loses() {
    for layout in LAYOUTS {
        let wins = |player, waves| {
            let survives = |&seed: &u64| {
                let mut game = new_game(seed, layout, [31, 19]);
                play_out(&mut game, player, waves, |_, _| {});
                game.wave > waves
            };
            (0..200).filter(survives).count()
        };
        let careful_wins = wins(careful, 1);
        let careless_wins = wins(careless, 1);
        let five_waves = wins(careful, 5);
        println!(
            "{layout:?}, of 200: careful {careful_wins}, careless {careless_wins}, careful through five waves {five_waves}"
        );
        assert!(careful_wins >= 150 && careless_wins <= 20 && five_waves < careful_wins / 2);
    }
}

#[test]
fn nothing_strikes_that_was_out_of_sight_and_robots_keep_to_the_rules() {
    let mut strikes = 0;
    for (seed, layout) in (0..100).flat_map(|seed| LAYOUTS.map(|layout| (seed, layout))) {
        play_out(&mut new_game(seed, layout, [31, 19]), careless, 1, |before, after| {
            if let Some(striker) = after.caught_by {
                assert!(before.can_see(striker));
                assert!(before.robots.iter().any(|robot| robot.at == striker));
                strikes += 1;
            }
            let mut places: Vec<Square> =
                after.robots.iter().map(|robot| robot.at).chain([after.player]).collect();
            assert!(
                places.iter().all(|&at| after.walls.contains(at) && !after.walls.is_blocked(at))
            );
            places.sort();
            assert!(places.windows(2).all(|pair| pair[0] != pair[1]));
        });
    }
    assert!(strikes > 200);
    // A player who steps round a corner next to a hidden robot has one turn to act.
    let mut game = game_of("P#R\n...\n", 1);
    assert!(game.play(Action::Step([1, 1])) && game.caught_by.is_none());
    assert!(game.play(Action::Wait) && game.caught_by.is_some());
}

#[test]
fn no_step_shot_or_robot_passes_between_two_diagonal_walls() {
    for seed in 0..300 {
        let mut game = game_of("..#.\nP#..\n#.R.\n", seed);
        assert!(!game.play(Action::Step([1, 1])) && game.play(Action::Fire(Square::new(1, 2))));
        for _ in 0..8 {
            assert!(game.play(Action::Fire(Square::new(1, 2))));
        }
        assert_eq!((game.robots[0].at, game.caught_by), (Square::new(1, 2), None));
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
    assert!((60..140).contains(&shots.iter().filter(|shot| shot.disabled.is_some()).count()));
    let mut game = game_of("P..R..R#", 1);
    game.play(Action::Fire(Square::new(7, 0)));
    assert_eq!(game.wrecks, [Square::new(3, 0)]);
    assert_eq!((game.robots.len(), game.score), (1, 10));
}

#[test]
fn every_arena_is_walled_and_joined_with_ten_robots_at_a_distance() {
    for (seed, layout) in (0..60).flat_map(|seed| LAYOUTS.map(|layout| (seed, layout))) {
        let size = [[31, 19], [9, 9], [9, 40], [13, 13], [130, 70]][seed as usize % 5];
        let game = new_game(seed, layout, size);
        let floor: Vec<Square> =
            squares(&game.walls).filter(|&square| !game.walls.is_blocked(square)).collect();
        let Game { walls, water, player, robots, .. } = &game;
        let is_inside =
            |square: &Square| STEPS.iter().all(|&step| walls.contains(square.plus(step)));
        assert!(floor.iter().all(is_inside));
        let distances =
            chase::DistanceMap::from(walls, water, *player, PairRule::Either, |_, _| false);
        assert_eq!(distances.reached.len(), floor.len());
        assert!(floor.len() * 5 > (size[0] * size[1]) as usize, "{layout:?} {seed}");
        assert_eq!(robots.iter().filter(|robot| robot.at.distance(*player) > 1).count(), 10);
    }
}

#[test]
fn the_same_seed_and_moves_replay_the_same_game_from_a_saved_file_too() {
    let start = new_game(5, ArenaLayout::Rooms, [31, 19]);
    let saved = Arena {
        walls: start.walls.clone(),
        player: Some(start.player),
        robots: start.robots.iter().map(|robot| robot.at).collect(),
        letters: None,
    };
    let mut games = [
        start,
        new_game(5, ArenaLayout::Rooms, [31, 19]),
        game_of(&saved.text(), 5),
        game_of(&saved.text(), 6),
    ];
    for game in games.iter_mut() {
        play_out(game, careful, 3, |_, _| {});
    }
    assert!(games[0] == games[1] && games[0] == games[2] && games[0] != games[3]);
}

#[test]
fn files_round_trip_and_tolerate_untidy_whitespace() {
    for text in [
        include_str!("../../tests/fixtures/arena-1.txt"),
        include_str!("../../tests/fixtures/arena-1.map"),
    ] {
        let arena = file::parse(text).unwrap();
        assert_eq!(arena.text(), text);
        assert!(arena.walls.size() == [7, 4] && is_arena(text));
        let untidy = text.replace("...\n", "\n").replace('\n', "  \r\n");
        let decoded = crate::io::text_file::decode(untidy.trim_end().as_bytes()).unwrap();
        assert_eq!(file::parse(&decoded.text), Ok(arena));
    }
    assert!(
        ["####\n1234\n####", "x..", "# . #", "p..r", "type octile\n1111"].into_iter().all(is_arena)
    );
    assert!(!is_arena("####\n# title\n####\n0101 clear\n"));
    assert!(!is_arena("# hexorb map 1\n01x1 clear"));
}

#[test]
fn a_bad_file_is_an_error_with_its_line_and_column() {
    let header = "type octile\nheight 2\nwidth 3\nmap\n";
    let cases = [
        ("###\n#.x\n".to_owned(), [2, 3], "'x'"),
        ("P.\n\n.P".to_owned(), [3, 2], "second P"),
        (format!("{header}...\n.#.\n"), [6, 2], "'#'"),
        (format!("{header}...\n....\n"), [6, 4], "width 3"),
        (format!("{header}..\n..\n"), [3, 7], "width 3"),
        (format!("{header}...\n"), [2, 8], "height 2"),
        (format!("{header}...\n...\n...\n"), [7, 1], "height 2"),
        (header.replace('2', "99999999999"), [2, 8], "1 to 4096"),
        (".".repeat(4097), [1, 4097], "4096 × 4096"),
        (".\n".repeat(4097), [4097, 1], "4096 × 4096"),
    ];
    for (text, [line, column], reason) in cases {
        let fault = file::parse(&text).unwrap_err();
        assert_eq!((fault.line, fault.column), (Some(line), Some(column)), "{fault:?}");
        assert!(fault.reason.contains(reason), "{fault:?}");
    }
}

#[test]
fn a_fan_of_5_degrees_misses_only_distant_squares() {
    let board = SquareBoard::new(81, 81).unwrap();
    let from = Square::new(40, 40);
    let fan = RayFan::cast(&board, from, RayStep::default(), PairRule::Both);
    let nearest_miss = squares(&board)
        .filter(|&square| !fan.seen.contains(square))
        .map(|square| square.distance(from))
        .min();
    assert!(fan.rays.len() == 72 && (11..=16).contains(&nearest_miss.unwrap()), "{nearest_miss:?}");
    let dense = RayFan::cast(&board, from, RayStep::new(0.5).unwrap(), PairRule::Both);
    assert_eq!(dense.seen.iter().count(), 81 * 81);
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
            game.play(careless(&game, &mut rng));
        }
    }
}
