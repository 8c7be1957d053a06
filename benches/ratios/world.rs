//! Making, opening and importing a world, and the work on it that a user waits for.

#[path = "../../tests/product/azgaar_export.rs"]
mod azgaar_export;

use hexorb::bench;
use hexorb::files::WorldFile;
use hexorb::grid::{CellId, Level, Mesh};
use hexorb::people::People;
use hexorb::world::{Settings, World};
use noise::{Fbm, MultiFractal, NoiseFn, Perlin};

use crate::race::{Target, race, report, seconds};
use crate::{child, memory};

/// The name of [`make`] in the table, where it is the baseline of many rows.
pub const MAKING: &str = "making the world";

/// Generates the default world.
pub fn make() -> World {
    World::new(&Settings::default())
}

/// Prints a row that compares the seconds that `work` returns with those of making a world.
pub fn against_making(name: &str, target: Target, mut work: impl FnMut() -> f64) {
    let [ours, making] = race(5, [&mut work, &mut || seconds(make)]);
    report(name, ours, MAKING, making, target);
}

pub fn run() {
    let mesh = Mesh::new(Level::new(7).unwrap()).unwrap();
    let fbm = Fbm::<Perlin>::new(1).set_octaves(8);
    let noise = || mesh.centres().iter().map(|centre| fbm.get(centre.map(f64::from))).sum::<f64>();
    let [making, all_noise] = race(7, [&mut || seconds(make), &mut || seconds(noise)]);
    let rival = "`noise`'s 8-octave `Fbm` over level 7, on one core";
    report("a new world", making, rival, all_noise, Target::AtMostTimes(6.0));
    memory::report("its peak memory", child::measure("world"), None);

    let (world, mut file) = (make(), Vec::new());
    WorldFile::from(make()).write(&mut file).unwrap();
    let open = || WorldFile::from_bytes(&file).unwrap().into_world();
    against_making("opening a saved world", Target::None, || seconds(open));
    against_making("its realms, cities and highways", Target::None, || {
        seconds(|| People::new(&world, 1.0))
    });

    let capital = CellId::at(bench::heartland(&People::new(&world, 1.0).unwrap()), Level::MAX);
    against_making("a field of view of radius 300 on level 16", Target::None, || {
        let world = open();
        seconds(|| bench::field_of_300(&world, capital, 4000.0))
    });

    let map = tempfile::NamedTempFile::new().unwrap();
    let export = azgaar_export::export([142, 71], [90.0, -90.0], [-180.0, 180.0]);
    std::fs::write(&map, export.to_string()).unwrap();
    against_making("importing an Azgaar map of 10,082 cells", Target::AtMostTimes(3.0), || {
        seconds(|| bench::import(map.path()).unwrap())
    });
}
