//! Importing a world from Azgaar's Fantasy Map Generator.

#[path = "../../tests/product/azgaar_export.rs"]
mod azgaar_export;

use hexorb::bench;

use crate::race::{Target, race, report, seconds};
use crate::world::{MAKING, make};

pub fn run() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (what, lats, lons) in [
        ("a continent", [62.0, 8.0], [-54.0, 54.0]),
        ("the whole planet", [90.0, -90.0], [-180.0, 180.0]),
    ] {
        let text = azgaar_export::export([142, 71], lats, lons).to_string();
        std::fs::write(&file, &text).unwrap();
        let [ours, making] = race(
            7,
            [&mut || seconds(|| bench::import(file.path()).unwrap()), &mut || seconds(make)],
        );
        let work = format!(
            "importing {what} of 10,082 cells and {:.1} MB, with its people",
            text.len() as f64 / 1e6
        );
        report(&work, ours, MAKING, making, Target::AtMostTimes(3.0));
    }
}
