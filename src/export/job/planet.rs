//! Handing an export of the planet to its format.

use std::path::{Path, PathBuf};

use super::sheet::with_printed_map;
use super::{Format, Preview, Request, Theme};
use crate::ValueError;
use crate::campaign::heightmap_file::USUAL_RANGE_M;
use crate::campaign::{self, CampaignView};
use crate::export::data::{Annotations, cell_json, csv, geojson, people_layers};
use crate::export::error::ExportError;
use crate::export::output::{commit, fill};
use crate::export::pictures::{equirectangular, region_heights};
use crate::grid::{CellSet, Level};
use crate::io::atomic_file::AtomicFile;
use crate::io::progress::Progress;
use crate::map::projection::Atlas;
use crate::map::theme::colouring::Colouring;
use crate::map::theme::look::{Layer, Look};
use crate::people::{Gazetteer, Knowledge};
use crate::world::World;

/// An export of the planet that has been checked and can start.
pub(crate) struct Export {
    path: PathBuf,
    format: Format,
    request: Request,
    campaign: CampaignView,
}

impl Export {
    pub fn new(path: &Path, request: Request, campaign: CampaignView) -> Result<Self, ValueError> {
        let format = Format::of(path)?;
        if format == Format::World && campaign.audience().is_players() {
            let remedy = "a world file holds the whole planet; give them a sheet or a table";
            return Err(ValueError::new("players' copy", ".hexorb", remedy));
        }
        request.check(format).map(|_| Self { path: path.to_owned(), format, request, campaign })
    }

    /// Of a request that [is printed](Request::is_printed) and has been checked. It is at most so many pixels each way.
    pub fn preview(
        format: Format,
        request: &Request,
        campaign: &CampaignView,
        world: &World,
        similar: Option<&Gazetteer>,
        most_px: u32,
        progress: &Progress,
    ) -> Result<Preview, ExportError> {
        with_printed_map(format, request, campaign, world, similar, |map| {
            request.preview(format, map, most_px, progress)
        })
    }

    /// `world` is the campaign's, and its people take what they can from `similar`. Returns what the user needs to know of the file, if anything.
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
        let rivers = request.theme == Theme::Rivers;
        let realms = *format == Format::GeoJson && request.theme == Theme::Layer(Layer::Realms);
        let level = match () {
            () if rivers => request.level.max(Level::BASE),
            () if realms => Level::BASE,
            () => request.level,
        };
        let known = campaign.known().map(AsRef::as_ref);
        let mut cells = request.region.map_or(CellSet::planet(level), CellSet::of);
        if let Some(known) = known.filter(|_| !matches!(format, Format::Png | Format::World)) {
            cells = known_cells(cells, known, request.theme, realms)?;
        }
        let (cells, markers) = (&cells, campaign.exported_markers());
        let markers: Vec<_> = markers.iter().collect();
        let layer = request.theme.ground_layer();
        let is_table = matches!(format, Format::Json | Format::Csv | Format::GeoJson) && !rivers;
        let needs_people = is_table
            || *format == Format::World
            || (layer == Layer::Realms && (*format != Format::Obj || request.has_texture));
        let people = needs_people.then(|| campaign.people(world, similar)).flatten();
        let people = people.as_ref();
        let annotations = || Annotations::new(cells, &markers, people, progress);
        let colouring = Colouring { look: Look { style: request.style, layer }, people, known };
        let is_of_people =
            matches!(request.theme, Theme::Places | Theme::Roads | Theme::Layer(Layer::Realms));
        let mut remark = (is_of_people && campaign.shown_founding().is_none())
            .then(|| "Nobody lives on this world, so that layer is empty.".to_owned());
        if format.is_mesh() {
            let hint = request.write_mesh(
                path,
                *format,
                (world, campaign.disclosed_seed()),
                cells,
                colouring,
                progress,
            )?;
            return Ok(hint.or(remark));
        }
        let mut file = AtomicFile::create(path)?;
        match format {
            Format::Json => fill(&mut file, |out| {
                cell_json::write(out, world, cells, &annotations()?, progress)
            })?,
            Format::Csv => {
                fill(&mut file, |out| csv::write(out, world, cells, &annotations()?, progress))?
            }
            Format::GeoJson => fill(&mut file, |out| match request.theme {
                Theme::Rivers => geojson::write_rivers(out, world, cells, progress),
                Theme::Places => people_layers::write_places(out, people, cells, progress),
                Theme::Roads => people_layers::write_roads(out, people, cells, progress),
                Theme::Layer(Layer::Realms) => {
                    people_layers::write_realms(out, world, people, cells, progress)
                }
                Theme::Layer(_) => {
                    geojson::write_cells(out, world, cells, &annotations()?, progress)
                }
            })?,
            Format::Png if request.is_smooth => {
                let atlas = Atlas::new(level, request.region, Some(request.heights_size_px()));
                remark = Some(fill(&mut file, |out| {
                    region_heights::write(
                        out,
                        world,
                        &atlas,
                        request.height_range_m,
                        colouring,
                        progress,
                    )
                })?);
            }
            Format::Png => fill(&mut file, |out| {
                let (size_px, range_m) =
                    (request.plain_size_px(), request.height_range_m.unwrap_or(USUAL_RANGE_M));
                equirectangular::write(out, world, level, size_px, range_m, colouring, progress)
            })?,
            Format::World => {
                let bytes = campaign::file::bytes(campaign, world.base_layer(), people);
                file.write(&bytes.map_err(|error| file.error(error))?)?;
            }
            Format::Svg | Format::Pdf | Format::Obj | Format::Glb => {
                unreachable!("they are written above")
            }
        }
        commit(file, progress).map(|()| remark)
    }
}

/// Those of a set's cells that a party knows. The whole planet's lines, points and realms come from its own hexes.
fn known_cells(
    cells: CellSet,
    known: &Knowledge,
    theme: Theme,
    is_of_realms: bool,
) -> Result<CellSet, ValueError> {
    let is_of_cells = matches!(theme, Theme::Layer(_)) && !is_of_realms;
    let kept = match cells.region() {
        None if !is_of_cells && known.level() >= cells.level().max(Level::BASE) => {
            CellSet::listed(known.cells().iter().map(|own| own.0))
        }
        _ => cells.filtered(|cell| known.has(cell)),
    };
    let remedy = format!(
        "the party knows none of those hexes wholly; its own are of level {}",
        known.level()
    );
    kept.ok_or_else(|| ValueError::new("level for the players", cells.level(), remedy))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cancel_in_mid_export_leaves_the_old_file_and_no_litter() {
        let campaign = campaign::Campaign::default().seen_by(Default::default());
        let world = World::of(&campaign.recipe, None);
        for format in Format::ALL {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("planet").with_extension(format.extension());
            std::fs::write(&path, "old").unwrap();
            let export = Export::new(
                &path,
                Request {
                    level: format.finest_level().min(Level::clamped(9)),
                    ..Request::default()
                },
                campaign.clone(),
            )
            .unwrap();
            let progress = Progress::default();
            let result = std::thread::scope(|scope| {
                // These are written in one go, so there is no middle to wait for.
                let whole = format == Format::World || format.is_sheet();
                if whole {
                    progress.cancel();
                }
                let work = scope.spawn(|| export.run(&world, None, &progress));
                while progress.fraction() == 0.0 && !work.is_finished() {
                    std::thread::yield_now();
                }
                progress.cancel();
                work.join().unwrap()
            });
            assert!(matches!(result, Err(ExportError::Cancelled)), "{format:?}");
            assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
            assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }
}
