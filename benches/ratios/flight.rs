//! A flight from orbit down to level 16 and along the ground, drawn as the window draws it.

use hexorb::bench::Frames;

use crate::frame::SIZE_PX;
use crate::race::{Target, seconds};
use crate::world::against_making;
use crate::{child, memory};

const DESCENT_FRAMES: u32 = 240;
const GROUND_FRAMES: u32 = 160;

/// Flies down from orbit and along the ground `laps` times, each time to a new place.
pub fn fly(laps: u32) -> Frames {
    let mut frames = Frames::of_flight(SIZE_PX).unwrap();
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
        frames.draw_without_waiting().unwrap();
    }
    frames
}

pub fn run() {
    let (mut frames, mut stop) = (Frames::of_flight(SIZE_PX).unwrap(), 0);
    against_making("until sharp, after a jump to a tilted view of level 16", Target::None, || {
        stop += 1;
        frames.aim(stop, 5.0, 74.0, 0.0);
        seconds(|| frames.draw().unwrap())
    });
    drop(frames);
    let peaks_mb = ["long-flight", "flight"].map(child::measure);
    memory::report_growth("peak memory on ten flights", "one flight", peaks_mb, 1.1);
}
