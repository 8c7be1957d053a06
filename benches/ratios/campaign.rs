//! Finding a route, finding a field of view on the planet, and drawing a world that has been played in.

use hexorb::bench::{self, Frames};
use hexorb::files::WorldFile;
use hexorb::grid::{CellId, Level};

use crate::frame::{SIZE_PX, race_frames};
use crate::race::{Target, race, report, seconds};
use crate::world::{MAKING, make, peopled_file};

/// Walks on the default world, each with its target as a multiple of the time to make that world. The first three start
/// at the largest inland capital. The last crosses rough country, where the search must widen far beyond its corridor.
const ROUTES: [(&str, [&str; 2], Option<f64>); 4] = [
    ("route", ["L10-H-973-729", "L10-D-969-0"], Some(0.82)),
    ("route", ["L12-H-3891-2916", "L12-H-3689-2617"], Some(1.82)),
    ("route", ["L14-H-15565-11664", "L14-H-15460-11365"], Some(2.08)),
    ("hard route", ["L10-F-560-208", "L10-F-824-51"], None),
];

pub fn run() {
    let (world, (file, middle)) = (make(), peopled_file());
    // Each round opens the world anew, so it starts with empty caches.
    let opened = || WorldFile::from_bytes(&file).unwrap();

    for (kind, ends, max_times) in ROUTES {
        let [from, to] = ends.map(|id| id.parse::<CellId>().unwrap());
        let mut route = || {
            let file = opened();
            let people = file.people().unwrap();
            seconds(|| bench::route(people, from, to))
        };
        let [ours, making] = race(5, [&mut route, &mut || seconds(make)]);
        let hexes = bench::route(opened().people().unwrap(), from, to).expect("there is no way");
        let work = format!("a {kind} of {hexes} hexes on level {}", from.level());
        report(&work, ours, MAKING, making, max_times.map_or(Target::None, Target::AtMostTimes));
    }

    for (level, eye_m) in [(13, 2.0), (13, 4000.0), (16, 2.0), (16, 4000.0)] {
        let from = CellId::at(middle, Level::new(level).unwrap());
        let mut field = || {
            let world = make();
            seconds(|| bench::field_of_300(&world, from, eye_m))
        };
        let [ours, making] = race(5, [&mut field, &mut || seconds(make)]);
        let seen = bench::field_of_300(&world, from, eye_m);
        let work =
            format!("a field of 300 cells on level {level} from {eye_m} m, which sees {seen}");
        report(&work, ours, MAKING, making, Target::AtMostTimes(1.0));
    }

    for (players, name) in [(false, "the game master's"), (true, "the players'")] {
        let [mut with, mut without] =
            [true, false].map(|full| Frames::of_play(middle, full, players, SIZE_PX).unwrap());
        for (altitude_km, view) in [(290.0, "on level 10"), (3000.0, "of all of it")] {
            with.look_at(middle, altitude_km, 0.0).unwrap();
            without.look_at(middle, altitude_km, 0.0).unwrap();
            let [ours, plain] = race_frames(21, &mut with, &mut without);
            let work =
                format!("{name} frame with 100,000 revealed hexes and 10,000 of road, {view}");
            report(&work, ours, "the same without them", plain, Target::AtMostTimes(1.5));
        }
    }
    edited_view();
}

/// Each round starts with none of the view's ground refined.
fn edited_view() {
    let arrived = |full: bool| {
        let (mut frames, middle) = Frames::of_campaign(full, SIZE_PX).unwrap();
        (seconds(|| frames.look_at(middle, 573.0, 0.0).unwrap()), frames)
    };
    let (rival, target) = ("the same view without them", || Target::AtMostTimes(1.5));
    let [empty, full] = race(5, [&mut || arrived(false).0, &mut || arrived(true).0]);
    let work = "refining and drawing a view of 10,000 markers and 100,000 edited cells";
    report(work, full, rival, empty, target());
    let [mut empty, mut full] = [false, true].map(|full| arrived(full).1);
    let [empty, full] = race_frames(61, &mut empty, &mut full);
    report("each later frame of it", full, rival, empty, target());
}
