//! Compares the hex board with slow reference methods, and checks for errors that are common in other tools.

mod hindrance;
mod square;

use std::collections::BTreeMap;

use super::*;
use crate::world::Seed;

const RULES: [PairRule; 2] = [PairRule::Both, PairRule::Either];
const EYE: i16 = 5;

#[derive(Clone, Default)]
struct TestMap {
    hexes: BTreeMap<Hex, Heights>,
    fences: BTreeMap<[Hex; 2], i16>,
    hindrances: BTreeMap<Hex, Hindrance>,
    hindrance_limit: u8,
}

impl HexMap for TestMap {
    fn heights(&self, hex: Hex) -> Option<Heights> {
        self.hexes.get(&hex).copied()
    }

    fn fences(&self, hex: Hex) -> Option<[Option<i16>; 6]> {
        let top = |side| self.fences.get(&fence_key(hex, hex.neighbour(side))).copied();
        (!self.fences.is_empty() && self.hexes.contains_key(&hex)).then(|| Side::ALL.map(top))
    }

    fn hindrance(&self, hex: Hex) -> Option<Hindrance> {
        self.hindrances.get(&hex).copied()
    }

    fn hindrance_limit(&self) -> u8 {
        self.hindrance_limit
    }
}

/// The key of a fence: its two hexes in ascending order.
fn fence_key(a: Hex, b: Hex) -> [Hex; 2] {
    [a.min(b), a.max(b)]
}

impl TestMap {
    fn flat(radius: i32) -> Self {
        let square =
            (-radius..=radius).flat_map(|q| (-radius..=radius).map(move |r| Hex::new(q, r)));
        let hexes = square.filter(|hex| hex.distance(Hex::new(0, 0)) <= radius as u32);
        let hexes = hexes.map(|hex| (hex, Heights::new(0, 0))).collect();
        Self { hexes, ..Self::default() }
    }

    /// A map whose hills, woods and holes vary with the seed. Odd seeds add fences.
    fn random(seed: u64, radius: i32) -> Self {
        let mut map = Self::flat(radius);
        let mut state = Seed::from(seed);
        let mut roll = |sides: u64| {
            state = state.mix(1);
            (state.bits() % sides) as i16
        };
        let step = [0, 5, 10, 10, 3000][roll(5) as usize];
        let rarity = [4, 12, 50][roll(3) as usize];
        for hex in map.hexes.clone().into_keys() {
            let hill = ((hex.q + 99) / 4 + (hex.r + 99) / 3) as i16 % 3;
            let ground = step * (hill + i16::from(roll(rarity) == 0) * roll(4));
            map.set(hex, ground, ground + i16::from(roll(rarity) == 0) * 5 * roll(7));
            if roll(3 * rarity) == 0 {
                map.hexes.remove(&hex);
            }
            if seed % 2 == 1 && roll(rarity / 2) == 0 {
                map.fence(hex, Side::ALL[roll(6) as usize], ground + 5 * roll(5));
            }
        }
        map
    }

    fn set(&mut self, hex: Hex, ground: i16, top: i16) {
        self.hexes.insert(hex, Heights { ground, top });
    }

    fn fence(&mut self, hex: Hex, side: Side, top: i16) {
        self.fences.insert(fence_key(hex, hex.neighbour(side)), top);
    }

    fn sees(&self, from: Hex, to: Hex, rule: PairRule) -> bool {
        sees(&HexBoard::new(self, EYE), from, to, rule)
    }

    fn pairs(&self) -> impl Iterator<Item = (Hex, Hex)> {
        self.hexes.keys().step_by(7).flat_map(|&from| self.hexes.keys().map(move |&to| (from, to)))
    }
}

/// A rational with a positive denominator.
type Ratio = (i64, i64);

fn compare(a: &Ratio, b: &Ratio) -> std::cmp::Ordering {
    (a.0 * b.1).cmp(&(b.0 * a.1))
}

/// The part of the segment in the closed hexagon, if it has any length, and whether it lies on a side.
fn clip(from: Hex, to: Hex, hex: Hex) -> Option<([Ratio; 2], bool)> {
    let centre = |hex: Hex| (i64::from(3 * hex.q), i64::from(2 * hex.r + hex.q));
    let a = centre(from);
    let b = centre(to);
    let c = centre(hex);
    let corners =
        [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)].map(|(x, y)| (c.0 + x, c.1 + y));
    let mut enter = (0, 1);
    let mut leave = (1, 1);
    let mut on_side = false;
    for (p, q) in (0..6).map(|k| (corners[k], corners[(k + 1) % 6])) {
        let depth =
            |point: (i64, i64)| (q.0 - p.0) * (point.1 - p.1) - (q.1 - p.1) * (point.0 - p.0);
        match (depth(a), depth(b) - depth(a)) {
            (..0, 0) => return None,
            (start, 0) => on_side |= start == 0,
            (start, rate @ 1..) => enter = std::cmp::max_by(enter, (-start, rate), compare),
            (start, rate) => leave = std::cmp::min_by(leave, (start, -rate), compare),
        }
    }
    compare(&enter, &leave).is_lt().then_some(([enter, leave], on_side))
}

/// The path and the blockers, by clipping the segment against every hexagon of the map.
fn by_clipping(map: &TestMap, from: Hex, to: Hex, rule: PairRule) -> (Vec<Hex>, Vec<Hex>) {
    let mut met: Vec<_> =
        map.hexes.keys().filter_map(|&hex| Some((hex, clip(from, to, hex)?))).collect();
    met.sort_by(|a, b| compare(&a.1.0[0], &b.1.0[0]));
    let [eye, target] = [from, to].map(|hex| i64::from(map.hexes[&hex].ground + EYE));
    let high = |&(hex, (stretch, _)): &(Hex, ([Ratio; 2], bool))| {
        let above = |(part, whole): Ratio| {
            i64::from(map.hexes[&hex].top) * whole > eye * (whole - part) + target * part
        };
        hex != from && hex != to && stretch.into_iter().any(above)
    };
    let groups = met.chunk_by(|a, b| a.1.1 && compare(&a.1.0[0], &b.1.0[0]).is_eq());
    let blocking = groups.filter(|group| rule == PairRule::Either || group.iter().all(high));
    (
        met.iter().map(|met| met.0).collect(),
        blocking.flatten().filter(|met| high(met)).map(|met| met.0).collect(),
    )
}

#[test]
fn the_walk_agrees_with_clipping_against_each_hexagon() {
    for (seed, rule) in (0..24).step_by(2).flat_map(|seed| RULES.map(|rule| (seed, rule))) {
        let map = TestMap::random(seed, 6);
        for (from, to) in map.pairs().filter(|(from, to)| from != to) {
            let sight = line(&HexBoard::new(&map, EYE), from, to, rule).unwrap();
            let found = (sight.path, sight.blockers.iter().map(|blocker| blocker.cell).collect());
            assert_eq!(found, by_clipping(&map, from, to, rule), "seed {seed}, {from:?} to {to:?}");
            assert_eq!(sight.visible, map.sees(from, to, rule));
        }
    }
}

#[test]
fn sight_is_the_same_both_ways_and_when_the_map_is_moved_turned_or_mirrored() {
    let moves: [fn(Hex) -> Hex; 4] = [
        |hex| hex.plus(Hex::new(1, 0), 1),
        |hex| hex.plus(Hex::new(-30_001, 29_000), 1),
        |hex| Hex { q: -hex.q, r: hex.r + hex.q },
        |hex| Hex { q: -hex.r, r: hex.r + hex.q },
    ];
    for seed in 0..16 {
        let map = TestMap::random(seed, 6);
        let moved = moves.map(|to| TestMap {
            hexes: map.hexes.iter().map(|(&hex, &heights)| (to(hex), heights)).collect(),
            fences: map
                .fences
                .iter()
                .map(|(&[a, b], &top)| (fence_key(to(a), to(b)), top))
                .collect(),
            ..TestMap::default()
        });
        for ((a, b), rule) in map.pairs().flat_map(|pair| RULES.map(|rule| (pair, rule))) {
            let visible = map.sees(a, b, rule);
            assert_eq!(map.sees(b, a, rule), visible, "seed {seed}, {a:?} and {b:?}");
            assert!(
                moved.iter().zip(moves).all(|(map, to)| map.sees(to(a), to(b), rule) == visible),
                "seed {seed}, {a:?} and {b:?}"
            );
        }
    }
}

#[test]
fn the_field_is_exactly_what_the_single_test_sees() {
    for seed in 0..60 {
        let map = TestMap::random(seed, 16);
        for (k, &from) in map.hexes.keys().step_by(131).enumerate() {
            let eye = [EYE, 0, 45, 20_000][k % 4];
            let range = [32, 9, 70][k % 3];
            let rule = RULES[k % 2];
            let board = HexBoard::new(&map, eye);
            let is_seen = |&to: &Hex| from.distance(to) <= range && sees(&board, from, to, rule);
            let expected = map.hexes.keys().copied().filter(is_seen);
            let field = board.field_of_view(from, range, rule).unwrap();
            assert!(field.iter().eq(expected), "seed {seed}, {from:?}");
        }
    }
    let map = TestMap::flat(1);
    let board = HexBoard::new(&map, EYE);
    let field = |range| board.field_of_view(Hex::new(0, 0), range, PairRule::Both);
    assert_eq!(field(0).unwrap().iter().count(), 1);
    assert!(field(u32::MAX).is_err());
}

#[test]
fn level_tops_that_a_line_skims_need_no_single_test() {
    let mut map = TestMap::flat(60);
    for heights in map.hexes.values_mut() {
        heights.top = EYE;
    }
    for side in Side::ALL {
        map.set(Hex::new(0, 0).plus(side.step(), 60), -10, -10);
    }
    let asked = std::cell::Cell::new(0);
    let field =
        hex_field::sweep(&HexBoard::new(&map, EYE), Hex::new(0, 0), 60, PairRule::Both, 0, |_| {
            asked.set(asked.get() + 1);
            None
        });
    assert_eq!((field.unwrap().iter().count(), asked.get() <= 6), (map.hexes.len() - 6, true));
}

#[test]
fn a_line_along_a_hexside_treats_both_sides_alike_and_does_not_leak_past_a_missing_hex() {
    let from = Hex::new(0, 0);
    for (a, b) in
        Side::ALL.into_iter().flat_map(|side| [(side, side.turned(1)), (side.turned(1), side)])
    {
        let mut map = TestMap::flat(2);
        let to = from.neighbour(a).neighbour(b);
        map.set(from.neighbour(a), 0, 20);
        assert_eq!(RULES.map(|rule| map.sees(from, to, rule)), [true, false]);
        map.set(from.neighbour(b), 0, 20);
        assert!(!map.sees(from, to, PairRule::Both));
        map.hexes.remove(&from.neighbour(b));
        assert!(!map.sees(from, to, PairRule::Both));
        map.hexes.remove(&from.neighbour(a));
        assert!(map.sees(from, to, PairRule::Either));
    }
}

#[test]
fn a_closed_hedge_has_no_leak_at_a_corner_or_along_a_side() {
    let mut map = TestMap::flat(9);
    let inside = |hex: Hex| hex.distance(Hex::new(0, 0)) <= 3 || hex.distance(Hex::new(3, 0)) <= 2;
    for hex in map.hexes.clone().into_keys().filter(|&hex| inside(hex)) {
        for side in Side::ALL.into_iter().filter(|&side| !inside(hex.neighbour(side))) {
            map.fence(hex, side, 15);
        }
    }
    let clear_of_it =
        |hex: &&Hex| Side::ALL.iter().all(|&side| inside(hex.neighbour(side)) == inside(**hex));
    let (within, without): (Vec<Hex>, Vec<Hex>) =
        map.hexes.keys().filter(clear_of_it).partition(|&&hex| inside(hex));
    assert!(within.len() > 20);
    assert!(within.iter().all(|&a| without.iter().all(|&b| !map.sees(a, b, PairRule::Both))));
    // A unit next to a hedge sees through it.
    assert!(map.sees(Hex::new(0, -3), Hex::new(0, -9), PairRule::Both));
}

#[test]
fn blind_zones_behind_an_obstacle_follow_similar_triangles() {
    let from = Hex::new(0, -15);
    let hex = |steps: i32| Hex::new(0, steps - 15);
    for (ground, steps, top) in
        [(30, 1, 30), (30, 4, 30), (60, 5, 30), (9990, 6, 30), (9990, 3, 8000)]
    {
        let mut map = TestMap::flat(15);
        map.set(from, ground, ground);
        map.set(hex(steps), 0, top);
        let field = HexBoard::new(&map, EYE).field_of_view(from, 30, PairRule::Both).unwrap();
        // The shadow ends where the line over the obstacle's far rim comes down to a target's height.
        let shadow_end =
            (f64::from(steps) + 0.5) * f64::from(ground) / f64::from(ground + EYE - top);
        for k in 1..=30 {
            let is_visible = k <= steps || f64::from(k) >= shadow_end;
            assert_eq!(field.contains(hex(k)), is_visible, "{ground}, {steps}, {k}");
        }
    }
}

mod pixels {
    use glam::IVec2;

    use super::*;
    use crate::sight::bresenham::*;

    #[test]
    fn the_template_has_the_classic_rows() {
        assert_eq!([0, 1, 75, 151].map(span), [43..=130, 42..=131, 0..=173, 43..=130]);
        assert_eq!((0..152).map(|row| span(row).count()).sum::<usize>(), 131 * 152);
    }

    #[test]
    fn the_walk_agrees_with_the_textbook_loop_against_every_span() {
        let map = TestMap::flat(5);
        for (from, to) in map.pairs().step_by(3).filter(|(from, to)| from != to) {
            let mut at = origin_px(from) + CENTRE_PX;
            let end = origin_px(to) + CENTRE_PX;
            let size = (end - at).abs();
            let sign = (end - at).signum();
            let (major, minor) = if size.x >= size.y { (0, 1) } else { (1, 0) };
            let mut error = 2 * size[minor] - size[major];
            let mut runs = Vec::<(Hex, [f64; 2])>::new();
            for step in 0..=size[major] {
                let along = f64::from(step) / f64::from(size[major]);
                let holds = |within: IVec2| {
                    (0..152).contains(&within.y) && span(within.y).contains(&within.x)
                };
                let is_hit = |&&hex: &&Hex| hex != from && hex != to && holds(at - origin_px(hex));
                for &hex in map.hexes.keys().filter(is_hit) {
                    match runs.iter_mut().find(|run| run.0 == hex) {
                        Some(run) => run.1[1] = along,
                        None => runs.push((hex, [along; 2])),
                    }
                }
                if error > 0 {
                    at[minor] += sign[minor];
                    error -= 2 * size[major];
                }
                at[major] += sign[major];
                error += 2 * size[minor];
            }
            let sight =
                line(&BresenhamBoard(HexBoard::new(&map, EYE)), from, to, PairRule::Both).unwrap();
            let walked =
                sight.profile.iter().map(|met| (met.cell, met.stretch.map(Fraction::to_f64)));
            assert_eq!(Vec::from_iter(walked), runs);
        }
    }

    #[test]
    fn the_bresenham_field_is_what_its_single_test_sees() {
        for seed in 0..30 {
            let map = TestMap::random(seed, 14);
            let board = BresenhamBoard(HexBoard::new(&map, EYE));
            for &from in map.hexes.keys().step_by(131) {
                let expected =
                    map.hexes.keys().copied().filter(|&to| sees(&board, from, to, PairRule::Both));
                let field = board.field_of_view(from, 60).unwrap();
                assert!(field.iter().eq(expected), "seed {seed}, {from:?}");
            }
        }
    }
}
