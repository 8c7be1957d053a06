//! Rivers, and the sea with its depths, its ice and its water lines.

use glam::DVec2;
use rayon::prelude::*;

use super::{Covers, GroundFill, Landscape, MIN_PATCH_MM2, Rings};
use crate::map::drawing::Drawing;
use crate::map::labels::placer::LabelPlacer;
use crate::map::theme::landscape as inks;
use crate::map::theme::landscape::DEPTH_BANDS;
use crate::map::theme::paper;
use crate::map::{Field, polyline};
use crate::value::colour::Rgba;
use crate::world::REFERENCE_RADIUS_M;

/// For each line that echoes the coast: its distance offshore and its width in millimetres, and its opacity.
const WATER_LINES: [(f64, f64, u8); 3] = [(0.55, 0.13, 235), (1.25, 0.11, 175), (2.15, 0.1, 110)];

impl Landscape<'_> {
    pub(super) fn draw_rivers(&self, canvas: &mut Drawing, ink: Rgba, placer: &mut LabelPlacer) {
        canvas.start_layer("Rivers");
        let m_per_mm = self.sheet.frame.rad_per_mm() * REFERENCE_RADIUS_M;
        let sea_hides_rivers = matches!(self.fill, GroundFill::Vector(_));
        for river in &self.raster.rivers {
            // The width in millimetres grows with each doubling of the flow. A wide river gets its true width.
            let drawn =
                (0.085 + 0.045 * f64::from(river.doublings).powf(1.15)).min(0.85) * self.sheet.pen;
            let width = drawn.max((river.width_m() / m_per_mm).min(self.raster.cell_mm.max(1.5)));
            let is_dry = |place: &DVec2| sea_hides_rivers || self.shore.at(*place) > -0.15;
            let points: Vec<DVec2> = if sea_hides_rivers {
                river.line.clone()
            } else {
                polyline::along(&river.line, 0.4).collect()
            };
            let dry_runs = points.split(|place| !is_dry(place));
            canvas.lines(dry_runs.map(<[_]>::to_vec).collect(), width, ink);
            placer.avoid_line(&river.line, (2.0 * width) as f32);
        }
    }

    /// Draws the sea and the lakes, which cover whatever of the land's colours and rivers lies beyond the coast.
    pub(super) fn draw_water(&self, canvas: &mut Drawing, covers: &Covers) {
        let (grid, pen) = (self.raster.grid, self.sheet.pen.max(self.raster.grid.step / 0.5));
        let [low, high] = grid.picture_area();
        let beyond = |rings: &Rings| -> Rings {
            let holes = rings.iter().map(|ring| ring.iter().rev().copied().collect());
            [polyline::rectangle(low, high).into()].into_iter().chain(holes).collect()
        };
        canvas.area(beyond(&self.coast), DEPTH_BANDS[0].1);
        let coast_distances =
            Field::distances(grid, &self.coast, (WATER_LINES[2].0 + 0.5) * pen + grid.step);
        let offshore_mm = |node: usize| {
            coast_distances.values[node] * if self.shore.values[node] > 0.0 { -1.0 } else { 1.0 }
        };
        let depths_m =
            self.raster.field(0.6, |node| if node.marsh > 0.5 { 0.0 } else { -node.height_m });
        let band = |&(min_m, ink): &(f32, Rgba)| {
            let depth = |node: usize| {
                (depths_m.values[node] / min_m - 1.0).min(0.2 * (offshore_mm(node) - 0.5))
            };
            (Field::from_fn(grid, depth).outlines(0.0, 4.0 * MIN_PATCH_MM2), ink)
        };
        for (rings, ink) in DEPTH_BANDS[1..].par_iter().map(band).collect::<Vec<_>>() {
            canvas.area(rings, ink);
        }
        let ice = Field::from_fn(grid, |node| covers.snow.values[node].min(offshore_mm(node)))
            .outlines(0.0, MIN_PATCH_MM2);
        canvas.area(ice.clone(), inks::SEA_ICE);
        canvas.lines(ice, 0.08 * self.sheet.pen, inks::ICE_EDGE);
        let inland = Field::from_fn(grid, |node| -offshore_mm(node)).blurred(0.25 * pen);
        let lines: Vec<Rings> = WATER_LINES
            .par_iter()
            .map(|&(distance, ..)| inland.outlines((-distance * pen) as f32, MIN_PATCH_MM2))
            .collect();
        for (rings, opacity) in lines[1..].iter().zip([70, 90]) {
            let holes = beyond(&self.coast).into_iter().skip(1);
            let shoal = rings.iter().cloned().chain(holes).collect();
            canvas.area(shoal, paper::faded(inks::SHOAL, opacity));
        }
        for (rings, (_, width, opacity)) in lines.into_iter().zip(WATER_LINES) {
            canvas.lines(rings, width * self.sheet.pen, paper::faded(inks::WATER_LINE, opacity));
        }
    }
}
