//! Making a world, opening one, and refining it.

use hexorb::bench;
use hexorb::files::WorldFile;
use hexorb::grid::{CellSet, Level, Mesh};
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
    let (mut file, mut cells) = (Vec::new(), 0);
    WorldFile::from(make()).write(&mut file).unwrap();
    let refine = bench::land_tile_refiner(&world);
    let [making, opening, refining, noise] = race(
        7,
        [
            &mut || seconds(make),
            &mut || seconds(|| WorldFile::from_bytes(&file).unwrap()),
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
    read_level_8();
}

/// On a world of refinement 1, `World::ground` still does for each cell just what the first release did.
fn read_level_8() {
    let bytes = include_bytes!("../../tests/fixtures/world-1.hexorb");
    let world = WorldFile::from_bytes(bytes).unwrap().into_world();
    let level = Level::new(8).unwrap();
    let [arrays, reader, one_by_one] = race(
        3,
        [
            &mut || seconds(|| world.ground_arrays(&CellSet::planet(level)).unwrap()),
            &mut || {
                let mut reader = world.reader();
                seconds(|| level.cells().map(|cell| reader.ground(cell).elevation_m).sum::<f64>())
            },
            &mut || {
                seconds(|| level.cells().map(|cell| world.ground(cell).elevation_m).sum::<f64>())
            },
        ],
    );
    let rival = "`World::ground` for each cell";
    report(
        "all of level 8 as arrays, on all cores",
        arrays,
        rival,
        one_by_one,
        Target::TimesFaster(10.0),
    );
    report("the same through a `Reader`, on one", reader, rival, one_by_one, Target::None);
}
