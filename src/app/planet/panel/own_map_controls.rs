//! The buttons that bring in the user's own map, tracing and places, and the controls of the tracing.

use egui::Ui;

use crate::app::planet::command::Commands;
use crate::app::planet::state::{DialogRequest, Effect, ImportKind, PlanetState, WorldCommand};
use crate::app::widgets::controls;
use crate::campaign::Tracing;

const IMPORTS: [(ImportKind, &str, &str); 3] = [
    (
        ImportKind::Map,
        "My map…",
        "Make the land from a drawn coast, a heightmap, a GeoTIFF, or the JSON of Azgaar's Fantasy Map Generator",
    ),
    (
        ImportKind::Tracing,
        "Trace…",
        "Lay any picture over the globe, as a guide for the brushes and for placing towns",
    ),
    (ImportKind::Places, "Places…", "Add the places of a CSV or a GeoJSON file"),
];

pub(super) fn import_buttons(ui: &mut Ui, commands: &mut Commands) {
    if let Some(clicked) = controls::buttons(ui, &IMPORTS.map(|(_, name, tip)| (name, tip))) {
        commands.push(Effect::Dialog(DialogRequest::PickFile(IMPORTS[clicked].0)));
    }
}

/// Shows the controls of the world's tracing, if it has one.
pub(super) fn tracing(ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
    let Some(tracing) = state.shown().tracing.clone() else { return };
    let with_opacity = |opacity_percent: u8| {
        WorldCommand::SetTracing(Some(Tracing { opacity_percent, ..tracing.clone() }))
    };
    commands.edit(&tracing.opacity_percent, with_opacity, |percent| {
        let shown = if *percent == 0 { "hidden".to_owned() } else { format!("{percent}%") };
        controls::slider(
            ui,
            "Tracing",
            shown,
            percent,
            0..=100,
            "How much your picture hides the ground",
        )
    });
    let buttons = [
        ("Move it…", "Move, scale or turn the tracing"),
        ("Another…", "Lay another picture in its place"),
        ("Remove", "Take the tracing off the globe. Its file stays"),
    ];
    match controls::buttons(ui, &buttons) {
        Some(0) => commands
            .push(Effect::Dialog(DialogRequest::ImportFile(ImportKind::Tracing, tracing.image))),
        Some(1) => commands.push(Effect::Dialog(DialogRequest::PickFile(ImportKind::Tracing))),
        Some(_) => commands.push(WorldCommand::SetTracing(None)),
        None => {}
    }
}
