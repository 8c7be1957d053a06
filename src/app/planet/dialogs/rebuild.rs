//! Asks for confirmation before new settings rebuild a world that has a file or edits.

use egui::Context;

use crate::app::planet::command::Commands;
use crate::app::planet::state::{PlanetState, Rebuild, WorldCommand};
use crate::app::widgets::controls;
use crate::app::widgets::question::{self, Answer};
use crate::world::Refinement;

pub(in crate::app::planet) fn confirm_rebuild(ctx: &Context, state: &PlanetState) -> Commands {
    let mut commands = Commands::default();
    let Some(rebuild) = state.world.pending_rebuild() else { return commands };
    // The question waits until a slider is let go.
    if ctx.egui_is_using_pointer() && ctx.memory(|memory| memory.top_modal_layer().is_none()) {
        return commands;
    }

    let consequence = match rebuild {
        Rebuild::Climate if state.world.settings().refinement == Refinement::V1 => {
            "The climate and the rivers are made anew. On this older ground the valleys follow the \
             rivers, so heights on levels finer than 7 can move by hundreds of metres, and in places by more than \
             a thousand. The continents, your edits and your markers stay."
        }
        Rebuild::Climate => {
            "The climate and the rivers' flow are made anew. The ground, the people, your edits and your markers stay."
        }
        Rebuild::Ground | Rebuild::AllSea if state.shown().has_imported_people() => {
            "The ground and its people are made anew, so the imported land, states and towns are lost. Your markers, and the places that you have edited, stay where they are."
        }
        Rebuild::Ground | Rebuild::AllSea => {
            "The ground and its people are made anew, and your edits to the ground are lost. Your markers, and the \
             places that you have edited, stay where they are."
        }
    };
    let answer = question::ask(ctx, "Rebuild the world?", 380.0, |ui| {
        ui.label(consequence);
        controls::hint(ui, "Undo brings the old world back.");
        question::confirm_buttons(ui, "Rebuild")
    });
    match answer {
        Answer::Chosen(()) => commands.push(WorldCommand::ConfirmRebuild),
        Answer::Cancelled => commands.push(WorldCommand::CancelRebuild),
        Answer::Waiting => {}
    }
    commands
}
