//! The Look page's rarer options: the layer, the detail, the solid's form, what is marked, the unit and the quality.

use egui::Ui;

use crate::app::planet::command::Commands;
use crate::app::planet::region_size::size_on_screen;
use crate::app::planet::state::{PlanetShape, PlanetState, ViewCommand};
use crate::app::planet::{place_density_slider, relief_slider};
use crate::app::widgets::controls;
use crate::grid::{CellId, Level, Region, RegionExtent};
use crate::map::theme::detail::Detail;
use crate::map::theme::look::{Layer, Style};
use crate::render::{Camera, Quality, SolidForm, SolidModel};
use crate::value::Choice;
use crate::value::unit::Unit;
use crate::value::words::{self, capitalised};

/// A new slab has at most this many columns and rows, so that its pieces show well.
const MAX_NEW_SLAB_HEXES: [u32; 2] = [22, 16];
const DETAILS: [(Detail, &str, &str); 4] = [
    (
        Detail::Auto,
        "By level",
        "More of the ground inside each hex on finer levels; on paper, the game map (D)",
    ),
    (Detail::Hexes, "Hexes", "One colour to a hex; on paper, the game map (D)"),
    (Detail::Relief, "Shaded", "One colour to a hex, under the relief of the ground inside it (D)"),
    (Detail::Full, "Full", "The ground itself, under the grid; on paper, the atlas look (D)"),
];
const UNITS: [(Unit, &str, &str); 2] = [
    (Unit::Km, "Kilometres", "Show distances in kilometres"),
    (Unit::Mi, "Miles", "Show distances in miles, and heights in feet"),
];

pub(super) fn show(ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
    let view = &state.view;
    commands.edit(&view.look.layer, ViewCommand::Layer, |layer| {
        controls::dropdown(
            ui,
            "Layer",
            layer,
            Layer::ALL,
            Layer::title,
            "What the colours show (L)",
        )
    });
    match view.shape {
        PlanetShape::Globe => {
            detail_controls(ui, state, commands);
            relief_controls(ui, view.camera, state.world.settings().radius_km(), commands);
        }
        PlanetShape::Solid => solid_controls(ui, state, commands),
    }
    slab_box(ui, state, commands);
    ui.columns(2, |columns| {
        commands.edit(&view.decorations.grid, ViewCommand::Grid, |on| {
            // The board game's bevels show its cells.
            let has_lines = state.solid_form() != Some(SolidForm::BoardGame);
            columns[0]
                .add_enabled(has_lines, egui::Checkbox::new(on, "Grid"))
                .on_hover_text("Draw the borders of the cells (G)")
        });
        commands.edit(&view.decorations.pentagons, ViewCommand::Pentagons, |on| {
            columns[1]
                .checkbox(on, "Pentagons")
                .on_hover_text("Mark the twelve five-sided cells (P)")
        });
    });
    let tip = "Places, roads, borders and fields. Without them the planet is bare (K)";
    let command = |on: bool| ViewCommand::Bare(!on);
    commands
        .edit(&!view.bare, command, |on| ui.checkbox(on, "People and names").on_hover_text(tip));
    if state.shows_game_map() || state.solid_form() == Some(SolidForm::BoardGame) {
        place_density_slider::show(ui, state, commands);
    }
    commands.edit(&view.unit, ViewCommand::Unit, |unit| controls::choice(ui, unit, &UNITS));
    commands.edit(&view.light.quality, ViewCommand::Quality, |quality| {
        let tip = "Low draws faster, with coarser shadows and edges. Auto chooses it when there is no GPU";
        controls::dropdown(ui, "Quality", quality, Quality::ALL, |quality| capitalised(quality.name()), tip)
    });
}

fn slab_box(ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
    let mut is_slab = state.slab().is_some();
    let tip = "Cut out the region on screen, and show it as a board game";
    if ui.checkbox(&mut is_slab, "Slab").on_hover_text(tip).changed() {
        let slab = slab_on_screen(state).filter(|_| is_slab);
        commands.push(slab.map_or(ViewCommand::Shape(PlanetShape::Solid), ViewCommand::Slab));
    }
}

fn solid_controls(ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
    let view = &state.view;
    let style =
        |is_paper: bool| ViewCommand::Style(if is_paper { Style::Paper } else { Style::Natural });
    commands.edit(&(view.look.style == Style::Paper), style, |on| {
        ui.checkbox(on, "Paper colours").on_hover_text("Paint the tiles like the printed map (V)")
    });
    let tip = "One flat face for each cell, in place of the board game's tiles and pieces";
    commands.edit(&view.is_plain, ViewCommand::Plain, |on| {
        ui.checkbox(on, "Plain prisms").on_hover_text(tip)
    });
    if view.is_plain {
        commands
            .edit(&view.relief, ViewCommand::SolidRelief, |relief| relief_slider::show(ui, relief));
    }
}

/// The saved region in the middle of the view, if it is small enough for a slab, or else the hexes there.
fn slab_on_screen(state: &PlanetState) -> Option<Region> {
    let middle = CellId::holding(state.view.camera.focus(), state.level());
    let saved =
        state.numbers.of(middle).and_then(|(name, _)| state.shown().regions.get(name).copied());
    let size = size_on_screen(state, middle.level());
    let on_screen = || {
        Region::new(middle, RegionExtent::Hexes([0, 1].map(|k| size[k].min(MAX_NEW_SLAB_HEXES[k]))))
            .ok()
    };
    saved.filter(|&saved| SolidModel::check_slab(saved).is_ok()).or_else(on_screen)
}

fn detail_controls(ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
    let view = &state.view;
    commands
        .edit(&view.detail, ViewCommand::Detail, |detail| controls::choice(ui, detail, &DETAILS));
    let tip = "Outline a coarser level's hexes while a finer one is shown (B)";
    let command = |on: bool| ViewCommand::OutlineLevel(on.then(|| state.usual_outline_level()));
    commands.edit(&view.outline_level.is_some(), command, |on| {
        ui.checkbox(on, "Big hexes").on_hover_text(tip)
    });
    if let Some(level) = view.outline_level {
        let across = view.unit.both_hex_sizes(level.spacing_km(state.world.settings().radius_km()));
        let tip = "They show once the level on screen is finer than this";
        let shown = format!("{level}: {across}");
        let command = |number| ViewCommand::OutlineLevel(Some(Level::clamped(number)));
        commands.edit(&level.get(), command, |number| {
            controls::slider(ui, "Their level", shown, number, 0..=Level::MAX.get() - 1, tip)
        });
    }
}

fn relief_controls(ui: &mut Ui, camera: Camera, radius_km: f64, commands: &mut Commands) {
    let mut times = camera.exaggeration(radius_km);
    let shown = format!("{}×", words::rounded(times, if times < 1.0 { 3 } else { 1 }));
    let tip = "How many times their true height hills stand in a tilted view";
    if controls::slider(ui, "Relief", shown, &mut times, 0.0..=20.0, tip).changed() {
        commands.push(ViewCommand::GlobeRelief(Some(words::rounded(times, 1))));
    }
    let tip = "True heights from close by, and higher ones from afar";
    let command = |follows: bool| ViewCommand::GlobeRelief((!follows).then_some(times));
    commands.edit(&camera.relief.is_none(), command, |follows| {
        ui.checkbox(follows, "Relief follows the scale").on_hover_text(tip)
    });
}
