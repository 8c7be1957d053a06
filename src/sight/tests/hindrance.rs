//! Hindrances on the hex board: their sum along a line, and in a field of view.

use super::{EYE, RULES, Ratio, TestMap, clip, compare};
use crate::sight::bresenham::BresenhamBoard;
use crate::sight::{Hex, HexBoard, Hindrance, PairRule, Side, hindrance, line};
use crate::world::Seed;

/// A random map with hindrances of several heights and amounts, from a few to nearly everywhere.
fn wooded(seed: u64, radius: i32) -> TestMap {
    let mut map = TestMap::random(seed, radius);
    let mut state = Seed::from(seed).mix(7);
    let mut roll = |sides: u64| {
        state = state.mix(1);
        state.bits() % sides
    };
    let percent = [3, 15, 40, 90][roll(4) as usize];
    map.hindrance_limit = [3, 3, 1, 6, 255][roll(5) as usize];
    for (&hex, heights) in &map.hexes {
        if roll(100) < percent {
            let top = heights.ground + 5 * roll(7) as i16;
            map.hindrances
                .insert(hex, Hindrance::new(top, [1, 1, 1, 2, 2, 0, 200][roll(7) as usize]));
        }
    }
    map
}

/// The hindrance of a line, or `None` if it is blocked, by clipping the segment against every hexagon of the map.
fn by_clipping(map: &TestMap, from: Hex, to: Hex, rule: PairRule) -> Option<u8> {
    const SOLID: u32 = 1000;
    let between = map.hexes.keys().filter(|&&hex| hex != from && hex != to);
    let mut met: Vec<_> = between.filter_map(|&hex| Some((hex, clip(from, to, hex)?))).collect();
    met.sort_by(|a, b| compare(&a.1.0[0], &b.1.0[0]));
    let [eye, target] = [from, to].map(|hex| i64::from(map.hexes[&hex].ground + EYE));
    let cost = |&(hex, (stretch, _)): &(Hex, ([Ratio; 2], bool))| {
        let is_under = |top: i16| {
            let line_at = |(part, whole): Ratio| eye * (whole - part) + target * part;
            stretch.into_iter().any(|at| i64::from(top) * at.1 > line_at(at))
        };
        let passed = map.hindrances.get(&hex).filter(|hindrance| is_under(hindrance.top));
        if is_under(map.hexes[&hex].top) {
            SOLID
        } else {
            passed.map_or(0, |met| met.amount.into())
        }
    };
    let groups = met.chunk_by(|a, b| a.1.1 && compare(&a.1.0[0], &b.1.0[0]).is_eq());
    let costs = groups.filter_map(|group| match rule {
        PairRule::Both => group.iter().map(cost).min(),
        PairRule::Either => group.iter().map(cost).max(),
    });
    u8::try_from(costs.sum::<u32>()).ok().filter(|&sum| sum < map.hindrance_limit)
}

#[test]
fn the_sum_agrees_with_clipping_and_is_the_same_both_ways() {
    let mut hindered_lines = 0;
    for (seed, rule) in (0..24).step_by(2).flat_map(|seed| RULES.map(|rule| (seed, rule))) {
        let map = wooded(seed, 6);
        let board = HexBoard::new(&map, EYE);
        for (from, to) in map.pairs().filter(|(from, to)| from != to) {
            let expected = by_clipping(&map, from, to, rule);
            let sight = line(&board, from, to, rule).unwrap();
            let found = [
                hindrance(&board, from, to, rule),
                hindrance(&board, to, from, rule),
                sight.visible.then_some(sight.hindrance as u8),
            ];
            assert_eq!(found, [expected; 3], "seed {seed}, {from:?} to {to:?}");
            hindered_lines += usize::from(expected > Some(0));
        }
    }
    assert!(hindered_lines > 2000, "{hindered_lines}");
}

#[test]
fn a_field_has_the_hindrance_of_each_single_line() {
    let mut hindered_hexes = 0;
    for seed in 0..80 {
        let map = wooded(seed, 16);
        for (k, &from) in map.hexes.keys().step_by(131).enumerate() {
            let ([eye, target], rule) = ([[5, 5], [0, 15], [45, 2]][k % 3], RULES[k % 2]);
            let board = || HexBoard::with_heights(&map, eye, target);
            let (exact, pixels) = (board(), BresenhamBoard(board()));
            let exact_field = exact.field_of_view(from, 32, rule).unwrap();
            let pixel_field = pixels.field_of_view(from, 32).unwrap();
            for &to in map.hexes.keys() {
                let lines = [hindrance(&exact, from, to, rule), hindrance(&pixels, from, to, rule)];
                let fields = [exact_field.hindrance(to), pixel_field.hindrance(to)];
                assert_eq!(fields, lines, "seed {seed}, {from:?} to {to:?}");
                hindered_hexes += usize::from(lines[0] > Some(0));
            }
        }
    }
    assert!(hindered_hexes > 10_000, "{hindered_hexes}");
}

#[test]
fn the_hindrance_that_reaches_the_limit_is_the_blocker() {
    let mut map = TestMap { hindrance_limit: 3, ..TestMap::flat(6) };
    let south = |steps: i32| Hex::new(0, 0).plus(Side::South.step(), steps);
    for (steps, amount) in [(0, 2), (1, 1), (3, 2), (4, 1), (6, 2)] {
        map.hindrances.insert(south(steps), Hindrance::new(20, amount));
    }
    let sight = line(&HexBoard::new(&map, EYE), south(0), south(6), PairRule::Both).unwrap();
    let [blockers, hindered_by] = [&sight.blockers, &sight.hindered_by]
        .map(|obstacles| Vec::from_iter(obstacles.iter().map(|obstacle| obstacle.cell.r)));
    assert_eq!((sight.hindrance, blockers, hindered_by), (4, vec![3], vec![1, 3, 4]));
}
