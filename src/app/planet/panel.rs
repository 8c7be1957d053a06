//! The planet tab's side panel and status line.

use egui::{RichText, Ui};

use super::{FINEST_LEVEL, PlanetTab, Shape};
use crate::app::{theme, widgets};
use crate::grid::CellId;
use crate::render::{Camera, SolidModel};
use crate::style::words::{self, amount, grouped};
use crate::world::{Relief, World};

impl PlanetTab {
    pub(super) fn show_panel(&mut self, ui: &mut Ui) {
        widgets::section(ui, "Hexes");
        self.level_controls(ui);
        widgets::section(ui, "World");
        self.world_controls(ui);
        widgets::section(ui, "View");
        self.view_controls(ui);
        ui.add_space(6.0);
        ui.columns(2, |columns| {
            let wide = |ui: &mut Ui, button| ui.add_sized([ui.available_width(), 26.0], button);
            if wide(&mut columns[0], egui::Button::new("Reset view"))
                .on_hover_text("Back to the whole planet (R)")
                .clicked()
            {
                self.orbit.fly_to(Camera::default());
            }
            if wide(&mut columns[1], widgets::main_button("Export…"))
                .on_hover_text("Write the planet as OBJ or CSV (Ctrl+E)")
                .clicked()
            {
                self.open_export();
            }
        });
        widgets::section(ui, "Legend");
        self.legend.show(ui, self.view.marks.pentagons);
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
            0..=usize::from(FINEST_LEVEL.get()),
            tip,
        )
        .changed()
        {
            self.set_level(number);
        }
        let spacing = words::distance(level.spacing_km(self.settings.radius_km()));
        widgets::hint(
            ui,
            format!("{} cells\n{spacing} across", grouped(level.cell_count() as i64)),
        );
        if level != self.view.level {
            ui.colored_label(
                theme::ACCENT,
                RichText::new(format!("The solid stops at level {}.", SolidModel::FINEST_LEVEL))
                    .small(),
            );
        }
    }

    fn world_controls(&mut self, ui: &mut Ui) {
        if let Some(seed) = self.seed.show(ui) {
            self.set_seed(seed);
        }
        let shown = format!("{}%", self.settings.land_percent());
        let mut percent = self.settings.land_percent().round() as u8;
        if widgets::slider(
            ui,
            "Land",
            shown,
            &mut percent,
            0..=100,
            "How much of the surface is above the sea",
        )
        .changed()
            && let Ok(settings) = self.settings.clone().with_land_percent(percent.into())
        {
            self.settings = settings;
        }
    }

    fn view_controls(&mut self, ui: &mut Ui) {
        let shapes = [
            (Shape::Globe, "Globe", "A smooth sphere (S)"),
            (Shape::Solid, "Solid", "The mesh that is exported, with flat faces (S)"),
        ];
        widgets::choice(ui, &mut self.view.shape, &shapes);
        if self.view.shape == Shape::Solid {
            relief_slider(ui, &mut self.view.relief);
        }
        ui.columns(2, |columns| {
            columns[0]
                .checkbox(&mut self.view.marks.grid, "Grid")
                .on_hover_text("Draw the borders of the cells (G)");
            columns[1]
                .checkbox(&mut self.view.marks.pentagons, "Pentagons")
                .on_hover_text("Mark the twelve five-sided cells (P)");
        });
    }

    pub(super) fn show_status(&mut self, ui: &mut Ui) {
        self.legend.update(ui.ctx());

        if self.builder.is_busy() {
            ui.colored_label(theme::ACCENT, "Building the planet…");
            ui.add(egui::Spinner::new().size(13.0));
        } else if let Some(share) = self.loading {
            ui.colored_label(theme::ACCENT, format!("Adding detail: {:.0}%", share * 100.0));
        } else {
            ui.weak(format!(
                "Altitude {} km",
                amount(self.view.camera.altitude * self.settings.radius_km())
            ));
        }
        let text = match self.hovered.zip(self.shown.as_ref()) {
            Some((cell, shown)) => RichText::new(describe(&shown.world, cell)),
            None => RichText::new("Drag to turn, scroll to zoom, + and - for the level").weak(),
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

fn describe(world: &World, cell: CellId) -> String {
    let ground = world.ground(cell);
    let metres = grouped(ground.elevation_m.abs().round() as i64);
    [
        words::terrain(ground.terrain),
        format!("{metres} m {}", if ground.terrain.is_water() { "deep" } else { "high" }),
        format!(
            "{} °C, {} mm of rain ({})",
            ground.temperature_c.round() as i64,
            grouped(ground.rain_mm.round() as i64),
            ground.koppen
        ),
        cell.lat_lon().to_string(),
        format!("{} km²", amount(cell.area_km2(world.settings().radius_km()))),
        format!("{} {cell}", if cell.is_pentagon() { "pentagon" } else { "hex" }),
    ]
    .join("   ·   ")
}
