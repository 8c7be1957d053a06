//! Frames of this version against those of an earlier one, which `scripts/compare-frames` builds.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use hexorb::bench::Frames;
use hexorb::grid::LatLon;

use crate::frame::SIZE_PX;
use crate::race::{Target, race, report, seconds};

/// Views of the default world: a latitude, a longitude, an altitude in km and a tilt in degrees.
const VIEWS: [(&str, [f64; 4]); 9] = [
    ("the whole planet", [20.0, 0.0, 15_800.0, 0.0]),
    ("from above, from 150 km", [-42.5468, 98.0348, 150.0, 0.0]),
    ("from above, at level 16", [-46.5767, 107.3054, 2.0, 0.0]),
    ("from above, from 300 m", [-8.9318, -23.0035, 0.3, 0.0]),
    ("tilted, with trees, from 300 m", [-46.5767, 107.3054, 0.3, 70.0]),
    ("tilted, with trees, from 2 km", [-46.5767, 107.3054, 2.0, 74.0]),
    ("a tilted town, from 1.6 km", [-42.5468, 98.041, 1.6, 70.0]),
    ("a tilted range, from 9 km", [-8.9318, -23.0035, 9.0, 78.0]),
    ("a tilted range, from 60 km", [-8.9318, -23.0035, 60.0, 70.0]),
];

/// The view for each frame in turn. The camera never rests, so that nothing can be kept from the last frame.
fn moving([lat, lon, altitude_km, tilt]: [f64; 4]) -> impl FnMut() -> [f64; 4] {
    let mut is_higher = false;
    move || {
        is_higher = !is_higher;
        [lat, lon, altitude_km * if is_higher { 1.001 } else { 1.0 }, tilt]
    }
}

pub fn run() {
    let Some(program) = std::env::var_os("HEXORB_FRAME_PROBE") else {
        return println!(
            "| frames against an earlier version | | | | | run scripts/compare-frames |"
        );
    };
    let mut probe =
        Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = probe.stdin.take().unwrap();
    let mut answers = BufReader::new(probe.stdout.take().unwrap()).lines();
    let [mut low, mut full] = [false, true].map(|is_full| {
        let mut frames = Frames::of_people(false, SIZE_PX).unwrap();
        frames.set_quality(is_full);
        frames
    });
    let draw = |frames: &mut Frames, [lat, lon, altitude_km, tilt]: [f64; 4]| {
        seconds(|| frames.look_at(LatLon::new(lat, lon).unwrap(), altitude_km, tilt).unwrap())
    };
    for (name, view) in VIEWS {
        let mut views = [view; 3].map(moving);
        let [earlier_view, low_view, full_view] = &mut views;
        let mut earlier = || {
            writeln!(input, "{}", earlier_view().map(|value| value.to_string()).join(" ")).unwrap();
            answers.next().unwrap().unwrap().parse().unwrap()
        };
        let [earlier_s, low_s, full_s] = race(
            15,
            [&mut earlier, &mut || draw(&mut low, low_view()), &mut || {
                draw(&mut full, full_view())
            }],
        );
        report(
            &format!("{name}, at low quality"),
            low_s,
            "the earlier version",
            earlier_s,
            Target::AtMostTimes(1.5),
        );
        report("the same at full quality", full_s, "the earlier version", earlier_s, Target::None);
    }
    drop(input);
    probe.wait().unwrap();
}
