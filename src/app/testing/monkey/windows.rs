//! The main window and the players' window, each in a test harness, kept in step as the event loop keeps them.

use std::time::{Duration, Instant};

use egui::Ui;
use egui_kittest::Harness;

use super::gpu_frames::{GpuFrames, PIXELS_PER_POINT};
use crate::app::planet::PlayersScreen;
use crate::app::platform::native_window::WindowContent;
use crate::app::shell::Shell;
use crate::app::tasks::TaskFailed;
use crate::app::testing::driver::{Driver, harness_builder};
use crate::app::{Launch, TabKind};

/// The time that one frame stands for. It is long, so that a flight or a fade takes few frames.
const FRAME_S: f32 = 0.1;

/// Opens a window. Without `frames`, each scene counts as drawn once it is built.
pub(super) fn open<C: WindowContent + 'static>(
    content: C,
    mut frames: Option<GpuFrames>,
) -> Harness<'static, C> {
    let pixels_per_point = if frames.is_some() { PIXELS_PER_POINT } else { 1.0 };
    let run_frame = move |ui: &mut Ui, content: &mut C| {
        let (planet, is_shown) = content.planet();
        match &mut frames {
            Some(frames) => frames.draw_last(ui.ctx(), planet, is_shown),
            None => planet.draw_built_scene(),
        }
        content.ui(ui);
    };
    let builder = harness_builder().with_step_dt(FRAME_S).with_pixels_per_point(pixels_per_point);
    builder.build_ui_state(run_frame, content)
}

pub(super) struct Windows {
    pub main: Driver,
    pub players: Option<Harness<'static, PlayersScreen>>,
    pub uses_gpu: bool,
}

impl Windows {
    pub fn new(launch: Launch, uses_gpu: bool) -> Self {
        let main = open(Shell::new(launch), uses_gpu.then(GpuFrames::new));
        Self { main, players: None, uses_gpu }
    }

    /// Runs a frame of each window, and checks that no background work has panicked, and that the players' window
    /// holds no secret.
    pub fn step(&mut self) {
        self.main.step();
        assert!(!TaskFailed::has_happened_in(&self.main.ctx));
        let master = &self.main.state().planet;
        if !master.has_players_window() {
            self.players = None;
            return;
        }
        let players = (self.players).get_or_insert_with(|| {
            open(PlayersScreen::new(master), self.uses_gpu.then(GpuFrames::new))
        });
        players.state_mut().follow(master);
        players.step();
        assert!(!TaskFailed::has_happened_in(&players.ctx));

        let held = players.state().planet.campaign();
        let of_markers = held.markers.iter().map(|marker| &marker.notes);
        let mut notes = of_markers.chain(held.notebook.values().map(|entry| &entry.notes));
        assert!(notes.all(|notes| notes.private.is_empty() && notes.stocked.is_none()));
        assert!(held.markers.iter().all(|marker| !marker.secret));
        assert!(held.drawings.lines.iter().all(|line| !line.secret));
        assert!(held.tracing.is_none() && held.stocking_tables.is_none());
    }

    /// Runs frames until `done` holds, or for as long as `patience`. Returns whether it holds.
    pub fn wait(&mut self, patience: Duration, done: impl Fn(&Self) -> bool) -> bool {
        let started = Instant::now();
        while !done(self) {
            if started.elapsed() > patience {
                return false;
            }
            // On a software rasteriser, frames take the cores that the background work needs.
            std::thread::sleep(Duration::from_millis(if self.uses_gpu { 150 } else { 20 }));
            self.step();
        }
        true
    }

    /// Whether each window has drawn the planet that it asks for.
    pub fn are_drawn(&self) -> bool {
        let (shell, players) = (self.main.state(), self.players.as_ref().map(Harness::state));
        (shell.front != TabKind::Planet || shell.planet.is_drawn())
            && players.is_none_or(|screen| !screen.has_map() || screen.planet.is_drawn())
    }
}
