//! The status line: what is being built, and the cell under the pointer.

use egui::{RichText, Ui};

use super::state::PlanetState;
use crate::app::widgets::{controls, theme};
use crate::grid::CellId;
use crate::people::Familiarity;
use crate::value::excerpt;
use crate::value::words::{self, Unit, grouped};
use crate::world::World;

pub(super) fn show(ui: &mut Ui, state: &PlanetState) {
    let unit = state.view.unit;
    if state.builder.is_slow_build(&state.scene_request()) {
        ui.colored_label(theme::ACCENT, "Building the planet…");
        ui.add(egui::Spinner::new().size(13.0));
    } else if let Some(fraction) = state.loading {
        ui.colored_label(theme::ACCENT, format!("Adding detail: {:.0}%", fraction * 100.0));
    } else if state.people.is_behind(&state.shown()) || state.mapper.is_busy() {
        ui.colored_label(theme::ACCENT, "Adding places…");
    } else {
        let altitude_km = state.view.camera.altitude * state.world.settings().radius_km();
        ui.weak(format!("Altitude {}", unit.length(altitude_km)));
    }
    if state.view.audience.is_players() {
        ui.colored_label(theme::ACCENT, "Secrets hidden");
    }
    let text = match (state.hovered, &state.drawn) {
        _ if state.places.is_moving => {
            RichText::new("Click where the place should stand, or press Esc").color(theme::ACCENT)
        }
        (Some(cell), Some(scene)) => {
            let known = state.shown().party.as_ref().map(|party| party.known.of(cell));
            let number =
                state.numbers.of(cell).map(|(name, number)| format!("{} {number}", excerpt(name)));
            let ground = match known {
                Some(Familiarity::Unknown) if state.hides_the_unknown() => None,
                _ => Some(describe(&scene.source.world, cell, unit)),
            };
            let known = known
                .map(|known| ["Unknown", "Seen from afar", "Visited"][known as usize].to_owned());
            RichText::new(
                [number, known, ground].into_iter().flatten().collect::<Vec<_>>().join("  ·  "),
            )
        }
        _ => RichText::new("Drag to turn, scroll to zoom, double click to fly closer").weak(),
    };
    controls::status_text(ui, text);
}

fn describe(world: &World, cell: CellId, unit: Unit) -> String {
    let mut reader = world.reader();
    let ground = reader.sample(cell).ground;
    let (metres, direction) = if ground.terrain.is_water() {
        (ground.surface_m - ground.elevation_m, "deep")
    } else {
        (ground.elevation_m, "high")
    };
    let flow = (0..cell.neighbours().len())
        .filter_map(|side| reader.river(cell, side))
        .map(|river| world.flow_m3s(&river))
        .reduce(f64::max);
    let river = flow.map(|flow| format!(", river of {} m³/s", words::amount(flow)));
    // Degrees get two decimals, and one more for every three levels past 9.
    let decimals = 2 + usize::from(cell.level().get().saturating_sub(9) / 3);
    [
        ground.terrain.title() + &river.unwrap_or_default(),
        format!("{} {direction}", unit.height(metres.abs())),
        format!(
            "{} °C, {} mm of rain ({})",
            ground.temperature_c.round() as i64,
            grouped(ground.rain_mm.round() as i64),
            ground.koppen
        ),
        format!("{:.decimals$}", cell.lat_lon()),
        unit.area(cell.area_km2(world.settings().radius_km())),
        format!("{} {cell}", if cell.is_pentagon() { "pentagon" } else { "hex" }),
    ]
    .join("  ·  ")
}
