//! `hexorb fov`: lists the cells that are visible from one cell.

use std::path::PathBuf;

use crate::arena::{exact_field, square_name};
use crate::cli::map_file::MapFile;
use crate::cli::options::given::GivenFlags;
use crate::cli::options::map_sight::MapSightOptions;
use crate::cli::options::planet_sight::{PlanetOptions, open_map, warn_of_unused_flags};
use crate::cli::options::values::integer;
use crate::cli::{Failure, terminal};
use crate::world::viewshed::Viewshed;

#[derive(clap::Args)]
pub(crate) struct FovOptions {
    /// A Panzer map, a MegaMek board, an arena, or the word `planet`
    map: PathBuf,
    /// The observer's cell: a hex such as 1006 or C2, a square as X,Y, or on the planet an id, LAT,LON or a name
    #[arg(allow_hyphen_values = true)]
    from: String,
    /// The most steps to look [default: the whole map]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = integer::<u32>("range", "use a whole number of steps, 0 or more"))]
    range: Option<u32>,
    #[command(flatten)]
    sight: MapSightOptions,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    planet: PlanetOptions,
}

pub(crate) fn run(options: &FovOptions, given: &mut GivenFlags) -> Result<(), Failure> {
    let map = open_map(&options.map)?;
    warn_of_unused_flags(given, &options.sight, map.as_ref());
    let Some(map) = map else {
        let (world, sight_options, [from]) =
            options.planet.open([&options.from], &options.sight)?;
        let viewshed = Viewshed::new(&world, sight_options, from, options.range)
            .map_err(|error| Failure::Usage(format!("{error}, or give --range")))?;
        let seen = viewshed.field(&world, |_| true);
        return print(seen.iter().map(ToString::to_string), options.json);
    };
    let range = options.range.unwrap_or(u32::MAX);
    let sight = &options.sight;
    match map {
        MapFile::Panzer(loaded) => {
            let (map, from) = (&loaded.map, loaded.map.hex_named(&options.from)?);
            let rules = options.planet.hex_rules(sight)?;
            let seen = map.seen_from(&[map.eye_in(from, rules)], range, rules);
            print(seen.iter().map(|(id, _)| map.id_style().text(id)), options.json)
        }
        MapFile::Arena(arena) => {
            let from = arena.square(&options.from)?;
            let board = arena.obstacles();
            let seen = match sight.fan(&board, from)? {
                Some(fan) => fan.seen,
                None => exact_field(&board, from, arena.robots.iter().copied(), sight.pair()),
            };
            let in_range = seen.iter().filter(|square| square.distance(from) <= range);
            print(in_range.map(square_name), options.json)
        }
    }
}

/// Prints the cells' names. There may be millions, so the JSON is written directly; no name needs escaping.
fn print(names: impl Iterator<Item = String>, json: bool) -> Result<(), Failure> {
    let [start, between, end] =
        if json { ["{\"visible\":[\"", "\",\"", "\"]}\n"] } else { ["", "\n", "\n"] };
    let mut text = String::new();
    for (k, name) in names.enumerate() {
        text.extend([if k == 0 { start } else { between }, &name]);
    }
    terminal::print(&(text + end))
}
