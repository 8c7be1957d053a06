//! Whole frames, from the first work on the CPU until the GPU has finished.

use hexorb::bench::Frames;
use hexorb::grid::LatLon;

use crate::race::{Target, race, report, seconds};

pub const SIZE_PX: [u32; 2] = [1280, 800];
/// The size at which a real GPU is timed.
const GPU_SIZE_PX: [u32; 2] = [3840, 2160];
/// The time that a frame of that size should take on a real GPU.
const GPU_FRAME_S: f64 = 0.004;

/// Views of the default world: a latitude, a longitude, an altitude in km and a tilt in degrees.
pub const VIEWS: [(&str, [f64; 4]); 9] = [
    ("of the whole planet", [20.0, 0.0, 15_800.0, 0.0]),
    ("from above, from 150 km", [-42.5468, 98.0348, 150.0, 0.0]),
    ("from above, at level 16", [-46.5767, 107.3054, 2.0, 0.0]),
    ("from above, from 300 m", [-8.9318, -23.0035, 0.3, 0.0]),
    ("of tilted woods, from 300 m", [-46.5767, 107.3054, 0.3, 70.0]),
    ("of tilted woods, from 2 km", [-46.5767, 107.3054, 2.0, 74.0]),
    ("of a tilted town, from 1.6 km", [-42.5468, 98.041, 1.6, 70.0]),
    ("of a tilted range, from 9 km", [-8.9318, -23.0035, 9.0, 78.0]),
    ("of a tilted range, from 60 km", [-8.9318, -23.0035, 60.0, 70.0]),
];

/// The view for each frame in turn. The camera never rests, so that nothing can be kept from the last frame.
pub fn moving([lat, lon, altitude_km, tilt]: [f64; 4]) -> impl FnMut() -> [f64; 4] + Clone {
    let mut is_higher = false;
    move || {
        is_higher = !is_higher;
        [lat, lon, altitude_km * if is_higher { 1.001 } else { 1.0 }, tilt]
    }
}

/// Times each view at full quality on a real GPU. On a software rasteriser there is no target to meet.
pub fn run() {
    let (adapter, is_software) = Frames::of_people(true, SIZE_PX).unwrap().adapter();
    if is_software {
        return println!("| frames at 3840 × 2160 | | | | | not measured: {adapter} is no GPU |");
    }
    let mut frames = Frames::of_people(false, GPU_SIZE_PX).unwrap();
    for (name, view) in VIEWS {
        let mut next_view = moving(view);
        let mut draw = || {
            let [lat, lon, altitude_km, tilt] = next_view();
            seconds(|| frames.look_at(LatLon::new(lat, lon).unwrap(), altitude_km, tilt).unwrap())
        };
        let ([frame_s], work) = (race(61, [&mut draw]), format!("a frame {name}, on {adapter}"));
        report(&work, frame_s, "the aim", GPU_FRAME_S, Target::AtMostTimes(1.0));
    }
}

/// Times the largest Panzer map against the sample, from the whole map in view to a few hexes.
pub fn panzer() {
    for hex_px in [4.0, 28.0, 120.0] {
        let [mut large, mut sample] = [[999, 999], [34, 23]]
            .map(|size| Frames::of_panzer_map(size, hex_px / 2.0, [1028, 734]).unwrap());
        let draw = |frames: &mut Frames| seconds(|| frames.draw().unwrap());
        let [large_s, sample_s] = race(21, [&mut || draw(&mut large), &mut || draw(&mut sample)]);
        let work = format!("a frame of a 999 × 999 Panzer map, hexes {hex_px} px wide");
        report(&work, large_s, "the sample map", sample_s, Target::AtMostTimes(2.0));
    }
}
