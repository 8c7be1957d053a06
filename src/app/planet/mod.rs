//! The planet tab: its state, and the actions that change it.

mod builder;
mod command_line;
mod descent;
mod editor;
mod export_dialog;
mod furniture;
mod keeping;
mod labels;
mod legend;
mod map;
mod markers;
mod orbit;
mod overlay;
mod panel;
mod side_view;
mod sighting;
#[cfg(test)]
mod tests;
mod view_panel;
mod world_panel;

use std::path::PathBuf;

use egui::Key;
use glam::DVec2;

use super::exporting::Exporting;
use super::file_controller::FileController;
use super::help::Keys;
use super::notice::Notice;
use super::seed_field::SeedField;
use super::tab::Tab;
use super::widgets;
use crate::campaign::Campaign;
use crate::grid::{CellId, Level};
use crate::io::history::History;
use crate::render::{Camera, CameraView, Decorations, PlanetScene, Scene, SolidModel, Viewport};
use crate::style::look::{Layer, Look, Style};
use crate::value::words::Unit;
use crate::value::{Choice, choices};
use crate::world::{Relief, Seed, Settings};
use builder::{Builder, Order};
use descent::Descent;

use legend::Legend;
use orbit::Orbit;
use sighting::Sighting;

/// `auto` keeps hexes from this far apart, in points, to twice that. The usual level comes sooner, so
/// that the whole planet shows it in a small window too.
const LEAST_AUTO_SPACING: f64 = 17.0;
const LEAST_USUAL_SPACING: f64 = 12.0;
/// Where T tilts to.
const USUAL_TILT_RAD: f64 = 74.0_f64.to_radians();

const KEYS: Keys = &[
    ("Drag, or arrows", "Turn the planet"),
    ("Wheel, pinch, or Page Up / Down", "Zoom in and out (also Z and X)"),
    ("Double click", "Fly closer to a place"),
    ("Right drag, or Shift with a drag or arrows", "Tilt and turn, near the ground"),
    ("T", "Tilt to the horizon, or back"),
    ("R or Home", "Reset the view"),
    ("+ and -, A", "A finer or a coarser level, or the one that suits the zoom"),
    ("V, L", "The other style, the next layer"),
    ("N", "Roll a new seed"),
    ("S", "Globe or solid"),
    ("G", "Grid"),
    ("P", "Mark the pentagons"),
    ("C, then Enter", "Describe the cell in the middle, and choose it"),
    ("M", "Open the chosen place as a Panzer map"),
    ("1 to 6", "Edit: the brush; drag with the right button to move"),
    ("H; Delete", "Markers: the players' view; remove the chosen one"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("Ctrl+N, Ctrl+O, Ctrl+S", "New, open, save"),
    ("Ctrl+E", "Export"),
    ("Tab, Esc", "Move among the controls, and leave them"),
];

choices! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum Shape {
        /// A smooth sphere
        Globe = "globe",
        /// The exported mesh, with flat faces (levels 0 to 7)
        Solid = "solid",
    }
}

/// The part of the panel that is open, which also says what a click on the planet does.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    World,
    View,
    Sight,
    Edit,
    Markers,
}

/// How a world is looked at.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PlanetView {
    /// `None` follows the zoom.
    pub level: Option<Level>,
    pub look: Look,
    pub unit: Unit,
    /// Secret markers are hidden.
    pub players: bool,
    pub shape: Shape,
    /// The solid's.
    pub relief: Relief,
    pub decorations: Decorations,
    pub camera: Camera,
}

pub(super) struct PlanetTab {
    history: History<Campaign>,
    pub filing: FileController<keeping::WorldDocument>,
    pub recent: Vec<PathBuf>,
    editor: editor::Editor,
    markers: markers::Markers,
    labels: labels::Labels,
    hex_size: world_panel::HexSizeField,
    /// As the panel has them, which may be ahead of the campaign.
    settings: Settings,
    /// They are to make new ground even if they are the same.
    flooding: bool,
    seed: SeedField,
    pub view: PlanetView,
    page: Page,
    go_to: view_panel::GoTo,
    sighting: Sighting,
    pub descent: Descent,
    /// Something to tell the user.
    news: Option<String>,
    orbit: Orbit,
    builder: Builder,
    legend: Legend,
    export: Exporting,
    export_ground: export_dialog::Ground,
    import: world_panel::Import,
    /// What the renderer has on screen, which lags behind what is asked for.
    shown: Option<PlanetScene>,
    /// The share of the tiles in view that is ready, while some are not.
    loading: Option<f32>,
    /// Where the map was last laid out.
    viewport: Option<Viewport>,
    hovered: Option<CellId>,
    /// The keyboard's stand-in for the pointer: the cell in the middle is described until that moves.
    describe_middle: bool,
}

impl PlanetTab {
    pub fn new(
        campaign: Campaign,
        filing: FileController<keeping::WorldDocument>,
        unsaved: bool,
        view: PlanetView,
        recent: Vec<PathBuf>,
    ) -> Self {
        let settings = campaign.recipe.settings.clone();
        let mut tab = Self {
            seed: SeedField::new(settings.seed(), campaign.seed_text.clone()),
            history: History::new(campaign),
            filing,
            recent,
            editor: Default::default(),
            markers: Default::default(),
            labels: Default::default(),
            hex_size: Default::default(),
            flooding: false,
            settings,
            view,
            page: Page::default(),
            go_to: Default::default(),
            sighting: Sighting::default(),
            descent: Descent::default(),
            news: None,
            orbit: Orbit::default(),
            builder: Builder::default(),
            legend: Legend::default(),
            export: Exporting::new("planet", crate::export::Format::Obj),
            export_ground: Default::default(),
            import: Default::default(),
            shown: None,
            loading: None,
            viewport: None,
            hovered: None,
            describe_middle: false,
        };
        tab.history.set_unsaved(unsaved);
        tab.note_recent();
        tab
    }

    /// Returns whether nothing needs asking.
    pub fn request_close(&mut self) -> bool {
        self.filing.request_close(self.is_unsaved())
    }

    /// The level that is drawn. The solid stops short of the globe's finest.
    fn level(&self) -> Level {
        let level = self.view.level.unwrap_or_else(|| {
            let camera_view = CameraView::new(self.view.camera, self.map_size());
            camera_view
                .finest_level(LEAST_AUTO_SPACING)
                .max(camera_view.finest_level(LEAST_USUAL_SPACING).min(Level::USUAL))
        });
        if self.view.shape == Shape::Solid { level.min(SolidModel::FINEST_LEVEL) } else { level }
    }

    /// In points.
    fn map_size(&self) -> DVec2 {
        self.viewport.map_or(DVec2::splat(750.0), |viewport| {
            DVec2::from(viewport.size_px.map(f64::from)) / f64::from(viewport.pixels_per_point)
        })
    }

    /// Starts on what is asked for, and takes in what is finished.
    pub fn build(&mut self, ctx: &egui::Context, notice: &mut Notice) {
        if let Err(error) = self.builder.update(ctx, &self.order()) {
            notice.fail(error);
        }
    }

    fn order(&self) -> Order {
        let relief = (self.view.shape == Shape::Solid).then_some(self.view.relief);
        Order {
            recipe: self.campaign().recipe.clone(),
            level: self.level(),
            look: self.view.look,
            relief,
        }
    }

    fn set_level(&mut self, number: usize) {
        self.view.level = Some(Level::clamped(number.min(Level::MAX.get().into()) as u8));
    }

    fn reset_view(&mut self) {
        self.orbit.fly_to(Camera { relief: self.view.camera.relief, ..Camera::default() });
    }

    fn set_seed(&mut self, seed: Seed) {
        self.settings = self.settings.clone().with_seed(seed);
    }

    /// What to draw on a target of this size, once there is a world and room for it.
    pub fn scene(&self, target_px: [u32; 2], time_s: Option<f64>) -> Option<Scene> {
        let mut viewport = self.viewport?;
        viewport.size_px = [0, 1]
            .map(|k| viewport.size_px[k].min(target_px[k].saturating_sub(viewport.origin_px[k])));
        let mut planet = self.builder.planet().filter(|_| !viewport.size_px.contains(&0))?.clone();
        planet.source.seen = self.sighting.seen();
        Some(Scene {
            planet,
            camera: self.view.camera,
            decorations: self.view.decorations,
            viewport,
            time_s,
        })
    }

    /// Stands in for the renderer.
    #[cfg(test)]
    pub fn pretend_drawn(&mut self) {
        self.shown = self.builder.planet().cloned();
    }

    #[cfg(test)]
    pub fn is_building(&self) -> bool {
        self.builder.is_busy()
    }

    /// Learns what the renderer drew. Returns whether another frame is needed.
    pub fn note_drawn(&mut self, shown: Option<&PlanetScene>, loading: Option<f32>) -> bool {
        let changed = self.shown.as_ref() != shown || self.loading.is_some();
        (self.shown, self.loading) = (shown.cloned(), loading);
        changed || loading.is_some()
    }
}

impl Tab for PlanetTab {
    fn title(&self) -> String {
        let heightmap = self
            .settings
            .heightmap
            .as_ref()
            .map(|heightmap| crate::io::paths::file_name(heightmap.source.as_ref()));
        format!(
            "{}, level {}{}",
            self.filing
                .name()
                .or(heightmap)
                .unwrap_or_else(|| format!("seed {}", self.campaign().seed_name())),
            self.level(),
            if self.is_unsaved() { " (not saved)" } else { "" }
        )
    }

    fn take_keys(&mut self, ctx: &egui::Context) {
        self.take_file_keys(ctx);
        let pressed = |key: Key| widgets::pressed(ctx, key);
        let [plus, equals, minus] =
            [Key::Plus, Key::Equals, Key::Minus].map(|key| widgets::presses(ctx, key));
        if plus + equals + minus > 0 {
            self.set_level((usize::from(self.level().get()) + plus + equals).saturating_sub(minus));
        }
        if pressed(Key::R) || pressed(Key::Home) {
            self.reset_view();
        }
        if pressed(Key::A) {
            self.view.level = None;
        }
        if pressed(Key::T) {
            let camera = self.view.camera;
            self.orbit.fly_to(Camera {
                tilt: if camera.tilt > 0.0 { 0.0 } else { USUAL_TILT_RAD },
                altitude: camera.altitude.min(0.15),
                ..camera
            });
        }
        let look = &mut self.view.look;
        if pressed(Key::V) {
            look.style = if look.style == Style::Paper { Style::Natural } else { Style::Paper };
        }
        let layers = Layer::ALL;
        look.layer = layers[(look.layer as usize + widgets::presses(ctx, Key::L)) % layers.len()];
        if pressed(Key::N) {
            let seed = self.seed.roll();
            self.set_seed(seed);
        }
        if pressed(Key::S) {
            self.view.shape =
                if self.view.shape == Shape::Globe { Shape::Solid } else { Shape::Globe };
        }
        if pressed(Key::M) {
            self.descent.ask(self.shown.as_ref(), self.view.camera);
        }
        self.view.players ^= pressed(Key::H);
        self.view.decorations.grid ^= pressed(Key::G);
        self.view.decorations.pentagons ^= pressed(Key::P);
        self.describe_middle |= pressed(Key::C);
        if widgets::commanded(ctx, Key::E) {
            self.open_export();
        }
    }

    fn update(&mut self, ctx: &egui::Context, notice: &mut Notice) {
        self.apply_settings(ctx);
        // A drag on a slider, or a run of typing, is undone as one step.
        if !ctx.egui_is_using_pointer() && !ctx.text_edit_focused() {
            self.history.end_step();
        }
        self.build(ctx, notice);
        if let Some(planet) = self.builder.planet() {
            self.sighting.update(ctx, planet, notice);
        }
        self.news.take().into_iter().for_each(|news| notice.tell(news));
    }

    fn update_now(&mut self) {
        self.builder.build_now(&self.order());
        self.shown = self.builder.planet().cloned();
    }

    fn dialogs(&mut self, ctx: &egui::Context, notice: &mut Notice) {
        self.file_dialogs(ctx, notice);
        self.import.show(ctx, &mut self.settings, notice);
        self.export_dialog(ctx, notice);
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
