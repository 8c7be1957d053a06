//! The slider for how many places a game map shows.

use egui::Ui;

use super::command::Commands;
use super::state::{PlanetState, WorldCommand};
use crate::app::widgets::controls;
use crate::people::PlaceDensity;

const STEPS_PER_DENSITY: f64 = 4.0;
const MAX_STEPS: u8 = 12;

/// Shows the slider, unless the world has no generated places or the players are looking.
pub(super) fn show(ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
    let campaign = state.shown();
    if campaign.people_recipe.is_none() || campaign.audience().is_players() {
        return;
    }
    let density = campaign.place_density.get();
    let mut steps = ((density * STEPS_PER_DENSITY).round() as u8).min(MAX_STEPS);
    let tip = "How many places the game map shows. At 1× about one settled hex in eight has one. The world saves it";
    if controls::slider(ui, "Places", format!("{density}×"), &mut steps, 0..=MAX_STEPS, tip)
        .changed()
        && let Ok(density) = PlaceDensity::new(f64::from(steps) / STEPS_PER_DENSITY)
    {
        commands.push(WorldCommand::SetPlaceDensity(density));
    }
}
