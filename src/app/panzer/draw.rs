//! Draws the Panzer tab's map, layer by layer from the background up.

use egui::{Rect, Ui};

use super::layers::MapLayers;
use super::shading::SightShading;
use super::{MapMode, PanzerTab, side_view, sight_line};
use crate::app::widgets::screen::{ScreenCanvas, colour};
use crate::hex::hexagon;
use crate::map::sheet::legend_rows;
use crate::map::theme::panzer_map::overview_colour;
use crate::map::theme::paper;

/// Below this many points per hex radius, each hex is drawn as one flat colour.
const MIN_DETAIL_SCALE: f64 = 7.0;

impl PanzerTab {
    pub(super) fn draw(&mut self, ui: &mut Ui, rect: Rect) {
        let ctx = ui.ctx();
        let painter = ui.painter_at(rect);
        let map = self.history.map();
        if self.blocking {
            // A still image omits a scan that cannot be read. The command line has already warned of that.
            let _ = self.scan.update(ctx, map, true);
        }
        let MapLayers { symbols, picture, terrain, shade, contours, legend, showed_raw_scan } =
            &mut self.layers;
        let mut canvas = ScreenCanvas::new(&painter, &self.view, symbols);
        let area = self.view.area();
        if *showed_raw_scan {
            painter.rect_filled(rect, 0.0, colour(paper::TABLE));
            return self.scan.draw_raw(&mut canvas, map);
        }

        let revision = self.history.revision();
        let detailed = self.view.scale() >= MIN_DETAIL_SCALE;
        // During a stroke the old contours and legend will do, since new ones may read the whole map.
        let is_usable = |cached: u64| cached == revision || self.input.is_stroking();
        contours.take_if(|(cached, _)| !is_usable(*cached));
        let (_, contours) = contours.get_or_insert_with(|| (revision, map.contours()));
        let part =
            if detailed { map.bounds().within(map.stagger(), area, 0) } else { map.bounds() };
        legend.take_if(|(cached, listed, _)| !is_usable(*cached) || *listed != part);
        legend.get_or_insert_with(|| {
            ctx.request_repaint();
            let rows = legend_rows(map, part, *contours).into_iter();
            (revision, part, rows.map(|row| (colour(row.ink), row.name)).collect())
        });

        let sighting = &mut self.sighting;
        let sight_line = (self.mode == MapMode::Sight)
            .then(|| sighting.sight_line(map, self.input.hex()))
            .flatten();
        let opacity = self.scan.map_opacity(map);
        let has_sight = matches!(self.mode, MapMode::Sight | MapMode::Counters);
        if has_sight {
            sighting.update(ctx, &self.history, self.blocking);
        }
        let shading = Some(&sighting.shading).filter(|_| has_sight && opacity > 0.0);

        let uses_picture = opacity > 0.0 && detailed;
        if uses_picture {
            picture.update(ctx, &self.view, map, revision, *contours, self.blocking);
        }
        if !(uses_picture && picture.covers(&self.view)) {
            painter.rect_filled(rect, 0.0, colour(paper::TABLE));
            if opacity > 0.0 {
                terrain.draw(ctx, &mut canvas, map, revision, |_, cell| {
                    overview_colour(map, cell, *contours)
                });
            }
        }
        // The sight shading is baked into the picture, unless a scan is drawn between them.
        let baked = shading.filter(|_| detailed && opacity == 1.0);
        if uses_picture {
            let shading_revision = baked.map_or(0, SightShading::revision);
            picture.draw(&painter, &mut canvas, shading_revision, |drawing, area| {
                if let Some(shading) = baked {
                    shading.draw(drawing, map, area);
                }
            });
        }
        self.scan.draw_fitted(&mut canvas, map, 1.0 - opacity);
        match shading.filter(|_| baked.is_none()) {
            Some(shading) if detailed => shading.draw(&mut canvas, map, area),
            Some(shading) => shading.draw_from_afar(ctx, &mut canvas, map, shade),
            None => {}
        }
        if let Some(sight_line) = &sight_line {
            sight_line.draw_path(&mut canvas, opacity > 0.0);
        }
        let is_moving_counters = self.mode == MapMode::Counters;
        let spotting = has_sight.then_some(&*sighting);
        self.counters.draw(&mut canvas, map, spotting, self.input.place, is_moving_counters);
        match (self.mode, self.input.place) {
            (MapMode::Edit, Some(place)) => self.editor.draw_cursor(&mut canvas, place),
            _ => {
                if let Some(hex) = self.input.hex()
                    && map.cell(hex).is_some()
                {
                    canvas.outline(&hexagon(hex), 2.0, paper::TEXT);
                }
            }
        }
        if self.mode == MapMode::Sight
            && let Some(observer) = sighting.observer
        {
            sight_line::draw_observer(&mut canvas, map.hex(observer));
        }
        if let Some(sight_line) = &sight_line {
            sight_line.draw_line(&mut canvas);
            drop(canvas);
            side_view::draw(ui, rect, &self.view, map, sight_line);
        }
    }
}
