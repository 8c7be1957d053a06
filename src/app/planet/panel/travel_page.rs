//! The page of the Route, Party and Reveal tools: the campaign's hexes, routes, and the party with what it knows.

use egui::{RichText, Ui};

use super::draw_page::brush_size;
use crate::app::planet::command::{CameraCommand, Commands, PlanetCommand};
use crate::app::planet::state::{
    DialogRequest, Effect, PlanetState, PlayCommand, PlayTool, WorldCommand,
};
use crate::app::widgets::{controls, theme};
use crate::board::travel::{Journey, JourneyError, TravelMode, check_length};
use crate::campaign::{CampaignHexes, MAX_DAYS, Party};
use crate::grid::CellId;
use crate::people::Familiarity;
use crate::value::unit::Unit;
use crate::value::words::{capitalised, grouped};

const MODES: [(TravelMode, &str, &str); 4] = [
    (TravelMode::Foot, "Foot", "Walking"),
    (TravelMode::Horse, "Horse", "Riding"),
    (TravelMode::Wagon, "Wagon", "It needs roads to cross rivers and mountains"),
    (TravelMode::Ship, "Ship", "By sea, lake and large river"),
];
const REVEALS: [(Familiarity, &str, &str); 3] = [
    (Familiarity::Seen, "Seen", "The players get the terrain and the great landmarks"),
    (Familiarity::Visited, "Visited", "They get the roads and all places too"),
    (Familiarity::Unknown, "Unknown", "They get blank paper"),
];

pub(super) fn show(ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
    let campaign = state.shown();
    let (play, party) = (&state.play, campaign.party.as_ref());
    campaign_hexes(ui, state, commands);
    if play.tool != PlayTool::Reveal {
        commands.edit(&play.mode, PlayCommand::SetMode, |mode| controls::choice(ui, mode, &MODES));
    }
    match (play.tool, party) {
        (PlayTool::Route, _) => route(ui, state, commands),
        (PlayTool::Party, _) if play.is_moving() => controls::hint(ui, "On the way… Esc stops."),
        (PlayTool::Party, None) => controls::hint(ui, "Click the hex where the party starts."),
        (PlayTool::Party, Some(party)) => party_controls(ui, state, party, commands),
        (PlayTool::Reveal, None) => controls::hint(ui, "Nothing is hidden until there is a party."),
        (PlayTool::Reveal, Some(_)) => {
            commands.edit(&play.revealing, PlayCommand::SetRevealing, |known| {
                controls::choice(ui, known, &REVEALS)
            });
            brush_size(ui, state, commands);
            controls::hint(ui, "Drag to paint; the right button moves the planet.");
        }
    }
    super::players_controls(ui, state, commands);
}

fn campaign_hexes(ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
    let (campaign, unit, level) = (state.shown(), state.view.unit, state.play_level());
    let size = unit.hex_size(level.spacing_km(state.world.settings().radius_km()));
    let on_screen = CampaignHexes { level: state.level(), unit };
    let adopt = (
        "Use this level",
        "Play on the hexes that are on screen. For a round size, see Change › World › Hex size",
    );
    let back = ("Go back to them", "Return to the campaign's level (0)");
    match campaign.hexes {
        None => controls::hint(ui, format!("Hexes of {size}, as on screen.")),
        Some(_) => {
            controls::hint(ui, format!("The campaign's hexes are {size}, on level {level}."))
        }
    }
    let offered: &[_] = match campaign.hexes {
        None => &[adopt],
        Some(_) if level == on_screen.level => return,
        Some(_) if campaign.party.is_some() => &[back],
        Some(_) => &[back, adopt],
    };
    match controls::buttons(ui, offered).map(|clicked| offered[clicked] == adopt) {
        Some(true) => commands.push(WorldCommand::SetHexes(on_screen)),
        Some(false) => commands.push(PlanetCommand::ReturnToCampaignLevel),
        None => {}
    }
}

fn summary(ui: &mut Ui, journey: &Journey, unit: Unit) {
    ui.label(RichText::new(journey.in_words(unit)).color(theme::ACCENT));
}

fn route(ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
    let play = &state.play;
    match (play.stops().len(), play.plan()) {
        (0, _) => controls::hint(ui, "Click two places, or more."),
        (1, _) => controls::hint(ui, "Click where to go."),
        (_, None) => controls::hint(ui, "Finding the way…"),
        // For the players, "no route" and a route through unknown hexes must look alike.
        (_, Some(Ok(None))) if !state.hides_the_unknown() => {
            controls::error_text(ui, format!("there is no way {}.", play.mode.in_words()))
        }
        (_, Some(Ok(journey))) => {
            if let Some(journey) = journey.as_ref().filter(|journey| state.shows_journey(journey)) {
                summary(ui, journey, state.view.unit);
                let hint = "The numbers are the nights' camps. Click to go on; Esc goes back.";
                controls::hint(ui, hint);
            } else {
                controls::hint(ui, "The party does not know the way there.");
            }
            let tip =
                "It travels through these stops, and starts at the first if there is no party yet";
            let level = state.play_level();
            let stops: Vec<CellId> = play.stops().iter().map(|stop| stop.at_level(level)).collect();
            if state.shown().party.as_ref().is_some_and(|party| party.cell != stops[0]) {
                controls::hint(ui, "The party is elsewhere, and would first travel to the start.");
            }
            if check_length(&stops, level).is_err() {
                controls::hint(ui, "That is too far for one move of the party.");
            } else if controls::buttons(ui, &[("Send the party", tip)]).is_some() {
                commands.push(PlayCommand::FollowRoute);
            }
        }
        (_, Some(Err(error))) => {
            controls::error_text(ui, capitalised(error) + ".");
            if let &JourneyError::TooLong { would_do, .. } = error
                && controls::buttons(ui, &[(&format!("Use level {would_do}"), "For this route")])
                    .is_some()
            {
                commands.push(PlayCommand::SetStopLevel(would_do));
            }
        }
    }
    let buttons = [("Clear", "Start another route"), ("Speeds…", "The table that travel goes by")];
    match controls::buttons(ui, &buttons) {
        Some(0) => commands.push(PlayCommand::ClearStops),
        Some(_) => commands.push(Effect::Dialog(DialogRequest::TravelTable)),
        None => {}
    }
}

fn party_controls(ui: &mut Ui, state: &PlanetState, party: &Party, commands: &mut Commands) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(format!("Day {}", grouped(party.day()))).strong());
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let label = ui.weak("days gone");
            commands.edit(&party.days, PlayCommand::SetDays, |days| {
                let field =
                    egui::DragValue::new(days).range(0.0..=MAX_DAYS).speed(0.1).max_decimals(1);
                let field = ui.add(field.update_while_editing(false)).labelled_by(label.id);
                field.on_hover_text("Change it for a rest or a delay")
            });
        });
    });
    if let Some(journey) = state.play.journey() {
        summary(ui, journey, state.view.unit);
    }
    controls::hint(
        ui,
        "Click a hex to travel there. With Shift it takes no time. A right click opens its notes.",
    );
    let buttons = [
        ("Find", "Fly to the party"),
        ("Undo", "Take back the last move (Ctrl+Z)"),
        ("Disband", "Remove the party, and all that it knows"),
    ];
    match controls::buttons(ui, &buttons) {
        Some(0) => commands.push(CameraCommand::FlyToCell(party.cell)),
        Some(1) => commands.push(PlanetCommand::Undo),
        Some(_) => commands.push(PlayCommand::Disband),
        None => {}
    }
    if let Some((_, region)) =
        state.saved_region_in_view().filter(|_| !state.view.audience.is_players())
    {
        super::notes_page::region_notes_button(ui, region, commands);
    }
}
