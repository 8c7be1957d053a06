//! Finding a route, finding a field of view on the planet, and drawing a world that has been played in.

use hexorb::bench::{self, Frames};
use hexorb::files::WorldFile;
use hexorb::grid::{CellId, Level};
use hexorb::people::People;

use crate::frame::SIZE_PX;
use crate::race::{Target, race, report, seconds};
use crate::world::make;

const WORLD: &str = "making the world";

pub fn run() {
    let (world, mut file) = (make(), Vec::new());
    let middle = bench::heartland(&People::new(&world, 1.0).unwrap());
    WorldFile::from(make()).with_people(1.0).unwrap().write(&mut file).unwrap();
    // Each round opens the world anew, so it starts with empty caches.
    let opened = || WorldFile::from_bytes(&file).unwrap();

    for level in [10, 12, 14].map(|number| Level::new(number).unwrap()) {
        let (from, file) = (CellId::at(middle, level), opened());
        let people = file.people().unwrap();
        let mut goals = (200..300)
            .rev()
            .step_by(10)
            .flat_map(|ring| from.rings().nth(ring).unwrap().into_iter().step_by(97));
        let is_long = |&to: &CellId| {
            bench::route(people, from, to).is_some_and(|hexes| (300..360).contains(&hexes))
        };
        let to = goals.find(is_long).expect("there is no way that long");
        let mut route = || {
            let file = opened();
            let people = file.people().unwrap();
            seconds(|| bench::route(people, from, to))
        };
        let [own, making] = race(5, [&mut route, &mut || seconds(make)]);
        let work = format!(
            "a route of {} hexes on level {level}",
            bench::route(people, from, to).unwrap()
        );
        report(&work, own, WORLD, making, Target::AtMostTimes(1.0));
    }

    for (level, eye_m) in [(13, 2.0), (13, 4000.0), (16, 2.0), (16, 4000.0)] {
        let from = CellId::at(middle, Level::new(level).unwrap());
        let mut field = || {
            let world = make();
            seconds(|| bench::field_of_300(&world, from, eye_m))
        };
        let [own, making] = race(5, [&mut field, &mut || seconds(make)]);
        let seen = bench::field_of_300(&world, from, eye_m);
        let work =
            format!("a field of 300 cells on level {level} from {eye_m} m, which sees {seen}");
        report(&work, own, WORLD, making, Target::AtMostTimes(1.0));
    }

    for (players, name) in [(false, "the game master's"), (true, "the players'")] {
        let [mut with, mut without] =
            [true, false].map(|full| Frames::of_play(middle, full, players, SIZE_PX).unwrap());
        for (altitude_km, view) in [(290.0, "on level 10"), (3000.0, "of all of it")] {
            with.look_at(middle, altitude_km, 0.0).unwrap();
            without.look_at(middle, altitude_km, 0.0).unwrap();
            let [own, plain] = race(
                21,
                [&mut || seconds(|| with.draw().unwrap()), &mut || {
                    seconds(|| without.draw().unwrap())
                }],
            );
            let work =
                format!("{name} frame with 100,000 revealed hexes and 10,000 of road, {view}");
            report(&work, own, "the same without them", plain, Target::AtMostTimes(1.5));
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
    let [empty, full] = race(
        61,
        [&mut || seconds(|| empty.draw().unwrap()), &mut || seconds(|| full.draw().unwrap())],
    );
    report("each later frame of it", full, rival, empty, target());
}
