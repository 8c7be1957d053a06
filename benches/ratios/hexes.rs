//! The field of view on hexes against `hexx` and with hindrances.

use std::hint::black_box;

use hexorb::sight::{Heights, Hex, HexBoard, HexMap, Hindrance, PairRule};

use crate::race::{Target, race, random_numbers, report, seconds};

const RADIUS: u32 = 30;
const SIDE: i32 = 256;

/// Heights in tenths of a level, by `q` and then `r`.
struct Ground(Vec<Heights>);

impl Ground {
    /// A map with woods on a fraction of its hexes. The hills are up to six levels high and some twenty hexes apart.
    fn new(hilly: bool, wooded: f64) -> Self {
        let mut random = random_numbers();
        let heights = |k: i32| {
            let (x, y) =
                (f64::from(k / SIDE) * 0.866, f64::from(k % SIDE) + f64::from(k / SIDE) / 2.0);
            let swell =
                3.0 + 2.0 * (x * 0.31).sin() * (y * 0.27).cos() + (x * 0.13 + y * 0.47).sin();
            let ground = if hilly { 10 * swell.round() as i16 } else { 0 };
            Heights::new(ground, ground + if random() < wooded { 30 } else { 0 })
        };
        Self((0..SIDE * SIDE).map(heights).collect())
    }
}

impl HexMap for Ground {
    fn heights(&self, hex: Hex) -> Option<Heights> {
        self.0.get((hex.q() * SIDE + hex.r()) as usize).copied()
    }
}

/// Ground whose woods either block or hinder, so that one map's fields can be timed both ways.
struct Woods(Vec<(Heights, Option<Hindrance>)>);

impl Woods {
    fn blocking(ground: &Ground) -> Self {
        Self(ground.0.iter().map(|&heights| (heights, None)).collect())
    }

    /// The ground with light woods in place of two thirds of its woods, and heavy woods in place of the rest.
    fn hindering(ground: &Ground) -> Self {
        let mut random = random_numbers();
        let thinned = |&Heights { ground, top, .. }: &Heights| {
            let hindrance =
                (top > ground).then(|| Hindrance::new(top, if random() < 0.67 { 1 } else { 2 }));
            (Heights::new(ground, ground), hindrance)
        };
        Self(ground.0.iter().map(thinned).collect())
    }
}

impl HexMap for Woods {
    fn heights(&self, hex: Hex) -> Option<Heights> {
        self.0.get((hex.q() * SIDE + hex.r()) as usize).map(|&(heights, _)| heights)
    }

    fn hindrance(&self, hex: Hex) -> Option<Hindrance> {
        self.0.get((hex.q() * SIDE + hex.r()) as usize)?.1
    }
}

/// The mean seconds that a field of view takes from each of some hexes.
fn field_seconds(map: &impl HexMap, eyes: &[(i32, i32)]) -> f64 {
    let board = HexBoard::new(map, 5);
    let field = |&(q, r): &(i32, i32)| {
        drop(black_box(board.field_of_view(Hex::new(q, r), RADIUS, PairRule::Both)))
    };
    seconds(|| eyes.iter().for_each(field)) / eyes.len() as f64
}

fn race_hindrances(eyes: &[(i32, i32)]) {
    for (hilly, land) in [(false, "on the flat"), (true, "on hills")] {
        for percent in [2, 10, 30, 90] {
            let ground = Ground::new(hilly, f64::from(percent) / 100.0);
            let (hindering, blocking) = (Woods::hindering(&ground), Woods::blocking(&ground));
            let [hindered, blocked] = race(
                15,
                [&mut || field_seconds(&hindering, eyes), &mut || field_seconds(&blocking, eyes)],
            );
            let work = format!("a hex field {land}, {percent}% hindering");
            report(&work, hindered, "the same woods blocking", blocked, Target::AtMostTimes(2.0));
        }
    }
}

pub fn run() {
    let (flat, hilly) = (Ground::new(false, 0.02), Ground::new(true, 0.02));
    let blocked = |q: i32, r: i32| flat.0[(q * SIDE + r) as usize].top > 0;
    let eyes: Vec<(i32, i32)> = (40..216)
        .step_by(9)
        .flat_map(|q| (40..216).step_by(11).map(move |r| (q, r)))
        .filter(|&(q, r)| !blocked(q, r))
        .collect();
    let ours = |ground: &Ground| field_seconds(ground, &eyes);
    let theirs = |&(q, r): &(i32, i32)| {
        drop(black_box(hexx::algorithms::range_fov(hexx::Hex::new(q, r), RADIUS, |hex| {
            blocked(hex.x, hex.y)
        })))
    };
    let mut time_theirs = || seconds(|| eyes.iter().for_each(theirs)) / eyes.len() as f64;
    let [on_flat, on_hills, hexx] =
        race(15, [&mut || ours(&flat), &mut || ours(&hilly), &mut time_theirs]);
    report(
        "a hex field of radius 30, 2% blocked",
        on_flat,
        "`hexx`'s `range_fov`",
        hexx,
        Target::TimesFaster(2.0),
    );
    report(
        "the same on hills",
        on_hills,
        "`range_fov` on the flat",
        hexx,
        Target::AtMostTimes(1.0),
    );
    race_hindrances(&eyes);
}
