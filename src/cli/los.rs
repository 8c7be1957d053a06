//! `hexorb los`.

use std::path::PathBuf;

use serde::Serialize;

use super::map_file::{self, SightOptions};
use super::{Failure, terminal};
use crate::panzer::Map;

#[derive(clap::Args)]
pub(super) struct Options {
    /// A Panzer map
    map: PathBuf,
    /// The observer's hex, such as 1006
    #[arg(allow_hyphen_values = true)]
    from: String,
    /// The target's
    #[arg(allow_hyphen_values = true)]
    to: String,
    #[command(flatten)]
    sight: SightOptions,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    visible: bool,
    range: u32,
    path: Vec<String>,
    blocked_by: Vec<String>,
    /// One for each blocker.
    reasons: Vec<String>,
    #[serde(skip)]
    range_in_words: String,
}

pub(super) fn run(options: &Options) -> Result<(), Failure> {
    let report = on_hexes(&map_file::open(&options.map)?.map, options)?;
    if options.json {
        return terminal::print_json(&report);
    }
    let verdict = if report.visible { "visible" } else { "blocked" };
    let reasons: String = report.reasons.iter().map(|reason| format!("{reason}\n")).collect();
    terminal::print(&format!(
        "{verdict}, {}\npath: {}\n{reasons}",
        report.range_in_words,
        report.path.join(" ")
    ))
}

fn on_hexes(map: &Map, options: &Options) -> Result<Report, Failure> {
    let (from, to) = (map.on_map(options.from.parse()?)?, map.on_map(options.to.parse()?)?);
    let sight = map.sight(from, to, options.sight.hex_rules()?).expect("both ends are on the map");
    Ok(Report {
        visible: sight.visible,
        range: from.distance(to),
        path: sight.path.iter().map(|&hex| map.id(hex).to_string()).collect(),
        blocked_by: sight.blockers.iter().map(|blocker| map.place_of(blocker)).collect(),
        reasons: sight.blockers.iter().map(|blocker| map.reason(&sight, blocker)).collect(),
        range_in_words: crate::style::words::hex_range(from.distance(to), map.hex_size_m),
    })
}
