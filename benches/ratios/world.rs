//! Making a world, opening one, and reading its ground.

use hexorb::bench;
use hexorb::files::WorldFile;
use hexorb::grid::{CellId, CellSet, LatLon, Level, Mesh};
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

/// The file of the default world with its people, and the position of its largest inland city.
pub fn peopled_file() -> (Vec<u8>, LatLon) {
    let (file, mut bytes) = (WorldFile::from(make()).with_people(1.0).unwrap(), Vec::new());
    file.write(&mut bytes).unwrap();
    (bytes, bench::heartland(file.people().unwrap()))
}

/// A world of refinement 1.
fn first_release_world() -> World {
    let bytes = include_bytes!("../../tests/fixtures/world-1.hexorb");
    WorldFile::from_bytes(bytes).unwrap().into_world()
}

pub fn run() {
    let mesh = Mesh::new(Level::new(7).unwrap()).unwrap();
    let points: Vec<[f64; 3]> = mesh.centres().iter().map(|centre| centre.map(f64::from)).collect();
    let fbm = Fbm::<Perlin>::new(1).set_octaves(8);
    let noise = || seconds(|| points.iter().map(|&point| fbm.get(point)).sum::<f64>());
    let mut file = Vec::new();
    WorldFile::from(make()).write(&mut file).unwrap();
    let open = || WorldFile::from_bytes(&file).unwrap().into_world();

    let [making, opening, all_noise] =
        race(7, [&mut || seconds(make), &mut || seconds(open), &mut || noise()]);
    let rival = "8-octave `Fbm` over the base level, on one";
    report("a whole new world, on all cores", making, rival, all_noise, Target::AtMostTimes(6.0));
    memory::report("its peak memory", child::measure("world"), Some(150.0), "under 150 MB");
    report("opening a saved world", opening, "making it", making, Target::TimesFaster(1.0));
    refine(open, || noise() / points.len() as f64);
    read_level_8();
}

/// Every round opens the world anew, so it starts with empty caches and pays for all the coarser levels.
fn refine(open: impl Fn() -> World, sample_s: impl Fn() -> f64) {
    let places = bench::inland_cells(&open());
    let (old_world, few) = (first_release_world(), &places[..8]);
    let old_places = bench::inland_cells(&old_world);
    let walks: Vec<CellId> =
        few.iter().flat_map(|place| place.rings().take(80).flatten()).collect();
    let tiles = |world: &World, places: &[CellId], across: i32| {
        let mut cells = 0;
        let all =
            || cells = places.iter().map(|&place| bench::refine_tiles(world, place, across)).sum();
        seconds(all) / cells as f64
    };
    let each = |cells: &[CellId]| {
        let world = open();
        seconds(|| cells.iter().map(|&cell| world.ground(cell).elevation_m).sum::<f64>())
            / cells.len() as f64
    };
    let [tile, lone_tile, walk, cold, old_tile, sample] = race(
        7,
        [
            &mut || tiles(&open(), few, 4),
            &mut || tiles(&open(), &places, 1),
            &mut || each(&walks),
            &mut || each(&places),
            &mut || tiles(&old_world, &old_places, 1),
            &mut || sample_s(),
        ],
    );
    for (work, cell_s, target) in [
        ("one cell of 4 × 4 level-16 land tiles, with their rings", tile, Target::AtMostTimes(1.0)),
        ("the same for a lone tile", lone_tile, Target::None),
        ("the same on refinement 1", old_tile, Target::AtMostTimes(0.25)),
        ("one cell of a walk through `World::ground`", walk, Target::AtMostTimes(3.0)),
        ("one level-16 cell from a cold cache", cold, Target::AtMostTimes(10_000.0)),
    ] {
        report(work, cell_s, "one 8-octave sample", sample, target);
    }
}

/// On a world of refinement 1, `World::ground` still does for each cell just what the first release did.
fn read_level_8() {
    let world = first_release_world();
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
        "all of level 8 of refinement 1 as arrays, on all cores",
        arrays,
        rival,
        one_by_one,
        Target::TimesFaster(10.0),
    );
    report("the same through a `Reader`, on one", reader, rival, one_by_one, Target::None);
}
