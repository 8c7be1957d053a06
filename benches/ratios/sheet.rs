//! Printing a sheet.

use hexorb::bench;
use hexorb::people::People;

use crate::race::{Target, race, report, report_count, seconds};
use crate::world::{MAKING, make};

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let (path, middle) =
        (folder.path().join("sheet.pdf"), bench::heartland(&People::new(&make(), 1.0).unwrap()));
    // Each round has a new world, so it starts with empty caches, and makes its own people.
    let sheet = |size: [u32; 2], hex_mm: Option<f64>, markers: usize| {
        let world = make();
        seconds(|| bench::export_sheet(&world, middle, size, hex_mm, markers, &path).unwrap())
    };
    let [ours, making] = race(5, [&mut || sheet([40, 30], None, 0), &mut || seconds(make)]);
    let name = "a peopled A3 sheet of 40 × 30 hexes on level 10, with its key";
    report(name, ours, MAKING, making, Target::AtMostTimes(4.0));
    let size_bytes = path.metadata().unwrap().len() as usize;
    report_count("bytes in that PDF", size_bytes, 5_000_000, "under 5 MB");

    let [many, few] =
        race(3, [&mut || sheet([126, 95], Some(7.5), 0), &mut || sheet([40, 30], Some(7.5), 0)]);
    report(
        "a sheet of 126 × 95 hexes of 7.5 mm",
        many,
        "a tenth as many",
        few,
        Target::AtMostTimes(12.0),
    );
    let [many, few] =
        race(3, [&mut || sheet([40, 30], None, 30_000), &mut || sheet([40, 30], None, 3000)]);
    report("a sheet with 30,000 markers", many, "a tenth as many", few, Target::AtMostTimes(12.0));
}
