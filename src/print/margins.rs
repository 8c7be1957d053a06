//! What stands in a sheet's margin: the legend, the scale, the north arrow and the locator. Sizes are in millimetres.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::Drawing;
use super::drawing::rectangle;
use crate::grid::{Level, north_at};
use crate::style::flat::FlatCanvas;
use crate::style::look::LegendEntry;
use crate::style::{font, paper};
use crate::value::words::Unit;
use crate::world::World;

pub(super) const SMALL_TEXT: f64 = 2.7;
pub(super) const LEGEND_ENTRY: DVec2 = DVec2::new(31.0, 7.0);

fn ring(centre: DVec2, radius: f64, sides: u32) -> Vec<DVec2> {
    (0..=sides)
        .map(|k| centre + DVec2::from_angle(TAU * f64::from(k) / f64::from(sides)) * radius)
        .collect()
}

/// The largest text size, up to `size`, at which `text` fits in `width`.
pub(super) fn size_to_fit(text: &str, size: f64, width: f64) -> f64 {
    size.min(width / font::width(text))
}

pub(super) fn legend_entry(canvas: &mut Drawing, entry: &LegendEntry, corner: DVec2) {
    let centre = corner + 3.5;
    let [red, green, blue] = entry.colour;
    canvas.fill(&ring(centre, 3.5, 6), [red, green, blue, 255]);
    if let Some(symbol) = entry.symbol {
        canvas.symbol(symbol, centre, 6.2, 0.0);
    }
    canvas.line(&ring(centre, 3.5, 6), 0.15, paper::NUMBER);
    canvas.text_from(
        &entry.name,
        centre + DVec2::X * 5.0,
        size_to_fit(&entry.name, SMALL_TEXT, LEGEND_ENTRY.x - 9.5),
        paper::TEXT,
    );
}

/// Kilometres over miles.
pub(super) fn scale(canvas: &mut Drawing, corner: DVec2, width: f64, km_per_mm: f64) {
    for (unit, row) in [(Unit::Km, 0.0), (Unit::Mi, 1.0)] {
        let (km, name) = unit.round_length(width * km_per_mm);
        let start = corner + DVec2::Y * (5.0 + 9.0 * row);
        let parts = if name.starts_with('2') { 4 } else { 5 };
        let at = |part: u32| start + DVec2::X * km / km_per_mm * f64::from(part) / f64::from(parts);
        for part in (0..parts).step_by(2) {
            canvas.fill(&rectangle(at(part), at(part + 1) + DVec2::Y * 1.2), paper::TEXT);
        }
        canvas.line(&rectangle(start, at(parts) + DVec2::Y * 1.2), 0.18, paper::TEXT);
        canvas.text("0", start - DVec2::Y * 2.2, SMALL_TEXT, paper::TEXT, None);
        canvas.text(&name, at(parts) - DVec2::Y * 2.2, SMALL_TEXT, paper::TEXT, None);
    }
}

pub(super) fn north_arrow(canvas: &mut Drawing, centre: DVec2, north_rad: f64) {
    let north = DVec2::from_angle(north_rad).rotate(DVec2::NEG_Y);
    let tip = centre + north * 6.0;
    let notch = centre - north * 4.5;
    let [left, right] = [-1.0, 1.0].map(|side| centre - north * 7.5 + north.perp() * 3.0 * side);
    canvas.fill(&[tip, left, notch], paper::TEXT);
    canvas.line(&[tip, left, notch, right, tip], 0.2, paper::TEXT);
    canvas.text("N", centre + north * 8.8, 3.6, paper::TEXT, None);
}

/// The half of the planet around a region, on the unit disc.
pub(super) struct Locator {
    land: Vec<Vec<DVec2>>,
    radius: f64,
}

impl Locator {
    pub fn new(world: &World, centre: DVec3, reach_rad: f64) -> Self {
        let level = Level::USUAL;
        let north = north_at(centre);
        let mut reader = world.reader();
        let seen = |point: DVec3| DVec2::new(point.dot(north.cross(centre)), -point.dot(north));
        let land = level.cells().filter(|&cell| {
            reader.sample(cell).point.dot(centre) > 0.0
                && !reader.sample(cell).ground.terrain.is_water()
        });
        Self {
            land: land.map(|cell| cell.corner_points().into_iter().map(seen).collect()).collect(),
            radius: reach_rad.min(1.5).sin(),
        }
    }

    pub fn draw(&self, canvas: &mut Drawing, centre: DVec2, radius: f64) {
        canvas.scaled(centre, radius, |canvas| {
            canvas.fill(&ring(DVec2::ZERO, 1.0, 72), paper::WATER);
            for cell in &self.land {
                canvas.fill(cell, paper::CREAM);
            }
            canvas.line(&ring(DVec2::ZERO, 1.0, 72), 0.018, paper::COAST);
            canvas.line(&ring(DVec2::ZERO, self.radius.max(0.06), 48), 0.035, paper::ARMIES[1]);
        });
    }
}
