//! The window's layout: tabs on top, a side panel, a status line, and the map in the rest.

use egui::{Align, Frame, Key, Layout, Margin, Panel, RichText, Ui};

use super::notice::Notice;
use super::planet::{self, PlanetTab, PlanetView};
use super::{help, theme, widgets};
use crate::world::Settings;

/// What the program opens on.
#[derive(Clone, Default)]
pub(crate) struct Launch {
    pub settings: Settings,
    /// The seed as the user wrote it, if they did.
    pub seed_text: Option<String>,
    pub view: PlanetView,
}

pub(super) struct Shell {
    pub planet: PlanetTab,
    pub notice: Notice,
    help_open: bool,
}

impl Shell {
    pub fn new(launch: Launch) -> Self {
        Self { planet: PlanetTab::new(launch), notice: Notice::default(), help_open: false }
    }

    pub fn title(&self) -> String {
        format!("hexorb – {}", self.planet.title())
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        self.help_open |=
            widgets::pressed(ctx, Key::Questionmark) || widgets::pressed(ctx, Key::F1);
        self.planet.take_keys(ctx);

        let bar = Frame::new().fill(theme::BAR).inner_margin(Margin::symmetric(14, 6));
        Panel::top("tabs").frame(bar).show(ui, |ui| ui.horizontal(|ui| self.tabs(ui)));
        let status = Panel::bottom("status")
            .frame(bar)
            .exact_size(30.0)
            .show(ui, |ui| ui.take_available_space());
        let side = Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(14, 6));
        Panel::left("controls")
            .frame(side)
            .resizable(false)
            .exact_size(theme::SIDE_PANEL_WIDTH)
            .show(ui, |ui| {
                egui::ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| self.planet.panel(ui));
            });
        let map = ui.available_rect_before_wrap();
        self.planet.update(ctx, &mut self.notice);
        self.planet.map(ui, map);

        // The status line is filled last, so that it describes this frame's map.
        let line =
            egui::UiBuilder::new().max_rect(status.response.rect.shrink2(egui::vec2(14.0, 2.0)));
        self.planet.status(&mut ui.new_child(line.layout(Layout::right_to_left(Align::Center))));
        self.planet.dialogs(ctx, &mut self.notice);
        self.notice.show(ctx, map);
        if self.help_open {
            self.help_open = help::show(ctx, planet::KEYS);
        }
    }

    fn tabs(&mut self, ui: &mut Ui) {
        let (mark, _) = ui.allocate_exact_size(egui::vec2(20.0, 24.0), egui::Sense::hover());
        ui.painter().add(widgets::hexagon(
            mark.center(),
            9.0,
            ui.visuals().selection.bg_fill,
            egui::Stroke::new(1.6, theme::ACCENT),
        ));
        ui.label(RichText::new("hexorb").size(17.0));
        ui.add_space(14.0);
        ui.add(egui::Button::selectable(true, "Planet")).on_hover_text("The hex planet");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            self.help_open |= ui.button("Keys").on_hover_text("List the keys (?)").clicked();
        });
    }
}
