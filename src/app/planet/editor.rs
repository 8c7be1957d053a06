//! The brushes: shaping the ground, and setting the terrain of cells.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{Color32, Key, Ui};

use super::overlay::Overlay;
use crate::app::{theme, widgets};
use crate::campaign::{Campaign, MOST_SET_CELLS};
use crate::grid::{CellId, Level};
use crate::style::look::Look;
use crate::value::words;
use crate::world::{Brush, Stroke, Terrain};

const LARGEST_RINGS: u8 = 8;
/// No more of a stroke's cells are tinted than this.
const MOST_TINTED: usize = 3000;

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Shape(Brush),
    Paint,
    Erase,
}

const SHAPERS: [(Tool, &str, &str); 4] = [
    (Tool::Shape(Brush::Land), "Land", "Raise land from the sea (1)"),
    (Tool::Shape(Brush::Water), "Water", "Sink land under the sea (2)"),
    (Tool::Shape(Brush::Raise), "Raise", "Lift the ground by about 500 m (3)"),
    (Tool::Shape(Brush::Lower), "Lower", "Lower the ground by 500 m (4)"),
];
const PAINTERS: [(Tool, &str, &str); 2] = [
    (Tool::Paint, "Set terrain", "Give cells a terrain, which finer levels inherit (5)"),
    (Tool::Erase, "Restore", "Give cells of this level their own terrain back (6)"),
];

pub(super) struct Editor {
    tool: Tool,
    terrain: Terrain,
    rings: u8,
    /// The stroke that is under way, and where its brush last was.
    stroke: BTreeSet<CellId>,
    last: Option<CellId>,
    /// The last stroke, which stays tinted until the world has caught up.
    finished: BTreeSet<CellId>,
}

impl Default for Editor {
    fn default() -> Self {
        Self {
            tool: Tool::Shape(Brush::Land),
            terrain: Terrain::Forest,
            rings: 0,
            stroke: BTreeSet::new(),
            last: None,
            finished: BTreeSet::new(),
        }
    }
}

impl Editor {
    pub fn panel(&mut self, ui: &mut Ui, level: Level) {
        let keys = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6]
            .into_iter()
            .zip(SHAPERS.iter().chain(&PAINTERS));
        self.tool = keys
            .filter(|&(key, _)| widgets::pressed(ui.ctx(), key))
            .last()
            .map_or(self.tool, |(_, tool)| tool.0);
        widgets::choice(ui, &mut self.tool, &SHAPERS);
        widgets::choice(ui, &mut self.tool, &PAINTERS);
        if self.tool == Tool::Paint {
            let list = egui::ComboBox::from_id_salt("terrain")
                .width(ui.available_width())
                .height(420.0)
                .selected_text(self.terrain.title());
            let named = Terrain::ALL.iter().copied().filter(|terrain| {
                !matches!(terrain, Terrain::Water | Terrain::Land | Terrain::Plains)
            });
            list.show_ui(ui, |ui| {
                named.for_each(|terrain| {
                    drop(ui.selectable_value(&mut self.terrain, terrain, terrain.title()))
                })
            })
            .response
            .on_hover_text("The terrain to paint");
        }
        let across = if self.rings == 0 {
            "1 cell".to_owned()
        } else {
            format!("{} cells across", 2 * self.rings + 1)
        };
        widgets::slider(
            ui,
            "Brush",
            across,
            &mut self.rings,
            0..=LARGEST_RINGS,
            "The brush's size",
        );
        let coarser = if matches!(self.tool, Tool::Shape(_)) && level > Level::BASE {
            " The ground is shaped in cells of level 7."
        } else {
            ""
        };
        widgets::hint(ui, format!("Drag to paint; the right button moves the planet.{coarser}"));
    }

    fn under_brush(&self, cell: CellId) -> impl Iterator<Item = CellId> + use<> {
        let level = if matches!(self.tool, Tool::Shape(_)) {
            cell.level().min(Level::BASE)
        } else {
            cell.level()
        };
        cell.at_level(level).rings().take(usize::from(self.rings) + 1).flatten()
    }

    /// Drags the brush on to a cell. A stroke keeps the level that it began on.
    pub fn touch(&mut self, cell: CellId) {
        let from = self.last.unwrap_or(cell);
        let (start, end, level) = (from.point(), cell.point(), from.level());
        let steps = (2.0 * start.distance(end) / level.spacing_rad()).ceil().clamp(1.0, 500.0);
        for step in 1..=steps as u32 {
            self.stroke.extend(self.under_brush(CellId::holding(
                start.lerp(end, f64::from(step) / steps).normalize_or(end),
                level,
            )));
        }
        self.last = Some(cell.at_level(level));
    }

    pub fn is_painting(&self) -> bool {
        self.last.is_some()
    }

    /// Ends the stroke. Returns what is wrong, if it cannot be made.
    pub fn finish(&mut self, campaign: &mut Campaign) -> Option<String> {
        (self.finished, self.last) = (std::mem::take(&mut self.stroke), None);
        let (recipe, cells) = (&mut campaign.recipe, self.finished.iter().copied());
        match self.tool {
            Tool::Shape(brush) => {
                Arc::make_mut(&mut recipe.strokes).push(Stroke { brush, cells: cells.collect() })
            }
            Tool::Paint if recipe.set_cells.len() + cells.len() > MOST_SET_CELLS => {
                return Some(format!(
                    "a world holds up to {} painted cells",
                    words::grouped(MOST_SET_CELLS as i64)
                ));
            }
            Tool::Paint => {
                Arc::make_mut(&mut recipe.set_cells).extend(cells.map(|cell| (cell, self.terrain)))
            }
            Tool::Erase => cells.for_each(|cell| {
                if recipe.set_cells.contains_key(&cell) {
                    Arc::make_mut(&mut recipe.set_cells).remove(&cell);
                }
            }),
        }
        None
    }

    pub fn draw(&mut self, overlay: &Overlay<'_>, hovered: Option<CellId>, caught_up: bool) {
        if caught_up {
            self.finished.clear();
        }
        let colour = |terrain| theme::colour(Look::default().entry(terrain).colour);
        let colour = match self.tool {
            Tool::Shape(Brush::Land) => Color32::LIGHT_GREEN,
            Tool::Shape(Brush::Water) => Color32::LIGHT_BLUE,
            Tool::Paint => colour(self.terrain).lerp_to_gamma(Color32::WHITE, 0.3),
            _ => theme::ACCENT,
        };
        let brush: Vec<CellId> =
            hovered.into_iter().flat_map(|cell| self.under_brush(cell)).collect();
        brush
            .iter()
            .chain(&self.stroke)
            .chain(&self.finished)
            .take(MOST_TINTED)
            .for_each(|&cell| overlay.tint(cell, colour));
    }
}
