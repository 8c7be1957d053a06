//! The controls for how the world is looked at, and from where.

use egui::Ui;

use super::panel::relief_slider;
use super::{PlanetTab, Shape};
use crate::ValueError;
use crate::app::widgets;
use crate::grid::{CellId, LatLon};
use crate::render::{Camera, CameraView};
use crate::value::words::Unit;

/// A flight to a place ends no higher than this, in radii.
const PLACE_ALTITUDE: f64 = 0.5;

/// The field in which a destination is typed.
#[derive(Default)]
pub(super) struct GoTo {
    text: String,
    failure: Option<ValueError>,
}

impl PlanetTab {
    /// Flies to the height at which `auto` shows a cell's level.
    pub(super) fn fly_to_cell(&mut self, cell: CellId) {
        let camera = self.view.camera.over(cell.lat_lon());
        let spacing = CameraView::new(camera, self.map_size()).spacing(cell.level());
        self.orbit.fly_to(Camera {
            altitude: (camera.altitude * spacing / (1.3 * super::LEAST_AUTO_SPACING))
                .min(Camera::default().altitude),
            ..camera
        });
    }

    pub(super) fn view_controls(&mut self, ui: &mut Ui) {
        self.go_to_field(ui);
        let shapes = [
            (Shape::Globe, "Globe", "A smooth sphere (S)"),
            (Shape::Solid, "Solid", "The mesh that is exported, with flat faces (S)"),
        ];
        widgets::choice(ui, &mut self.view.shape, &shapes);
        if self.view.shape == Shape::Solid {
            relief_slider(ui, &mut self.view.relief);
        } else {
            let camera = &mut self.view.camera;
            let mut degrees = camera.tilt.to_degrees().round() as u8;
            let tip = "Look toward the horizon, once the ground is near (T, or drag with the right button)";
            if widgets::slider(
                ui,
                "Tilt",
                format!("{degrees}°"),
                &mut degrees,
                0..=Camera::MOST_TILT_RAD.to_degrees().round() as u8,
                tip,
            )
            .changed()
            {
                camera.tilt = f64::from(degrees).to_radians();
            }
            let mut times = camera.relief.round() as u8;
            if widgets::slider(
                ui,
                "Relief",
                format!("{}×", camera.relief),
                &mut times,
                0..=20,
                "How many times their true height hills stand in a tilted view",
            )
            .changed()
            {
                camera.relief = times.into();
            }
        }
        ui.columns(2, |columns| {
            columns[0]
                .checkbox(&mut self.view.decorations.grid, "Grid")
                .on_hover_text("Draw the borders of the cells (G)");
            columns[1]
                .checkbox(&mut self.view.decorations.pentagons, "Pentagons")
                .on_hover_text("Mark the twelve five-sided cells (P)");
        });
        widgets::choice(
            ui,
            &mut self.view.unit,
            &[
                (Unit::Km, "Kilometres", "Show distances in kilometres"),
                (Unit::Mi, "Miles", "Show distances in miles"),
            ],
        );
        match widgets::buttons(
            ui,
            &[
                ("Reset view", "Back to the whole planet (R)"),
                ("Copy command", "Copy the command line that opens this world and view"),
            ],
        ) {
            Some(0) => self.reset_view(),
            Some(_) => {
                ui.ctx().copy_text(self.command_line());
                self.news = Some("The command line is on the clipboard.".to_owned());
            }
            None => {}
        }
    }

    fn go_to_field(&mut self, ui: &mut Ui) {
        let tip = "A latitude and longitude, or an id such as L7-C-12-34; Enter goes there";
        if widgets::entry(ui, "Fly to", &mut self.go_to.text, "48.1, 11.6 or a cell's id", tip) {
            self.go_to.failure = self.go(&self.go_to.text.clone()).err();
        }
        self.go_to.failure.iter().for_each(|failure| widgets::complaint(ui, failure));
    }

    fn go(&mut self, text: &str) -> Result<(), ValueError> {
        let camera = self.view.camera;
        if text.trim().starts_with(['L', 'l']) {
            let cell: CellId = text.parse()?;
            self.view.level = self.view.level.map(|_| cell.level());
            self.descent.choose(cell);
            self.fly_to_cell(cell);
        } else {
            self.orbit.fly_to(Camera {
                altitude: camera.altitude.min(PLACE_ALTITUDE),
                ..camera.over(text.parse::<LatLon>()?)
            });
        }
        Ok(())
    }
}
