//! What is asked for, checked before any work, and handed to its format.

use std::path::{Path, PathBuf};

use super::{
    AtomicFile, ExportError, Format, cell_json, commit, csv, equirectangular, file_name, geojson,
    glb, hex_png, obj, pdf, svg,
};
use crate::ValueError;
use crate::campaign::{self, Campaign};
use crate::grid::{CellSet, Level, Region};
use crate::io::progress::Progress;
use crate::panzer::Map;
use crate::print::{self, PageSetup, PrintedMap};
use crate::style::look::{Layer, Look, Style};
use crate::value::Choice;
use crate::value::words::grouped;
use crate::world::{Relief, World};

/// The most pixels of a picture.
const MOST_PIXELS: u64 = 32_768 * 16_384;

/// A layer, or the rivers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Theme {
    Layer(Layer),
    Rivers,
}

impl std::str::FromStr for Theme {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let layer = Layer::named(text.trim()).map(Self::Layer);
        let remedy =
            "use terrain, elevation, temperature, rain, koppen, plates, basins, area or rivers";
        layer
            .or(text.trim().eq_ignore_ascii_case("rivers").then_some(Self::Rivers))
            .ok_or_else(|| ValueError::new("layer", text, remedy))
    }
}

/// Each format takes what applies to it.
#[derive(Clone)]
pub(crate) struct Request {
    pub level: Level,
    /// It has a level of its own.
    pub region: Option<Region>,
    pub relief: Relief,
    pub theme: Theme,
    pub style: Style,
    /// Of an equirectangular picture.
    pub size_px: [u32; 2],
    /// The metres of black and of white in a heightmap.
    pub height_range_m: [f64; 2],
    /// From a hex's top to its bottom, in a picture of regular hexes.
    pub hex_px: u32,
    pub setup: PageSetup,
    /// Secret markers are left out.
    pub players: bool,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            level: Level::USUAL,
            region: None,
            relief: Relief::default(),
            theme: Theme::Layer(Layer::Terrain),
            style: Style::Natural,
            size_px: [2048, 1024],
            height_range_m: crate::campaign::heightmap_file::USUAL_RANGE_M,
            hex_px: 100,
            setup: PageSetup::default(),
            players: false,
        }
    }
}

fn check_pixels([width, height]: [u32; 2]) -> Result<(), ValueError> {
    let remedy = format!(
        "a picture holds up to {} pixels; ask for fewer or smaller hexes",
        grouped(MOST_PIXELS as i64)
    );
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        Err(ValueError::new("picture size", format!("{width}x{height}"), remedy))
    } else {
        Ok(())
    }
}

fn check_cells(
    format: Format,
    cells: u64,
    what: &'static str,
    value: impl std::fmt::Display,
    remedy: &str,
) -> Result<(), ValueError> {
    let most = format.finest_level().cell_count();
    let reason = format!(
        "its {} cells are more than the limit of {} for .{}; {remedy}",
        grouped(cells as i64),
        grouped(most as i64),
        format.extension()
    );
    if cells > most { Err(ValueError::new(what, value, reason)) } else { Ok(()) }
}

impl Request {
    pub fn cell_count(&self) -> u64 {
        self.region.map_or(self.level.cell_count(), Region::most_cells)
    }

    /// Refuses what a format cannot hold. Otherwise it says roughly how many bytes to expect.
    pub fn check(&self, format: Format) -> Result<u64, ValueError> {
        let cells = self.cell_count();
        match self.region {
            Some(region) => check_cells(
                format,
                cells,
                "region",
                format!("{}x{}", region.size()[0], region.size()[1]),
                "use a smaller one",
            )?,
            None => check_cells(
                format,
                cells,
                "level",
                self.level,
                &format!("use level {} or lower, or a region", format.finest_level()),
            )?,
        }
        if self.theme == Theme::Rivers {
            return match (format, self.region) {
                (Format::GeoJson, Some(region)) if region.middle().level() < Level::BASE => {
                    Err(ValueError::new(
                        "level",
                        region.middle().level(),
                        "a region's rivers need level 7 or deeper",
                    ))
                }
                (Format::GeoJson, _) => {
                    Ok(12 * self.region.map_or(cells.max(Level::BASE.cell_count()), |_| 4 * cells))
                }
                _ => Err(ValueError::new("layer", "rivers", "it is written only as .geojson")),
            };
        }
        match (format, self.region) {
            (Format::Png, None) => check_pixels(self.size_px)
                .map(|()| u64::from(self.size_px[0]) * u64::from(self.size_px[1]) / 3),
            (Format::Png, Some(region)) => {
                check_pixels(hex_png::rough_size_px(region.size(), self.hex_px))
                    .map(|()| cells * u64::from(self.hex_px) * 30)
            }
            _ => Ok(format.expected_bytes(cells)),
        }
    }

    /// Writes a sheet, or a picture of regular hexes. Returns what the user needs to know of it.
    fn print(
        &self,
        path: &Path,
        format: Format,
        art: &PrintedMap,
        progress: &Progress,
    ) -> Result<Option<String>, ExportError> {
        let mut file = AtomicFile::create(path)?;
        let remark = match format {
            Format::Png => hex_png::write(&mut file, art, self.hex_px, progress)?,
            _ => {
                let poster = print::lay_out(art, &self.setup)?;
                if format == Format::Pdf {
                    pdf::write(&mut file, &poster, progress)?
                } else {
                    svg::write(&mut file, &poster, progress)?
                }
                poster.summary(format == Format::Pdf)
            }
        };
        commit(file, progress).map(|()| Some(remark))
    }
}

/// An export of the planet that has been checked and can start.
pub(crate) struct Export {
    path: PathBuf,
    format: Format,
    request: Request,
}

impl Export {
    pub fn new(path: &Path, request: Request) -> Result<Self, ValueError> {
        let format = Format::of(path)?;
        request.check(format).map(|_| Self { path: path.to_owned(), format, request })
    }

    /// `world` is the campaign's. Returns what the user needs to know of the file, if anything.
    pub fn run(
        &self,
        campaign: &Campaign,
        world: &World,
        progress: &Progress,
    ) -> Result<Option<String>, ExportError> {
        let Self { path, format, request } = self;
        let level = if request.theme == Theme::Rivers {
            request.level.max(Level::BASE)
        } else {
            request.level
        };
        let scope = &request.region.map_or(CellSet::planet(level), CellSet::of);
        let markers: Vec<_> = campaign.markers_for(request.players).collect();
        let layer = if let Theme::Layer(layer) = request.theme { layer } else { Layer::Terrain };
        match format {
            Format::Obj => obj::write(path, world, scope, request.relief, progress)?,
            Format::Glb => glb::write(
                path,
                world,
                scope,
                request.relief,
                Look { style: request.style, layer },
                progress,
            )?,
            Format::Json => commit(
                cell_json::write(AtomicFile::create(path)?, world, scope, progress)?,
                progress,
            )?,
            Format::Csv => csv::write(path, world, scope, &markers, progress)?,
            Format::GeoJson => {
                geojson::write(path, world, scope, request.theme == Theme::Rivers, progress)?
            }
            Format::Png if request.region.is_none() => equirectangular::write(
                path,
                world,
                request,
                Look { style: request.style, layer },
                progress,
            )?,
            Format::Png | Format::Svg | Format::Pdf => {
                let look = Look { style: Style::Paper, layer };
                let mut art = match scope.region() {
                    None => print::net(world, level, look, &markers, request.setup.glue_tabs),
                    Some(region) => print::region(
                        world,
                        region,
                        scope.members(),
                        look,
                        &markers,
                        *format == Format::Png,
                    ),
                };
                art.subtitle = format!("Seed {}  ·  {}", campaign.seed_name(), art.subtitle);
                return request.print(path, *format, &art, progress);
            }
            Format::World => {
                let kept =
                    if request.players { campaign.without_secrets() } else { campaign.clone() };
                let mut file = AtomicFile::create(path)?;
                file.write(
                    &campaign::file::bytes(&kept, world.base_layer())
                        .map_err(|error| file.error(error))?,
                )?;
                commit(file, progress)?;
            }
        }
        Ok(None)
    }
}

/// The same for a Panzer map.
pub(crate) struct MapExport(Export);

impl MapExport {
    /// Refuses what a format cannot hold. Otherwise it says roughly how many bytes to expect.
    pub fn check(format: Format, request: &Request, map: &Map) -> Result<u64, ValueError> {
        let size @ [columns, rows] = map.bounds().size();
        check_cells(
            Format::Pdf,
            (columns * rows) as u64,
            "map size",
            format!("{columns}x{rows}"),
            "print a smaller map",
        )?;
        if format == Format::Png {
            check_pixels(hex_png::rough_size_px(size, request.hex_px))?;
        }
        Ok(format.expected_bytes((columns * rows) as u64))
    }

    pub fn new(path: &Path, request: Request, map: &Map) -> Result<Self, ValueError> {
        let format =
            Format::of(path).ok().filter(|&format| format.is_sheet() || format == Format::Png);
        let format = format.ok_or_else(|| {
            ValueError::new("file name", file_name(path), "a map is written as .pdf, .svg or .png")
        })?;
        Self::check(format, &request, map)
            .map(|_| Self(Export { path: path.to_owned(), format, request }))
    }

    pub fn run(&self, map: &Map, progress: &Progress) -> Result<Option<String>, ExportError> {
        self.0.request.print(&self.0.path, self.0.format, &print::panzer(map), progress)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cancel_in_mid_export_leaves_the_old_file_and_no_litter() {
        let campaign = Campaign::default();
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
            )
            .unwrap();
            let progress = Progress::default();
            let result = std::thread::scope(|scope| {
                // These are written in one go, so there is no middle to wait for.
                let whole = format == Format::World || format.is_sheet();
                if whole {
                    progress.cancel();
                }
                let work = scope.spawn(|| export.run(&campaign, &world, &progress));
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
