//! The export formats, with their extensions, limits and estimated file sizes.

use std::path::Path;

use crate::ValueError;
use crate::export::data::{FINEST_GLB_LEVEL, FINEST_LEVEL, FINEST_STL_LEVEL};
use crate::grid::Level;
use crate::io::paths::{file_name, has_extension};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Pdf,
    Svg,
    Png,
    /// A region's key.
    Markdown,
    Obj,
    Glb,
    Stl,
    Json,
    Csv,
    GeoJson,
    Tif,
    R16,
    World,
    /// A Panzer map as a board for MegaMek.
    Board,
    /// A Panzer map for the Tiled editor.
    Tmx,
}

impl Format {
    pub const ALL: [Self; 15] = [
        Self::Pdf,
        Self::Svg,
        Self::Png,
        Self::Markdown,
        Self::Obj,
        Self::Glb,
        Self::Stl,
        Self::Json,
        Self::Csv,
        Self::GeoJson,
        Self::Tif,
        Self::R16,
        Self::World,
        Self::Board,
        Self::Tmx,
    ];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Pdf => "pdf",
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Markdown => "md",
            Self::Obj => "obj",
            Self::Glb => "glb",
            Self::Stl => "stl",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::GeoJson => "geojson",
            Self::Tif => "tif",
            Self::R16 => "r16",
            Self::World => crate::campaign::file::EXTENSION,
            Self::Board => crate::panzer::megamek::EXTENSION,
            Self::Tmx => "tmx",
        }
    }

    /// The name that users know the format by.
    pub fn title(self) -> &'static str {
        match self {
            Self::Pdf => "PDF",
            Self::Svg => "SVG",
            Self::Png => "PNG",
            Self::Markdown => "Markdown",
            Self::Obj => "OBJ",
            Self::Glb => "glTF",
            Self::Stl => "STL",
            Self::Json => "JSON",
            Self::Csv => "CSV",
            Self::GeoJson => "GeoJSON",
            Self::Tif => "GeoTIFF",
            Self::R16 => "R16",
            Self::World => "World",
            Self::Board => "MegaMek",
            Self::Tmx => "Tiled",
        }
    }

    /// The format that a path's extension names.
    pub fn of(path: &Path) -> Result<Self, ValueError> {
        let refuse = |remedy: &str| ValueError::new("file name", file_name(path), remedy);
        let name = path.file_name().and_then(|name| name.to_str());
        if name.is_none_or(|name| name.contains(char::is_control)) {
            return Err(refuse("use printable characters only"));
        }
        let extensions = Self::ALL.map(Self::extension).join(" .");
        let found = Self::ALL.into_iter().find(|format| has_extension(path, format.extension()));
        let found = found.or(has_extension(path, "tiff").then_some(Self::Tif));
        found.ok_or_else(|| refuse(&format!("end it in one of .{extensions}")))
    }

    /// Whether this is a mesh with colours, for a game engine.
    pub fn is_mesh(self) -> bool {
        matches!(self, Self::Obj | Self::Glb)
    }

    pub fn is_table(self) -> bool {
        matches!(self, Self::Json | Self::Csv | Self::GeoJson)
    }

    /// Whether this holds cells as such, and so takes a Goldberg grid too.
    pub fn takes_any_grid(self) -> bool {
        self.is_mesh() || self.is_table() || self == Self::Stl
    }

    /// Whether this holds nothing but a raster of heights.
    pub fn is_heights(self) -> bool {
        matches!(self, Self::Tif | Self::R16)
    }

    /// Whether this is another program's map of flat hexes, which is made only from a Panzer map.
    pub fn is_foreign_map(self) -> bool {
        matches!(self, Self::Board | Self::Tmx)
    }

    /// Whether a Panzer map can be written in this format.
    pub fn takes_panzer_map(self) -> bool {
        self.is_sheet() || self == Self::Png || self.is_foreign_map()
    }

    pub fn is_sheet(self) -> bool {
        matches!(self, Self::Pdf | Self::Svg)
    }

    /// The finest level at which the format holds the whole planet. Its cell count also limits a region.
    pub fn finest_level(self) -> Level {
        match self {
            Self::Pdf | Self::Svg | Self::Markdown => Level::BASE,
            Self::Glb => FINEST_GLB_LEVEL,
            Self::Stl => FINEST_STL_LEVEL,
            Self::Png | Self::Tif | Self::R16 | Self::World | Self::Board | Self::Tmx => Level::MAX,
            Self::Obj | Self::Json | Self::Csv | Self::GeoJson => FINEST_LEVEL,
        }
    }

    /// Estimates the bytes that the drawn ground adds to a sheet with this area of paper, counted up to 1.2 m².
    pub(super) fn expected_sheet_bytes(self, paper_mm2: f64) -> u64 {
        let bytes_per_mm2 = match self {
            Self::Pdf => 11.0,
            Self::Svg => 30.0,
            _ => 35.0,
        };
        (bytes_per_mm2 * paper_mm2.min(1.2e6)) as u64
    }

    /// Estimates the bytes of a file with this many cells and no relief, as a fixed part plus a part per cell.
    /// The text formats grow with the digits of a cell's index, and a glTF counts the JSON beside it. For a raster
    /// of heights, the cells are its pixels.
    pub(super) fn expected_bytes(self, cells: u64) -> u64 {
        let digits = u64::from(cells.max(1).ilog10() + 1);
        match self {
            Self::Pdf => 30_000 + 70 * cells,
            Self::Svg => 60_000 + 330 * cells,
            Self::Png => 50_000 + 4000 * cells,
            Self::Markdown => 2_000_000 + 50 * cells,
            Self::Obj => cells * (120 + 12 * digits),
            Self::Glb => 408 * cells + Self::Json.expected_bytes(cells),
            Self::Stl => 1000 * cells,
            Self::Tif => 4 * cells,
            Self::R16 => 2 * cells,
            Self::Json => cells * (370 + 13 * digits),
            Self::Csv => cells * (105 + 10 * digits),
            Self::GeoJson => cells * (520 + 10 * digits),
            Self::World => 2_700_000,
            Self::Board => 30 * cells,
            Self::Tmx => 100_000 + 10 * cells,
        }
    }
}
