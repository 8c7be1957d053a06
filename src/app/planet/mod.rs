//! The planet tab: its state, and the actions that change it.

mod builder;
mod export_dialog;
mod legend;
mod map;
mod orbit;
mod panel;
#[cfg(test)]
mod tests;

use egui::Key;

use super::help::Keys;
use super::notice::Notice;
use super::seed_field::SeedField;
use super::tab::Tab;
use super::widgets;
use crate::grid::{CellId, Level};
use crate::render::{Camera, Marks, Scene, SolidModel, Subject, Viewport};
use crate::world::{Relief, Seed, Settings};
use builder::{Builder, Order};
use export_dialog::ExportDialog;
use legend::Legend;
use orbit::Orbit;

/// The finest level that the window shows.
pub(crate) const FINEST_LEVEL: Level = Level::clamped(9);

const KEYS: Keys = &[
    ("Drag, or arrows", "Turn the planet"),
    ("Wheel, pinch, or Page Up / Down", "Zoom in and out (also Z and X)"),
    ("R or Home", "Reset the view"),
    ("+ and -", "A finer or a coarser level"),
    ("N", "Roll a new seed"),
    ("S", "Globe or solid"),
    ("G", "Grid"),
    ("P", "Mark the pentagons"),
    ("C", "Describe the cell in the middle"),
    ("Ctrl+E", "Export"),
    ("Tab, Esc", "Move among the controls, and leave them"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Shape {
    /// A smooth sphere
    #[default]
    Globe,
    /// The exported mesh, with flat faces (levels 0 to 7)
    Solid,
}

/// How a world is looked at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlanetView {
    pub level: Level,
    pub shape: Shape,
    pub relief: Relief,
    pub marks: Marks,
    pub camera: Camera,
}

impl Default for PlanetView {
    fn default() -> Self {
        Self {
            level: Level::clamped(5),
            shape: Shape::Globe,
            relief: Relief::default(),
            marks: Marks::default(),
            camera: Camera::default(),
        }
    }
}

pub(super) struct PlanetTab {
    settings: Settings,
    seed: SeedField,
    view: PlanetView,
    orbit: Orbit,
    builder: Builder,
    legend: Legend,
    export: ExportDialog,
    /// What the renderer has on screen, which lags behind what is asked for.
    shown: Option<Subject>,
    /// The share of the tiles in view that is ready, while some are not.
    loading: Option<f32>,
    /// Where the map was last laid out.
    viewport: Option<Viewport>,
    hovered: Option<CellId>,
    /// The keyboard's stand-in for the pointer: the cell in the middle is described until that moves.
    describe_middle: bool,
}

impl PlanetTab {
    pub fn new(settings: Settings, seed_text: Option<String>, view: PlanetView) -> Self {
        Self {
            seed: SeedField::new(settings.seed(), seed_text),
            settings,
            view,
            orbit: Orbit::default(),
            builder: Builder::default(),
            legend: Legend::default(),
            export: ExportDialog::default(),
            shown: None,
            loading: None,
            viewport: None,
            hovered: None,
            describe_middle: false,
        }
    }

    /// The level that is drawn. The solid stops short of the globe's finest.
    fn level(&self) -> Level {
        match self.view.shape {
            Shape::Globe => self.view.level,
            Shape::Solid => self.view.level.min(SolidModel::FINEST_LEVEL),
        }
    }

    fn order(&self) -> Order {
        let relief = (self.view.shape == Shape::Solid).then_some(self.view.relief);
        Order { settings: self.settings.clone(), level: self.level(), relief }
    }

    fn set_level(&mut self, number: usize) {
        self.view.level = Level::clamped(number.min(usize::from(FINEST_LEVEL.get())) as u8);
    }

    fn set_seed(&mut self, seed: Seed) {
        self.settings = self.settings.clone().with_seed(seed);
    }

    fn open_export(&mut self) {
        self.export.open(self.level(), self.order().relief.unwrap_or_default());
    }

    /// What to draw on a target of this size, once there is a world and room for it.
    pub fn scene(&self, target_px: [u32; 2]) -> Option<Scene> {
        let mut viewport = self.viewport?;
        viewport.size_px = [0, 1]
            .map(|k| viewport.size_px[k].min(target_px[k].saturating_sub(viewport.origin_px[k])));
        let subject = self.builder.subject().filter(|_| !viewport.size_px.contains(&0))?.clone();
        Some(Scene { subject, camera: self.view.camera, marks: self.view.marks, viewport })
    }

    /// Learns what the renderer drew. Returns whether another frame is needed.
    pub fn note_drawn(&mut self, shown: Option<&Subject>, loading: Option<f32>) -> bool {
        let changed = self.shown.as_ref() != shown || self.loading.is_some();
        (self.shown, self.loading) = (shown.cloned(), loading);
        changed || loading.is_some()
    }
}

impl Tab for PlanetTab {
    fn title(&self) -> String {
        format!("seed {}, level {}", self.seed.name(), self.level())
    }

    fn take_keys(&mut self, ctx: &egui::Context) {
        let pressed = |key: Key| widgets::pressed(ctx, key);
        let [plus, equals, minus] =
            [Key::Plus, Key::Equals, Key::Minus].map(|key| widgets::presses(ctx, key));
        if plus + equals + minus > 0 {
            self.set_level((usize::from(self.level().get()) + plus + equals).saturating_sub(minus));
        }
        if pressed(Key::R) || pressed(Key::Home) {
            self.orbit.fly_to(Camera::default());
        }
        if pressed(Key::N) {
            let seed = self.seed.roll();
            self.set_seed(seed);
        }
        if pressed(Key::S) {
            self.view.shape =
                if self.view.shape == Shape::Globe { Shape::Solid } else { Shape::Globe };
        }
        self.view.marks.grid ^= pressed(Key::G);
        self.view.marks.pentagons ^= pressed(Key::P);
        self.describe_middle |= pressed(Key::C);
        if widgets::commanded(ctx, Key::E) {
            self.open_export();
        }
    }

    fn update(&mut self, ctx: &egui::Context, notice: &mut Notice) {
        if let Err(error) = self.builder.update(ctx, &self.order()) {
            notice.fail(error);
        }
    }

    fn update_now(&mut self) {
        self.builder.build_now(&self.order());
        self.shown = self.builder.subject().cloned();
    }

    fn dialogs(&mut self, ctx: &egui::Context, notice: &mut Notice) {
        self.export.show(
            ctx,
            &self.settings,
            self.builder.subject().map(|subject| &subject.world),
            notice,
        );
    }

    fn keys(&self) -> Keys {
        KEYS
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        self.show_panel(ui);
    }

    fn map(&mut self, ui: &mut egui::Ui, rect: egui::Rect) {
        self.show_map(ui, rect);
    }

    fn status(&mut self, ui: &mut egui::Ui) {
        self.show_status(ui);
    }
}
