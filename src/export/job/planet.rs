//! Exports the planet, or a region of it, in any format.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::cells::CellsExport;
use super::sheet::with_printed_map;
use super::{ExportLayer, ExportRequest, Format, PreviewPicture};
use crate::ValueError;
use crate::campaign::heightmap_file::DEFAULT_RANGE_M;
use crate::campaign::{self, CampaignView};
use crate::export::error::ExportError;
use crate::export::output::write_file;
use crate::export::pictures::{equirectangular, geotiff, region_heights};
use crate::io::progress::Progress;
use crate::map::projection::TextureLayout;
use crate::map::theme::colouring::Colouring;
use crate::map::theme::look::{Layer, Look};
use crate::people::Gazetteer;
use crate::world::World;

/// An export of the planet that has been checked and can start.
pub(crate) struct PlanetExport {
    path: PathBuf,
    format: Format,
    request: ExportRequest,
    campaign: CampaignView,
}

impl PlanetExport {
    pub fn new(
        path: &Path,
        request: ExportRequest,
        campaign: CampaignView,
    ) -> Result<Self, ValueError> {
        let format = Format::of(path)?;
        if format == Format::World && campaign.audience().is_players() {
            let remedy = "a world file holds the whole planet; give them a sheet or a table";
            return Err(ValueError::new("players' copy", ".hexorb", remedy));
        }
        if let Some(goldberg) = request.goldberg.filter(|_| campaign.known().is_some()) {
            let remedy = "the party knows the planet by the hexes of a level; use that level";
            return Err(ValueError::new("grid for the players", goldberg, remedy));
        }
        let shows_places = format == Format::Stl || (format.is_mesh() && request.has_pieces);
        if let Some(region) =
            request.region.filter(|_| shows_places && campaign.shown_people_recipe().is_some())
        {
            Gazetteer::check_region(region)?;
        }
        request.check(format).map(|_| Self { path: path.to_owned(), format, request, campaign })
    }

    /// Draws a preview of at most `max_px` each way, of a checked request for a [map](ExportRequest::is_printed).
    pub fn preview(
        format: Format,
        request: &ExportRequest,
        campaign: &CampaignView,
        world: &World,
        similar: Option<&Gazetteer>,
        max_px: u32,
        progress: &Progress,
    ) -> Result<PreviewPicture, ExportError> {
        with_printed_map(format, request, campaign, world, similar, |map| {
            request.preview(format, map, max_px, progress)
        })
    }

    /// Writes the file, and returns a remark for the user if there is one. `world` must come from the campaign.
    /// Whatever `similar` has already computed of the people is reused.
    pub fn run(
        &self,
        world: &World,
        similar: Option<&Gazetteer>,
        progress: &Progress,
    ) -> Result<Option<String>, ExportError> {
        let Self { path, format, request, campaign } = self;
        if request.is_printed(*format) {
            return with_printed_map(*format, request, campaign, world, similar, |map| {
                request.print(path, *format, map, progress)
            });
        }
        let is_of_people = matches!(
            request.layer,
            ExportLayer::Places | ExportLayer::Roads | ExportLayer::Layer(Layer::Realms)
        );
        let remark = (is_of_people && campaign.shown_people_recipe().is_none())
            .then(|| "Nobody lives on this world, so that layer is empty.".to_owned());
        if format.takes_any_grid() {
            let export = CellsExport { path, format: *format, request, campaign, world, progress };
            return Ok(export.run(similar)?.or(remark));
        }
        let look = Look { style: request.style, layer: request.layer.ground_layer() };
        let needs_people = *format == Format::World || look.layer == Layer::Realms;
        let people = needs_people.then(|| campaign.people(world, similar)).flatten();
        let colouring =
            Colouring { look, people: people.as_ref(), known: campaign.known().map(AsRef::as_ref) };
        if request.is_height_raster(*format) {
            return self.write_heights(world, colouring, progress).map(Some);
        }
        write_file(path, progress, |out| {
            if *format == Format::World {
                return Ok(out.write_all(&campaign::file::bytes(
                    campaign,
                    world.base_layer(),
                    people.as_ref(),
                    Some(crate::io::paths::folder_of(path)),
                )?)?);
            }
            let (size_px, range_m) =
                (request.plain_size_px(), request.height_range_m.unwrap_or(DEFAULT_RANGE_M));
            equirectangular::write(out, world, request.level, size_px, range_m, colouring, progress)
        })?;
        Ok(remark)
    }

    /// Writes a raster of heights, and returns a description of its scale for the user.
    fn write_heights(
        &self,
        world: &World,
        colouring: Colouring<'_>,
        progress: &Progress,
    ) -> Result<String, ExportError> {
        let Self { path, format, request, .. } = self;
        let size_px = request.heights_size_px();
        let (raster, range_m) = if request.region.is_some() {
            let layout = TextureLayout::new(request.level, request.region, Some(size_px));
            let raster = region_heights::raster(world, &layout, colouring, progress)?;
            let range_m = raster.range_m();
            (raster, range_m)
        } else {
            (
                equirectangular::raster(world, request.level, size_px, colouring, progress)?,
                DEFAULT_RANGE_M,
            )
        };
        let range_m @ [black_m, white_m] = request.height_range_m.unwrap_or(range_m);
        let scale = raster.scale_in_words();
        let summary = match format {
            Format::Tif => format!("{scale}; heights are metres above sea level"),
            Format::R16 => format!(
                "{scale}; 16-bit little-endian, where 0 is {black_m} m and 65535 is {white_m} m"
            ),
            _ => format!("{scale}; black is {black_m} m and white {white_m} m"),
        };
        write_file(path, progress, |out| match format {
            Format::Tif => geotiff::write(out, &raster, &summary),
            Format::R16 => raster.write_r16(out, range_m),
            _ => raster.write_png(out, range_m, &summary, progress),
        })?;
        Ok(summary)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Level, Region, RegionExtent};

    #[test]
    fn a_cancel_in_mid_export_leaves_the_old_file_and_no_temporary_file() {
        let campaign = campaign::Campaign::default().seen_by(Default::default());
        let world = World::of(&campaign.recipe, None);
        for format in Format::ALL.into_iter().filter(|format| !format.is_foreign_map()) {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("planet").with_extension(format.extension());
            std::fs::write(&path, "old").unwrap();
            let middle = "L9-C-100-100".parse().unwrap();
            let region = Region::new(middle, RegionExtent::Rings(2))
                .ok()
                .filter(|_| format == Format::Markdown);
            let request =
                ExportRequest { level: Level::clamped(2), region, ..ExportRequest::default() };
            let export = PlanetExport::new(&path, request, campaign.clone()).unwrap();
            let cancelled_before = Progress::default();
            cancelled_before.cancel();
            for progress in [cancelled_before, Progress::cancelled_once_started()] {
                let result = export.run(&world, None, &progress);
                assert!(matches!(result, Err(ExportError::Cancelled)), "{format:?}");
                // These are written in one piece, and so are cancelled just before the rename.
                let is_one_piece = matches!(format, Format::World | Format::Stl);
                assert!(progress.fraction() < 1.0 || is_one_piece, "{format:?}");
                assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
                assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
            }
        }
    }
}
