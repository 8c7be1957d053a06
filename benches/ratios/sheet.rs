//! Printing a sheet, and stocking its region.

use hexorb::bench;
use hexorb::people::People;

use crate::race::{Target, race, report, report_count, seconds};
use crate::world::make;

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let (path, middle) =
        (folder.path().join("sheet.pdf"), bench::heartland(&People::new(&make(), 1.0).unwrap()));
    // Each round has a new world, so it starts with empty caches, and makes its own people.
    let sheet = |size: [u32; 2], hex_mm: Option<f64>, markers: usize| {
        let world = make();
        seconds(|| bench::export_game_map(&world, middle, size, hex_mm, markers, &path).unwrap())
    };
    let mut atlas = || {
        let world = make();
        seconds(|| bench::export_sheet(&world, middle, [40, 30], None, 0, &path).unwrap())
    };
    let mut stock = || {
        let world = make();
        seconds(|| bench::stock(&world, middle, [40, 30]).unwrap())
    };
    let [atlas, stocking, game_map] =
        race(5, [&mut atlas, &mut stock, &mut || sheet([40, 30], None, 0)]);
    let name = "a peopled A3 game map of 40 × 30 hexes on level 10, with its key";
    report(name, game_map, "the atlas look", atlas, Target::AtMostTimes(0.66));
    let size_bytes = path.metadata().unwrap().len() as usize;
    report_count("bytes in that game map's PDF", size_bytes, 3_000_000, "under 3 MB");
    report("stocking those hexes", stocking, "printing them", game_map, Target::AtMostTimes(1.0));

    let [many, few] =
        race(3, [&mut || sheet([126, 95], Some(7.5), 0), &mut || sheet([40, 30], Some(7.5), 0)]);
    report(
        "a game map of 126 × 95 hexes of 7.5 mm",
        many,
        "a tenth as many",
        few,
        Target::AtMostTimes(12.0),
    );
    let [many, few] =
        race(3, [&mut || sheet([40, 30], None, 30_000), &mut || sheet([40, 30], None, 3000)]);
    report(
        "a game map with 30,000 markers",
        many,
        "a tenth as many",
        few,
        Target::AtMostTimes(12.0),
    );
}
