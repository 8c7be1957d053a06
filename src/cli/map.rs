//! `hexorb map`.

use std::path::{Path, PathBuf};

use super::options::size;
use super::world_options::WorldOptions;
use super::{Failure, terminal};
use crate::grid::{LatLon, Region};
use crate::io::atomic_file::AtomicFile;
use crate::panzer;

#[derive(clap::Args)]
pub(super) struct Options {
    /// The map file to write
    out: PathBuf,
    /// The map's middle, as -33.9,151.2 or 33.9S,151.2E
    #[arg(long, value_name = "LAT,LON", allow_hyphen_values = true)]
    at: LatLon,
    /// Its columns and rows, up to 999 each [default: 33x22]
    #[arg(long, value_name = "COLSxROWS", allow_hyphen_values = true, value_parser = size(1..=Region::LONGEST_SIDE, "hexes"))]
    hexes: Option<[u32; 2]>,
    #[command(flatten)]
    world: WorldOptions,
}

pub(super) fn run(options: &Options) -> Result<(), Failure> {
    let (map, remark) = panzer::cut(
        &options.world.world()?.0,
        options.at,
        options.hexes.unwrap_or(panzer::USUAL_SIZE),
    )?;
    remark.into_iter().for_each(|remark| terminal::say(&format!("warning: {remark}")));
    let mut file = AtomicFile::create(&options.out)?;
    file.write(panzer::text(&map, Path::new(".")).as_bytes())?;
    Ok(file.commit()?)
}
