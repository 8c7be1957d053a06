//! Tests of arenas and their files, and the helpers that the tests of the game share.

mod balance;
mod players;
mod rules;

use super::*;
use crate::sight::{PairRule, Square, SquareBoard};

const LAYOUTS: [ArenaLayout; 3] = [ArenaLayout::Pillars, ArenaLayout::Rooms, ArenaLayout::Caves];

fn new_game(seed: u64, layout: ArenaLayout, size: [u32; 2]) -> Game {
    let mut settings = ArenaSettings::default().with_size(size).unwrap();
    (settings.seed, settings.layout) = (seed.into(), layout);
    Game::new(&settings.arena(), settings.seed, PairRule::Both)
}

fn game_of(text: &str, seed: u64) -> Game {
    Game::new(&file::parse(text).unwrap(), seed.into(), PairRule::Both)
}

#[test]
fn every_arena_is_walled_and_joined_with_six_robots_at_a_distance() {
    for (seed, layout) in (0..60).flat_map(|seed| LAYOUTS.map(|layout| (seed, layout))) {
        let size = [[31, 19], [9, 9], [9, 40], [13, 13], [130, 70]][seed as usize % 5];
        let game = new_game(seed, layout, size);
        let floor: Vec<Square> =
            squares(&game.walls).filter(|&square| !game.walls.is_blocked(square)).collect();
        let Game { walls, water, player, robots, .. } = &game;
        let is_inside =
            |square: &Square| STEPS.iter().all(|&step| walls.contains(square.plus(step)));
        assert!(floor.iter().all(is_inside));
        let (_, reached) =
            chase::DistanceMap::search(walls, water, *player, PairRule::Either, |_, _| false);
        assert_eq!(reached.len(), floor.len());
        assert!(floor.len() * 5 > (size[0] * size[1]) as usize, "{layout:?} {seed}");
        assert_eq!(robots.iter().filter(|robot| robot.at.distance(*player) > 1).count(), 6);
    }
}

#[test]
fn files_round_trip_and_tolerate_untidy_whitespace() {
    for text in [
        include_str!("../../../tests/fixtures/arena-1.txt"),
        include_str!("../../../tests/fixtures/arena-1.map"),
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
