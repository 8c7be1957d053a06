//! `hexorb map`: cuts a Panzer map from the planet.

use std::path::{Path, PathBuf};

use crate::campaign::PlaceText;
use crate::cli::options::audience::AudienceOptions;
use crate::cli::options::overwrite::{OverwriteOptions, write_file};
use crate::cli::options::values::size;
use crate::cli::options::world::WorldOptions;
use crate::cli::{Failure, map_file, terminal};
use crate::export::job::{ExportRequest, Format, MapExport};
use crate::export::overwrite::{OutputKind, PlannedOutput};
use crate::grid::Region;
use crate::hex::IdStyle;
use crate::panzer;

#[derive(clap::Args)]
pub(crate) struct MapOptions {
    /// The map file to write, or a .board for MegaMek or a .tmx for Tiled
    out: PathBuf,
    /// The map's middle, as -33.9,151.2, 33.9S,151.2E, a cell's id or a name
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    at: PlaceText,
    #[command(flatten)]
    audience: AudienceOptions,
    /// The map's columns and rows, up to 999 each [default: 33x22]
    #[arg(long, value_name = "COLSxROWS", allow_hyphen_values = true, value_parser = size(1..=Region::MAX_SIDE_HEXES, "hexes"))]
    hexes: Option<[u32; 2]>,
    /// How the map writes its hexes' ids
    #[arg(long, default_value = "numbered", ignore_case = true)]
    ids: IdStyle,
    #[command(flatten)]
    overwrite: OverwriteOptions,
    #[command(flatten)]
    world: WorldOptions,
}

pub(crate) fn run(options: &MapOptions) -> Result<(), Failure> {
    let opened = options.world.open_for(options.audience.get())?;
    let (place, size) =
        (opened.lat_lon(&options.at)?, options.hexes.unwrap_or(panzer::DEFAULT_CUT_SIZE));
    let area = panzer::CutArea::new(place, opened.campaign.recipe.settings.radius_km(), size)?;
    let (map, warning) =
        panzer::cut(opened.world(), opened.people(), &opened.campaign, area, options.ids)?;
    let inputs = options.world.inputs();
    let is_export = Format::of(&options.out).is_ok_and(Format::is_foreign_map);
    let kind = if is_export { OutputKind::Export } else { OutputKind::Document };
    options.overwrite.check(&PlannedOutput::new(&options.out, kind, &inputs))?;
    if let Some(warning) = warning {
        terminal::warn(warning);
    }
    if is_export {
        let export = MapExport::new(&options.out, ExportRequest::default(), &map)?;
        let summary = map_file::export(&export, &map)?;
        return summary.map_or(Ok(()), |summary| terminal::print(&format!("{summary}\n")));
    }
    write_file(&options.out, panzer::text(&map, Path::new(".")).as_bytes())
}
