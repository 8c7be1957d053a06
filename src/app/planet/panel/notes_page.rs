//! The Notes page: the search, the region in view, and what a click on the map does.

use egui::{RichText, Ui};

use super::search_box::SearchBox;
use crate::app::planet::command::Commands;
use crate::app::planet::region_size::size_on_screen;
use crate::app::planet::state::{DialogRequest, Effect, Job, PlanetState, SelectionCommand};
use crate::app::widgets::controls;
use crate::campaign::Subject;
use crate::grid::{CellId, Level, Region, RegionExtent};
use crate::people::RenameArea;
use crate::value::excerpt;

/// A region that is taken from the screen has at most this many columns and rows, which fill a sheet of A3.
const MAX_SCREEN_HEXES: [u32; 2] = [40, 30];

const CLICKS: [(bool, &str, &str); 2] = [
    (
        false,
        "Add a marker",
        "A click on an empty hex puts a marker there. It shows at about the zoom that it was made at",
    ),
    (true, "Write on a hex", "A click opens the hex's notes, as a right click does on any page"),
];

pub(super) fn show(
    ui: &mut Ui,
    state: &PlanetState,
    search: &mut SearchBox,
    commands: &mut Commands,
) {
    commands.edit(&state.selection.selects_hexes, SelectionCommand::SetSelectsHexes, |selects| {
        controls::choice(ui, selects, &CLICKS)
    });
    controls::hint(
        ui,
        if state.selection.selects_hexes {
            "Click a hex or a place to write on it. Drag a place to move it."
        } else {
            "Click an empty hex to add a place of your own. Click a place for its notes, or drag it."
        },
    );
    if !state.view.audience.is_players() {
        region_controls(ui, state, commands);
    }
    search.show(ui, true, state, commands);
    super::players_controls(ui, state, commands);
}

/// The hexes in the middle of the view, if they are the ones to play on.
fn region_on_screen(state: &PlanetState) -> Option<Region> {
    let level = state.level();
    (level >= Level::BASE && level == state.play_level()).then_some(())?;
    let size = size_on_screen(state, level);
    let extent = RegionExtent::Hexes([0, 1].map(|axis| size[axis].min(MAX_SCREEN_HEXES[axis])));
    Region::new(CellId::holding(state.view.camera.focus(), level), extent).ok()
}

fn region_controls(ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
    let saved = state.saved_region_in_view();
    let Some(region) =
        saved.as_ref().map(|&(_, region)| region).or_else(|| region_on_screen(state))
    else {
        let how = if state.shown().level().is_some() {
            "Press 0 for the campaign's hexes"
        } else {
            "Zoom in"
        };
        return controls::hint(ui, format!("{how} to stock a region, or to choose its names."));
    };
    let [columns, rows] = region.size();
    let name = saved
        .as_ref()
        .map_or(format!("The {columns} × {rows} hexes on screen"), |(name, _)| excerpt(name));
    ui.add(egui::Label::new(RichText::new(&name).strong()).truncate());
    let actions = [
        (
            "Stock",
            "Write two or three lines for each place that has no private note, with threads, rumours and encounter tables",
        ),
        ("Names…", "Rename its places in a language, or after your own examples"),
        ("Tables…", "Stock from tables of your own"),
    ];
    match controls::buttons(ui, &actions) {
        Some(0) => commands.push(Job::Stock(region)),
        Some(1) => commands
            .push(Effect::Dialog(DialogRequest::NameStyle(RenameArea::Region(region), name))),
        Some(_) => commands.push(Effect::Dialog(DialogRequest::StockingTables)),
        None => {}
    }
    if saved.is_none() {
        controls::hint(ui, "Stocking saves them as a region. To frame one exactly, use Export.");
    } else {
        region_notes_button(ui, region, commands);
    }
}

pub(super) fn region_notes_button(ui: &mut Ui, region: Region, commands: &mut Commands) {
    if controls::buttons(
        ui,
        &[("Threads and encounters", "Open the notes on the region as a whole")],
    )
    .is_some()
    {
        commands.push(SelectionCommand::Select(Some(Subject::Region(region))));
    }
}
