//! A flight from orbit down to level 16 and along the ground, drawn as the window draws it.

use std::time::Instant;

use hexorb::bench::Frames;
use hexorb::grid::Level;

use crate::frame::SIZE_PX;
use crate::memory;
use crate::race::{Target, race, report, seconds};

const DESCENT_FRAMES: u32 = 240;
const GROUND_FRAMES: u32 = 160;

/// Each frame's time, and then the time until the view is sharp. Each further lap starts somewhere new.
pub fn fly(laps: u32, mut between: impl FnMut()) -> (Vec<f64>, f64) {
    let (mut frames, mut times) = (Frames::of_flight(SIZE_PX).unwrap(), Vec::new());
    for (lap, frame) in
        (0..laps).flat_map(|lap| (0..DESCENT_FRAMES + GROUND_FRAMES).map(move |frame| (lap, frame)))
    {
        let (down, along) = (
            f64::from(frame.min(DESCENT_FRAMES)) / f64::from(DESCENT_FRAMES),
            f64::from(frame.saturating_sub(DESCENT_FRAMES)),
        );
        // From 17,000 km down to 5 km; then it tilts, and goes on at 110 m a frame.
        frames.aim(
            lap as usize,
            17_000.0 * (5.0_f64 / 17_000.0).powf(down),
            (2.0 * along).min(74.0),
            0.11 * along,
        );
        times.push(seconds(|| frames.draw_without_waiting().unwrap()));
        between();
    }
    frames.aim(laps as usize, 5.0, 74.0, 0.0);
    let jumped = Instant::now();
    while !frames.draw_without_waiting().unwrap() {}
    (times, jumped.elapsed().as_secs_f64())
}

fn share(mut times: Vec<f64>, share: f64) -> f64 {
    times.sort_by(f64::total_cmp);
    times[(share * times.len() as f64) as usize]
}

pub fn run() {
    let (mut globe, mut baseline) =
        (Frames::of_globe(Level::new(5).unwrap(), SIZE_PX).unwrap(), Vec::new());
    let (times, _) = fly(1, || baseline.push(seconds(|| globe.draw().unwrap())));
    let (level_5, (alone, sharp)) = (share(baseline, 0.5), fly(1, || {}));
    report(
        "the median frame of a flight to level 16",
        share(times, 0.5),
        "a frame of the level-5 globe",
        level_5,
        Target::AtMostTimes(2.0),
    );
    report(
        "its median frame along the ground",
        share(alone[DESCENT_FRAMES as usize..].to_vec(), 0.5),
        "the same",
        level_5,
        Target::None,
    );
    report("its 99th percentile", share(alone, 0.99), "the same", level_5, Target::None);
    report(
        "until sharp, after a jump to new ground at level 16",
        sharp,
        "the same",
        level_5,
        Target::None,
    );
    let [short, long] = ["flight", "long-flight"].map(memory::of_child);
    memory::report("its peak memory", short, Some(500.0), "under 500 MB");
    memory::report(
        "on a flight ten times as long",
        long,
        short.map(|peak| 1.05 * peak),
        "within 5% of that",
    );

    let [mut empty, mut full] =
        [false, true].map(|full| Frames::of_campaign(full, SIZE_PX).unwrap());
    let [empty, full] = race(
        61,
        [&mut || seconds(|| empty.draw().unwrap()), &mut || seconds(|| full.draw().unwrap())],
    );
    report(
        "a frame among 10,000 markers and 100,000 edited cells",
        full,
        "the same view without them",
        empty,
        Target::AtMostTimes(1.5),
    );
}
