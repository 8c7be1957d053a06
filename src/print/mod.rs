//! Printed maps as plain marks on paper, whichever file they go to.

mod drawing;
mod furniture;
mod hexes;
mod layout;
mod net;
mod panzer;
mod region;

use glam::DVec2;

pub(crate) use drawing::{Drawing, Shape};
pub(crate) use layout::{PageSetup, Paper, Poster, lay_out};
pub(crate) use net::net;
pub(crate) use panzer::panzer;
pub(crate) use region::region;

use crate::style::look::LegendEntry;

/// A map, and what goes in its margins.
pub(crate) struct PrintedMap<'a> {
    pub title: String,
    pub subtitle: String,
    /// Its corners in its own unit.
    extent: [DVec2; 2],
    /// From a hex's top to its bottom, in that unit and on the ground.
    hex_size: f64,
    hex_km: f64,
    /// Clockwise from the top.
    north_rad: Option<f64>,
    locator: Option<furniture::Locator>,
    legend: Vec<LegendEntry>,
    /// A line for each marker.
    key: Vec<String>,
    /// Hexes smaller than this on paper, in millimetres, are of no use.
    least_hex_mm: f64,
    paint: Box<dyn Fn(&mut Drawing) + 'a>,
}

impl PrintedMap<'_> {
    /// Its width and height in hexes.
    fn size(&self) -> DVec2 {
        (self.extent[1] - self.extent[0]) / self.hex_size
    }

    /// Draws it from a corner with hexes of some size, and returns its own size.
    pub fn draw(&self, drawing: &mut Drawing, corner: DVec2, hex_size: f64) -> DVec2 {
        let scale = hex_size / self.hex_size;
        drawing.scaled(corner - self.extent[0] * scale, scale, &self.paint);
        self.size() * hex_size
    }
}
