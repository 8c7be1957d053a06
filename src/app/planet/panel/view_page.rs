//! The View page: how the world is looked at, and from where.

use egui::Ui;

use crate::ValueError;
use crate::app::planet::command::{CameraCommand, Command, Commands};
use crate::app::planet::state::{Effect, PlanetState, Shape, ViewCommand};
use crate::app::planet::{relief_slider, remembered};
use crate::app::widgets;
use crate::grid::CellId;
use crate::render::Camera;
use crate::value::words::Unit;

const SHAPES: [(Shape, &str, &str); 2] = [
    (Shape::Globe, "Globe", "A smooth sphere (S)"),
    (Shape::Solid, "Solid", "The mesh that is exported, with flat faces (S)"),
];
const UNITS: [(Unit, &str, &str); 2] = [
    (Unit::Km, "Kilometres", "Show distances in kilometres"),
    (Unit::Mi, "Miles", "Show distances in miles"),
];

#[derive(Default)]
pub(super) struct ViewPage {
    destination: String,
    destination_error: Option<ValueError>,
}

impl ViewPage {
    pub fn show(&mut self, ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
        let view = &state.view;
        self.destination_field(ui, commands);
        commands.edit(&view.shape, ViewCommand::Shape, |shape| widgets::choice(ui, shape, &SHAPES));
        match view.shape {
            Shape::Globe => camera_sliders(ui, view.camera, commands),
            Shape::Solid => commands.edit(&view.relief, ViewCommand::SolidRelief, |relief| {
                relief_slider::show(ui, relief)
            }),
        }
        ui.columns(2, |columns| {
            commands.edit(&view.decorations.grid, ViewCommand::Grid, |on| {
                columns[0].checkbox(on, "Grid").on_hover_text("Draw the borders of the cells (G)")
            });
            commands.edit(&view.decorations.pentagons, ViewCommand::Pentagons, |on| {
                columns[1]
                    .checkbox(on, "Pentagons")
                    .on_hover_text("Mark the twelve five-sided cells (P)")
            });
        });
        commands.edit(&view.unit, ViewCommand::Unit, |unit| widgets::choice(ui, unit, &UNITS));
        let buttons = [
            ("Reset view", "Back to the whole planet (R)"),
            ("Copy command", "Copy the command line that opens this world and view"),
        ];
        match widgets::buttons(ui, &buttons) {
            Some(0) => commands.push(CameraCommand::Reset),
            Some(_) => {
                ui.ctx().copy_text(remembered::view(state).command_line());
                commands.push(Effect::Tell("The command line is on the clipboard.".to_owned()));
            }
            None => {}
        }
    }

    fn destination_field(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let tip = "A latitude and longitude, or an id such as L7-C-12-34; Enter goes there";
        if widgets::entry(ui, "Fly to", &mut self.destination, "48.1, 11.6 or a cell's id", tip) {
            self.destination_error = fly_to(&self.destination, commands).err();
        }
        if let Some(error) = &self.destination_error {
            widgets::complaint(ui, error);
        }
    }
}

fn fly_to(destination: &str, commands: &mut Commands) -> Result<(), ValueError> {
    if destination.trim().starts_with(['L', 'l']) {
        let cell: CellId = destination.parse()?;
        commands.push(ViewCommand::LevelIfFixed(cell.level()));
        commands.push(Command::ToggleCell(cell));
        commands.push(CameraCommand::FlyToCell(cell));
    } else {
        commands.push(CameraCommand::FlyToPlace(destination.parse()?));
    }
    Ok(())
}

fn camera_sliders(ui: &mut Ui, camera: Camera, commands: &mut Commands) {
    let mut degrees = camera.tilt.to_degrees().round() as u8;
    let range = 0..=Camera::MOST_TILT_RAD.to_degrees().round() as u8;
    let tip = "Look toward the horizon, once the ground is near (T, or drag with the right button)";
    if widgets::slider(ui, "Tilt", format!("{degrees}°"), &mut degrees, range, tip).changed() {
        commands.push(ViewCommand::TiltRad(f64::from(degrees).to_radians()));
    }
    let mut times = camera.relief.round() as u8;
    let shown = format!("{}×", camera.relief);
    let tip = "How many times their true height hills stand in a tilted view";
    if widgets::slider(ui, "Relief", shown, &mut times, 0..=20, tip).changed() {
        commands.push(ViewCommand::GlobeRelief(times.into()));
    }
}
