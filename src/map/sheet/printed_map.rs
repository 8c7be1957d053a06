//! A map that is ready to be laid out on paper.

use glam::DVec2;

use super::key::KeyEntry;
use super::legend::LegendItem;
use super::locator::Locator;
use crate::ValueError;
use crate::io::progress::Progress;
use crate::map::drawing::Drawing;

#[derive(Debug)]
pub(crate) enum PrintError {
    Cancelled,
    TooLarge(ValueError),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// With its key.
    Sheet,
    Picture,
    /// Quick, and with coarser ground.
    Preview,
}

/// Where a map is drawn.
#[derive(Clone, Copy)]
pub(super) struct MapPlacement<'a> {
    /// Where its origin is, and the length of its unit.
    pub origin: DVec2,
    pub scale: f64,
    /// The size of lines, marks and names, against the usual.
    pub pen: f64,
    pub purpose: Purpose,
    pub progress: &'a Progress,
}

/// What a map turns out to hold, once it is drawn at some size.
pub(super) struct SheetExtras {
    pub title: String,
    pub legend: Vec<LegendItem>,
    pub key: Vec<KeyEntry>,
}

/// It gives `None` if it was cancelled.
type Paint<'a> = Box<dyn Fn(&mut Drawing, MapPlacement<'_>) -> Option<SheetExtras> + 'a>;

/// A map, and what goes in its margins.
pub(crate) struct PrintedMap<'a> {
    pub subtitle: String,
    /// Its corners in its own unit.
    pub(super) extent: [DVec2; 2],
    /// From a hex's top to its bottom in that unit. A wall map has none, and always fills one page.
    pub(super) hex_size: Option<f64>,
    /// The centre of a hex in its first column, if it has columns.
    pub(super) leftmost_hex: Option<DVec2>,
    /// The length of that unit on the ground, and where that is so.
    pub(super) unit_km: f64,
    pub(super) scale_note: String,
    /// Clockwise from the top.
    pub(super) north_rad: Option<f64>,
    pub(super) locator: Option<Locator>,
    pub(super) paint: Paint<'a>,
}

/// The pen that suits hexes of some size.
pub(super) fn pen_for(hex_mm: f64) -> f64 {
    (hex_mm / 9.0).powf(0.35).clamp(0.85, 1.5)
}

/// The thinnest thing that a printer is asked for. Small hexes go finer, to keep their numbers.
pub(super) fn finest_for(hex_mm: f64) -> f64 {
    (hex_mm / 29.0).clamp(0.19, 0.26)
}

impl PrintedMap<'_> {
    pub(super) fn size(&self) -> DVec2 {
        self.extent[1] - self.extent[0]
    }

    /// Whether its first column's hexes start at its top edge, and not half a hex below that.
    pub fn starts_with_whole_hex(&self) -> bool {
        let rows = |(centre, size): (DVec2, f64)| (centre.y - self.extent[0].y) / size;
        self.leftmost_hex
            .zip(self.hex_size)
            .is_none_or(|own| (rows(own).fract() - 0.5).abs() < 0.25)
    }

    /// The map alone, from the origin, with hexes of some size. Returns its own size too.
    pub fn bare(
        &self,
        hex_mm: f64,
        purpose: Purpose,
        progress: &Progress,
    ) -> Result<(Drawing, DVec2), PrintError> {
        let (mut drawing, scale) =
            (Drawing::new(finest_for(hex_mm)), hex_mm / self.hex_size.unwrap_or(1.0));
        let origin = -self.extent[0] * scale;
        let placement = MapPlacement { origin, scale, pen: pen_for(hex_mm), purpose, progress };
        (self.paint)(&mut drawing, placement).ok_or(PrintError::Cancelled)?;
        Ok((drawing, self.size() * scale))
    }
}
