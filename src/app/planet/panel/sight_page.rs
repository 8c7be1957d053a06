//! The Sight page: the heights of the eye and the target, and what to do next.

use std::time::Duration;

use egui::Ui;

use crate::app::planet::command::Commands;
use crate::app::planet::state::{PlanetState, SightCommand, SightResult, ViewCommand};
use crate::app::widgets::controls;
use crate::value::unit::Unit;
use crate::value::words::grouped;
use crate::world::viewshed::{MAX_EYE_M, MAX_RADIUS_CELLS, ViewshedTooWide};

pub(super) fn show(ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
    let (sight, unit) = (&state.sight, state.view.unit);
    commands.edit(&sight.eye_height_m, SightCommand::SetEyeHeight, |metres| {
        height_field(ui, "Eye", metres, unit)
    });
    commands.edit(&sight.target_height_m, SightCommand::SetTargetHeight, |metres| {
        height_field(ui, "Target", metres, unit)
    });
    if sight.observer.is_none() {
        let hint =
            "Click a cell to shade what it cannot see, then another for the line between them.";
        return controls::hint(ui, hint);
    }
    match sight.result() {
        None => {
            ui.add(egui::ProgressBar::new(sight.progress()).text("Looking…"));
            ui.ctx().request_repaint_after(Duration::from_millis(300));
            if controls::buttons(ui, &[("Cancel", "Stop looking (Esc)")]).is_some() {
                commands.push(SightCommand::Clear);
            }
        }
        Some(SightResult::Line(_)) => controls::hint(ui, "Click to start again; Esc goes back."),
        Some(SightResult::Field(Ok(visible))) => {
            let count = grouped(visible.cells.len() as i64);
            let grid = state
                .goldberg()
                .map_or(format!("level {}", visible.level), |grid| grid.to_string());
            let limit =
                sight.range.map_or_else(String::new, |range| format!(" within {range} steps"));
            let hint =
                format!("It sees {count} cells of {grid}{limit}. Click a target; Esc clears.");
            controls::hint(ui, hint);
        }
        Some(SightResult::Field(Err(too_wide))) => offer_smaller_field(ui, too_wide, commands),
    }
}

fn height_field(ui: &mut Ui, name: &str, metres: &mut f64, unit: Unit) {
    let tip = "Its height above the ground or the water";
    controls::length_field(ui, name, metres, 0.0..=MAX_EYE_M, unit, tip);
}

fn offer_smaller_field(ui: &mut Ui, too_wide: &ViewshedTooWide, commands: &mut Commands) {
    controls::warning(ui, too_wide);
    let level = too_wide.would_do;
    let coarser = format!("Use level {level}");
    let nearer = format!("Nearest {MAX_RADIUS_CELLS}");
    let buttons = [
        (coarser.as_str(), "Work out the whole field on that level"),
        (nearer.as_str(), "Look only that many cells away"),
    ];
    match controls::buttons(ui, &buttons) {
        Some(0) => {
            commands.push(SightCommand::SetObserverLevel(level));
            commands.push(ViewCommand::LevelIfFixed(level));
        }
        Some(_) => commands.push(SightCommand::SetRange(MAX_RADIUS_CELLS)),
        None => {}
    }
}
