//! A flight from orbit down to level 16 and along the ground, drawn as the window draws it.

use hexorb::bench::Frames;

use crate::frame::SIZE_PX;
use crate::race::{Target, race, report, seconds};
use crate::{child, memory};

const DESCENT_FRAMES: u32 = 240;
const GROUND_FRAMES: u32 = 160;

/// The times of one unbroken flight.
pub struct Flight {
    /// Each frame's seconds until the window's thread has submitted it.
    submitted: Vec<f64>,
    /// Each frame's seconds until the GPU has finished it.
    whole: Vec<f64>,
    /// The seconds until the view has its full detail, after a jump to new ground.
    until_sharp: f64,
}

/// Flies down from orbit and along the ground `laps` times, each time to a new place.
pub fn fly(laps: u32) -> Flight {
    let (mut frames, mut submitted, mut whole) =
        (Frames::of_flight(SIZE_PX).unwrap(), Vec::new(), Vec::new());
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
        whole.push(seconds(|| {
            submitted.push(seconds(|| frames.draw_without_waiting().unwrap()));
            frames.finish().unwrap();
        }));
    }
    frames.aim(laps as usize, 5.0, 74.0, 0.0);
    let until_sharp = seconds(|| {
        while !frames.draw_without_waiting().unwrap() {
            frames.finish().unwrap();
            frames.wait_for_next_frame();
        }
        frames.finish().unwrap();
    });
    Flight { submitted, whole, until_sharp }
}

fn quantile(mut times: Vec<f64>, fraction: f64) -> f64 {
    times.sort_by(f64::total_cmp);
    times[(fraction * times.len() as f64) as usize]
}

pub fn run() {
    let making = || race(5, [&mut || seconds(crate::world::make)])[0];
    let (before, Flight { submitted, whole, until_sharp }, after) = (making(), fly(1), making());
    let (world, rival) = (before.midpoint(after), "making a world");
    report(
        "the window's own work for a frame of the flight, 99th percentile",
        quantile(submitted.clone(), 0.99),
        "a hundredth of making a world",
        world / 100.0,
        Target::AtMostTimes(1.0),
    );
    report("its median", quantile(submitted, 0.5), "the same", world / 100.0, Target::None);
    report(
        "the flight's median frame, with the rasteriser's work",
        quantile(whole, 0.5),
        rival,
        world,
        Target::None,
    );
    report(
        "until sharp, after a jump to new ground at level 16",
        until_sharp,
        rival,
        world,
        Target::AtMostTimes(3.0),
    );
    let [short, long] = ["flight", "long-flight"].map(child::measure);
    memory::report("the flight's peak memory", short, Some(600.0), "at most 600 MB");
    memory::report("on a flight ten times as long", long, Some(600.0), "at most 600 MB");
}
