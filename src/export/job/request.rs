//! What is asked for, and its checks before any work.

use super::Format;
use crate::ValueError;
use crate::export::pictures::map_png;
use crate::grid::{Level, Region};
use crate::map::Atlas;
use crate::map::projection::ProjectionKind;
use crate::people::{Gazetteer, PlaceId};
use crate::print::PageSetup;
use crate::style::detail::Detail;
use crate::style::look::{Layer, Style};
use crate::value::Choice;
use crate::value::words::grouped;
use crate::world::Relief;

/// The most pixels of a picture.
const MOST_PIXELS: u64 = 32_768 * 16_384;

/// A layer, or the lines or points of a GeoJSON file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Theme {
    Layer(Layer),
    Rivers,
    Places,
    Roads,
}

impl Theme {
    const GEOJSON_ONLY: [(Self, &str); 3] =
        [(Self::Rivers, "rivers"), (Self::Places, "places"), (Self::Roads, "roads")];
}

impl std::str::FromStr for Theme {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let layer = Layer::named(text.trim()).map(Self::Layer);
        let remedy = "use terrain, elevation, temperature, rain, koppen, plates, basins, area, realms, rivers, places or roads";
        let other =
            Self::GEOJSON_ONLY.into_iter().find(|(_, name)| text.trim().eq_ignore_ascii_case(name));
        layer
            .or(other.map(|(theme, _)| theme))
            .ok_or_else(|| ValueError::new("layer", text, remedy))
    }
}

/// What a wall map is centred on, if it is of no region.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum WallFocus {
    /// The whole planet, around this longitude.
    Meridian(f64),
    /// A continent, a realm, a sea or the like, which fills the sheet.
    Area(PlaceId),
}

/// Each format takes what applies to it.
#[derive(Clone, PartialEq)]
pub(crate) struct Request {
    pub level: Level,
    /// It has a level of its own.
    pub region: Option<Region>,
    pub relief: Relief,
    /// A mesh has slopes in place of steps, and a region's picture is a heightmap.
    pub is_smooth: bool,
    pub has_texture: bool,
    pub by_material: bool,
    pub theme: Theme,
    pub style: Style,
    pub detail: Detail,
    /// It makes a wall map.
    pub projection: Option<ProjectionKind>,
    pub focus: Option<WallFocus>,
    /// Of an equirectangular picture, a wall map, a heightmap or a texture, if that is not to have its usual one.
    pub size_px: Option<[u32; 2]>,
    /// The metres of black and of white in a heightmap, if it is not to have its usual ones.
    pub height_range_m: Option<[f64; 2]>,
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
            is_smooth: false,
            has_texture: false,
            by_material: false,
            theme: Theme::Layer(Layer::Terrain),
            style: Style::Natural,
            detail: Detail::Auto,
            projection: None,
            focus: None,
            size_px: None,
            height_range_m: None,
            hex_px: 100,
            setup: PageSetup::default(),
            players: false,
        }
    }
}

pub(super) fn check_pixels([width, height]: [u32; 2]) -> Result<(), ValueError> {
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

/// For a picture that is held in memory whole. Returns its pixels.
fn check_held_px(
    what: &'static str,
    size_px @ [width, height]: [u32; 2],
) -> Result<u64, ValueError> {
    let is_slim = width.max(height) > 4 * width.min(height);
    if is_slim || !size_px.iter().all(|side| (16..=8193).contains(side)) {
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
        if format == Format::Png && self.is_smooth {
            return self.check_heights();
        }
        if let Some(kind) = self.projection {
            return self.check_wall_map(format, kind);
        }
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
        if let Some((_, name)) =
            Theme::GEOJSON_ONLY.into_iter().find(|&(theme, _)| theme == self.theme)
        {
            return match (format, self.region) {
                (Format::GeoJson, Some(region)) if self.theme != Theme::Rivers => {
                    self.check_people_area(region).map(|()| 60 * cells)
                }
                (Format::GeoJson, None) if self.theme != Theme::Rivers => Ok(600_000),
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
                _ => Err(ValueError::new("layer", name, "it is written only as .geojson")),
            };
        }
        match (format, self.region) {
            (Format::Png, None) => {
                let size_px @ [width, height] = self.plain_size_px();
                check_pixels(size_px).map(|()| u64::from(width) * u64::from(height) / 3)
            }
            (Format::Pdf | Format::Svg, _) => {
                let hex_mm2 = self.setup.hex_mm.map(|mm| 0.866 * mm * mm * cells as f64);
                let paper_mm2 = hex_mm2.unwrap_or(self.setup.paper.size_mm().element_product());
                Ok(format.expected_bytes(cells) + format.expected_sheet_bytes(paper_mm2))
            }
            (Format::Png, Some(region)) => {
                check_pixels(map_png::rough_size_px(region.size(), self.hex_px))
                    .map(|()| cells * u64::from(self.hex_px) * 30)
            }
            (Format::Obj | Format::Glb, _) if self.has_texture => {
                let picture = self
                    .size_px
                    .map_or(Ok(6_000_000), |size_px| check_held_px("texture size", size_px))?;
                Ok(picture
                    + format.expected_bytes(cells) * if format == Format::Obj { 2 } else { 1 })
            }
            _ => Ok(format.expected_bytes(cells)),
        }
    }

    pub fn heights_size_px(&self) -> [u32; 2] {
        self.size_px.unwrap_or([1025; 2])
    }

    fn check_heights(&self) -> Result<u64, ValueError> {
        let refuse = |area: &str, remedy: &str| {
            Err(ValueError::new("area for a smooth heightmap", area, remedy))
        };
        match self.region {
            _ if self.projection.is_some() => refuse("a wall map", "leave out --projection"),
            None => refuse("the whole planet", "give a region, or use --layer elevation"),
            Some(region) if !Atlas::fits_one_panel(region) => refuse(
                &format!("{}x{}", region.size()[0], region.size()[1]),
                "it reaches over 53° from its middle, too far to lie flat; use fewer or finer hexes",
            ),
            Some(_) => check_held_px("heightmap size", self.heights_size_px()),
        }
    }

    fn check_people_area(&self, region: Region) -> Result<(), ValueError> {
        let ([columns, rows], level) = (region.size(), region.middle().level());
        let most = Gazetteer::most_hexes(level);
        if columns.max(rows) as u32 <= most {
            return Ok(());
        }
        let remedy =
            format!("on level {level} the limit for places and roads is {most} hexes each way");
        Err(ValueError::new("region", format!("{columns}x{rows}"), remedy))
    }

    /// Whether it is drawn as a sheet is, and is not plain data or a plain picture.
    pub fn is_printed(&self, format: Format) -> bool {
        format.is_sheet()
            || (format == Format::Png
                && !self.is_smooth
                && (self.region.is_some() || self.projection.is_some()))
    }

    pub fn plain_size_px(&self) -> [u32; 2] {
        self.size_px.unwrap_or([2048, 1024])
    }

    fn check_wall_map(&self, format: Format, kind: ProjectionKind) -> Result<u64, ValueError> {
        let refuse = |remedy: &str| Err(ValueError::new("projection", kind.name(), remedy));
        if !self.is_printed(format) {
            return refuse("it is for a .pdf, an .svg or a .png");
        }
        if !matches!(self.theme, Theme::Layer(_)) {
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
                Err(ValueError::new(
                    "picture size",
                    format!("{width}x{height}"),
                    "a wall map's longer side is at most three times its shorter",
                ))
            }
            Some(size_px @ [width, height]) => {
                check_pixels(size_px).map(|()| u64::from(width) * u64::from(height) / 2)
            }
            None => Ok(format.expected_sheet_bytes(paper_mm2)),
        }
    }
}
