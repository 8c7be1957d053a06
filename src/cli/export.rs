//! `hexorb export`.

use std::path::PathBuf;

use super::world_options::WorldOptions;
use super::{Failure, terminal};
use crate::ValueError;
use crate::export::{Export, FINEST_LEVEL, has_extension};
use crate::grid::Level;
use crate::world::{Relief, World};

#[derive(clap::Args)]
pub(super) struct Options {
    /// The file to write; its extension, .obj or .csv, picks the format
    out: PathBuf,
    /// The level whose cells are written, 0 to 10
    #[arg(long, value_name = "N", default_value = "5", allow_hyphen_values = true, value_parser = level)]
    level: Level,
    /// Raise a mesh's land to X times its true height, 0 to 200; 0 gives the unit sphere
    #[arg(long, value_name = "X", default_value = "0", allow_hyphen_values = true)]
    relief: Relief,
    #[command(flatten)]
    world: WorldOptions,
}

/// A level that exists but is too fine gets its own message, from [`Export::new`].
fn level(text: &str) -> Result<Level, ValueError> {
    text.parse().map_err(|_| {
        ValueError::new("level", text, format!("exports take levels 0 to {FINEST_LEVEL}"))
    })
}

pub(super) fn run(options: &Options) -> Result<(), Failure> {
    let export = Export::new(&options.out, options.level, options.relief)?;
    let settings = options.world.settings()?;
    if options.relief.times() > 0.0 && !has_extension(&options.out, "obj") {
        terminal::say("warning: --relief changes only a mesh");
    }
    Ok(terminal::with_progress(|progress| export.run(&World::new(&settings), progress))?)
}
