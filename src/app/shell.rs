//! The window's layout: tabs on top, a side panel, a status line, and the map in the rest.

use std::path::PathBuf;

use egui::{Align, Frame, Key, Layout, Margin, Panel, RichText, Ui};

use super::arena::{ArenaLaunch, ArenaTab};
use super::desktop::Desktop;
use super::documents::preferences::Preferences;
use super::panzer::{PanzerLaunch, PanzerTab};
use super::planet::{PlanetLaunch, PlanetTab, PlanetView};
use super::tab::{Tab, TabKind};
use super::tasks::Task;
use super::widgets::notice::Notice;
use super::widgets::{controls, help, keyboard, theme};
use crate::campaign::Campaign;
use crate::render::Scene;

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

/// What the program opens on.
#[derive(Clone, Default)]
pub(crate) struct Launch {
    pub tab: TabKind,
    pub campaign: Campaign,
    /// The file that it came from.
    pub world_path: Option<PathBuf>,
    /// Flags have changed it since.
    pub world_changed: bool,
    pub view: PlanetView,
    pub panzer: PanzerLaunch,
    pub arena: ArenaLaunch,
    /// About the file that was opened.
    pub warning: Option<String>,
    /// Where the window keeps its settings, if it does.
    pub home: Option<PathBuf>,
    pub recent: Vec<PathBuf>,
}

/// The map, and perhaps a warning.
type Cut = Result<(crate::panzer::Map, Option<String>), crate::ValueError>;

pub(super) struct Shell {
    pub front: TabKind,
    pub planet: PlanetTab,
    pub panzer: PanzerTab,
    pub arena: ArenaTab,
    pub notice: Notice,
    help_open: bool,
    /// A cut of a peopled planet, which takes a while.
    cutting: Task<Cut>,
    /// How many of the tabs have agreed to close the window.
    agreed: usize,
}

impl Shell {
    pub fn new(launch: Launch) -> Self {
        let home = launch.home.as_deref();
        let mut notice = Notice::default();
        if let Some(warning) = &launch.warning {
            notice.warn(warning);
        }
        // The arena shows its seed. Behind another tab it has its own, or the players could learn the world's there.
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
            agreed: 0,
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

    /// The planet, if it is in front.
    pub fn scene(&self, target_px: [u32; 2], time_s: Option<f64>) -> Option<Scene> {
        (self.front == TabKind::Planet).then(|| self.planet.scene(target_px, time_s)).flatten()
    }

    /// The user wants to close the window. It may close now if this says so, or else once
    /// [`may_close`](Self::may_close) does.
    pub fn request_close(&mut self) -> bool {
        self.ask_to_close(0)
    }

    /// Asks each tab in turn, from the one at `first`, until one has a question for the user.
    fn ask_to_close(&mut self, first: usize) -> bool {
        let asking = (first..TABS.len()).find(|&k| !match TABS[k].0 {
            TabKind::Planet => self.planet.request_close(),
            TabKind::Panzer => self.panzer.request_close(),
            TabKind::Arena => self.arena.request_close(),
        });
        (self.agreed, self.front) = asking.map_or((TABS.len(), self.front), |k| (k, TABS[k].0));
        if self.may_close() {
            self.planet.files().end();
            self.panzer.files.end();
            self.arena.files.end();
        }
        self.may_close()
    }

    pub fn may_close(&self) -> bool {
        self.agreed == TABS.len()
    }

    /// Opens a file that was dropped on the window, in the tab that it belongs to.
    pub fn open(&mut self, path: PathBuf) {
        if crate::campaign::file::is_world(&path) {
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
        keyboard::go_by_position(ctx, |key, modifiers| {
            modifiers.command && TABS.iter().any(|tab| tab.2 == key)
        });
        self.front =
            TABS.iter().find(|tab| keyboard::commanded(ctx, tab.2)).map_or(self.front, |tab| tab.0);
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
        if keyboard::commanded_anywhere(ctx, Key::Q).is_some() {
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
        if let Some(cut) = cut {
            match cut {
                Ok((map, warning)) => {
                    self.panzer.open_map(map);
                    self.front = TabKind::Panzer;
                    if let Some(warning) = warning {
                        self.notice.warn(warning);
                    }
                }
                Err(error) => self.notice.fail(error),
            }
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
        let (mark, _) = ui.allocate_exact_size(egui::vec2(20.0, 24.0), egui::Sense::hover());
        ui.painter().add(controls::hexagon(
            mark.center(),
            9.0,
            ui.visuals().selection.bg_fill,
            egui::Stroke::new(1.6, theme::ACCENT),
        ));
        ui.label(RichText::new("hexorb").size(17.0));
        ui.add_space(14.0);
        for (kind, name, _, tip) in TABS {
            ui.selectable_value(&mut self.front, kind, name)
                .on_hover_text(keyboard::in_local_words(tip));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            self.help_open |= ui.button("Keys").on_hover_text("List the keys (?)").clicked();
            Desktop::show_adapter(ui);
        });
    }
}
