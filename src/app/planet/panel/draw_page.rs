//! The page of the drawing tools, under Change: the brush's settings, the other ways to draw, and undo.

use egui::Ui;

use super::pen_controls;
use crate::app::planet::command::{Commands, PlanetCommand};
use crate::app::planet::state::{
    BrushCommand, BrushKind, EditMode, PenCommand, PlanetState, WorldCommand,
};
use crate::app::widgets::screen::MapTextures;
use crate::app::widgets::{controls, theme};
use crate::grid::Level;
use crate::map::theme::look::Look;
use crate::world::{Brush, Terrain};

const MAX_BRUSH_RINGS: u8 = 8;
const SWATCHES_ACROSS: usize = 7;

const SHAPE_TOOLS: [(BrushKind, &str, &str); 4] = [
    (BrushKind::Shape(Brush::Land), "Land", "Raise land from the sea (1)"),
    (BrushKind::Shape(Brush::Water), "Water", "Sink land under the sea, or dig a lake (2)"),
    (BrushKind::Shape(Brush::Raise), "Raise", "Lift the ground (3)"),
    (BrushKind::Shape(Brush::Lower), "Lower", "Lower the ground (4)"),
];
const TERRAIN_TOOLS: [(BrushKind, &str, &str); 2] = [
    (BrushKind::Paint, "Set terrain", "Give cells a terrain, which finer levels inherit (5)"),
    (
        BrushKind::Restore,
        "Restore",
        "Give cells of this level their own terrain, shores and erased lines back (6)",
    ),
];
/// The paintable terrains. Land, water and plains are left out: they only summarise a mix on coarse levels.
const SWATCHES: [Terrain; 26] = {
    use Terrain::*;
    [
        Grassland, Farmland, Steppe, Savanna, Scrub, Desert, Beach, Woods, Forest, Taiga,
        Rainforest, Marsh, Tundra, IceCap, Hills, Mountains, Rock, SnowyPeaks, Snow, River, Lake,
        Shallows, Sea, Ocean, DeepOcean, SeaIce,
    ]
};

#[derive(Default)]
pub(super) struct DrawPage {
    symbols: MapTextures,
}

impl DrawPage {
    pub fn show(&mut self, ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
        let pen = &state.pen;
        commands.edit(&pen.settings, PenCommand::Set, |settings| match settings.mode {
            EditMode::Ground => {}
            EditMode::Lines => pen_controls::lines(ui, settings, pen),
            EditMode::Realms => pen_controls::realms(ui, settings),
            EditMode::Names => pen_controls::names(ui, settings, pen),
        });
        let (brush, is_ground) = (state.brush.settings, pen.settings.mode == EditMode::Ground);
        if is_ground {
            commands.edit(&brush.tool, BrushCommand::SetTool, |tool| {
                controls::choice(ui, tool, &SHAPE_TOOLS);
                controls::choice(ui, tool, &TERRAIN_TOOLS);
            });
        }
        if is_ground && brush.tool == BrushKind::Paint {
            let look = Look { style: state.view.look.style, ..Look::default() };
            commands.edit(&brush.terrain, BrushCommand::SetTerrain, |terrain| {
                self.swatches(ui, terrain, look)
            });
        }
        if state.active_brush().is_some() {
            brush_size(ui, state, commands);
            controls::hint(
                ui,
                format!(
                    "Drag to paint; the right button moves the planet.{}",
                    brush_reach_hint(state)
                ),
            );
        }
        let buttons = [
            ("Undo", "Take back the last change (Ctrl+Z)"),
            ("Redo", "Make it again (Ctrl+Y)"),
            ("All sea", "Start from a blank ocean"),
        ];
        let offered = if is_ground { &buttons[..] } else { &buttons[..2] };
        match controls::buttons(ui, offered) {
            Some(0) => commands.push(PlanetCommand::Undo),
            Some(1) => commands.push(PlanetCommand::Redo),
            Some(_) => commands.push(WorldCommand::AllSea),
            None => {}
        }
        super::own_map_controls::tracing(ui, state, commands);
    }

    fn swatches(&mut self, ui: &mut Ui, selected: &mut Terrain, look: Look) {
        let side = ui.available_width() / SWATCHES_ACROSS as f32;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
            for row in SWATCHES.chunks(SWATCHES_ACROSS) {
                ui.horizontal(|ui| {
                    for &terrain in row {
                        if self.swatch(ui, terrain, look, side, terrain == *selected) {
                            *selected = terrain;
                        }
                    }
                });
            }
        });
        ui.label(selected.title());
    }

    /// Shows one terrain's swatch, and returns whether it was clicked.
    fn swatch(
        &mut self,
        ui: &mut Ui,
        terrain: Terrain,
        look: Look,
        side: f32,
        is_selected: bool,
    ) -> bool {
        let (rect, response) =
            ui.allocate_exact_size(egui::vec2(side, 0.9 * side), egui::Sense::click());
        let label = format!("Paint {}", terrain.title().to_lowercase());
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Button, true, &label));
        let stroke = match () {
            () if is_selected => (2.5, theme::ACCENT),
            () if response.hovered() || response.has_focus() => (1.5, theme::TEXT),
            () => (0.6, theme::FAINT),
        };
        let colour = theme::colour(look.terrain_colour(terrain, crate::grid::Level::BASE));
        ui.painter().add(controls::hexagon(rect.center(), 0.46 * side, colour, stroke.into()));
        if let Some(symbol) = crate::map::theme::paper_planet::mark(terrain) {
            let square = egui::Rect::from_center_size(rect.center(), egui::Vec2::splat(0.6 * side));
            self.symbols.paint(ui.painter(), symbol, square);
        }
        response.on_hover_text(terrain.title()).clicked()
    }
}

pub(super) fn brush_size(ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
    let rings = state.brush.settings.rings;
    let across = match rings {
        0 => "1 cell".to_owned(),
        rings => format!("{} cells across", 2 * rings + 1),
    };
    commands.edit(&rings, BrushCommand::SetRings, |rings| {
        controls::slider(ui, "Brush", across, rings, 0..=MAX_BRUSH_RINGS, "The brush's size")
    });
}

/// A sentence, with a leading space, on how much ground a shaping brush changes. Empty for other brushes.
fn brush_reach_hint(state: &PlanetState) -> String {
    let (level, unit) = (state.level(), state.view.unit);
    match state.active_brush() {
        Some(brush) if brush.reshapes_on(level) => {
            let cell_km = level.min(Level::BASE).spacing_km(state.world.settings().radius_km());
            // The brush is 2 × rings + 1 cells wide, and its stroke fades out over one more cell on each side.
            let across = unit.length(cell_km * f64::from(2 * brush.rings + 3));
            let lift = matches!(brush.tool, BrushKind::Shape(Brush::Raise | Brush::Lower));
            let by = if lift {
                format!(" by up to about {}", unit.height_to(500.0, 100.0))
            } else {
                String::new()
            };
            format!(" It changes {across} of ground{by}, as outlined, and rivers find new courses.")
        }
        Some(brush) if matches!(brush.tool, BrushKind::Shape(_)) => {
            " Only the hexes under it change.".to_owned()
        }
        _ => String::new(),
    }
}
