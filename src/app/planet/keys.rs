//! The keyboard's shortcuts. The keys that move the camera while held are in `pointer`.

use egui::{Context, Key};

use super::command::{CameraCommand, Commands, PlanetCommand};
use super::state::{
    BrushCommand, BrushKind, DialogRequest, EditMode, Effect, Moving, PanelPage, PenCommand,
    PenSettings, PlanetShape, PlanetState, PlayCommand, SelectionCommand, SightCommand,
    ViewCommand,
};
use crate::app::widgets::help::KeyHelp;
use crate::app::widgets::keyboard::{self, HistoryStep};
use crate::grid::Level;
use crate::map::theme::detail::Detail;
use crate::map::theme::look::{Layer, Style};
use crate::people::Audience;
use crate::value::Choice;
use crate::world::Brush;

pub(super) const HELP: KeyHelp = &[
    ("Drag, or arrows", "Turn the planet"),
    ("Wheel, or Page Up / Down", "Zoom in and out (also Z and X)"),
    ("Double click", "Fly closer to a place"),
    ("Right drag, or Shift with a drag or arrows", "Tilt and turn, near the ground"),
    ("T", "Tilt to the horizon, or back"),
    ("R or Home", "Reset the view"),
    ("+ and -, A", "A finer or a coarser level, or the one that suits the zoom"),
    ("0", "Back to the level of the campaign's hexes"),
    ("V, L", "The other style, the next layer"),
    ("D", "The next detail: by level, hexes, relief or full"),
    ("B", "Outline the big hexes of a coarser level"),
    ("N", "A new planet, from a random seed"),
    ("S", "Globe or solid"),
    ("G", "Grid"),
    ("K", "People and names, or the bare planet"),
    ("P", "Mark the pentagons"),
    ("C, then Enter", "Describe the cell in the middle, and choose it"),
    ("Right click", "Open the card of a place or a hex, with its notes"),
    ("M", "Open the chosen place as a Panzer map"),
    ("1 to 6", "Change › Ground: the brush; drag with the right button to move"),
    ("H; Delete or Backspace", "The players' view; remove the chosen marker"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("Ctrl+N, Ctrl+O, Ctrl+S", "New, open, save (with Shift, save as)"),
    ("Ctrl+E, Ctrl+F", "Export; search names, notes and hex numbers"),
    ("Tab, Esc", "Move among the controls, and leave them"),
];

const TOOL_KEYS: [(Key, BrushKind); 6] = [
    (Key::Num1, BrushKind::Shape(Brush::Land)),
    (Key::Num2, BrushKind::Shape(Brush::Water)),
    (Key::Num3, BrushKind::Shape(Brush::Raise)),
    (Key::Num4, BrushKind::Shape(Brush::Lower)),
    (Key::Num5, BrushKind::Paint),
    (Key::Num6, BrushKind::Restore),
];

pub(super) fn commands(ctx: &Context, state: &PlanetState) -> Commands {
    let mut commands = Commands::default();
    keyboard::use_physical_keys(ctx, |key, _| {
        key == Key::Num0
            || (state.page == PanelPage::Draw && TOOL_KEYS.iter().any(|tool| tool.0 == key))
    });
    for step in keyboard::history_steps(ctx) {
        commands.push(match step {
            HistoryStep::Undo => PlanetCommand::Undo,
            HistoryStep::Redo => PlanetCommand::Redo,
        });
    }
    if keyboard::ctrl_pressed(ctx, Key::E) {
        commands.push(Effect::Dialog(DialogRequest::Export));
    }
    if keyboard::ctrl_pressed(ctx, Key::F) {
        let page = if state.page.has_no_tool() { PanelPage::Look } else { PanelPage::Notes };
        commands.push(PlanetCommand::OpenPage(page));
        commands.push(Effect::FocusSearch);
    }
    counted_keys(ctx, state, &mut commands);
    for (key, command) in shortcuts(state) {
        let closes_menu = key == Key::Escape && egui::Popup::is_any_open(ctx);
        if keyboard::pressed(ctx, key) && !closes_menu {
            commands.push(command);
        }
    }
    if keyboard::pressed(ctx, Key::N) {
        commands.push(super::panel::new_planet());
    }
    commands
}

/// Handles the keys that step through a list. Each press counts, since a slow frame may hold several.
fn counted_keys(ctx: &Context, state: &PlanetState, commands: &mut Commands) {
    let levels_finer = keyboard::zoom_presses(ctx);
    if let Some(grid) = state.goldberg().filter(|_| levels_finer != 0.0) {
        commands.push(ViewCommand::Goldberg(super::panel::stepped(
            grid.cell_count(),
            levels_finer as isize,
        )));
    } else if levels_finer != 0.0 {
        let level = Level::clamped((f64::from(state.level().get()) + levels_finer) as u8);
        commands.push(ViewCommand::Level(Some(level)));
    }
    let layer_steps = keyboard::presses(ctx, Key::L);
    if layer_steps > 0 {
        let index = (state.view.look.layer as usize + layer_steps) % Layer::ALL.len();
        commands.push(ViewCommand::Layer(Layer::ALL[index]));
    }
    let detail_steps = keyboard::presses(ctx, Key::D);
    if detail_steps > 0 {
        let detail = Detail::ALL[(state.view.detail as usize + detail_steps) % Detail::ALL.len()];
        commands.push(ViewCommand::Detail(detail));
        commands.push(Effect::Tell(format!("Detail: {}. {}.", detail.name(), detail.help())));
    }
}

/// What each plain key does in this state.
fn shortcuts(state: &PlanetState) -> Vec<(Key, PlanetCommand)> {
    let view = &state.view;
    let other_style = if view.look.style == Style::Paper { Style::Natural } else { Style::Paper };
    let other_shape =
        if view.shape == PlanetShape::Globe { PlanetShape::Solid } else { PlanetShape::Globe };
    let outline_level = view.outline_level.is_none().then(|| state.usual_outline_level());
    let leave_place = match state.selection.moving() {
        Moving::No => SelectionCommand::Select(None),
        _ => SelectionCommand::SetMoving(Moving::No),
    };
    let mut shortcuts = vec![
        (Key::B, ViewCommand::OutlineLevel(outline_level).into()),
        (Key::R, CameraCommand::Reset.into()),
        (Key::Home, CameraCommand::Reset.into()),
        (Key::T, CameraCommand::ToggleTilt.into()),
        (Key::A, ViewCommand::Level(None).into()),
        (Key::V, ViewCommand::Style(other_style).into()),
        (Key::S, ViewCommand::Shape(other_shape).into()),
        (Key::H, ViewCommand::Audience(Audience::players_if(!view.audience.is_players())).into()),
        (Key::G, ViewCommand::Grid(!view.decorations.grid).into()),
        (Key::P, ViewCommand::Pentagons(!view.decorations.pentagons).into()),
        (Key::K, ViewCommand::Bare(!view.bare).into()),
        (Key::Escape, leave_place.into()),
        (Key::Num0, PlanetCommand::ReturnToCampaignLevel),
        (Key::M, PlanetCommand::CutPanzerMap),
        (Key::C, PlanetCommand::PointAtMiddle(true)),
        (Key::Escape, SightCommand::Back.into()),
    ];
    match state.page {
        PanelPage::Draw => {
            let ground = || PenSettings { mode: EditMode::Ground, ..state.pen.settings.clone() };
            for (key, tool) in TOOL_KEYS {
                shortcuts.extend([
                    (key, BrushCommand::SetTool(tool).into()),
                    (key, PenCommand::Set(ground()).into()),
                ]);
            }
            shortcuts.push((Key::Escape, PenCommand::Lift.into()));
        }
        PanelPage::Travel => shortcuts.push((Key::Escape, PlayCommand::Back.into())),
        PanelPage::Notes if state.selection.marker(&state.shown()).is_some() => {
            shortcuts.extend(
                [Key::Delete, Key::Backspace].map(|key| (key, SelectionCommand::Remove.into())),
            );
        }
        PanelPage::Look | PanelPage::World | PanelPage::Sight | PanelPage::Notes => {}
    }
    shortcuts
}
