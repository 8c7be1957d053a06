//! The window's layout: tabs on top, a side panel, a status line, and the map in the rest.

use std::path::PathBuf;

use egui::{Align, Frame, Key, Layout, Margin, Panel, RichText, Ui};

use super::arena::{ArenaLaunch, ArenaTab};
use super::documents::preferences::Preferences;
use super::panzer::{PanzerLaunch, PanzerTab};
use super::planet::{PlanetLaunch, PlanetTab, PlanetView};
use super::tab::{Tab, TabKind};
use super::tasks::Task;
use super::widgets::desktop::Desktop;
use super::widgets::notice::Notice;
use super::widgets::{controls, help, keyboard, theme};
use crate::campaign::Campaign;
use crate::render::Scene;

/// Each tab's kind, label, Ctrl shortcut and tooltip.
const TABS: [(TabKind, &str, Key, &str); 3] = [
    (TabKind::Planet, "Planet", Key::Num1, "The hex planet (Ctrl+1)"),
    (TabKind::Panzer, "Panzer map", Key::Num2, "A wargame map with line of sight (Ctrl+2)"),
    (
        TabKind::Arena,
        "Arena",
        Key::Num3,
        "A robot game in which you see only what is in sight (Ctrl+3)",
    ),
];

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
}

/// A Panzer map cut from the planet, with an optional warning.
type CutOutcome = Result<(crate::panzer::PanzerMap, Option<String>), crate::ValueError>;

pub(super) struct Shell {
    pub front: TabKind,
    pub planet: PlanetTab,
    pub panzer: PanzerTab,
    pub arena: ArenaTab,
    pub notice: Notice,
    help_open: bool,
    /// Cuts a Panzer map from a planet with people, which is too slow for one frame.
    cutting: Task<CutOutcome>,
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
                    recent: launch.recent,
                },
                home,
            ),
            notice,
            help_open: false,
            cutting: Task::default(),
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
        self.planet.preferences()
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
        let bar = Frame::new().fill(theme::BAR).inner_margin(Margin::symmetric(14, 6));
        Panel::top("tabs").frame(bar).show(ui, |ui| ui.horizontal(|ui| self.tabs(ui)));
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
        self.notice.show(ctx, map);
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

    fn tabs(&mut self, ui: &mut Ui) {
        let (logo, _) = ui.allocate_exact_size(egui::vec2(20.0, 24.0), egui::Sense::hover());
        let outline = egui::Stroke::new(1.6, theme::ACCENT);
        ui.painter().add(controls::hexagon(
            logo.center(),
            9.0,
            ui.visuals().selection.bg_fill,
            outline,
        ));
        ui.label(RichText::new("hexorb").size(17.0));
        ui.add_space(14.0);
        for (kind, name, _, tip) in TABS {
            ui.selectable_value(&mut self.front, kind, name)
                .on_hover_text(keyboard::with_local_key_names(tip));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            self.help_open |= ui.button("Keys").on_hover_text("List the keys (?)").clicked();
            Desktop::show_adapter(ui);
        });
    }
}
