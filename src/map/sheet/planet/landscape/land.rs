//! The land: height tints, covers and their patterns, hillshading and contours.

use glam::DVec2;
use rayon::prelude::*;

use super::{Covers, Landscape, MIN_PATCH_MM2, Rings};
use crate::grid::Level;
use crate::map::drawing::Drawing;
use crate::map::polyline;
use crate::map::sheet::legend::{LegendItem, Swatch};
use crate::map::sheet::ornaments::{Ornament, strewn};
use crate::map::sheet::planet::pictures;
use crate::map::theme::landscape as inks;
use crate::map::theme::landscape::{DrawnCover, HEIGHT_BANDS};
use crate::map::theme::paper;
use crate::world::Seed;

/// The coarsest level of ground that has contours.
const MIN_CONTOUR_LEVEL: Level = Level::clamped(15);
/// The contour interval is the smallest that gives fewer contours than this.
const CONTOUR_COUNT: f32 = 12.0;

impl Landscape<'_> {
    /// Draws the land, and returns its legend.
    pub(super) fn draw_land(&self, canvas: &mut Drawing, covers: &Covers) -> Vec<LegendItem> {
        let (raster, pen) = (self.raster, self.sheet.pen);
        let [low, high] = raster.grid.picture_area();
        canvas.area(vec![polyline::rectangle(low, high).into()], paper::CREAM);
        let heights_m = raster.field(0.3, |node| node.height_m);
        let fields = HEIGHT_BANDS.iter().map(|&(min_m, _)| (&heights_m, min_m));
        let fields = fields.chain(
            [&covers.sand, &covers.marsh, &covers.woods, &covers.snow].map(|cover| (cover, 0.0)),
        );
        let fields = fields.collect::<Vec<_>>().into_par_iter();
        let mut rings: Vec<Rings> =
            fields.map(|(field, threshold)| field.outlines(threshold, MIN_PATCH_MM2)).collect();
        let [snow, woods, marsh, sand] = [(); 4].map(|()| rings.pop().unwrap_or_default());
        for (band, (_, ink)) in rings.iter().zip(HEIGHT_BANDS) {
            canvas.area(band.clone(), ink);
        }
        canvas.area(sand, inks::SAND);
        canvas.lines(rings.concat(), 0.07 * pen, paper::faded(paper::CONTOUR, 80));
        canvas.area(marsh, inks::MARSH);
        if let Some(land_use) = &covers.land_use {
            canvas.area(land_use.farmed.outlines(0.5, MIN_PATCH_MM2), inks::FIELDS);
            canvas.area(land_use.built.outlines(0.5, MIN_PATCH_MM2), inks::BUILT);
        }
        canvas.area(woods.clone(), inks::WOODS);
        canvas.lines(woods, 0.13 * pen, inks::WOODS_EDGE);
        canvas.area(snow.clone(), paper::SNOW);
        canvas.lines(snow, 0.1 * pen, inks::ICE_EDGE);
        let ornaments = self.draw_ornaments(canvas, covers);
        canvas.picture(pictures::shading(raster, |node| self.shore.values[node] > -0.2));

        let shown = strewn([low, high], 3.0)
            .filter(|&(place, _)| self.sheet.frame.shows(place) && raster.is_known(place));
        let (min_m, max_m) = shown
            .filter_map(|(place, _)| self.height_m(place))
            .fold((f32::MAX, 0.0_f32), |(min, max), height| (min.min(height), max.max(height)));
        let mut legend = self.cover_legend(covers, &ornaments);
        let unit = self.sheet.spec.source.unit;
        let tops = HEIGHT_BANDS.iter().skip(1).map(|&(min_m, _)| min_m).chain([f32::MAX]);
        for (&(band_m, ink), top_m) in HEIGHT_BANDS.iter().zip(tops) {
            if band_m < max_m && top_m > min_m {
                let name = format!("Over {}", unit.height_to(band_m.into(), 100.0));
                legend.push(LegendItem::new(Swatch::Ground(ink, None, None), name));
            }
        }
        if raster.level >= MIN_CONTOUR_LEVEL && max_m > min_m {
            let steps = [5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0];
            let steps_m = steps.map(|step| step * unit.for_heights().0 as f32);
            let is_sparse = |step_m: &f32| step_m * CONTOUR_COUNT > max_m - min_m;
            let step_m = steps_m.into_iter().find(is_sparse).unwrap_or(steps_m[7]);
            let heights = ((min_m / step_m) as u32 + 1..=(max_m / step_m) as u32).into_par_iter();
            let contours =
                heights.flat_map_iter(|k| heights_m.outlines(k as f32 * step_m, MIN_PATCH_MM2));
            let ink = paper::faded(paper::CONTOUR, 130);
            canvas.lines(contours.collect(), 0.09 * pen, ink);
            let name = format!("Contours of {}", unit.height(step_m.into()));
            legend.push(LegendItem::new(Swatch::Stroke(ink), name));
        }
        legend
    }

    /// Scatters the ornaments over their covers, and returns the kinds that were drawn.
    fn draw_ornaments(&self, canvas: &mut Drawing, covers: &Covers) -> Vec<Ornament> {
        use Ornament::*;
        let pen = self.sheet.pen * if self.sheet.spec.is_numbered() { 1.0 } else { 0.75 };
        let grows = |ornament: Ornament, place: DVec2, hash: Seed| {
            let node = self.raster.at(place);
            let is_farmed = || {
                covers
                    .land_use
                    .as_ref()
                    .is_some_and(|land| land.farmed.at(place) > 0.5 && land.built.at(place) <= 0.5)
            };
            let warmth = node.warmth + 0.03 * (hash.unit() - 0.5);
            let zone =
                inks::WOOD_WARMTH_LIMITS.iter().filter(|&&threshold| warmth > threshold).count();
            let wood = [Conifer, Broadleaf, Rainforest][zone];
            let (cover, clearance_mm, density) = match ornament {
                Conifer | Broadleaf | Rainforest if ornament != wood => return false,
                Conifer | Broadleaf | Rainforest => (DrawnCover::Woods, 0.3, 0.62),
                Reeds => (DrawnCover::Marsh, 0.5, 0.9),
                Stipple => (DrawnCover::Sand, 0.0, 0.6),
                Dune if node.uphill.length() > 0.1 => return false,
                Dune => (DrawnCover::Sand, 1.6, 0.45),
                Crevasse => (DrawnCover::Snow, 1.6, 0.5),
                Scree if node.rock < 0.1 => return false,
                Scree => (DrawnCover::Open, 0.0, 0.5),
                Furrows if !is_farmed() => return false,
                Furrows => (DrawnCover::Open, 0.7, 0.8),
            };
            let directions = [DVec2::ZERO, DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y];
            hash.mix(3).unit() < density
                && directions
                    .iter()
                    .all(|direction| self.drawn_at(place + direction * clearance_mm * pen) == cover)
        };
        let scatter = |ornament: Ornament| {
            let spacing = (ornament.spacing() * pen).max(2.0 * self.raster.grid.step);
            let all = strewn(self.sheet.frame.bounds(), spacing);
            let kept = all.filter(|&(place, hash)| {
                grows(ornament, place, hash)
                    && self.sheet.frame.shows(place)
                    && self.raster.is_known(place)
            });
            (ornament, kept.collect::<Vec<_>>())
        };
        let all = [Broadleaf, Conifer, Rainforest, Reeds, Stipple, Dune, Crevasse, Scree, Furrows];
        let strewn: Vec<_> =
            all.into_par_iter().map(scatter).filter(|(_, places)| !places.is_empty()).collect();
        for (ornament, places) in &strewn {
            ornament.draw(canvas, places, pen);
        }
        strewn.into_iter().map(|(ornament, _)| ornament).collect()
    }
}
