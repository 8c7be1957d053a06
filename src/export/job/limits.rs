//! Checks a request against its format's limits before any work starts, and estimates the file's size.

use super::{ExportLayer, ExportRequest, Format};
use crate::ValueError;
use crate::board::print::PrintedSolid;
use crate::export::data::FINEST_LEVEL_WITH_PIECES;
use crate::export::pictures::map_png;
use crate::grid::{GridSpec, Level};
use crate::map::projection::{ProjectionKind, TextureLayout};
use crate::people::Gazetteer;
use crate::value::Choice;
use crate::value::words::grouped;

const MAX_PIXELS: u64 = 32_768 * 16_384;
/// The longest side of a picture that is held in memory. Engines want heightmaps of a power of two plus one.
const MAX_IN_MEMORY_SIDE_PX: u32 = 8193;
// Typical sizes, for the estimate that the user sees. `PEOPLE` is the GeoJSON of places or of roads.
const REGION_RIVER_BYTES_PER_CELL: u64 = 48;
const PLANET_RIVER_BYTES_PER_CELL: u64 = 12;
const REGION_PEOPLE_BYTES_PER_CELL: u64 = 60;
const PLANET_PEOPLE_BYTES: u64 = 600_000;
const DEFAULT_TEXTURE_BYTES: u64 = 6_000_000;
/// For the board game: the bytes of a cell in an OBJ and in a glTF. A region, being mostly land, takes three times as many.
const BOARD_BYTES_PER_CELL: [u64; 2] = [8000, 2600];

/// Checks the size of a picture that is written in strips, and returns its number of pixels.
pub(super) fn check_pixels([width, height]: [u32; 2]) -> Result<u64, ValueError> {
    let pixels = u64::from(width) * u64::from(height);
    if pixels > MAX_PIXELS {
        let limit = grouped(MAX_PIXELS as i64);
        let remedy =
            format!("a picture holds up to {limit} pixels; ask for fewer or smaller hexes");
        return Err(ValueError::new("picture size", format!("{width}x{height}"), remedy));
    }
    Ok(pixels)
}

/// Checks the size of a picture that is held in memory whole, and returns its number of pixels.
fn in_memory_pixels(what: &'static str, size_px: [u32; 2]) -> Result<u64, ValueError> {
    let [width, height] = size_px;
    let is_slim = width.max(height) > 4 * width.min(height);
    if is_slim || !size_px.iter().all(|side| (16..=MAX_IN_MEMORY_SIDE_PX).contains(side)) {
        let remedy = "use 16 to 8193 pixels a side, and one side at most four times the other";
        return Err(ValueError::new(what, format!("{width}x{height}"), remedy));
    }
    Ok(u64::from(width) * u64::from(height))
}

pub(super) fn check_cells(
    format: Format,
    cells: u64,
    what: &'static str,
    value: impl std::fmt::Display,
    remedy: &str,
) -> Result<(), ValueError> {
    check_count(cells, format.finest_level(), &format!(".{}", format.extension()), remedy)
        .map_err(|reason| ValueError::new(what, value, reason))
}

/// Gives the reason why a `kind` of file cannot hold more cells than the whole of a level has.
fn check_count(cells: u64, finest: Level, kind: &str, remedy: &str) -> Result<(), String> {
    let [count, limit] = [cells, finest.cell_count()].map(|cells| grouped(cells as i64));
    (cells <= finest.cell_count()).then_some(()).ok_or_else(|| {
        format!("its {count} cells are more than the limit of {limit} for {kind}; {remedy}")
    })
}

impl ExportRequest {
    /// Refuses a request that the format cannot hold. Otherwise it returns the estimated file size in bytes.
    pub fn check(&self, format: Format) -> Result<u64, ValueError> {
        let cells = self.cell_count();
        if format.is_foreign_map() {
            let remedy = "it is made from a Panzer map: give one with --map, or cut a place with `hexorb map`";
            return Err(ValueError::new(
                "format for the planet",
                format!(".{}", format.extension()),
                remedy,
            ));
        }
        if let Some(goldberg) = self.goldberg.filter(|_| !format.takes_any_grid()) {
            let remedy = format!(
                "a .{} takes a level; a Goldberg grid is for .obj .glb .stl .json .csv or .geojson",
                format.extension()
            );
            return Err(ValueError::new("grid", goldberg, remedy));
        }
        if format == Format::Markdown && (self.region.is_none() || self.projection.is_some()) {
            let area = if self.region.is_none() { "the whole planet" } else { "a wall map" };
            return Err(ValueError::new(
                "area for a key",
                area,
                "a .md is the key of a region's numbered hexes",
            ));
        }
        if self.is_height_raster(format) {
            return self.heightmap_bytes(format);
        }
        if let Some(kind) = self.projection {
            return self.wall_map_bytes(format, kind);
        }
        self.check_grid(format)?;
        if let Some(&(_, name)) =
            ExportLayer::GEOJSON_ONLY.iter().find(|(layer, _)| *layer == self.layer)
        {
            if format != Format::GeoJson {
                return Err(ValueError::new("layer", name, "it is written only as .geojson"));
            }
            return match (self.layer, self.region) {
                (ExportLayer::Rivers, Some(region)) if region.middle().level() < Level::BASE => {
                    let remedy = "a region's rivers need level 7 or deeper";
                    Err(ValueError::new("level", region.middle().level(), remedy))
                }
                (ExportLayer::Rivers, Some(_)) => Ok(REGION_RIVER_BYTES_PER_CELL * cells),
                (ExportLayer::Rivers, None) if self.goldberg.is_some() => {
                    Ok(PLANET_RIVER_BYTES_PER_CELL * cells)
                }
                (ExportLayer::Rivers, None) => {
                    Ok(PLANET_RIVER_BYTES_PER_CELL * cells.max(Level::BASE.cell_count()))
                }
                (_, Some(region)) => {
                    Gazetteer::check_region(region).map(|()| REGION_PEOPLE_BYTES_PER_CELL * cells)
                }
                (_, None) => Ok(PLANET_PEOPLE_BYTES),
            };
        }
        match (format, self.region) {
            // An equirectangular picture compresses to about a third of a byte a pixel.
            (Format::Png, None) => Ok(check_pixels(self.plain_size_px())? / 3),
            (Format::Pdf | Format::Svg, _) => {
                // A hex's area is √3/2 times the square of its height.
                let hexes_mm2 = self.setup.hex_mm.map(|mm| 0.866 * mm * mm * cells as f64);
                let paper_mm2 = hexes_mm2.unwrap_or(self.setup.paper.size_mm().element_product());
                Ok(format.expected_bytes(cells) + format.expected_sheet_bytes(paper_mm2))
            }
            (Format::Png, Some(region)) => {
                check_pixels(map_png::rough_size_px(region.size(), self.hex_px))?;
                // Each hex takes about 30 bytes for each pixel of its height.
                Ok(cells * u64::from(self.hex_px) * 30)
            }
            (Format::Obj | Format::Glb, region) if self.has_pieces => {
                let planet_bytes = cells * BOARD_BYTES_PER_CELL[usize::from(format == Format::Glb)];
                Ok(planet_bytes * if region.is_some() { 3 } else { 1 })
            }
            (Format::Stl, Some(region)) => {
                PrintedSolid::check_region(region).map(|()| 3 * format.expected_bytes(cells) / 2)
            }
            (Format::Obj | Format::Glb, _) if self.has_texture => {
                let checked_pixels = |size_px| in_memory_pixels("texture size", size_px);
                let texture_bytes =
                    self.size_px.map_or(Ok(DEFAULT_TEXTURE_BYTES), checked_pixels)?;
                let growth_from_uvs = if format == Format::Obj { 2 } else { 1 };
                Ok(texture_bytes + growth_from_uvs * format.expected_bytes(cells))
            }
            _ => Ok(format.expected_bytes(cells)),
        }
    }

    /// Refuses a grid with too many cells.
    fn check_grid(&self, format: Format) -> Result<(), ValueError> {
        let (finest, kind) = match self.has_pieces && format.is_mesh() {
            true => (FINEST_LEVEL_WITH_PIECES, "a mesh with pieces".to_owned()),
            false => (format.finest_level(), format!(".{}", format.extension())),
        };
        let (what, value, remedy) = match self.grid() {
            GridSpec::Goldberg(_) if !(self.has_pieces && format.is_mesh()) => return Ok(()),
            GridSpec::Goldberg(grid) => ("grid", grid.to_string(), "use fewer".to_owned()),
            GridSpec::Level(level) => {
                ("level", level.to_string(), format!("use level {finest} or lower, or a region"))
            }
            GridSpec::Region(region) => {
                let [columns, rows] = region.size();
                ("region", format!("{columns}x{rows}"), "use a smaller one".to_owned())
            }
        };
        check_count(self.cell_count(), finest, &kind, &remedy)
            .map_err(|reason| ValueError::new(what, value, reason))
    }

    /// Checks a raster of heights, and estimates its file. A PNG takes about a byte a pixel.
    fn heightmap_bytes(&self, format: Format) -> Result<u64, ValueError> {
        let refuse = |area: &str, remedy: &str| {
            Err(ValueError::new("area for a smooth heightmap", area, remedy))
        };
        match self.region {
            _ if self.projection.is_some() => refuse("a wall map", "leave out --projection"),
            None if format == Format::Png => {
                refuse("the whole planet", "give a region, or use --layer elevation")
            }
            Some(region) if !TextureLayout::fits_one_panel(region) => refuse(
                &format!("{}x{}", region.size()[0], region.size()[1]),
                "it reaches over 53° from its middle, too far to lie flat; use fewer or finer hexes",
            ),
            _ => {
                let pixels = in_memory_pixels("heightmap size", self.heights_size_px())?;
                Ok(if format.is_heights() { format.expected_bytes(pixels) } else { pixels })
            }
        }
    }

    /// Checks a wall map, and estimates its file: half a byte a pixel, or else by the area of its paper.
    fn wall_map_bytes(&self, format: Format, kind: ProjectionKind) -> Result<u64, ValueError> {
        let refuse = |remedy: &str| Err(ValueError::new("projection", kind.name(), remedy));
        if !self.is_printed(format) {
            return refuse("it is for a .pdf, an .svg or a .png");
        }
        if !matches!(self.layer, ExportLayer::Layer(_)) {
            return refuse("rivers, places and roads are layers only for .geojson");
        }
        if kind == ProjectionKind::Net {
            if self.region.is_some() || self.focus.is_some() {
                return refuse("it shows the whole planet; choose another for a part of it");
            }
            let remedy = format!("use level {} or lower", Format::Pdf.finest_level());
            check_cells(Format::Pdf, self.cell_count(), "level", self.level, &remedy)?;
        }
        let paper_mm2 = self.setup.paper.size_mm().element_product();
        match self.size_px.filter(|_| format == Format::Png) {
            Some([width, height]) if width.max(height) > 3 * width.min(height) => {
                let remedy = "a wall map's longer side is at most three times its shorter";
                Err(ValueError::new("picture size", format!("{width}x{height}"), remedy))
            }
            Some(size_px) => Ok(check_pixels(size_px)? / 2),
            None => Ok(format.expected_sheet_bytes(paper_mm2)),
        }
    }
}
