//! The side panel: the shape and the depth, which every page shares, then the open page, and then the legend.

mod depth;
mod draw_page;
mod legend;
mod look_page;
mod navigation;
mod notes_page;
mod own_map_controls;
mod pen_controls;
mod people_controls;
mod search_box;
mod sight_page;
mod travel_page;
mod view_options;
mod world_page;

use egui::Ui;

use super::command::{Commands, PlanetCommand};
use super::state::{OpenWorld, PanelPage, PlanetShape, PlanetState, ViewCommand};
use crate::app::widgets::controls;
use crate::map::theme::look::Style;
use crate::people::Audience;
use depth::DepthControls;
pub(super) use depth::stepped;
use draw_page::DrawPage;
use legend::Legend;
pub(super) use look_page::new_planet;
use search_box::SearchBox;
use world_page::WorldPage;

/// The three ways to see the planet, each as a shape and a style.
const APPEARANCES: [((PlanetShape, Style), &str, &str); 3] = [
    (
        (PlanetShape::Globe, Style::Natural),
        "Globe",
        "The planet as seen from orbit, down to its trees and houses",
    ),
    (
        (PlanetShape::Solid, Style::Natural),
        "Solid",
        "The planet as a board game, with any number of hexes (S)",
    ),
    ((PlanetShape::Globe, Style::Paper), "Paper", "The planet as a printed game map (V)"),
];

pub(super) struct SidePanel {
    depth: DepthControls,
    world: WorldPage,
    draw: DrawPage,
    search: SearchBox,
    pub legend: Legend,
}

impl SidePanel {
    pub fn new(world: &OpenWorld) -> Self {
        Self {
            depth: DepthControls::default(),
            world: WorldPage::new(world),
            draw: DrawPage::default(),
            search: SearchBox::default(),
            legend: Legend::default(),
        }
    }

    pub fn focus_search(&mut self) {
        self.search.wants_focus = true;
    }

    pub fn show(&mut self, ui: &mut Ui, state: &PlanetState) -> Commands {
        let mut commands = Commands::default();
        ui.add_space(8.0);
        appearance_buttons(ui, state, &mut commands);
        ui.add_space(4.0);
        self.depth.show(ui, state, &mut commands);
        ui.add_space(6.0);
        navigation::show(ui, state, &mut commands);
        match state.page {
            PanelPage::Look => look_page::show(ui, state, &mut self.search, &mut commands),
            PanelPage::World => self.world.show(ui, state, &mut commands),
            PanelPage::Sight => sight_page::show(ui, state, &mut commands),
            PanelPage::Draw | PanelPage::Travel if state.goldberg().is_some() => {
                controls::hint(ui, "Editing and travel work on the hexes of a level.");
                if controls::buttons(ui, &[("Show a level", "In place of this Goldberg grid (A)")])
                    .is_some()
                {
                    commands.push(ViewCommand::Level(None));
                }
            }
            PanelPage::Draw => self.draw.show(ui, state, &mut commands),
            PanelPage::Travel => travel_page::show(ui, state, &mut commands),
            PanelPage::Notes => notes_page::show(ui, state, &mut self.search, &mut commands),
        }
        if matches!(state.page, PanelPage::Travel | PanelPage::Notes | PanelPage::Sight) {
            let tip = "Cut a wargame map of 100 m hexes at the place or the cell that you clicked, or else in the middle of the view (M)";
            if controls::buttons(ui, &[("Open as Panzer map", tip)]).is_some() {
                commands.push(PlanetCommand::CutPanzerMap);
            }
        }
        controls::section(ui, "Legend");
        self.legend.show(ui, state.view.decorations);
        commands
    }
}

fn appearance_buttons(ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
    let shown = match state.view.shape {
        PlanetShape::Globe => (PlanetShape::Globe, state.view.look.style),
        PlanetShape::Solid => (PlanetShape::Solid, Style::Natural),
    };
    let mut chosen = shown;
    controls::choice(ui, &mut chosen, &APPEARANCES);
    if chosen != shown {
        commands.push(ViewCommand::Shape(chosen.0));
        // The solid is refused while it would reveal the unknown.
        if chosen.0 == PlanetShape::Globe || !state.hides_the_unknown() {
            commands.push(ViewCommand::Style(chosen.1));
        }
    }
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
