//! The World page's controls for the density of settlement, and for regenerating the people.

use egui::Ui;

use crate::app::planet::command::Commands;
use crate::app::planet::state::WorldCommand;
use crate::app::widgets::controls;
use crate::campaign::Campaign;
use crate::people::Density;

const STEPS_PER_DENSITY: f64 = 10.0;

pub(super) fn show(ui: &mut Ui, campaign: &Campaign, commands: &mut Commands) {
    let density = campaign.density().get();
    let shown = if density == 0.0 { "nobody".to_owned() } else { format!("{density}×") };
    let mut steps = (density * STEPS_PER_DENSITY).round() as u8;
    let tip = "How thickly the world is settled. Changing it founds the places anew, but for those that you have edited";
    // A density of 0 would remove an imported map's towns, which no seed brings back.
    let fewest = u8::from(campaign.has_imported_people());
    if controls::slider(ui, "People", shown, &mut steps, fewest..=2 * STEPS_PER_DENSITY as u8, tip)
        .changed()
        && let Ok(density) = Density::new(f64::from(steps) / STEPS_PER_DENSITY)
    {
        commands.push(WorldCommand::SetDensity(density));
    }
    if campaign.people_recipe.is_none() {
        let tip = "Give it realms, towns, roads and names. The ground stays as it is";
        if controls::buttons(ui, &[("People this world", tip)]).is_some() {
            commands.push(WorldCommand::SetDensity(Density::USUAL));
        }
        return;
    }
    if campaign.has_stale_people() {
        controls::hint(
            ui,
            "The world has changed since it was peopled. Its places have stayed where they were.",
        );
    }
    let mut buttons = vec![(
        "Roll the people",
        if campaign.has_imported_people() {
            "Other villages and lone sites. The realms, the imported towns and the places that you have edited or written on stay"
        } else {
            "Other realms, towns and names on the same ground. The places that you have edited or written on stay"
        },
    )];
    if campaign.place_edits.iter().any(|(&id, edit)| edit.is_restorable(id)) {
        buttons.push(("Bring back", "Restore all the places that you have removed"));
    }
    match controls::buttons(ui, &buttons) {
        Some(0) => commands.push(WorldCommand::RollPeople),
        Some(_) => commands.push(WorldCommand::RestoreRemoved),
        None => {}
    }
}
