//! `hexorb fov`.

use std::path::PathBuf;

use serde::Serialize;

use super::map_file::{self, SightOptions};
use super::{Failure, terminal};
use crate::ValueError;

#[derive(clap::Args)]
pub(super) struct Options {
    /// A Panzer map
    map: PathBuf,
    /// The observer's hex, such as 1006
    #[arg(allow_hyphen_values = true)]
    from: String,
    /// The most steps to look [default: the whole map]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = range)]
    range: Option<u32>,
    #[command(flatten)]
    sight: SightOptions,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn range(text: &str) -> Result<u32, ValueError> {
    text.trim()
        .parse()
        .map_err(|_| ValueError::new("range", text, "use a whole number of steps, 0 or more"))
}

#[derive(Serialize)]
struct Report {
    visible: Vec<String>,
}

pub(super) fn run(options: &Options) -> Result<(), Failure> {
    let range = options.range.unwrap_or(u32::MAX);
    let map = map_file::open(&options.map)?.map;
    let seen =
        map.seen_from([map.on_map(options.from.parse()?)?], range, options.sight.hex_rules()?);
    let visible: Vec<String> = seen.ids().map(|id| id.to_string()).collect();
    if options.json {
        terminal::print_json(&Report { visible })
    } else {
        terminal::print(&(visible.join("\n") + "\n"))
    }
}
