//! The Panzer map's editor: brushes for terrain, height and smoke, and tools for routes, hexsides and labels.

use std::path::Path;

use egui::{Context, Key, Ui};
use glam::DVec2;

use super::hexsides::{nearest_side, sides_along};
use super::pointer::{StrokeEvent, StrokePhase};
use super::table_fields::row_name;
use crate::app::widgets::screen::{ScreenCanvas, colour};
use crate::app::widgets::{controls, keyboard, modal, theme};
use crate::hex::{Hex, hex_at, hexagon, side_ends};
use crate::io::paths::has_extension;
use crate::map::canvas::FlatCanvas;
use crate::map::theme::panzer_map::terrain_colour;
use crate::map::theme::paper;
use crate::panzer::{
    MapHistory, PanzerCover, PanzerMap, RouteKind, SideFeature, TerrainTable, format_levels,
    megamek,
};
use crate::value::colour::Rgba;

const MAX_BRUSH_RINGS: i32 = 8;
const CURSOR_INK: Rgba = [20, 80, 200, 255];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum MapTool {
    /// Paints the terrain with this index in the map's terrain table.
    Paint(u8),
    Remove,
    /// Raises the ground by this many contours, or lowers it if the number is negative.
    Raise(i16),
    Smoke,
    Label,
    Route(RouteKind),
    Edge(SideFeature),
}

/// The built-in rows of the terrain table in the panel's order, each with its key.
const TERRAIN_KEYS: [(u8, Key); 11] = [
    (PanzerCover::Clear as u8, Key::C),
    (PanzerCover::Woods as u8, Key::W),
    (TerrainTable::LIGHT_WOODS, Key::J),
    (TerrainTable::HEAVY_WOODS, Key::V),
    (PanzerCover::Scrub as u8, Key::S),
    (PanzerCover::Rough as u8, Key::R),
    (PanzerCover::Marsh as u8, Key::M),
    (PanzerCover::Fields as u8, Key::F),
    (PanzerCover::Water as u8, Key::A),
    (PanzerCover::Buildings as u8, Key::B),
    (PanzerCover::Gully as u8, Key::G),
];

const OTHER_TOOLS: [(MapTool, Key, &str, Rgba, &str); 10] = [
    (
        MapTool::Remove,
        Key::X,
        "Off map",
        paper::TABLE,
        "Take hexes off the map; any terrain puts them back",
    ),
    (MapTool::Raise(1), Key::U, "Raise", [200, 160, 104, 255], "One contour up with each stroke"),
    (
        MapTool::Raise(-1),
        Key::D,
        "Lower",
        [170, 168, 130, 255],
        "One contour down with each stroke",
    ),
    (MapTool::Smoke, Key::K, "Smoke", paper::WALL, "Lay smoke, or with Shift lift it"),
    (MapTool::Label, Key::N, "Label", paper::CREAM, "Click a hex to name it"),
    (MapTool::Route(RouteKind::Road), Key::O, "Road", paper::ROAD_EDGE, ROUTE_TIP),
    (MapTool::Route(RouteKind::Stream), Key::T, "Stream", paper::STREAM, ROUTE_TIP),
    (
        MapTool::Edge(SideFeature::Stream),
        Key::Y,
        "Side stream",
        paper::SHORE,
        "A stream along hexsides; Shift erases",
    ),
    (MapTool::Edge(SideFeature::Wall), Key::L, "Wall", paper::WALL_EDGE, HEXSIDE_TIP),
    (MapTool::Edge(SideFeature::Hedgerow), Key::H, "Hedgerow", paper::HEDGE, HEXSIDE_TIP),
];
const ROUTE_TIP: &str = "Drag from hex to hex; Shift erases";
const HEXSIDE_TIP: &str = "Click or drag along hexsides; Shift erases";

#[derive(Clone, Copy)]
struct MapBrush {
    tool: MapTool,
    fill: bool,
    /// The brush's radius, in rings of hexes around the hex under the pointer.
    radius: i32,
}

impl Default for MapBrush {
    fn default() -> Self {
        Self { tool: MapTool::Paint(PanzerCover::Woods as u8), fill: false, radius: 0 }
    }
}

impl MapBrush {
    fn works_on_sides(self) -> bool {
        matches!(self.tool, MapTool::Edge(_))
    }

    fn works_on_areas(self) -> bool {
        matches!(
            self.tool,
            MapTool::Paint(_) | MapTool::Remove | MapTool::Raise(_) | MapTool::Smoke
        )
    }
}

/// A stroke that is under way. It keeps the brush that it began with.
struct MapStroke {
    brush: MapBrush,
    erase: bool,
    /// Whether the stroke has run along a hexside, and so is a drag and not a click.
    traced: bool,
    /// The number of levels from one contour to the next when the stroke began.
    contour_interval: i16,
}

impl MapStroke {
    fn advance(&mut self, event: StrokeEvent, history: &mut MapHistory) {
        let (from, to) = (hex_at(event.from), hex_at(event.place));
        // A fill happens once, at the press.
        let fills = self.brush.fill && self.brush.works_on_areas();
        let reaches_new_hexes = event.phase == StrokePhase::Press || (from != to && !fills);
        match self.brush.tool {
            MapTool::Edge(kind) => {
                let mut sides = sides_along(event.from, event.place);
                self.traced |= !sides.is_empty();
                if event.phase == StrokePhase::Release && !self.traced {
                    sides.push(nearest_side(event.place));
                }
                history.edit(|map| {
                    for (hex, side) in sides {
                        map.set_side_feature(hex, side, kind, !self.erase);
                    }
                });
            }
            MapTool::Label => {}
            _ if !reaches_new_hexes => {}
            MapTool::Route(kind) if self.erase => history.edit(|map| {
                for hex in PanzerMap::stroke(from, to, 0) {
                    map.erase_routes(kind, hex);
                }
            }),
            MapTool::Route(kind) => history.edit(|map| map.draw_route(kind, from, to)),
            _ => {
                let hexes = if fills {
                    history.map().region(to)
                } else {
                    PanzerMap::stroke(from, to, self.brush.radius)
                };
                let before = history.step_start().clone();
                history.edit(|map| self.change_area(map, &before, &hexes));
            }
        }
    }

    fn change_area(&self, map: &mut PanzerMap, before: &PanzerMap, hexes: &[Hex]) {
        match self.brush.tool {
            MapTool::Paint(row) if !self.erase && usize::from(row) < map.table.terrains.len() => {
                map.paint(hexes, row)
            }
            MapTool::Remove if !self.erase => map.remove(hexes),
            MapTool::Smoke => {
                for &hex in hexes {
                    map.set_smoke(hex, !self.erase);
                }
            }
            MapTool::Raise(contours) => {
                let by = contours * self.contour_interval;
                for (hex, cell) in hexes.iter().filter_map(|&hex| Some((hex, before.cell(hex)?))) {
                    map.set_level(hex, cell.level + if self.erase { -by } else { by });
                }
            }
            _ => map.paint(hexes, PanzerCover::Clear as u8),
        }
    }
}

#[derive(Default)]
pub(super) struct MapEditor {
    brush: MapBrush,
    stroke: Option<MapStroke>,
    /// The hex whose label is being typed, and the text so far.
    labelling: Option<(Hex, String)>,
}

impl MapEditor {
    /// The editor for a map from a file. On a MegaMek board, which has no woods that block, it starts with heavy woods.
    pub fn for_file(path: Option<&Path>) -> Self {
        let mut editor = Self::default();
        if path.is_some_and(|path| has_extension(path, megamek::EXTENSION)) {
            editor.brush.tool = MapTool::Paint(TerrainTable::HEAVY_WOODS);
        }
        editor
    }

    /// The brush of the stroke that is under way, or else of the next.
    fn active_brush(&self) -> MapBrush {
        self.stroke.as_ref().map_or(self.brush, |stroke| stroke.brush)
    }

    pub fn works_on_sides(&self) -> bool {
        self.active_brush().works_on_sides()
    }

    pub fn take_keys(&mut self, ctx: &Context) {
        let terrains = TERRAIN_KEYS.map(|(row, key)| (MapTool::Paint(row), key));
        let mut tools = terrains.into_iter().chain(OTHER_TOOLS.map(|(tool, key, ..)| (tool, key)));
        if let Some((tool, _)) = tools.find(|&(_, key)| keyboard::pressed(ctx, key)) {
            self.brush.tool = tool;
        }
        self.brush.fill ^= keyboard::pressed(ctx, Key::I);
        let wider = keyboard::presses(ctx, Key::CloseBracket) as i32
            - keyboard::presses(ctx, Key::OpenBracket) as i32;
        self.brush.radius = (self.brush.radius + wider).clamp(0, MAX_BRUSH_RINGS);
    }

    /// Edits the map for one pointer event. A whole stroke, from press to release, is one undo step.
    pub fn apply(&mut self, event: StrokeEvent, history: &mut MapHistory) {
        if event.phase == StrokePhase::Press {
            history.end_step();
            let contour_interval = history.map().contours().interval;
            self.stroke = Some(MapStroke {
                brush: self.brush,
                erase: event.shift,
                traced: false,
                contour_interval,
            });
        }
        // A drag that began in another mode paints nothing.
        let Some(stroke) = &mut self.stroke else { return };
        stroke.advance(event, history);
        if event.phase == StrokePhase::Release {
            let map = history.map();
            let hex = hex_at(event.place);
            if stroke.brush.tool == MapTool::Label && map.cell(hex).is_some() {
                let label = map.notes.get(&map.id(hex)).map(|note| note.label.clone());
                self.labelling = Some((hex, label.unwrap_or_default()));
            }
            self.end_stroke(history);
        }
    }

    pub fn end_stroke(&mut self, history: &mut MapHistory) {
        self.stroke = None;
        history.end_step();
    }

    pub fn panel(&mut self, ui: &mut Ui, map: &PanzerMap) {
        controls::hint(ui, "Shift erases. Drag with the right button to pan.");
        let built_in = TERRAIN_KEYS.into_iter().map(|(row, key)| (row, Some(key)));
        let rows = built_in
            .chain((TERRAIN_KEYS.len()..map.table.terrains.len()).map(|row| (row as u8, None)));
        let terrains = rows.map(|(row, key)| {
            let terrain = &map.table.terrains[usize::from(row)];
            let mut tip = format!("Height in levels: {}", format_levels(terrain.height));
            if terrain.hinders() {
                tip += &format!(". It hinders by {}", terrain.hindrance);
            }
            (MapTool::Paint(row), key, row_name(terrain), terrain_colour(terrain), tip)
        });
        let tools: Vec<_> = terrains
            .chain(OTHER_TOOLS.map(|(tool, key, name, fill, tip)| {
                (tool, Some(key), name.to_owned(), fill, tip.to_owned())
            }))
            .collect();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
            ui.spacing_mut().button_padding.x = 3.0;
            ui.columns(2, |columns| {
                for (k, (tool, key, name, fill, tip)) in tools.iter().enumerate() {
                    let ui = &mut columns[k / tools.len().div_ceil(2)];
                    let indent =
                        egui::AtomExt::atom_size(egui::Atom::default(), egui::vec2(11.0, 1.0));
                    let key = key.map_or("", Key::name);
                    let button = egui::Button::new((indent, egui::RichText::new(name).size(12.0)))
                        .right_text(egui::RichText::new(key).small().weak());
                    let response = ui
                        .add(button.truncate().selected(self.brush.tool == *tool))
                        .on_hover_text(tip);
                    let centre = response.rect.left_center() + egui::vec2(9.5, 0.0);
                    let outline = egui::Stroke::new(0.7, theme::FAINT);
                    ui.painter().add(controls::hexagon(centre, 6.5, colour(*fill), outline));
                    if response.clicked() {
                        self.brush.tool = *tool;
                    }
                }
            });
        });
        if self.brush.works_on_areas() {
            let options = [
                (false, "Brush", "Change what the pointer passes (I)"),
                (true, "Fill", "Change all joined hexes of the same terrain, up to a contour (I)"),
            ];
            controls::choice(ui, &mut self.brush.fill, &options);
            if !self.brush.fill {
                let shown = format!("{} across", 2 * self.brush.radius + 1);
                let (radius, tip) = (&mut self.brush.radius, "The brush's width ([ and ])");
                controls::slider(ui, "Brush in hexes", shown, radius, 0..=MAX_BRUSH_RINGS, tip);
            }
        }
    }

    pub fn draw_cursor(&self, canvas: &mut ScreenCanvas<'_>, place: DVec2) {
        let (hex, side) = nearest_side(place);
        if self.works_on_sides() {
            return canvas.line(&side_ends(hex, side), 4.0 * canvas.finest(), CURSOR_INK);
        }
        let brush = self.active_brush();
        let radius = if brush.works_on_areas() && !brush.fill { brush.radius } else { 0 };
        for hex in PanzerMap::stroke(hex, hex, radius) {
            canvas.outline(&hexagon(hex), 1.8, CURSOR_INK);
        }
    }

    pub fn label_dialog(&mut self, ctx: &Context, history: &mut MapHistory) {
        let Some((hex, text)) = &mut self.labelling else { return };
        let ((done, cancelled), dismissed) = modal::dialog(ctx, "Label this hex", 300.0, |ui| {
            let label = ui.label(format!("Label of {}", history.map().id_text(*hex)));
            let field = ui
                .add(egui::TextEdit::singleline(text).desired_width(f32::INFINITY).margin(5))
                .labelled_by(label.id)
                .on_hover_text("Leave it empty for none");
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) && !field.lost_focus() {
                field.request_focus();
            }
            modal::button_row(ui, |ui| {
                let done = ui.add(controls::main_button("Set label")).clicked() || entered;
                (done, ui.button("Cancel").clicked())
            })
        });
        if done {
            history.step(|map| map.set_label(*hex, text));
        }
        self.labelling.take_if(|_| done || cancelled || dismissed);
    }
}
