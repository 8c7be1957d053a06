//! The two rows that choose the panel's page: what the user has come to do, and then the tool for it.

use egui::Ui;

use crate::app::planet::command::{Commands, PlanetCommand};
use crate::app::planet::state::{
    EditMode, PanelPage, PenCommand, PenSettings, PlanetState, PlayCommand, PlayTool,
};
use crate::app::widgets::controls;

/// A page, with the tool that is chosen on it.
#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Page(PanelPage),
    Edit(EditMode),
    Play(PlayTool),
}

/// The first page of each activity.
const ACTIVITIES: [(PanelPage, &str, &str); 3] = [
    (PanelPage::Look, "Look", "Find places, and choose what the map shows"),
    (
        PanelPage::World,
        "Change",
        "Generate the world anew, bring in your own map, or paint on this one",
    ),
    (PanelPage::Travel, "Play", "Run a game: travel, the party, notes and lines of sight"),
];
const CHANGE_TOOLS: [(Tool, &str, &str); 5] = [
    (Tool::Page(PanelPage::World), "World", "What the world is made from"),
    (Tool::Edit(EditMode::Ground), "Ground", "Paint land, water, heights and terrain"),
    (Tool::Edit(EditMode::Lines), "Lines", "Draw roads, trails, rivers and borders"),
    (Tool::Edit(EditMode::Realms), "Realms", "Paint a realm, or found one"),
    (Tool::Edit(EditMode::Names), "Names", "Name an area or a line"),
];
const PLAY_TOOLS: [(Tool, &str, &str); 5] = [
    (Tool::Play(PlayTool::Route), "Route", "The way between places, and its days"),
    (Tool::Play(PlayTool::Party), "Party", "Move the party, which reveals what it sees"),
    (Tool::Play(PlayTool::Reveal), "Reveal", "Reveal and hide hexes by hand"),
    (
        Tool::Page(PanelPage::Notes),
        "Notes",
        "Markers and notes; stocking a region, and choosing its names",
    ),
    (Tool::Page(PanelPage::Sight), "Sight", "Distances, lines of sight and what can be seen"),
];

pub(super) fn show(ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
    let (activity, tools): (_, &[_]) = match state.page {
        PanelPage::Look => (PanelPage::Look, &[]),
        PanelPage::World | PanelPage::Draw => (PanelPage::World, &CHANGE_TOOLS),
        PanelPage::Travel | PanelPage::Notes | PanelPage::Sight => (PanelPage::Travel, &PLAY_TOOLS),
    };
    commands
        .edit(&activity, PlanetCommand::OpenPage, |page| controls::pages(ui, page, &ACTIVITIES));
    ui.add_space(2.0);
    if tools.is_empty() {
        return;
    }
    let current = match state.page {
        PanelPage::Draw => Tool::Edit(state.pen.settings.mode),
        PanelPage::Travel => Tool::Play(state.play.tool),
        page => Tool::Page(page),
    };
    let mut chosen = current;
    ui.scope(|ui| {
        ui.style_mut().override_font_id = Some(egui::FontId::proportional(12.0));
        controls::choice(ui, &mut chosen, tools);
    });
    ui.add_space(2.0);
    match chosen {
        _ if chosen == current => {}
        Tool::Page(page) => commands.push(PlanetCommand::OpenPage(page)),
        Tool::Edit(mode) => {
            commands.push(PlanetCommand::OpenPage(PanelPage::Draw));
            commands.push(PenCommand::Set(PenSettings { mode, ..state.pen.settings.clone() }));
        }
        Tool::Play(tool) => {
            commands.push(PlanetCommand::OpenPage(PanelPage::Travel));
            commands.push(PlayCommand::SetTool(tool));
        }
    }
}
