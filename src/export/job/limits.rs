//! The checks of a request before any work, and how large its file will be.

use super::{Format, Request, Theme};
use crate::ValueError;
use crate::export::pictures::map_png;
use crate::grid::{Level, Region};
use crate::map::projection::Atlas;
use crate::map::projection::ProjectionKind;
use crate::people::Gazetteer;
use crate::value::Choice;
use crate::value::words::grouped;

/// The most pixels of a picture.
const MOST_PIXELS: u64 = 32_768 * 16_384;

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
