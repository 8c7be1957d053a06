//! The Look page: the search, the ways to move on, and the controls that matter from where the camera is.

use egui::Ui;

use super::search_box::SearchBox;
use super::view_options;
use crate::app::planet::command::{CameraCommand, Commands};
use crate::app::planet::region_size::size_fields;
use crate::app::planet::state::{
    DialogRequest, Effect, Errand, PlanetShape, PlanetState, SearchCommand, ViewCommand,
    WorldCommand,
};
use crate::app::widgets::{controls, seed_field};
use crate::grid::{Region, RegionExtent};
use crate::people::{PlaceId, PlaceKind};
use crate::render::{Camera, SolidForm, SolidModel, Sun};

/// The Sun slider moves in steps of a quarter of an hour.
const SUN_STEPS_PER_HOUR: f64 = 4.0;

/// The command that replaces the world's seed with a random one.
pub(in crate::app::planet) fn new_planet() -> WorldCommand {
    let seed = seed_field::random_seed();
    WorldCommand::SetSeed { seed, text: seed.to_string() }
}

pub(super) fn show(
    ui: &mut Ui,
    state: &PlanetState,
    search: &mut SearchBox,
    commands: &mut Commands,
) {
    let camera = state.view.camera;
    search.show(ui, false, state, commands);
    let new_world_tip = if state.world.has_file_or_edits() {
        "Close this world, and start another from a random seed"
    } else {
        "Generate another planet, from a random seed (N)"
    };
    let buttons = [
        ("Find a town", "Fly to the nearest town. Click again for the next"),
        ("New world", new_world_tip),
    ];
    let offered = if state.view.audience.is_players() { &buttons[..1] } else { &buttons[..] };
    match controls::buttons(ui, offered) {
        Some(0) => commands.push(SearchCommand::Run(Errand::Town {
            from: camera.focus(),
            among: towns_on_board(state),
        })),
        // Another seed would leave the world under its file's name, and the next save would replace that file.
        Some(_) if state.world.has_file_or_edits() => {
            commands.push(Effect::Dialog(DialogRequest::NewWorld))
        }
        Some(_) => commands.push(new_planet()),
        None => {}
    }
    let slab = state.slab();
    if !state.framing.shows_whole(camera) {
        let name = if slab.is_some() { "Show the whole slab" } else { "Show the whole planet" };
        if controls::buttons(ui, &[(name, "Back to the opening view (R)")]).is_some() {
            commands.push(CameraCommand::Reset);
        }
    }
    if let Some(slab) = slab {
        slab_size(ui, slab, commands);
    }
    let can_tilt = match state.view.shape {
        PlanetShape::Globe => {
            Camera { tilt: 1.0, ..camera }.tilt_rad() > 0.0 && !state.hides_the_unknown()
        }
        PlanetShape::Solid => SolidModel::tilts_at(camera.altitude),
    };
    if can_tilt {
        tilt_slider(ui, camera, commands);
    }
    let has_shadows = state
        .solid_form()
        .map_or(can_tilt && camera.tilt > 0.0, |form| form == SolidForm::BoardGame);
    if has_shadows {
        sun_slider(ui, state.view.light.sun, commands);
    }
    egui::CollapsingHeader::new("More")
        .show_unindented(ui, |ui| view_options::show(ui, state, commands));
}

/// The settlements nearest to the middle of the view that the board game shows, if it is on screen.
fn towns_on_board(state: &PlanetState) -> Vec<PlaceId> {
    const MAX_TOWNS: usize = 40;
    let solid = state.drawn.as_ref().and_then(|drawn| drawn.solid.as_ref());
    let labels = solid
        .and_then(|solid| solid.labels.as_ref())
        .into_iter()
        .flat_map(|features| &features.labels);
    let mut towns = Vec::from_iter(labels.filter(|label| {
        matches!(label.kind, PlaceKind::Capital | PlaceKind::City | PlaceKind::Town)
    }));
    towns.sort_by_cached_key(|label| label.point.distance(state.view.camera.focus()).to_bits());
    towns.iter().take(MAX_TOWNS).map(|label| label.id).collect()
}

fn slab_size(ui: &mut Ui, slab: Region, commands: &mut Commands) {
    let mut size = slab.size().map(i32::cast_unsigned);
    if size_fields(ui, &mut size, SolidModel::MAX_SLAB_HEXES)
        && let Ok(slab) = Region::new(slab.middle(), RegionExtent::Hexes(size))
    {
        commands.push(ViewCommand::Slab(slab));
    }
}

fn tilt_slider(ui: &mut Ui, camera: Camera, commands: &mut Commands) {
    let mut degrees = camera.tilt.to_degrees().round() as u8;
    let range = 0..=Camera::MAX_TILT_RAD.to_degrees().round() as u8;
    let tip = "Look toward the horizon (T, or drag with the right button)";
    if controls::slider(ui, "Tilt", format!("{degrees}°"), &mut degrees, range, tip).changed() {
        commands.push(ViewCommand::TiltRad(f64::from(degrees).to_radians()));
    }
}

fn sun_slider(ui: &mut Ui, sun: Sun, commands: &mut Commands) {
    let step_of = |hour: f64| (hour * SUN_STEPS_PER_HOUR).round() as u8;
    let (mut step, minutes) = (step_of(sun.hour()), (sun.hour() * 60.0).round() as u32);
    let range = step_of(*Sun::HOURS.start())..=step_of(*Sun::HOURS.end());
    let shown = format!("{}:{:02}", minutes / 60, minutes % 60);
    if controls::slider(
        ui,
        "Sun",
        shown,
        &mut step,
        range,
        "The time of day, which moves the shadows",
    )
    .changed()
        && let Ok(sun) = Sun::at_hour(f64::from(step) / SUN_STEPS_PER_HOUR)
    {
        commands.push(ViewCommand::Sun(sun));
    }
}
