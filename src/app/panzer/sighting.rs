//! The sight tool: who is looking, by which method, and what is shaded.

use egui::{Context, Key, Ui};

use super::shading::{self, FieldRequest, SightShading};
use super::sight_line::MapSightLine;
use super::table_fields::UNIT_KINDS;
use crate::app::widgets::screen::colour;
use crate::app::widgets::{controls, keyboard, theme};
use crate::hex::{Hex, HexId};
use crate::map::theme::paper;
use crate::panzer::{Army, LineMethod, MapHistory, PanzerMap, SightRules, UnitKind};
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
    /// The units that stand in for the observer and the target. `None` is the hex's counter.
    stand_ins: [Option<UnitKind>; 2],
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
            stand_ins: [None; 2],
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

    /// The rules for the observer, with the heights of any stand-ins.
    fn observer_rules(&self, map: &PanzerMap) -> SightRules {
        let height_m = |kind: UnitKind| map.height_m(map.table.units[kind as usize]);
        let [eye_m, target_m] = self.stand_ins.map(|kind| kind.map(height_m));
        SightRules { eye_m, target_m, ..self.rules }
    }

    pub fn sight_line(&self, map: &PanzerMap, pointed: Option<Hex>) -> Option<MapSightLine> {
        let ends =
            self.observer.map(|id| map.hex(id)).zip(self.pinned.map(|id| map.hex(id)).or(pointed));
        ends.filter(|(from, to)| from != to)
            .and_then(|(from, to)| MapSightLine::new(map, from, to, self.observer_rules(map)))
    }

    pub fn update(&mut self, ctx: &Context, history: &MapHistory, blocking: bool) {
        let map = history.map();
        self.observer.take_if(|id| map.on_map(*id).is_err());
        self.pinned.take_if(|id| map.on_map(*id).is_err());
        let observer = match self.viewer {
            Viewpoint::Observer => self.observer.map(|id| map.hex(id)),
            _ => None,
        };
        let (eyes, army, rules) = match self.viewer {
            Viewpoint::Side(army) => (map.eyes_of(army), Some(army), self.rules),
            _ => {
                let rules = self.observer_rules(map);
                (Vec::from_iter(observer.map(|hex| map.eye_in(hex, rules))), None, rules)
            }
        };
        let request = FieldRequest { revision: history.revision(), eyes, army, rules };
        let request = Some(request).filter(|request| !request.eyes.is_empty());
        let bands = observer.filter(|_| self.show_bands).map(|hex| (hex, self.bands));
        self.shading.update(ctx, map, request, bands, blocking);
    }

    /// Whether the counter with an index is spotted. `None` unless it is an enemy of the side whose view is shaded.
    pub fn is_spotted(&self, counter: usize) -> Option<bool> {
        self.shading.current()?.enemies.get(&counter).map(Option::is_some)
    }

    pub fn panel(&mut self, ui: &mut Ui, map: &PanzerMap) {
        let hint = match [self.observer, self.pinned].map(|id| id.map(|id| map.id_style().text(id)))
        {
            [None, _] => "Click a hex to look from it.".to_owned(),
            [Some(id), None] => format!("From {id}. Right click pins a target."),
            [Some(id), Some(target)] => format!("From {id} to {target}. Esc lets go."),
        };
        controls::hint(ui, hint);
        let kinds = [None].into_iter().chain(UNIT_KINDS.map(|(kind, ..)| Some(kind)));
        let kinds = Vec::from_iter(kinds);
        let title = |kind: Option<UnitKind>| {
            kind.map_or("Its counter, or a tank".to_owned(), |kind| capitalised(kind.name()))
        };
        let ends = [
            ("From", "The unit whose height the observer has"),
            ("To", "The unit whose height the target has"),
        ];
        for ((name, tip), stand_in) in ends.into_iter().zip(&mut self.stand_ins) {
            controls::dropdown(ui, name, stand_in, &kinds, title, tip);
        }
        self.shading_panel(ui, map);
        if self.viewer == Viewpoint::Observer {
            self.band_controls(ui, map);
        }
    }

    /// Shows the rule for pairs and the comparison with Bresenham, folded away until they are asked for or in use.
    pub fn method_controls(&mut self, ui: &mut Ui) {
        let mut is_bresenham = self.rules.method == LineMethod::Bresenham;
        let mut is_either = self.rules.pair == PairRule::Either;
        let header = egui::CollapsingHeader::new("How lines are traced");
        header.open((is_bresenham || is_either).then_some(true)).show_unindented(ui, |ui| {
            ui.add_enabled(!is_bresenham, egui::Checkbox::new(&mut is_either, "Either hex of a pair blocks"))
                .on_hover_text("A line exactly along a hexside meets two hexes. Without this, the lesser obstacle counts.");
            ui.checkbox(&mut is_bresenham, "Compare with Bresenham").on_hover_text(
                "Use a line of pixels against each hex's border spans; zoom in to see them (M)",
            );
            if let Some(&(_, count)) = self.shading.current().and_then(|field| field.exact.as_ref()) {
                let name = format!("Hexes unlike exact: {}", grouped(count as i64));
                controls::swatch(ui, colour(shading::DISAGREEMENT), &name);
            }
        });
        self.rules.method = if is_bresenham { LineMethod::Bresenham } else { LineMethod::Exact };
        self.rules.pair = if is_either { PairRule::Either } else { PairRule::Both };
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
        let [seen, hindered] =
            [field.seen_count, field.hindered_count].map(|count| grouped(count as i64));
        ui.columns(2, |columns| {
            let tint = shading::hindered_tint(map, map.table.hindrance_limit - 1);
            for (ui, (ink, name)) in
                columns.iter_mut().zip([(shading::BLIND, "Blind zone"), (tint, "Hindered")])
            {
                controls::swatch(ui, colour(paper::over(paper::CREAM, ink)), name);
            }
        });
        controls::hint(ui, format!("Hexes in sight: {seen}, of which {hindered} hindered"));
        if let Viewpoint::Side(army) = self.viewer {
            let described = |(&index, &hindrance): (&usize, &Option<u8>)| {
                let counter = map.counters.get(index)?;
                let place = format!("{} in {}", counter.name, map.id_style().text(counter.at));
                hindrance
                    .map(|sum| if sum == 0 { place } else { format!("{place} (hindrance {sum})") })
            };
            let spotted = Vec::from_iter(field.enemies.iter().filter_map(described));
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
