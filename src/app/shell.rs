//! The window's layout: tabs on top, a side panel, a status line, and the map in the rest.

use std::path::PathBuf;

use egui::{Align, Frame, Key, Layout, Margin, Panel, Ui};

use super::arena::{ArenaLaunch, ArenaTab};
use super::documents::preferences::{Preferences, TriedControls, WindowSize};
use super::documents::recent_files::RecentFiles;
use super::panzer::{PanzerLaunch, PanzerTab};
use super::planet::{PlanetLaunch, PlanetTab, PlanetView};
use super::tab::{Tab, TabKind};
use super::tasks::Task;
use super::top_bar::{self, BarChoice, TABS};
use super::widgets::notice::Notice;
use super::widgets::{help, keyboard, modal, theme};
use crate::campaign::Campaign;
use crate::render::Scene;

/// The documents, views and tab that the window starts with.
#[derive(Clone, Default)]
pub(crate) struct Launch {
    pub tab: TabKind,
    pub campaign: Campaign,
    /// The file that `campaign` was read from.
    pub world_path: Option<PathBuf>,
    /// Whether command-line flags changed the campaign after it was read.
    pub world_changed: bool,
    pub view: PlanetView,
    pub panzer: PanzerLaunch,
    pub arena: ArenaLaunch,
    /// A warning to show at start-up, such as a problem with an opened file.
    pub warning: Option<String>,
    /// The folder for preferences and crash-recovery copies. With `None`, neither is written.
    pub home: Option<PathBuf>,
    pub recent: Vec<PathBuf>,
    pub tried: TriedControls,
    /// The size that the window had when it last closed.
    pub window_size: Option<WindowSize>,
}

/// A Panzer map cut from the planet, with an optional warning.
type CutOutcome = Result<(crate::panzer::PanzerMap, Option<String>), crate::ValueError>;

pub(super) struct Shell {
    pub front: TabKind,
    pub planet: PlanetTab,
    pub panzer: PanzerTab,
    pub arena: ArenaTab,
    pub notice: Notice,
    recent: RecentFiles,
    /// The size to remember. It is `None` until a window has been laid out.
    pub window_size: Option<WindowSize>,
    help_open: bool,
    /// Cuts a Panzer map from a planet with people, which is too slow for one frame.
    cutting: Task<CutOutcome>,
    /// Looks for a recent file, whose disk may be slow to answer.
    finding_recent: Task<(std::io::Result<bool>, PathBuf)>,
    tabs_ready_to_close: usize,
}

impl Shell {
    pub fn new(launch: Launch) -> Self {
        let home = launch.home.as_deref();
        let mut notice = Notice::default();
        if let Some(warning) = &launch.warning {
            notice.warn(warning);
        }
        // The arena displays its seed. Unless the window opens on the arena, it gets a default seed, so that
        // players cannot read the world's seed there.
        let (mut arena, mut seed_text) = (launch.arena, launch.campaign.seed_text.clone());
        if launch.tab != TabKind::Arena {
            (arena.plan.seed, seed_text) = (ArenaLaunch::default().plan.seed, None);
        }
        Self {
            front: launch.tab,
            arena: ArenaTab::new(arena, seed_text, home),
            panzer: PanzerTab::new(launch.panzer, home),
            planet: PlanetTab::new(
                PlanetLaunch {
                    campaign: launch.campaign,
                    path: launch.world_path,
                    unsaved: launch.world_changed,
                    view: launch.view,
                    tried: launch.tried,
                },
                home,
            ),
            notice,
            recent: RecentFiles::new(launch.recent),
            window_size: launch.window_size,
            help_open: false,
            cutting: Task::default(),
            finding_recent: Task::default(),
            tabs_ready_to_close: 0,
        }
    }

    pub fn tab(&mut self, kind: TabKind) -> (&mut dyn Tab, &mut Notice) {
        let tab: &mut dyn Tab = match kind {
            TabKind::Planet => &mut self.planet,
            TabKind::Panzer => &mut self.panzer,
            TabKind::Arena => &mut self.arena,
        };
        (tab, &mut self.notice)
    }

    pub fn title(&self) -> String {
        let tabs: [&dyn Tab; 3] = [&self.planet, &self.panzer, &self.arena];
        format!("hexorb – {}", tabs[self.front as usize].title())
    }

    pub fn preferences(&self) -> Preferences {
        Preferences {
            view: self.planet.remembered_view(),
            recent: self.recent.paths().to_vec(),
            tried: self.planet.tried(),
            window: self.window_size,
        }
    }

    /// The planet scene to render, if the planet tab is in front.
    pub fn scene(&self, target_px: [u32; 2], time_s: Option<f64>) -> Option<Scene> {
        (self.front == TabKind::Planet).then(|| self.planet.scene(target_px, time_s)).flatten()
    }

    /// Starts closing the window. Returns true if it may close at once. Otherwise a tab asks about unsaved
    /// work, and [`may_close`](Self::may_close) turns true if the user agrees.
    pub fn request_close(&mut self) -> bool {
        self.ask_to_close(0)
    }

    /// Asks each tab from index `first` to close, and brings the first that has a question to the front.
    fn ask_to_close(&mut self, first: usize) -> bool {
        let asking = (first..TABS.len()).find(|&k| !match TABS[k].0 {
            TabKind::Planet => self.planet.request_close(),
            TabKind::Panzer => self.panzer.request_close(),
            TabKind::Arena => self.arena.request_close(),
        });
        self.tabs_ready_to_close = asking.unwrap_or(TABS.len());
        self.front = asking.map_or(self.front, |k| TABS[k].0);
        if self.may_close() {
            self.planet.files().end();
            self.panzer.files.end();
            self.arena.files.end();
        }
        self.may_close()
    }

    pub fn may_close(&self) -> bool {
        self.tabs_ready_to_close == TABS.len()
    }

    /// Opens a file that was dropped on the window, in the tab that it belongs to.
    pub fn open(&mut self, path: PathBuf) {
        let is_list = ["csv", "geojson"]
            .iter()
            .any(|extension| crate::io::paths::has_extension(&path, extension));
        if is_list {
            self.front = TabKind::Planet;
            self.planet.add_places(path);
        } else if crate::campaign::file::is_world(&path)
            || crate::campaign::azgaar::is_export(&path)
        {
            self.front = TabKind::Planet;
            self.planet.open(path);
        } else if crate::arena::is_arena(&crate::io::text_file::beginning(&path)) {
            self.front = TabKind::Arena;
            self.arena.open(path);
        } else {
            self.front = TabKind::Panzer;
            self.panzer.open(path);
        }
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        self.help_open |=
            keyboard::pressed(ctx, Key::Questionmark) || keyboard::pressed(ctx, Key::F1);
        keyboard::use_physical_keys(ctx, |key, modifiers| {
            modifiers.command && TABS.iter().any(|&(_, _, tab_key, _)| tab_key == key)
        });
        self.front = TABS
            .iter()
            .find(|&&(_, _, key, _)| keyboard::ctrl_pressed(ctx, key))
            .map_or(self.front, |&(kind, ..)| kind);
        if let Some(path) =
            ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            self.open(path);
        }
        self.update_recent_files();
        let bar = Frame::new().fill(theme::BAR).inner_margin(Margin::symmetric(14, 6));
        Panel::top("tabs").frame(bar).show(ui, |ui| ui.horizontal(|ui| self.top_bar(ui)));
        let status = Panel::bottom("status")
            .frame(bar)
            .exact_size(30.0)
            .show(ui, |ui| ui.take_available_space());

        let (front, is_cutting) = (self.front, self.cutting.is_running());
        let (tab, notice) = self.tab(front);
        tab.take_keys(ctx);
        // Most of the right margin is inside the scrolling part, so that its bar covers no control.
        let side = Frame::new()
            .fill(theme::PANEL)
            .inner_margin(Margin { right: 2, ..Margin::symmetric(14, 6) });
        let inside = Frame::new().inner_margin(Margin { right: 12, ..Margin::ZERO });
        Panel::left("controls")
            .frame(side)
            .resizable(false)
            .exact_size(theme::SIDE_PANEL_WIDTH)
            .show(ui, |ui| {
                egui::ScrollArea::vertical()
                    .id_salt(front as u8)
                    .auto_shrink(false)
                    .show(ui, |ui| inside.show(ui, |ui| tab.panel(ui)));
            });
        let map = ui.available_rect_before_wrap();
        tab.update(ctx, notice);
        tab.map(ui, map);

        // The status line is filled last, so that it describes this frame's map.
        let line =
            egui::UiBuilder::new().max_rect(status.response.rect.shrink2(egui::vec2(14.0, 2.0)));
        let mut line = ui.new_child(line.layout(Layout::right_to_left(Align::Center)));
        line.style_mut().override_font_id = Some(egui::FontId::proportional(13.0));
        if is_cutting {
            line.colored_label(theme::ACCENT, "Cutting the map…");
        }
        tab.status(&mut line);
        let keys = tab.keys();
        for (kind, ..) in TABS {
            let (tab, notice) = self.tab(kind);
            if kind != front {
                tab.in_background();
            }
            tab.dialogs(ctx, notice);
        }
        self.hand_over_between_tabs(ctx);
        let closed = [
            &mut self.planet.files().closed,
            &mut self.panzer.files.closed,
            &mut self.arena.files.closed,
        ]
        .map(std::mem::take);
        if let Some(k) = closed.into_iter().position(|closed| closed) {
            self.ask_to_close(k + 1);
        }
        if keyboard::ctrl_pressed_anywhere(ctx, Key::Q).is_some() {
            self.help_open = false;
            self.request_close();
            ctx.request_repaint();
        }
        self.notice.show(ctx, modal::beside_side_dialog(ctx, map));
        if self.help_open {
            self.help_open = help::show(ctx, keys);
        }
    }

    /// Opens a cut of the planet as a Panzer map, or a Panzer hex as an arena, when one is asked for.
    fn hand_over_between_tabs(&mut self, ctx: &egui::Context) {
        let front = self.front;
        let mut cut = self.cutting.take_outcome();
        if let Some(request) = self.planet.take_cut_request() {
            if request.is_slow() {
                self.cutting = Task::start(ctx, move |_| request.cut());
            } else {
                cut = Some(request.cut().map_err(|error| error.to_string()));
            }
        }
        match cut {
            Some(Ok((map, warning))) => {
                self.panzer.open_map(map);
                self.front = TabKind::Panzer;
                if let Some(warning) = warning {
                    self.notice.warn(warning);
                }
            }
            Some(Err(error)) => self.notice.fail(error),
            None => {}
        }
        if let Some(plan) = self.panzer.arena_wanted.take() {
            self.arena.open_plan(plan);
            self.front = TabKind::Arena;
        }
        self.planet.outline_panzer_map(self.panzer.shown_map());
        if self.front != front {
            ctx.request_repaint();
        }
    }

    /// Notes the files that the tabs have used, and opens a recent one once it has been found.
    fn update_recent_files(&mut self) {
        let used = [
            self.planet.files().take_used_path(),
            self.panzer.files.take_used_path(),
            self.arena.files.take_used_path(),
        ];
        used.into_iter().flatten().for_each(|path| self.recent.add(&path));
        match self.finding_recent.take().and_then(Result::ok) {
            Some((Ok(true), path)) => self.open(path),
            Some((Ok(false), path)) => {
                self.notice.fail(format!("{} has been moved or deleted", path.display()));
                self.recent.remove(&path);
            }
            Some((Err(error), path)) => {
                self.notice.fail(format!("cannot reach {}: {error}", path.display()))
            }
            None => {}
        }
    }

    fn top_bar(&mut self, ui: &mut Ui) {
        let (front, recent) = (self.front, self.recent.paths().to_vec());
        let Some(choice) = top_bar::show(ui, front, self.tab(front).0, &recent) else { return };
        match choice {
            BarChoice::Tab(kind) => self.front = kind,
            BarChoice::OpenRecent(path) => {
                self.finding_recent = Task::start(ui.ctx(), move |_| (path.try_exists(), path));
            }
            BarChoice::ListKeys => self.help_open = true,
            BarChoice::Quit => _ = self.request_close(),
        }
        ui.ctx().request_repaint();
    }
}
