//! The status line: what is being built, and the cell under the pointer.

use egui::{RichText, Ui};

use super::cell_facts::CellFacts;
use super::state::{Moving, PlanetState};
use crate::app::widgets::{controls, theme};
use crate::value::excerpt;

pub(super) fn show(ui: &mut Ui, state: &PlanetState) {
    let unit = state.view.unit;
    if state.builder.is_slow_build(&state.scene_request()) {
        ui.colored_label(theme::ACCENT, "Building the planet…");
        ui.add(egui::Spinner::new().size(13.0));
    } else if let Some(fraction) = state.loading {
        ui.colored_label(theme::ACCENT, format!("Adding detail: {:.0}%", fraction * 100.0));
    } else if state.game_mapper.is_busy() {
        ui.colored_label(theme::ACCENT, "Drawing the map…");
    } else if state.people.is_behind(&state.shown()) || state.mapper.is_busy() {
        ui.colored_label(theme::ACCENT, "Adding places…");
    } else {
        let altitude_km = state.view.camera.altitude * state.world.settings().radius_km();
        ui.weak(format!("Altitude {}", unit.length(altitude_km)));
    }
    if state.view.audience.is_players() && !state.is_read_only {
        ui.colored_label(theme::ACCENT, "Secrets hidden");
    }
    let text = match state.hovered {
        _ if state.selection.moving() == Moving::ByClick => {
            RichText::new("Click where the place should stand, or press Esc").color(theme::ACCENT)
        }
        Some(cell) => {
            let known = state.shown().party.as_ref().map(|party| party.known.of(cell));
            let number = state.numbers.of(cell).map(|(name, number)| match state.is_read_only {
                true => number.to_string(),
                false => format!("{} {number}", excerpt(name)),
            });
            let facts = CellFacts::of(state, cell).map(|facts| facts.brief(unit));
            let known = known
                .map(|known| ["Unknown", "Seen from afar", "Visited"][known as usize].to_owned());
            let parts = [number, known].into_iter().flatten().chain(facts.into_iter().flatten());
            RichText::new(Vec::from_iter(parts).join("  ·  "))
        }
        None => {
            RichText::new("Point at a hex to read about it. A double click flies closer").weak()
        }
    };
    controls::status_text(ui, text);
}
