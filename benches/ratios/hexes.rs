//! The field of view on hexes against `hexx`, and the Panzer map's frames.

use std::hint::black_box;

use hexorb::bench::Frames;
use hexorb::sight::{Heights, Hex, HexBoard, HexMap, PairRule};

use crate::frame::race_frames;
use crate::race::{Target, race, random_numbers, report, seconds};

const RADIUS: u32 = 30;
const SIDE: i32 = 256;

/// Heights in tenths of a level, by `q` and then `r`.
struct Ground(Vec<Heights>);

impl Ground {
    /// A map with woods on 2% of its hexes. The hills are up to six levels high and some twenty hexes apart.
    fn new(hilly: bool) -> Self {
        let mut random = random_numbers();
        let heights = |k: i32| {
            let (x, y) =
                (f64::from(k / SIDE) * 0.866, f64::from(k % SIDE) + f64::from(k / SIDE) / 2.0);
            let swell =
                3.0 + 2.0 * (x * 0.31).sin() * (y * 0.27).cos() + (x * 0.13 + y * 0.47).sin();
            let ground = if hilly { 10 * swell.round() as i16 } else { 0 };
            Heights::new(ground, ground + if random() < 0.02 { 30 } else { 0 })
        };
        Self((0..SIDE * SIDE).map(heights).collect())
    }
}

impl HexMap for Ground {
    fn heights(&self, hex: Hex) -> Option<Heights> {
        self.0.get((hex.q() * SIDE + hex.r()) as usize).copied()
    }
}

pub fn run() {
    let (flat, hilly) = (Ground::new(false), Ground::new(true));
    let blocked = |q: i32, r: i32| flat.0[(q * SIDE + r) as usize].top > 0;
    let eyes: Vec<(i32, i32)> = (40..216)
        .step_by(9)
        .flat_map(|q| (40..216).step_by(11).map(move |r| (q, r)))
        .filter(|&(q, r)| !blocked(q, r))
        .collect();
    let each = |field: &dyn Fn(i32, i32)| {
        seconds(|| eyes.iter().for_each(|&(q, r)| field(q, r))) / eyes.len() as f64
    };
    let ours = |ground: &Ground| {
        each(&|q, r| {
            drop(black_box(HexBoard::new(ground, 5).field_of_view(
                Hex::new(q, r),
                RADIUS,
                PairRule::Both,
            )))
        })
    };
    let theirs = |q: i32, r: i32| {
        drop(black_box(hexx::algorithms::range_fov(hexx::Hex::new(q, r), RADIUS, |hex| {
            blocked(hex.x, hex.y)
        })))
    };
    let [on_flat, on_hills, hexx] =
        race(15, [&mut || ours(&flat), &mut || ours(&hilly), &mut || each(&theirs)]);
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

    for scale in [2.0, 10.0, 14.0, 19.0, 60.0] {
        let [mut large, mut sample] = [[999, 999], [34, 23]]
            .map(|size| Frames::of_panzer_map(size, scale, [1028, 734]).unwrap());
        let [large, sample] = race_frames(21, &mut large, &mut sample);
        report(
            &format!("a frame of a 999 × 999 map, hexes {} px wide", 2.0 * scale),
            large,
            "the sample map",
            sample,
            Target::AtMostTimes(2.0),
        );
    }
}
