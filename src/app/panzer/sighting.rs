//! The sight tool: who is looking, by which method, and what is shaded.

use egui::{Context, Key, Ui};

use super::shading::{self, FieldRequest, SightShading};
use super::sight_line::MapSightLine;
use crate::app::widgets::screen::colour;
use crate::app::widgets::{controls, keyboard, theme};
use crate::hex::{Hex, HexId};
use crate::map::theme::paper;
use crate::panzer::{Army, Counter, CounterStatus, LineMethod, MapHistory, PanzerMap, SightRules};
use crate::sight::PairRule;
use crate::value::words::{capitalised, grouped};

/// Whose view is shaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Viewpoint {
    Observer,
    Side(Army),
    Nobody,
}

const VIEWPOINTS: [(Viewpoint, &str, &str); 4] = [
    (Viewpoint::Observer, "Observer", "Shade what the observer cannot see (V)"),
    (Viewpoint::Side(Army::Blue), "Blue", "Shade what no blue counter sees (V)"),
    (Viewpoint::Side(Army::Red), "Red", "Shade what no red counter sees (V)"),
    (Viewpoint::Nobody, "None", "Shade nothing (V)"),
];

pub(super) struct MapSightTool {
    pub observer: Option<HexId>,
    /// A target that stays while the pointer moves.
    pub pinned: Option<HexId>,
    rules: SightRules,
    viewer: Viewpoint,
    /// The outer limits, in hexes, of the short, medium and long range bands.
    bands: [u32; 3],
    show_bands: bool,
    pub shading: SightShading,
}

impl MapSightTool {
    pub fn new(observer: Option<HexId>, pinned: Option<HexId>, rules: SightRules) -> Self {
        Self {
            observer,
            pinned,
            rules,
            viewer: Viewpoint::Observer,
            bands: [5, 10, 20],
            show_bands: true,
            shading: SightShading::default(),
        }
    }

    pub fn toggle_pin(&mut self, pointed: Option<HexId>) {
        self.pinned = if self.pinned == pointed { None } else { pointed };
    }

    pub fn take_keys(&mut self, ctx: &Context, pointed: Option<HexId>) {
        if keyboard::pressed(ctx, Key::P) {
            self.toggle_pin(pointed);
        }
        if keyboard::pressed(ctx, Key::Escape) && self.pinned.take().is_none() {
            self.observer = None;
        }
        if keyboard::pressed(ctx, Key::M) {
            self.rules.method = if self.rules.method == LineMethod::Exact {
                LineMethod::Bresenham
            } else {
                LineMethod::Exact
            };
        }
        self.take_viewer_key(ctx);
    }

    pub fn take_viewer_key(&mut self, ctx: &Context) {
        let index = VIEWPOINTS.iter().position(|(viewer, ..)| *viewer == self.viewer).unwrap_or(0);
        self.viewer = VIEWPOINTS[(index + keyboard::presses(ctx, Key::V)) % VIEWPOINTS.len()].0;
    }

    pub fn sight_line(&self, map: &PanzerMap, pointed: Option<Hex>) -> Option<MapSightLine> {
        let ends =
            self.observer.map(|id| map.hex(id)).zip(self.pinned.map(|id| map.hex(id)).or(pointed));
        ends.filter(|(from, to)| from != to)
            .and_then(|(from, to)| MapSightLine::new(map, from, to, self.rules))
    }

    pub fn update(&mut self, ctx: &Context, history: &MapHistory, blocking: bool) {
        let map = history.map();
        self.observer.take_if(|id| map.on_map(*id).is_err());
        self.pinned.take_if(|id| map.on_map(*id).is_err());
        let observer = match self.viewer {
            Viewpoint::Observer => self.observer.map(|id| map.hex(id)),
            _ => None,
        };
        let eyes = match self.viewer {
            Viewpoint::Side(army) => {
                let alive = map.counters.iter().filter(|counter| {
                    counter.army == army && counter.status != CounterStatus::Destroyed
                });
                Some(alive.map(|counter| map.hex(counter.at)).collect::<Vec<Hex>>())
                    .filter(|eyes| !eyes.is_empty())
            }
            _ => observer.map(|hex| vec![hex]),
        };
        let request =
            eyes.map(|eyes| FieldRequest { revision: history.revision(), eyes, rules: self.rules });
        let bands = observer.filter(|_| self.show_bands).map(|hex| (hex, self.bands));
        self.shading.update(ctx, map, request, bands, blocking);
    }

    /// Whether a counter is spotted. `None` unless it is an enemy of the side whose view is shaded.
    pub fn spotted(&self, map: &PanzerMap, counter: &Counter) -> Option<bool> {
        let is_enemy = matches!(self.viewer, Viewpoint::Side(army) if army != counter.army);
        let field = self.shading.current()?;
        is_enemy.then(|| field.seen.contains(map.hex(counter.at)))
    }

    pub fn panel(&mut self, ui: &mut Ui, map: &PanzerMap) {
        let hint = match (self.observer, self.pinned) {
            (None, _) => "Click a hex to look from it.".to_owned(),
            (Some(id), None) => format!("From {id}. Right click pins a target."),
            (Some(id), Some(target)) => format!("From {id} to {target}. Esc lets go."),
        };
        controls::hint(ui, hint);
        controls::section(ui, "Method");
        let methods = [
            (LineMethod::Exact, "Exact", "In integers, and the same from both ends (M)"),
            (
                LineMethod::Bresenham,
                "Bresenham",
                "A line of pixels against each hex's border spans; zoom in to see them (M)",
            ),
        ];
        controls::choice(ui, &mut self.rules.method, &methods);
        if self.rules.method == LineMethod::Exact {
            let mut either = self.rules.pair == PairRule::Either;
            ui.checkbox(&mut either, "Either hex of a pair blocks").on_hover_text(
                "A line exactly along a hexside meets two hexes. Without this, both must block it.",
            );
            self.rules.pair = if either { PairRule::Either } else { PairRule::Both };
        } else {
            let exact = self.shading.current().and_then(|field| field.exact.as_ref());
            let count = exact.map(|&(_, count)| format!(": {}", grouped(count as i64)));
            let name = format!("Hexes unlike exact{}", count.unwrap_or_default());
            controls::swatch(ui, colour(shading::DISAGREEMENT), &name);
        }
        self.shading_panel(ui, map);
        if self.viewer == Viewpoint::Observer {
            self.band_controls(ui, map);
        }
    }

    pub fn shading_panel(&mut self, ui: &mut Ui, map: &PanzerMap) {
        controls::section(ui, "Seen by");
        ui.scope(|ui| {
            ui.style_mut().override_font_id = Some(egui::FontId::proportional(12.5));
            controls::choice(ui, &mut self.viewer, &VIEWPOINTS);
        });
        let Some(field) = self.shading.current() else {
            if matches!(self.viewer, Viewpoint::Side(_)) && !self.shading.is_busy() {
                controls::hint(ui, "That side has no counter that can see.");
            }
            return;
        };
        let name = format!("Blind zone. In sight: {} hexes", grouped(field.seen_count as i64));
        controls::swatch(ui, colour(paper::over(paper::CREAM, shading::BLIND)), &name);
        if let Viewpoint::Side(army) = self.viewer {
            let spotted: Vec<String> = map
                .counters
                .iter()
                .filter(|counter| self.spotted(map, counter) == Some(true))
                .map(|counter| format!("{} in {}", counter.name, counter.at))
                .collect();
            let list = if spotted.is_empty() { "no enemy".to_owned() } else { spotted.join(", ") };
            let army = capitalised(Army::NAMES[army as usize]);
            ui.colored_label(theme::ACCENT, format!("{army} has spotted {list}."));
        }
    }

    fn band_controls(&mut self, ui: &mut Ui, map: &PanzerMap) {
        ui.checkbox(&mut self.show_bands, "Range bands")
            .on_hover_text("Ring the observer at three ranges");
        if !self.show_bands {
            return;
        }
        ui.columns(3, |columns| {
            for (band, ui) in columns.iter_mut().enumerate() {
                let min = if band == 0 { 1 } else { self.bands[band - 1] + 1 };
                let tip = format!(
                    "Where the {} band ends: {} m",
                    ["short", "medium", "long"][band],
                    f64::from(self.bands[band]) * map.hex_size_m
                );
                ui.spacing_mut().button_padding.x = 2.0;
                let field =
                    egui::DragValue::new(&mut self.bands[band]).range(min..=1500 + band as u32);
                let field = ui.add(field.speed(0.1).suffix(" hex")).on_hover_text(tip).rect;
                let underline = (2.5, colour(shading::BANDS[band]));
                ui.painter().hline(field.x_range().shrink(3.0), field.bottom(), underline);
            }
        });
    }
}
