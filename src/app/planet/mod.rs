//! The planet tab.
//!
//! ```text
//! keys, pointer, panel, map, dialogs ── command ──► apply ──► state
//!                 ▲                                             │
//!                 └─────────────────── read ────────────────────┘
//! ```
//!
//! Views get the state by shared reference and own only their widgets' buffers and their caches.
//! A new control needs a variant of a command, its arm where that is applied, and a widget or a
//! key that pushes it.

mod apply;
mod cell_facts;
mod command;
mod dialogs;
mod keys;
mod map;
mod panel;
mod place_density_slider;
mod players_screen;
mod pointer;
mod region_size;
mod relief_slider;
mod remembered;
mod setting_sliders;
mod state;
mod status;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use egui::{Context, Rect, Ui};

use super::documents::file_controller::{FileController, FileIntent};
use super::documents::preferences::TriedControls;
use super::documents::remembered_view::RememberedView;
use super::tab::Tab;
use super::widgets::help::KeyHelp;
use super::widgets::notice::Notice;
use super::widgets::{controls, menu};
use crate::campaign::Campaign;
use crate::io::paths::file_name;
use crate::render::{Camera, PlanetScene, PlanetViewport, Scene};
use crate::value::words::grouped;
use command::{CameraCommand, Commands, PlanetCommand};
use dialogs::{Dialogs, WorldDocument};
use map::MapView;
use panel::SidePanel;
pub(super) use players_screen::PlayersScreen;
use state::{
    BrushCommand, CutRequest, DialogRequest, Effect, ImportKind, OpenWorld, PlanetState,
    SelectionCommand, WorldCommand,
};
pub(crate) use state::{PlanetShape, PlanetView, SLAB_TILT_RAD, SolidCells};

/// The world and the view that the planet tab starts with.
pub(super) struct PlanetLaunch {
    pub campaign: Campaign,
    /// The file that `campaign` was read from.
    pub path: Option<PathBuf>,
    /// Whether `campaign` differs from its file.
    pub unsaved: bool,
    pub view: PlanetView,
    pub tried: TriedControls,
}

pub(super) struct PlanetTab {
    state: PlanetState,
    panel: SidePanel,
    map: MapView,
    dialogs: Dialogs,
}

impl PlanetTab {
    pub fn new(launch: PlanetLaunch, home: Option<&Path>) -> Self {
        let dialogs = Dialogs::new(FileController::new(launch.path.clone(), home));
        let world = OpenWorld::new(launch.campaign, launch.path, launch.unsaved);
        Self {
            panel: SidePanel::new(&world),
            state: PlanetState::new(world, launch.view, launch.tried),
            map: MapView::default(),
            dialogs,
        }
    }

    pub fn files(&mut self) -> &mut FileController<WorldDocument> {
        &mut self.dialogs.files
    }

    pub fn open(&mut self, path: PathBuf) {
        self.files().request(FileIntent::OpenPath(path));
    }

    /// Adds the places of a CSV or a GeoJSON file.
    pub fn add_places(&mut self, path: PathBuf) {
        self.state.apply(Effect::Dialog(DialogRequest::ImportFile(ImportKind::Places, path)));
    }

    /// Returns whether the window may close without a question.
    pub fn request_close(&mut self) -> bool {
        self.state.apply(BrushCommand::EndStroke);
        self.dialogs.files.request_close(self.state.world.is_unsaved())
    }

    pub fn remembered_view(&self) -> RememberedView {
        remembered::view(&self.state)
    }

    pub fn tried(&self) -> TriedControls {
        self.state.tried
    }

    pub fn set_camera(&mut self, camera: Camera) {
        self.state.apply(CameraCommand::JumpTo(camera));
    }

    pub fn set_view(&mut self, view: PlanetView) {
        self.state.view = view;
    }

    /// Sets the map's viewport to `rect`, which is in points.
    pub fn lay_out(&mut self, rect: Rect, pixels_per_point: f32) {
        let pixels = |points: egui::Vec2| {
            [points.x, points.y].map(|v| (v * pixels_per_point).round().max(0.0) as u32)
        };
        self.state.apply(PlanetCommand::SetViewport(PlanetViewport {
            origin_px: pixels(rect.min.to_vec2()),
            size_px: pixels(rect.size()),
            pixels_per_point,
        }));
    }

    /// Starts building the scene that the state asks for, and collects a finished one.
    pub fn build(&mut self, ctx: &Context, notice: &mut Notice) {
        self.state.update_builder(ctx, notice);
    }

    /// What to draw on a target of this size, once there is a world and room for it.
    pub fn scene(&self, target_px: [u32; 2], time_s: Option<f64>) -> Option<Scene> {
        self.state.scene(target_px, time_s)
    }

    /// Records what the renderer drew. Returns whether another frame is needed.
    pub fn note_drawn(&mut self, drawn: Option<&PlanetScene>, loading: Option<f32>) -> bool {
        let changed = self.state.drawn.as_ref() != drawn || self.state.loading.is_some();
        self.state.apply(PlanetCommand::Drawn { scene: drawn.cloned(), loading });
        changed || loading.is_some()
    }

    pub fn has_players_window(&self) -> bool {
        self.state.has_players_window
    }

    pub fn close_players_window(&mut self) {
        self.state.apply(PlanetCommand::SetPlayersWindow(false));
    }

    /// The Panzer map that the user has asked to cut, if any.
    pub fn take_cut_request(&mut self) -> Option<CutRequest> {
        self.state.panzer.take_request()
    }

    /// Keeps the outline on the globe in step with the Panzer tab's map.
    pub fn outline_panzer_map(&mut self, map: &crate::panzer::PanzerMap) {
        self.state.panzer.outline_map(map);
    }

    fn run(&mut self, ctx: &Context, commands: Commands) {
        for command in commands {
            // The views that were drawn earlier in this frame are now out of date.
            if !command.is_sent_every_frame() {
                ctx.request_repaint();
            }
            self.state.apply(command);
        }
    }

    fn run_effects(&mut self, ctx: &Context, notice: &mut Notice) {
        for effect in std::mem::take(&mut self.state.effects) {
            match effect {
                Effect::Tell(message) => notice.tell(message),
                Effect::FocusName => self.map.focus_name(),
                Effect::FocusNote => self.map.focus_note(),
                Effect::FocusSearch => self.panel.focus_search(),
                Effect::Dialog(request) => self.dialogs.open(ctx, request, &self.state),
            }
        }
    }
}

impl Tab for PlanetTab {
    fn title(&self) -> String {
        let world = &self.state.world;
        let name = match (world.path(), &world.settings().heightmap, self.state.shown().seed_name())
        {
            (Some(path), ..) => file_name(path),
            (None, _, None) => "a new world".to_owned(),
            (None, Some(heightmap), _) => file_name(heightmap.source.as_ref()),
            (None, None, Some(seed)) => match world.campaign_to_store().recipe.heightmap_name() {
                Some(map) if !map.is_empty() => map.to_owned(),
                _ => format!("seed {seed}"),
            },
        };
        let unsaved = if world.is_unsaved() { " (not saved)" } else { "" };
        match self.state.goldberg() {
            Some(grid) => format!("{name}, {} cells{unsaved}", grouped(grid.cell_count() as i64)),
            None => format!("{name}, level {}{unsaved}", self.state.level()),
        }
    }

    fn keys(&self) -> KeyHelp {
        keys::HELP
    }

    fn take_keys(&mut self, ctx: &Context) {
        self.dialogs.files.take_keys(ctx);
        self.run(ctx, keys::commands(ctx, &self.state));
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        self.dialogs.files.menu_items(ui);
        ui.separator();
        if menu::item(ui, controls::EXPORT_NAME, "Ctrl+E") {
            self.state.apply(Effect::Dialog(DialogRequest::Export));
        }
        if menu::item(ui, "Copy this view as a command", "") {
            ui.ctx().copy_text(self.remembered_view().command_line());
            self.state.apply(Effect::Tell("The command line is on the clipboard.".to_owned()));
        }
    }

    fn export_button(&mut self, ui: &mut Ui) {
        let tip = "Save a 3D model, a map to print, a virtual tabletop's map, or data (Ctrl+E)";
        if controls::export_button(ui, tip) {
            self.state.apply(Effect::Dialog(DialogRequest::Export));
        }
    }

    fn panel(&mut self, ui: &mut Ui) {
        let commands = self.panel.show(ui, &self.state);
        self.run(ui.ctx(), commands);
    }

    fn update(&mut self, ctx: &Context, notice: &mut Notice) {
        self.run(ctx, dialogs::confirm_rebuild(ctx, &self.state));
        if !ctx.text_edit_focused() {
            self.state.apply(SelectionCommand::EndTyping);
        }
        // A drag on a slider, or a run of typing, is undone as one step.
        if !ctx.egui_is_using_pointer() && !ctx.text_edit_focused() {
            self.state.apply(WorldCommand::EndUndoStep);
        }
        self.state.update_builder(ctx, notice);
        self.state.update_sight(ctx, notice);
        if let Err(error) =
            self.state.update_people(ctx).and_then(|()| self.state.update_card_and_search(ctx))
        {
            notice.fail(error);
        }
        let party_cell = |state: &PlanetState| state.shown().party.as_ref().map(|party| party.cell);
        let before = party_cell(&self.state);
        self.state.update_tools(ctx);
        if let Some(cell) = party_cell(&self.state).filter(|&cell| Some(cell) != before) {
            self.state.apply(SelectionCommand::Arrive(cell));
        }
    }

    fn map(&mut self, ui: &mut Ui, rect: Rect) {
        self.lay_out(rect, ui.pixels_per_point());
        let response = pointer::sense(ui, rect);
        let Some(scene) = self.state.drawn.clone() else {
            return map::show_placeholder(ui, rect);
        };
        self.run(ui.ctx(), pointer::pick_up(ui, &response, &self.map, &self.state));
        // The camera moves first, so that picking and the overlays agree with this frame's picture.
        let (level_before, camera_before) = (self.state.level(), self.state.view.camera);
        let (mut gesture, dt_s) = pointer::gesture(ui, &response, &self.state);
        let pointer = gesture.pointer;
        if gesture.zoom != 0.0 {
            let camera_view = scene.camera_view(camera_before, pointer::size(rect));
            let picker = pointer::Picker { scene: &scene, camera_view, map: &self.map };
            gesture.pointer =
                pointer.map(|position| picker.zoom_anchor(rect, position, &self.state));
        }
        self.state.apply(CameraCommand::Advance { gesture, dt_s, size: pointer::size(rect) });
        if self.state.orbit.is_moving() || self.state.level() != level_before {
            ui.ctx().request_repaint();
        }
        // The view may have come to rest over new ground, whose features the next frame must request.
        if self.state.view.camera != camera_before {
            ui.ctx().request_repaint();
        }
        let camera_view = scene.camera_view(self.state.view.camera, pointer::size(rect));
        let picker = pointer::Picker { scene: &scene, camera_view, map: &self.map };
        let commands = picker.commands(ui, &response, pointer, &self.state);
        self.run(ui.ctx(), commands);

        let moving = self.state.orbit.is_moving() || response.dragged();
        if moving != self.state.is_moving {
            self.state.apply(PlanetCommand::SetMoving(moving));
            ui.ctx().request_repaint();
        }
        let game_legend = self.state.game_mapper.legend();
        self.panel.legend.update(
            ui.ctx(),
            &scene,
            camera_view,
            self.state.view.unit,
            game_legend,
            moving || self.state.loading.is_some(),
        );
        let commands = self.map.show(
            ui,
            rect,
            &self.state,
            &scene,
            camera_view,
            &self.dialogs.overlay(camera_view.range / camera_view.focal_length()),
        );
        self.run(ui.ctx(), commands);
    }

    fn status(&mut self, ui: &mut Ui) {
        status::show(ui, &self.state);
    }

    fn in_background(&mut self) {
        self.state.apply(BrushCommand::EndStroke);
    }

    fn dialogs(&mut self, ctx: &Context, notice: &mut Notice) {
        // Commit a stroke in progress, so that it counts as unsaved work before the world is replaced.
        if self.dialogs.files.is_asking() {
            self.state.apply(BrushCommand::EndStroke);
        }
        self.run_effects(ctx, notice);
        let commands = self.dialogs.show(ctx, &self.state, notice);
        let framed_level = self.dialogs.framed_region().map(|region| region.middle().level());
        self.state.apply(PlanetCommand::SetFramedLevel(framed_level));
        self.run(ctx, commands);
    }

    fn update_now(&mut self) {
        self.state.build_now().expect("only work on another thread reports a failure");
        self.draw_built_scene();
    }
}

impl PlanetTab {
    /// Records the last built scene as drawn, for use where no renderer reports that.
    pub fn draw_built_scene(&mut self) {
        let scene = self.state.planet();
        self.state.apply(PlanetCommand::Drawn { scene, loading: None });
    }

    #[cfg(test)]
    pub fn campaign(&self) -> &Campaign {
        self.state.world.campaign_to_store()
    }

    pub fn view(&self) -> PlanetView {
        self.state.view
    }

    /// Whether the scene that the state asks for is built.
    #[cfg(test)]
    pub fn has_built_scene(&self) -> bool {
        self.state.builder.has_built(&self.state.scene_request())
    }

    /// Whether the camera is at rest and the scene that the state asks for is built.
    #[cfg(test)]
    pub fn is_settled(&self) -> bool {
        !self.state.orbit.is_moving() && self.has_built_scene()
    }

    /// Whether the scene that the state asks for is built, and has been drawn.
    #[cfg(test)]
    pub fn is_drawn(&self) -> bool {
        self.has_built_scene() && self.state.drawn == self.state.planet()
    }

    #[cfg(test)]
    pub fn empty_of_people(&mut self) {
        self.state.apply(WorldCommand::SetDensity(crate::people::Density::NOBODY));
    }

    /// Whether the people, and all background work that depends on them, are finished.
    #[cfg(test)]
    pub fn has_people_ready(&self) -> bool {
        let state = &self.state;
        !(state.people.is_behind(&state.shown())
            || state.mapper.is_busy()
            || state.game_mapper.is_busy()
            || state.selection.is_busy()
            || state.jobs.is_busy()
            || state.pen.is_busy()
            || state.play.is_moving()
            || state.search.is_busy())
    }
}
