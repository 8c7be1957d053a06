//! `hexorb view`: opens the window on the last world and view, except where flags override them.

use std::ffi::OsString;

use clap::Parser;

use crate::app::Launch;
use crate::app::documents::preferences::{self, RestoredSettings};
use crate::app::documents::remembered_view::{self, Flag};
use crate::cli::Failure;
use crate::cli::options::view::ViewOptions;
use crate::people::Audience;

/// In each pair, typing any flag of the first list discards the remembered flags of the second.
const REPLACES: [(&[&str], &[&str]); 18] = [
    (
        &["seed", "heightmap", "import", "preset", "world"],
        &["at", "altitude-km", "tilt", "heading"],
    ),
    (&["seed", "import"], &["heightmap", "height-range"]),
    (&["seed", "heightmap", "import"], &["invert", "turn", "centre", "width", "rest"]),
    (&["heightmap"], &["plates"]),
    (&["heightmap", "height-range", "import"], &["height-range", "land", "ruggedness"]),
    (&["preset"], &["land", "plates", "ruggedness", "warmth", "wetness"]),
    (GENERATOR, &["world"]),
    (&["world"], GENERATOR),
    (&["world"], &["sea-level", "turn", "centre", "width"]),
    (&["import"], &["sea-level"]),
    (&["world", "radius-km", "hex-size"], &["radius-km", "altitude-km"]),
    (&["hex-size"], &["level", "unit", "outline-level"]),
    (&["seed", "world", "heightmap", "import"], &["people", "people-roll"]),
    (&["shape"], &["relief", "level"]),
    (
        SOLID_CELLS,
        &["goldberg", "rings", "hexes", "shape", "relief", "level", "altitude-km", "tilt"],
    ),
    (&["shape", "level", "hex-size"], &["goldberg"]),
    (&["shape", "seed", "heightmap", "import", "preset", "world"], &["rings", "hexes"]),
    (&["rings", "hexes", "region"], &["heading"]),
];
/// The flags that choose the solid's cells.
const SOLID_CELLS: &[&str] = &["cells", "goldberg", "rings", "hexes", "region"];
/// The flags that describe a generated world, as opposed to a saved one.
const GENERATOR: &[&str] = &[
    "seed",
    "land",
    "preset",
    "plates",
    "ruggedness",
    "warmth",
    "wetness",
    "heightmap",
    "height-range",
    "invert",
    "import",
    "rest",
];

#[derive(Parser)]
struct MergedArguments {
    #[command(flatten)]
    view: ViewOptions,
}

/// Opens the window. `given` holds the raw arguments that `options` was parsed from.
pub(crate) fn run(options: &ViewOptions, given: &[OsString]) -> Result<(), Failure> {
    let folder = preferences::folder();
    let (remembered, mut warning) =
        folder.as_deref().map(RestoredSettings::load).unwrap_or_default();
    let given = given.strip_prefix(&["view".into()]).unwrap_or(given);
    let kept: Vec<Flag> =
        remembered.flags.iter().filter(|flag| !is_replaced(flag, given)).cloned().collect();
    let words = ["hexorb".to_owned()].into_iter().chain(remembered_view::arguments(&kept));
    let arguments = words.map(OsString::from);
    let merged = MergedArguments::try_parse_from(arguments.chain(given.iter().cloned()))
        .map_err(|error| Failure::Usage(crate::cli::arguments::one_line(&error)));
    let mut launch = match merged.and_then(|merged| merged.view.launch()) {
        Ok(launch) => launch,
        Err(Failure::Failed(reason) | Failure::Usage(reason)) => {
            warning = Some(format!("the last world and view could not be restored: {reason}"));
            let mut launch = options.launch()?;
            if kept.iter().any(|(name, _)| name == "players") {
                launch.view.audience = Audience::Players;
            }
            launch
        }
    };
    // A world's own unit takes precedence over the remembered one.
    if let Some(hexes) = launch.campaign.hexes {
        launch.view.unit = options.unit.unwrap_or(hexes.unit);
    }
    let warning = launch.warning.clone().or(warning);
    let RestoredSettings { recent, tried, window: window_size, .. } = remembered;
    Ok(crate::app::open(Launch { warning, home: folder, recent, tried, window_size, ..launch })?)
}

/// Whether the typed arguments override a remembered flag.
fn is_replaced((name, value): &Flag, given: &[OsString]) -> bool {
    let mut names = given
        .iter()
        .filter_map(|argument| argument.to_str()?.strip_prefix("--")?.split('=').next());
    // A switch has no flag that turns it off, so giving any flag resets it. `--players` stays, to keep secrets hidden.
    names.any(|given| {
        (value.is_none() && name != "players")
            || given == name
            || REPLACES
                .iter()
                .any(|(typed, old)| typed.contains(&given) && old.contains(&name.as_str()))
    })
}
