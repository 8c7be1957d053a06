//! The Edit page: the brush's settings, and undo.

use egui::Ui;

use crate::app::planet::command::{Command, Commands};
use crate::app::planet::state::{BrushCommand, PlanetState, Tool, WorldCommand};
use crate::app::widgets;
use crate::grid::Level;
use crate::world::{Brush, Refinement, Terrain};

const MOST_RINGS: u8 = 8;

const SHAPE_TOOLS: [(Tool, &str, &str); 4] = [
    (Tool::Shape(Brush::Land), "Land", "Raise land from the sea (1)"),
    (Tool::Shape(Brush::Water), "Water", "Sink land under the sea (2)"),
    (Tool::Shape(Brush::Raise), "Raise", "Lift the ground by about 500 m (3)"),
    (Tool::Shape(Brush::Lower), "Lower", "Lower the ground by 500 m (4)"),
];
const TERRAIN_TOOLS: [(Tool, &str, &str); 2] = [
    (Tool::Paint, "Set terrain", "Give cells a terrain, which finer levels inherit (5)"),
    (Tool::Erase, "Restore", "Give cells of this level their own terrain back (6)"),
];

pub(super) fn show(ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
    let brush = state.brush.settings;
    commands.edit(&brush.tool, BrushCommand::SetTool, |tool| {
        widgets::choice(ui, tool, &SHAPE_TOOLS);
        widgets::choice(ui, tool, &TERRAIN_TOOLS);
    });
    if brush.tool == Tool::Paint {
        commands.edit(&brush.terrain, BrushCommand::SetTerrain, |terrain| {
            terrain_list(ui, terrain, state.world.settings().refinement)
        });
    }
    let across = match brush.rings {
        0 => "1 cell".to_owned(),
        rings => format!("{} cells across", 2 * rings + 1),
    };
    commands.edit(&brush.rings, BrushCommand::SetRings, |rings| {
        widgets::slider(ui, "Brush", across, rings, 0..=MOST_RINGS, "The brush's size")
    });
    let coarser = if matches!(brush.tool, Tool::Shape(_)) && state.level() > Level::BASE {
        " The ground is shaped in cells of level 7."
    } else {
        ""
    };
    widgets::hint(ui, format!("Drag to paint; the right button moves the planet.{coarser}"));
    let buttons = [
        ("Undo", "Take back the last change (Ctrl+Z)"),
        ("Redo", "Make it again (Ctrl+Y)"),
        ("All sea", "Start from a blank ocean"),
    ];
    match widgets::buttons(ui, &buttons) {
        Some(0) => commands.push(Command::Undo),
        Some(1) => commands.push(Command::Redo),
        Some(_) => commands.push(WorldCommand::AllSea),
        None => {}
    }
}

fn terrain_list(ui: &mut Ui, selected: &mut Terrain, refinement: Refinement) {
    let list = egui::ComboBox::from_id_salt("terrain")
        .width(ui.available_width())
        .height(420.0)
        .selected_text(selected.title());
    let list = list.show_ui(ui, |ui| {
        for &terrain in Terrain::ALL {
            // These three are only what coarse levels call a mix of others.
            let is_mix = matches!(terrain, Terrain::Water | Terrain::Land | Terrain::Plains);
            // Version 0.1 could not open a world of its format with such a cell.
            let is_too_new = terrain == Terrain::River && refinement == Refinement::V1;
            if !is_mix && !is_too_new {
                ui.selectable_value(selected, terrain, terrain.title());
            }
        }
    });
    list.response.on_hover_text("The terrain to paint");
}
