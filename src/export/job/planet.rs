//! Exports the planet, or a region of it, in any format.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::sheet::with_printed_map;
use super::{ExportLayer, ExportRequest, Format, PreviewPicture};
use crate::ValueError;
use crate::campaign::heightmap_file::DEFAULT_RANGE_M;
use crate::campaign::{self, CampaignView};
use crate::export::data::{Annotations, ExportedCells, cell_json, csv, geojson, people_layers};
use crate::export::error::ExportError;
use crate::export::output::write_file;
use crate::export::pictures::{equirectangular, region_heights};
use crate::grid::{CellSet, Level};
use crate::io::progress::Progress;
use crate::map::projection::TextureLayout;
use crate::map::theme::colouring::Colouring;
use crate::map::theme::look::{Layer, Look};
use crate::people::{Gazetteer, Knowledge};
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
        let is_rivers = request.layer == ExportLayer::Rivers;
        let is_realms =
            *format == Format::GeoJson && request.layer == ExportLayer::Layer(Layer::Realms);
        let level = match (is_rivers, is_realms) {
            (true, _) => request.level.max(Level::BASE),
            (_, true) => Level::BASE,
            _ => request.level,
        };
        let known = campaign.known().map(AsRef::as_ref);
        let mut cells = request.region.map_or(CellSet::planet(level), CellSet::of);
        if let Some(known) = known.filter(|_| !matches!(format, Format::Png | Format::World)) {
            cells = known_cells(cells, known, request.layer, is_realms)?;
        }
        let (cells, markers) = (&cells, campaign.exported_markers());
        let markers: Vec<_> = markers.iter().collect();
        let layer = request.layer.ground_layer();
        let is_table = matches!(format, Format::Json | Format::Csv | Format::GeoJson) && !is_rivers;
        let needs_people = is_table
            || *format == Format::World
            || (layer == Layer::Realms && (*format != Format::Obj || request.has_texture));
        let people = needs_people.then(|| campaign.people(world, similar)).flatten();
        let people = people.as_ref();
        let annotations = || Annotations::new(cells, &markers, people, progress);
        let colouring = Colouring { look: Look { style: request.style, layer }, people, known };
        let is_of_people = matches!(
            request.layer,
            ExportLayer::Places | ExportLayer::Roads | ExportLayer::Layer(Layer::Realms)
        );
        let remark = (is_of_people && campaign.shown_people_recipe().is_none())
            .then(|| "Nobody lives on this world, so that layer is empty.".to_owned());
        if format.is_mesh() {
            let source = (world, campaign.disclosed_seed());
            let hint = request.write_mesh(path, *format, source, cells, colouring, progress)?;
            return Ok(hint.or(remark));
        }
        if *format == Format::Png && request.is_smooth {
            let layout = TextureLayout::new(level, request.region, Some(request.heights_size_px()));
            let range_m = request.height_range_m;
            return write_file(path, progress, |out| {
                region_heights::write(out, world, &layout, range_m, colouring, progress).map(Some)
            });
        }
        let exported = ExportedCells::of_level(world, cells);
        write_file(path, progress, |out| match format {
            Format::Json => cell_json::write(out, exported, &annotations()?, progress),
            Format::Csv => csv::write(out, exported, &annotations()?, progress),
            Format::GeoJson => match request.layer {
                ExportLayer::Rivers => geojson::write_rivers(out, world, cells, progress),
                ExportLayer::Places => people_layers::write_places(out, people, cells, progress),
                ExportLayer::Roads => people_layers::write_roads(out, people, cells, progress),
                _ if is_realms => people_layers::write_realms(out, world, people, cells, progress),
                _ => geojson::write_cells(out, exported, &annotations()?, progress),
            },
            Format::Png => {
                let size_px = request.plain_size_px();
                let range_m = request.height_range_m.unwrap_or(DEFAULT_RANGE_M);
                equirectangular::write(out, world, level, size_px, range_m, colouring, progress)
            }
            Format::World => {
                Ok(out.write_all(&campaign::file::bytes(campaign, world.base_layer(), people)?)?)
            }
            Format::Svg | Format::Pdf | Format::Obj | Format::Glb => {
                unreachable!("sheets and meshes are written above")
            }
        })?;
        Ok(remark)
    }
}

/// Restricts `cells` to those that the party knows. For the whole planet's rivers, places, roads and realms it
/// returns the party's own hexes instead, if they are at least as fine.
fn known_cells(
    cells: CellSet,
    known: &Knowledge,
    layer: ExportLayer,
    is_realms: bool,
) -> Result<CellSet, ValueError> {
    let is_of_cells = matches!(layer, ExportLayer::Layer(_)) && !is_realms;
    let kept = match cells.region() {
        None if !is_of_cells && known.level() >= cells.level().max(Level::BASE) => {
            CellSet::listed(known.cells().iter().map(|(cell, _)| cell))
        }
        _ => cells.filtered(|cell| known.has(cell)),
    };
    let level = known.level();
    let remedy =
        format!("the party knows none of those hexes wholly; its own are of level {level}");
    kept.ok_or_else(|| ValueError::new("level for the players", cells.level(), remedy))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cancel_in_mid_export_leaves_the_old_file_and_no_temporary_file() {
        let campaign = campaign::Campaign::default().seen_by(Default::default());
        let world = World::of(&campaign.recipe, None);
        for format in Format::ALL {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("planet").with_extension(format.extension());
            std::fs::write(&path, "old").unwrap();
            let request = ExportRequest { level: Level::clamped(2), ..ExportRequest::default() };
            let export = PlanetExport::new(&path, request, campaign.clone()).unwrap();
            let cancelled_before = Progress::default();
            cancelled_before.cancel();
            for progress in [cancelled_before, Progress::cancelled_once_started()] {
                let result = export.run(&world, None, &progress);
                assert!(matches!(result, Err(ExportError::Cancelled)), "{format:?}");
                // A world is written in one piece, so it is cancelled just before the rename.
                assert!(progress.fraction() < 1.0 || format == Format::World, "{format:?}");
                assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
                assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
            }
        }
    }
}
