//! The land's inks: bands of height, covers and their patterns, shading and contours.

use glam::DVec2;
use rayon::prelude::*;

use super::{Covers, LEAST_PATCH, Landscape, Rings};
use crate::grid::Level;
use crate::map::drawing::Drawing;
use crate::map::features::LandUseFields;
use crate::map::sheet::legend::{LegendItem, Swatch};
use crate::map::sheet::ornaments::{Ornament, strewn};
use crate::map::sheet::planet::pictures;
use crate::map::theme::landscape as inks;
use crate::map::theme::landscape::{Drawn, HEIGHT_BANDS};
use crate::map::theme::paper;
use crate::map::{Field, polyline};
use crate::world::Seed;

/// Ground of this level or a finer one has contours, and about so many of them.
const CONTOURS_FROM: Level = Level::clamped(15);
const CONTOUR_COUNT: f32 = 12.0;

impl Landscape<'_> {
    /// Returns its legend.
    pub(super) fn draw_land(&self, canvas: &mut Drawing, covers: &Covers) -> Vec<LegendItem> {
        let (raster, pen) = (self.raster, self.sheet.pen);
        let [low, high] = raster.grid.picture_area();
        canvas.area(vec![polyline::rectangle(low, high).into()], paper::CREAM);
        let heights_m = raster.field(0.3, |node| node.height_m);
        let fields = HEIGHT_BANDS.iter().map(|&(least_m, _)| (&heights_m, least_m));
        let fields = fields.chain(
            [&covers.sand, &covers.marsh, &covers.woods, &covers.snow].map(|own| (own, 0.0)),
        );
        let mut rings: Vec<Rings> = fields
            .collect::<Vec<_>>()
            .into_par_iter()
            .map(|(field, over)| field.outlines(over, LEAST_PATCH))
            .collect();
        let [snow, woods, marsh, sand] = [(); 4].map(|()| rings.pop().unwrap_or_default());
        for (band, (_, ink)) in rings.iter().zip(HEIGHT_BANDS) {
            canvas.area(band.clone(), ink);
        }
        canvas.area(sand, inks::SAND);
        canvas.lines(rings.concat(), 0.07 * pen, paper::faded(paper::CONTOUR, 80));
        canvas.area(marsh, inks::MARSH);
        if let Some(used) = &covers.used {
            canvas.area(used.farmed.outlines(0.5, LEAST_PATCH), inks::FIELDS);
            canvas.area(used.built.outlines(0.5, LEAST_PATCH), inks::BUILT);
        }
        canvas.area(woods.clone(), inks::WOODS);
        canvas.lines(woods, 0.13 * pen, inks::WOODS_EDGE);
        canvas.area(snow.clone(), paper::SNOW);
        canvas.lines(snow, 0.1 * pen, inks::ICE_EDGE);
        let ornaments = self.draw_ornaments(canvas, covers);
        canvas.picture(pictures::shading(raster, |node| self.shore.values[node] > -0.2));

        let shown = strewn([low, high], 3.0)
            .filter(|&(place, _)| self.sheet.frame.shows(place) && raster.is_known(place));
        let (least_m, most_m) = shown
            .filter_map(|(place, _)| self.height_m(place))
            .fold((f32::MAX, 0.0_f32), |(least, most), own| (least.min(own), most.max(own)));
        let mut legend = self.cover_legend(covers, &ornaments);
        let unit = self.sheet.spec.source.unit;
        let tops = HEIGHT_BANDS.iter().skip(1).map(|band| band.0).chain([f32::MAX]);
        for (&(band_m, ink), _) in HEIGHT_BANDS
            .iter()
            .zip(tops)
            .filter(|(band, top_m)| band.0 < most_m && *top_m > least_m)
        {
            legend.push(LegendItem {
                swatch: Swatch::Ground(ink, None, None),
                name: format!("Over {}", unit.height_to(band_m.into(), 100.0)),
            });
        }
        if raster.level >= CONTOURS_FROM && most_m > least_m {
            let steps = [5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0];
            let steps_m = steps.map(|step| step * unit.for_heights().0 as f32);
            let step_m = steps_m
                .into_iter()
                .find(|step_m| step_m * CONTOUR_COUNT > most_m - least_m)
                .unwrap_or(steps_m[7]);
            let heights =
                ((least_m / step_m) as u32 + 1..=(most_m / step_m) as u32).into_par_iter();
            let contours =
                heights.flat_map_iter(|k| heights_m.outlines(k as f32 * step_m, LEAST_PATCH));
            let ink = paper::faded(paper::CONTOUR, 130);
            canvas.lines(contours.collect(), 0.09 * pen, ink);
            legend.push(LegendItem {
                swatch: Swatch::Stroke(ink),
                name: format!("Contours of {}", unit.height(step_m.into())),
            });
        }
        legend
    }

    /// Returns those that there are.
    fn draw_ornaments(&self, canvas: &mut Drawing, covers: &Covers) -> Vec<Ornament> {
        use Ornament::*;
        let pen = self.sheet.pen * if self.sheet.spec.is_numbered() { 1.0 } else { 0.75 };
        let grows = |ornament: Ornament, place: DVec2, hash: Seed| {
            let node = self.raster.at(place);
            let used = |own: fn(&LandUseFields) -> &Field| {
                covers.used.as_ref().is_some_and(|used| own(used).at(place) > 0.5)
            };
            let wood = [Conifer, Broadleaf, Rainforest][inks::WOOD_WARMTHS
                .iter()
                .filter(|&&least| node.warmth + 0.03 * (hash.unit() - 0.5) > least)
                .count()];
            let (ground, reach, share) = match ornament {
                Conifer | Broadleaf | Rainforest if ornament != wood => return false,
                Conifer | Broadleaf | Rainforest => (Drawn::Woods, 0.3, 0.62),
                Reeds => (Drawn::Marsh, 0.5, 0.9),
                Stipple => (Drawn::Sand, 0.0, 0.6),
                Dune if node.uphill.length() > 0.1 => return false,
                Dune => (Drawn::Sand, 1.6, 0.45),
                Crevasse => (Drawn::Snow, 1.6, 0.5),
                Scree if node.rock < 0.1 => return false,
                Scree => (Drawn::Open, 0.0, 0.5),
                Furrows if !used(|used| &used.farmed) || used(|used| &used.built) => return false,
                Furrows => (Drawn::Open, 0.7, 0.8),
            };
            let ways = [DVec2::ZERO, DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y];
            hash.mix(3).unit() < share
                && ways.iter().all(|way| self.drawn_at(place + way * reach * pen) == ground)
        };
        let spots = |ornament: Ornament| {
            let spacing = (ornament.spacing() * pen).max(2.0 * self.raster.grid.step);
            let all = strewn(self.sheet.frame.bounds(), spacing);
            let own = all.filter(|&(place, hash)| {
                grows(ornament, place, hash)
                    && self.sheet.frame.shows(place)
                    && self.raster.is_known(place)
            });
            (ornament, own.collect::<Vec<_>>())
        };
        let all = [Broadleaf, Conifer, Rainforest, Reeds, Stipple, Dune, Crevasse, Scree, Furrows];
        let strewn: Vec<_> =
            all.into_par_iter().map(spots).filter(|(_, spots)| !spots.is_empty()).collect();
        for (ornament, spots) in &strewn {
            ornament.draw(canvas, spots, pen);
        }
        strewn.into_iter().map(|(ornament, _)| ornament).collect()
    }
}
