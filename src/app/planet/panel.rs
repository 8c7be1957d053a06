//! The planet tab's side panel and status line.

use egui::{RichText, Ui};

use super::{Page, PlanetTab, Shape};
use crate::app::{theme, widgets};
use crate::grid::{CellId, Level};
use crate::render::SolidModel;
use crate::style::look::{Layer, Style};
use crate::value::Choice;
use crate::value::words::{self, Unit, grouped};
use crate::world::{Relief, World};

const PAGES: [(Page, &str, &str); 5] = [
    (Page::World, "World", "What the world is made from"),
    (Page::View, "View", "The camera, the shape and the grid"),
    (Page::Sight, "Sight", "Distances, lines of sight and what can be seen"),
    (Page::Edit, "Edit", "Shape the ground and set terrain"),
    (Page::Markers, "Notes", "Markers, with their names and notes"),
];

impl PlanetTab {
    pub(super) fn show_panel(&mut self, ui: &mut Ui) {
        ui.add_space(6.0);
        self.level_controls(ui);
        self.look_controls(ui);
        ui.add_space(4.0);
        widgets::pages(ui, &mut self.page, &PAGES);
        match self.page {
            Page::World => {
                self.file_controls(ui);
                self.world_controls(ui);
            }
            Page::Edit => {
                let level = self.level();
                self.editor.panel(ui, level);
                let buttons = [
                    ("Undo", "Take back the last change (Ctrl+Z)"),
                    ("Redo", "Make it again (Ctrl+Y)"),
                    ("All sea", "Start from a blank ocean"),
                ];
                match widgets::buttons(ui, &buttons) {
                    Some(2) => self.flood(),
                    Some(button) => self.undo_or_redo(button == 0),
                    None => {}
                }
            }
            Page::Markers => {
                if let Some(cell) =
                    self.markers.panel(ui, &mut self.history, &mut self.view.players)
                {
                    self.fly_to_cell(cell);
                }
            }
            Page::View => self.view_controls(ui),
            Page::Sight => {
                if let Some(level) = self.sighting.panel(ui) {
                    self.view.level = self.view.level.and(Some(level));
                }
            }
        }
        ui.separator();
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding.x = 8.0;
            if ui
                .add(widgets::main_button("Export…"))
                .on_hover_text("Write the planet, or a part of it, to a file (Ctrl+E)")
                .clicked()
            {
                self.open_export();
            }
            self.descent.button(ui, self.shown.as_ref(), self.view.camera);
        });
        widgets::section(ui, "Legend");
        self.legend.show(ui, self.view.decorations.pentagons);
    }

    fn level_controls(&mut self, ui: &mut Ui) {
        let level = self.level();
        let mut number = usize::from(level.get());
        let tip = "Each level has four times the cells of the one before (+ and -)";
        if widgets::slider(
            ui,
            "Level",
            level.to_string(),
            &mut number,
            0..=usize::from(Level::MAX.get()),
            tip,
        )
        .changed()
        {
            self.set_level(number);
        }
        let spacing = words::distance(level.spacing_km(self.settings.radius_km()));
        ui.horizontal(|ui| {
            widgets::hint(
                ui,
                format!("{} cells\n{spacing} across", grouped(level.cell_count() as i64)),
            );
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let mut auto = self.view.level.is_none();
                if ui
                    .checkbox(&mut auto, "Auto")
                    .on_hover_text("Let the level follow the zoom (A)")
                    .changed()
                {
                    self.view.level = (!auto).then_some(level);
                }
            });
        });
        if self.view.shape == Shape::Solid && self.view.level > Some(level) {
            ui.colored_label(
                theme::ACCENT,
                RichText::new(format!("The solid stops at level {}.", SolidModel::FINEST_LEVEL))
                    .small(),
            );
        }
    }

    fn look_controls(&mut self, ui: &mut Ui) {
        let look = &mut self.view.look;
        widgets::choice(
            ui,
            &mut look.style,
            &[
                (Style::Natural, "Natural", "As seen from orbit (V)"),
                (Style::Paper, "Paper", "As a printed wargame map (V)"),
            ],
        );
        ui.horizontal(|ui| {
            let label = ui.label("Layer");
            let list = egui::ComboBox::from_id_salt("layer")
                .width(ui.available_width())
                .height(400.0)
                .selected_text(look.layer.title());
            let list = list.show_ui(ui, |ui| {
                for &layer in Layer::ALL {
                    ui.selectable_value(&mut look.layer, layer, layer.title());
                }
            });
            list.response.labelled_by(label.id).on_hover_text("What the colours show (L)");
        });
    }

    pub(super) fn show_status(&mut self, ui: &mut Ui) {
        self.legend.update(ui.ctx());

        if self.builder.is_building(&self.order()) {
            ui.colored_label(theme::ACCENT, "Building the planet…");
            ui.add(egui::Spinner::new().size(13.0));
        } else if let Some(share) = self.loading {
            ui.colored_label(theme::ACCENT, format!("Adding detail: {:.0}%", share * 100.0));
        } else {
            ui.weak(format!(
                "Altitude {}",
                self.view.unit.length(self.view.camera.altitude * self.settings.radius_km())
            ));
        }
        let text = match self.hovered.zip(self.shown.as_ref()) {
            Some((cell, shown)) => {
                RichText::new(describe(&shown.source.world, cell, self.view.unit))
            }
            None => {
                RichText::new("Drag to turn, scroll to zoom, double click to fly closer").weak()
            }
        };
        widgets::status_text(ui, text);
    }
}

pub(super) fn relief_slider(ui: &mut Ui, relief: &mut Relief) {
    let shown =
        if relief.times() == 0.0 { "flat".to_owned() } else { format!("{}×", relief.times()) };
    let mut times = relief.times().round() as u8;
    if widgets::slider(
        ui,
        "Relief",
        shown,
        &mut times,
        0..=Relief::MAX as u8,
        "Raise land cells to this many times their true height",
    )
    .changed()
    {
        *relief = Relief::new(times.into()).unwrap_or(*relief);
    }
}

fn describe(world: &World, cell: CellId, unit: Unit) -> String {
    let mut reader = world.reader();
    let ground = reader.sample(cell).ground;
    let metres = grouped(
        if ground.terrain.is_water() {
            ground.surface_m - ground.elevation_m
        } else {
            ground.elevation_m
        }
        .abs()
        .round() as i64,
    );
    let flow = (0..cell.neighbours().len())
        .filter_map(|side| reader.river(cell, side))
        .map(|river| world.flow_m3s(&river))
        .reduce(f64::max);
    [
        ground.terrain.title()
            + &flow.map_or_else(String::new, |flow| {
                format!(", river of {} m³/s", words::amount(flow))
            }),
        format!("{metres} m {}", if ground.terrain.is_water() { "deep" } else { "high" }),
        format!(
            "{} °C, {} mm of rain ({})",
            ground.temperature_c.round() as i64,
            grouped(ground.rain_mm.round() as i64),
            ground.koppen
        ),
        format!("{:.*}", 2 + usize::from(cell.level().get().saturating_sub(9) / 3), cell.lat_lon()),
        unit.area(cell.area_km2(world.settings().radius_km())),
        format!("{} {cell}", if cell.is_pentagon() { "pentagon" } else { "hex" }),
    ]
    .join("  ·  ")
}
