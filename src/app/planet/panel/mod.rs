//! The side panel: the controls that every page shares, and the open page between them.

mod draw_controls;
mod edit_page;
mod legend;
mod notes_page;
mod own_map_controls;
mod people_controls;
mod play_page;
mod search_box;
mod sight_page;
mod solid_controls;
mod view_page;
mod world_page;

use egui::{RichText, Ui};

use super::command::{Commands, PlanetCommand};
use super::dialogs::WorldDocument;
use super::state::{DialogRequest, Effect, OpenWorld, PanelPage, PlanetState, ViewCommand};
use crate::app::documents::file_controller::FileController;
use crate::app::widgets::{controls, keyboard, theme};
use crate::grid::{GridSpec, Level};
use crate::map::theme::look::{Layer, Style};
use crate::people::Audience;
use crate::render::SolidModel;
use crate::value::Choice;
use crate::value::words::grouped;
use edit_page::EditPage;
use legend::Legend;
use search_box::SearchBox;
use solid_controls::CellsControl;
pub(super) use solid_controls::stepped;
use world_page::WorldPage;

const PAGES: [(PanelPage, &str, &str); 6] = [
    (PanelPage::World, "World", "What the world is made from"),
    (PanelPage::View, "View", "The camera, the shape and the grid"),
    (PanelPage::Sight, "Sight", "Distances, lines of sight and what can be seen"),
    (PanelPage::Edit, "Edit", "Shape the ground; draw roads, realms and names"),
    (PanelPage::Play, "Play", "Travel, and the party with what it has seen"),
    (PanelPage::Notes, "Notes", "Markers and notes; stocking a region, and choosing its names"),
];

pub(super) struct SidePanel {
    cells: CellsControl,
    world: WorldPage,
    edit: EditPage,
    search: SearchBox,
    pub legend: Legend,
}

impl SidePanel {
    pub fn new(world: &OpenWorld) -> Self {
        Self {
            cells: CellsControl::default(),
            world: WorldPage::new(world),
            edit: EditPage::default(),
            search: SearchBox::default(),
            legend: Legend::default(),
        }
    }

    pub fn focus_search(&mut self) {
        self.search.wants_focus = true;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        state: &PlanetState,
        files: &mut FileController<WorldDocument>,
    ) -> Commands {
        let mut commands = Commands::default();
        ui.add_space(6.0);
        size_controls(ui, state, &mut self.cells, &mut commands);
        look_controls(ui, state, &mut commands);
        ui.add_space(4.0);
        commands
            .edit(&state.page, PlanetCommand::OpenPage, |page| controls::pages(ui, page, &PAGES));
        match state.page {
            PanelPage::World => self.world.show(ui, state, files, &mut commands),
            PanelPage::View => view_page::show(ui, state, &mut self.search, &mut commands),
            PanelPage::Sight => sight_page::show(ui, state, &mut commands),
            PanelPage::Edit | PanelPage::Play if state.goldberg().is_some() => {
                controls::hint(ui, "Editing and travel work on the hexes of a level.");
                if controls::buttons(ui, &[("Show a level", "In place of this Goldberg grid (A)")])
                    .is_some()
                {
                    commands.push(ViewCommand::Level(None));
                }
            }
            PanelPage::Edit => self.edit.show(ui, state, &mut commands),
            PanelPage::Play => play_page::show(ui, state, &mut commands),
            PanelPage::Notes => notes_page::show(ui, state, &mut self.search, &mut commands),
        }
        ui.separator();
        ui.horizontal(|ui| output_buttons(ui, state, &mut commands));
        controls::section(ui, "Legend");
        self.legend.show(ui, state.view.decorations.pentagons);
        commands
    }
}

/// The level, and on a whole solid the number of cells too.
fn size_controls(
    ui: &mut Ui,
    state: &PlanetState,
    cells: &mut CellsControl,
    commands: &mut Commands,
) {
    let (spec, goldberg) = (state.solid_spec(), state.goldberg());
    let spacing_rad = goldberg.map_or(state.level().spacing_rad(), |grid| grid.spacing_rad());
    let level = Level::nearest(spacing_rad, 1.0);
    let shown = goldberg.map_or(level.to_string(), |_| "none".to_owned());
    let (mut number, tip) =
        (level.get(), "Each level has four times the cells of the one before (+ and -)");
    let slider = controls::slider(ui, "Level", shown, &mut number, 0..=Level::MAX.get(), tip);
    // Beside a Goldberg grid the handle rests on the nearest level, which a click must be able to choose.
    if slider.changed() || (goldberg.is_some() && slider.drag_stopped()) {
        commands.push(ViewCommand::Level(Some(Level::clamped(number))));
    }
    let count = spec.map_or(level.cell_count(), GridSpec::cell_count);
    let is_slab = matches!(spec, Some(GridSpec::Region(_)));
    if spec.is_some() && !is_slab {
        cells.show(ui, count as usize, commands);
    }
    let spacing = state.view.unit.both_hex_sizes(spacing_rad * state.world.settings().radius_km());
    ui.horizontal(|ui| {
        let grid = goldberg.map_or(format!("{} cells", grouped(count as i64)), |grid| {
            format!("Goldberg grid {grid}")
        });
        controls::hint(ui, format!("{grid}\n{spacing} across"));
        if is_slab {
            return;
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            commands.edit(
                &(state.view.level.is_none() && goldberg.is_none()),
                |auto| ViewCommand::Level(if auto { None } else { Some(level) }),
                |auto| ui.checkbox(auto, "Auto").on_hover_text("Let the level follow the zoom (A)"),
            );
        });
    });
    if matches!(spec, Some(GridSpec::Level(_))) && state.view.level > Some(level) {
        let text = format!("A whole solid stops at level {}.", SolidModel::FINEST_LEVEL);
        ui.colored_label(theme::ACCENT, RichText::new(text).small());
    }
}

fn look_controls(ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
    let look = state.view.look;
    let styles = [
        (Style::Natural, "Natural", "As seen from orbit (V)"),
        (Style::Paper, "Paper", "As a printed wargame map (V)"),
    ];
    commands.edit(&look.style, ViewCommand::Style, |style| controls::choice(ui, style, &styles));
    commands.edit(&look.layer, ViewCommand::Layer, |layer| {
        controls::dropdown(
            ui,
            "Layer",
            layer,
            Layer::ALL,
            Layer::title,
            "What the colours show (L)",
        )
    });
}

fn players_controls(ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
    let command = |on: bool| ViewCommand::Audience(Audience::players_if(on));
    commands.edit(&state.view.audience.is_players(), command, |on| {
        ui.checkbox(on, "Players' view")
            .on_hover_text("Show only what the players know, in this window (H)")
    });
    commands.edit(&state.has_players_window, PlanetCommand::SetPlayersWindow, |on| {
        let tip = "A second window, for another screen, that shows what the players know and follows their party";
        ui.checkbox(on, "Players' window").on_hover_text(tip)
    });
}

fn output_buttons(ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.spacing_mut().button_padding.x = 8.0;
    let tip =
        keyboard::with_local_key_names("Write the planet, or a part of it, to a file (Ctrl+E)");
    if ui.add(controls::main_button("Export…")).on_hover_text(tip).clicked() {
        commands.push(Effect::Dialog(DialogRequest::Export));
    }
    let tip = "Cut a wargame map of 100 m hexes at the place or the cell that you clicked, or else in the middle of the view (M)";
    let button = egui::Button::new("Open as Panzer map");
    if ui.add_enabled(state.drawn.is_some(), button).on_hover_text(tip).clicked() {
        commands.push(PlanetCommand::CutPanzerMap);
    }
}
