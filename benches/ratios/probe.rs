//! A program that times one piece of work for each line of its input, and prints the seconds that it took.
//!
//! `scripts/compare-release` builds this same file inside an earlier version of hexorb, so it may use only what that
//! version has too.

use std::cell::LazyCell;
use std::time::Instant;

use hexorb::bench::{self, Frames};
use hexorb::grid::{LatLon, Level};
use hexorb::world::{Settings, World};

const SIZE_PX: [u32; 2] = [1280, 800];

/// The seconds that `work` takes. Dropping its result is not counted.
pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    let result = std::hint::black_box(work());
    let elapsed = started.elapsed().as_secs_f64();
    drop(result);
    elapsed
}

/// Answers each line of the standard input, until that ends.
pub fn main() {
    // Each line has a new world, so that its caches are empty.
    let generated = || World::new(&Settings::default());
    let folder = tempfile::tempdir().unwrap();
    let mut frames = LazyCell::new(|| Frames::of_people(false, SIZE_PX).unwrap());
    let heartland = LazyCell::new(|| {
        bench::heartland(&hexorb::people::People::new(&generated(), 1.0).unwrap())
    });
    for line in std::io::stdin().lines() {
        let elapsed_s = match Vec::from_iter(line.unwrap().split(' '))[..] {
            ["start", who] => seconds(|| {
                let mut frames = Frames::of_people(who == "bare", SIZE_PX).unwrap();
                frames.draw().unwrap();
                frames
            }),
            ["tiles", across] => {
                let across: i32 = across.parse().unwrap();
                let places = bench::inland_cells(&generated());
                let (world, mut cells) = (generated(), 0);
                let places = places.iter().take(if across == 1 { 32 } else { 8 });
                let refine = |&place| cells += bench::refine_tiles(&world, place, across);
                seconds(|| places.for_each(refine)) * (64.0 * 64.0) / cells as f64
            }
            ["atlas"] => {
                let (world, middle, path) = (generated(), *heartland, folder.path().join("a.pdf"));
                seconds(|| bench::export_sheet(&world, middle, [40, 30], None, 0, &path).unwrap())
            }
            ["obj"] => {
                let (world, path) = (generated(), folder.path().join("a.obj"));
                let level = Level::new(8).unwrap();
                let elapsed_s = seconds(|| bench::export_obj(&world, level, &path).unwrap());
                std::fs::remove_file(path).unwrap();
                elapsed_s
            }
            ["route", from, to] => {
                let people = hexorb::people::People::new(&generated(), 1.0).unwrap();
                let [from, to] = [from, to].map(|id| id.parse().unwrap());
                seconds(|| bench::route(&people, from, to).expect("there is no way"))
            }
            ["frame", lat, lon, altitude_km, tilt_deg] => {
                let [lat, lon, altitude_km, tilt_deg] =
                    [lat, lon, altitude_km, tilt_deg].map(|word| word.parse().unwrap());
                let (frames, place) = (&mut *frames, LatLon::new(lat, lon).unwrap());
                seconds(|| frames.look_at(place, altitude_km, tilt_deg).unwrap())
            }
            ref words => panic!("no work is called {words:?}"),
        };
        println!("{elapsed_s}");
    }
}
