//! The map's layers, from the background up, and the legend of what they show.

use egui::{Rect, Ui};

use super::map_picture::MapPicture;
use super::overview::Overview;
use super::shading::Shading;
use super::{Mode, PanzerTab, side_view, sight_line};
use crate::app::widgets::controls;
use crate::app::widgets::screen::{ScreenCanvas, Symbols, colour};
use crate::hex::Bounds;
use crate::map::theme::panzer_map;
use crate::map::theme::panzer_map::{hexagon, overview_colour};
use crate::map::theme::paper;
use crate::panzer::Contours;

/// Under this many points to a hex's radius, each hex is one colour.
const DETAIL_FROM: f64 = 7.0;

type Entries = Vec<(egui::Color32, String)>;

#[derive(Default)]
pub(super) struct Layers {
    symbols: Symbols,
    picture: MapPicture,
    terrain: Overview,
    shade: Overview,
    /// A revision of the map, and its contours.
    contours: Option<(u64, Contours)>,
    /// The legend, and the revision and the part of the map that it is of.
    legend: Option<(u64, Bounds, Entries)>,
    showed_raw_scan: bool,
}

impl Layers {
    /// Notes whether the bare scan is shown in place of the map, and returns whether that changed.
    pub fn swap_raw_scan(&mut self, raw: bool) -> bool {
        std::mem::replace(&mut self.showed_raw_scan, raw) != raw
    }

    /// The contours that were last drawn.
    pub fn contours(&self) -> Option<Contours> {
        self.contours.map(|(_, contours)| contours)
    }

    pub fn forget_picture(&mut self) {
        self.picture = MapPicture::default();
    }

    pub fn legend(&self, ui: &mut Ui) {
        if !self.showed_raw_scan
            && let Some((.., entries)) = self.legend.as_ref()
        {
            controls::section(ui, "Legend, with heights in levels");
            controls::legend(ui, entries);
        }
    }
}

impl PanzerTab {
    pub(super) fn draw(&mut self, ui: &mut Ui, rect: Rect) {
        let ctx = ui.ctx();
        let painter = ui.painter_at(rect);
        let map = self.history.map();
        if self.blocking {
            // A picture goes without a scan that cannot be read; the command has warned of it.
            let _ = self.scan.update(ctx, map, true);
        }
        let Layers { symbols, picture, terrain, shade, contours, legend, showed_raw_scan } =
            &mut self.layers;
        let mut canvas = ScreenCanvas::new(&painter, &self.view, symbols);
        let area = self.view.area();
        if *showed_raw_scan {
            painter.rect_filled(rect, 0.0, colour(paper::TABLE));
            return self.scan.draw_raw(&mut canvas, map);
        }

        let revision = self.history.revision();
        let detailed = self.view.scale() >= DETAIL_FROM;
        // During a stroke the old contours and legend will do, since new ones may read the whole map.
        let current = |of: u64| of == revision || self.input.is_stroking();
        contours.take_if(|(of, _)| !current(*of));
        let (_, contours) = contours.get_or_insert_with(|| (revision, map.contours()));
        let part =
            if detailed { map.bounds().within(map.stagger(), area, 0) } else { map.bounds() };
        legend.take_if(|(of, listed, _)| !current(*of) || *listed != part);
        legend.get_or_insert_with(|| {
            ctx.request_repaint();
            (
                revision,
                part,
                panzer_map::legend(map, part, *contours)
                    .into_iter()
                    .map(|(ink, name)| (colour(ink), name))
                    .collect(),
            )
        });

        let sighting = &mut self.sighting;
        let sight_line = (self.mode == Mode::Sight)
            .then(|| sighting.sight_line(map, self.input.hex()))
            .flatten();
        let opacity = self.scan.map_opacity(map);
        let has_sight = matches!(self.mode, Mode::Sight | Mode::Counters);
        if has_sight {
            sighting.update(ctx, &self.history, self.blocking);
        }
        let shading = Some(&sighting.shading).filter(|_| has_sight && opacity > 0.0);

        let is_pictured = opacity > 0.0 && detailed;
        if is_pictured {
            picture.update(ctx, &self.view, map, revision, *contours, self.blocking);
        }
        if !(is_pictured && picture.covers(&self.view)) {
            painter.rect_filled(rect, 0.0, colour(paper::TABLE));
            if opacity > 0.0 {
                terrain.draw(ctx, &mut canvas, map, revision, |_, cell| {
                    overview_colour(map, cell, *contours)
                });
            }
        }
        // The veil is part of the picture, unless a scan comes between them.
        let kept = shading.filter(|_| detailed && opacity == 1.0);
        if is_pictured {
            picture.draw(
                &painter,
                &mut canvas,
                kept.map_or(0, Shading::number),
                |drawing, area| {
                    if let Some(shading) = kept {
                        shading.draw(drawing, map, area);
                    }
                },
            );
        }
        self.scan.draw_fitted(&mut canvas, map, 1.0 - opacity);
        match shading.filter(|_| kept.is_none()) {
            Some(shading) if detailed => shading.draw(&mut canvas, map, area),
            Some(shading) => shading.draw_from_afar(ctx, &mut canvas, map, shade),
            None => {}
        }
        if let Some(sight_line) = &sight_line {
            sight_line.draw_path(&mut canvas, opacity > 0.0);
        }
        self.counters.draw(
            &mut canvas,
            map,
            sighting,
            self.input.place,
            self.mode == Mode::Counters,
        );
        match (self.mode, self.input.place) {
            (Mode::Edit, Some(place)) => self.editor.draw_cursor(&mut canvas, place),
            _ => {
                if let Some(hex) = self.input.hex()
                    && map.cell(hex).is_some()
                {
                    canvas.outline(&hexagon(hex), 2.0, paper::TEXT);
                }
            }
        }
        if self.mode == Mode::Sight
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
