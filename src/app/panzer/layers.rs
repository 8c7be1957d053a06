//! The map's layers, from the table up, and the legend of what they show.

use std::collections::BTreeSet;

use egui::{Rect, Ui};

use super::overview::Overview;
use super::screen::{Screen, Symbols, colour};
use super::{Mode, PanzerTab, side_view, thread};
use crate::app::widgets;
use crate::panzer::{Cell, Map, levels};
use crate::style::panzer_map::{self, far_ink, hexagon};
use crate::style::paper;
use crate::style::words::sentence;

/// Under this many points to a hex's radius, the map is drawn as one picture.
const DETAIL_FROM: f64 = 10.5;

#[derive(Default)]
pub(super) struct Layers {
    symbols: Symbols,
    terrain: Overview,
    shade: Overview,
    /// The map's highest level and all its terrains, and the revision that they are of.
    survey: Option<(u64, i16, BTreeSet<u8>)>,
    /// The rows of the table that are on screen.
    in_view: BTreeSet<u8>,
    showed_raw_scan: bool,
}

impl Layers {
    /// Notes whether the bare scan is shown in place of the map, and returns whether that changed.
    pub fn swap_raw_scan(&mut self, raw: bool) -> bool {
        std::mem::replace(&mut self.showed_raw_scan, raw) != raw
    }

    pub fn legend(&self, ui: &mut Ui, map: &Map) {
        if self.showed_raw_scan {
            return;
        }
        widgets::section(ui, "Legend, with heights in levels");
        let rows = self
            .in_view
            .iter()
            .filter_map(|&row| Some((row, map.table.terrains.get(usize::from(row))?)));
        let entry = |(row, terrain): (u8, &crate::panzer::Terrain)| {
            let height = if terrain.height == 0 { String::new() } else { levels(terrain.height) };
            (
                colour(far_ink(map, &Cell::of(row), 0)),
                format!("{} {height}", sentence(&terrain.name)),
            )
        };
        widgets::legend(ui, &rows.map(entry).collect::<Vec<_>>());
    }
}

impl PanzerTab {
    pub(super) fn draw(&mut self, ui: &mut Ui, rect: Rect) {
        let (ctx, painter, map) = (ui.ctx(), ui.painter_at(rect), self.history.map());
        if self.patient {
            // A picture goes without a scan that cannot be read; the command has warned of it.
            let _ = self.scan.update(ctx, map, true);
        }
        painter.rect_filled(rect, 0.0, colour(paper::TABLE));
        let Layers { symbols, terrain, shade, survey, in_view, showed_raw_scan } = &mut self.layers;
        let (mut screen, area) = (Screen::new(&painter, &self.view, symbols), self.view.area());
        if *showed_raw_scan {
            return self.scan.draw_raw(&mut screen, map);
        }

        let revision = self.history.revision();
        let terrains = |bounds| {
            let mut found = [false; 256];
            map.cells_in(bounds).for_each(|(_, cell)| found[usize::from(cell.terrain)] = true);
            (0..=u8::MAX).filter(|&row| found[usize::from(row)]).collect::<BTreeSet<u8>>()
        };
        // While a stroke is drawn in detail the old survey will do, since a new one reads the whole map.
        let detailed = self.view.scale() >= DETAIL_FROM;
        survey.take_if(|(surveyed, ..)| {
            *surveyed != revision && !(detailed && self.input.is_stroking())
        });
        let (_, summit, everywhere) = survey
            .get_or_insert_with(|| (revision, panzer_map::summit(map), terrains(map.bounds())));
        let found =
            if detailed { terrains(map.bounds().within(area, 0)) } else { everywhere.clone() };
        if std::mem::replace(in_view, found) != *in_view {
            ctx.request_repaint();
        }

        let opacity = self.scan.map_opacity(map);
        if opacity > 0.0 && detailed {
            panzer_map::draw_terrain(&mut screen, map, area, *summit);
        } else if opacity > 0.0 {
            terrain.draw(ctx, &mut screen, map, revision, |_, cell| far_ink(map, cell, *summit));
        }
        self.scan.draw_fitted(&mut screen, map, 1.0 - opacity);

        let sighting = &mut self.sighting;
        let thread =
            (self.mode == Mode::Sight).then(|| sighting.thread(map, self.input.hex())).flatten();
        if matches!(self.mode, Mode::Sight | Mode::Counters) {
            sighting.update(ctx, &self.history, self.patient);
            sighting.shading.draw(ctx, &mut screen, map, (!detailed).then_some(shade));
        }
        if opacity > 0.0 && self.view.scale() > 3.0 {
            panzer_map::draw_labels(&mut screen, map, area);
        }
        if let Some(thread) = &thread {
            thread.draw_path(&mut screen);
        }
        self.counters.draw(
            &mut screen,
            map,
            sighting,
            self.input.place,
            self.mode == Mode::Counters,
        );
        match (self.mode, self.input.place) {
            (Mode::Edit, Some(place)) => self.editor.draw_cursor(&mut screen, place),
            _ => self
                .input
                .hex()
                .filter(|&hex| map.cell(hex).is_some())
                .into_iter()
                .for_each(|hex| screen.outline(&hexagon(hex), 2.0, paper::TEXT)),
        }
        if let Some(observer) = sighting.observer.filter(|_| self.mode == Mode::Sight) {
            thread::draw_observer(&mut screen, map.hex(observer));
        }
        if let Some(thread) = &thread {
            thread.draw_line(&mut screen);
            drop(screen);
            side_view::draw(&painter, rect, &self.view, map, thread);
        }
    }
}
