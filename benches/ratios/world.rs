//! Making a world, opening one, and refining it.

use hexorb::bench;
use hexorb::grid::{Level, Mesh};
use hexorb::world::{Settings, World};
use noise::{Fbm, MultiFractal, NoiseFn, Perlin};

use crate::memory;
use crate::race::{Target, race, report, seconds};

pub fn make() -> World {
    World::new(&Settings::default())
}

pub fn run() {
    let points: Vec<[f64; 3]> = Mesh::new(Level::new(7).unwrap())
        .unwrap()
        .centres()
        .iter()
        .map(|centre| centre.map(f64::from))
        .collect();
    let (fbm, world) = (Fbm::<Perlin>::new(1).set_octaves(8), make());
    let (file, mut cells) = (bench::world_file(&world).unwrap(), 0);
    let refine = bench::land_tile_refiner(&world);
    let [making, opening, refining, noise] = race(
        7,
        [
            &mut || seconds(make),
            &mut || seconds(|| bench::open_world(&file).unwrap()),
            &mut || seconds(|| cells = refine()),
            &mut || seconds(|| points.iter().map(|&point| fbm.get(point)).sum::<f64>()),
        ],
    );
    report(
        "a whole new world, on all cores",
        making,
        "8-octave `Fbm` over the base level, on one",
        noise,
        Target::AtMostTimes(6.0),
    );
    memory::report("its peak memory", memory::of_child("world"), Some(150.0), "under 150 MB");
    report("opening a saved world", opening, "making it", making, Target::TimesFaster(1.0));
    report(
        "one cell of a level-16 land tile, with its rivers",
        refining / cells as f64,
        "one 8-octave sample",
        noise / points.len() as f64,
        Target::AtMostTimes(0.25),
    );
}
