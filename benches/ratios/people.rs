//! Peopling a world, finding the people of a view, and drawing them.

use hexorb::bench::{self, Frames};
use hexorb::files::WorldFile;
use hexorb::people::People;

use crate::frame::{SIZE_PX, race_frames};
use crate::race::{Target, race, report, report_count, seconds};
use crate::world::{MAKING, make, peopled_file};

/// Each view's name, altitude in km and tilt in degrees.
const VIEWS: [(&str, f64, f64); 8] = [
    ("the whole planet", 15_800.0, 0.0),
    ("level 8", 1200.0, 0.0),
    ("level 10", 290.0, 0.0),
    ("level 11", 150.0, 0.0),
    ("level 12", 80.0, 0.0),
    ("level 14", 20.0, 0.0),
    ("a capital on level 16", 5.0, 0.0),
    ("the same, tilted", 2.0, 74.0),
];

pub fn run() {
    let (world, (file, middle)) = (make(), peopled_file());
    // Each round opens the world anew, so it starts with empty caches.
    let mut view = || {
        let file = WorldFile::from_bytes(&file).unwrap();
        let people = file.people().unwrap();
        seconds(|| bench::map_level_10(people, middle))
    };
    let [stored, view, making] =
        race(7, [&mut || seconds(|| People::new(&world, 1.0)), &mut view, &mut || seconds(make)]);
    report("the stored rank, on all cores", stored, MAKING, making, Target::AtMostTimes(1.0));
    report(
        "the places and roads of a new view of 40 × 30 hexes on level 10",
        view,
        MAKING,
        making,
        Target::AtMostTimes(1.0),
    );
    report_count("bytes in the file of a peopled world", file.len(), 5_000_000, "under 5 MB");

    let [mut peopled, mut bare] =
        [false, true].map(|bare| Frames::of_people(bare, SIZE_PX).unwrap());
    for (name, altitude_km, tilt_deg) in VIEWS {
        peopled.look_at(middle, altitude_km, tilt_deg).unwrap();
        bare.look_at(middle, altitude_km, tilt_deg).unwrap();
        let [with, without] = race_frames(21, &mut peopled, &mut bare);
        report(
            &format!("a frame with the people: {name}"),
            with,
            "the same view bare",
            without,
            Target::AtMostTimes(1.5),
        );
    }
}
