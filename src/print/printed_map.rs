//! A map that is ready to be laid out on paper.

use glam::DVec2;

use super::Drawing;
use super::margins::Locator;
use crate::style::look::LegendEntry;

/// A map, and what goes in its margins.
pub(crate) struct PrintedMap<'a> {
    pub title: String,
    pub subtitle: String,
    /// Its corners in its own unit.
    pub(super) extent: [DVec2; 2],
    /// From a hex's top to its bottom, in that unit and on the ground.
    pub(super) hex_size: f64,
    pub(super) hex_km: f64,
    /// Clockwise from the top.
    pub(super) north_rad: Option<f64>,
    pub(super) locator: Option<Locator>,
    pub(super) legend: Vec<LegendEntry>,
    /// A line for each marker.
    pub(super) key: Vec<String>,
    /// Hexes smaller than this on paper, in millimetres, are of no use.
    pub(super) least_hex_mm: f64,
    pub(super) paint: Box<dyn Fn(&mut Drawing) + 'a>,
}

impl PrintedMap<'_> {
    /// Its width and height in hexes.
    pub(super) fn size(&self) -> DVec2 {
        (self.extent[1] - self.extent[0]) / self.hex_size
    }

    /// Draws it from a corner with hexes of some size, and returns its own size.
    pub fn draw(&self, drawing: &mut Drawing, corner: DVec2, hex_size: f64) -> DVec2 {
        let scale = hex_size / self.hex_size;
        drawing.scaled(corner - self.extent[0] * scale, scale, &self.paint);
        self.size() * hex_size
    }
}
