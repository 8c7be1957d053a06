//! The arena tab: its state, and the actions that change it.

mod best_score;
mod board;
mod counters;
mod effects;
mod figures;
mod ground;
mod hud;
mod input;
mod legend;
mod panel;
mod squares;
#[cfg(test)]
mod tests;
mod vision;
mod walls;
mod warnings;

use std::path::{Path, PathBuf};

use egui::{Context, Rect, Ui};

use super::documents::document::Document;
use super::documents::file_controller::{FileController, FileEvent, FileIntent};
use super::tab::Tab;
use super::tasks::Task;
use super::widgets::flat_view::FlatView;
use super::widgets::help::KeyHelp;
use super::widgets::notice::Notice;
use super::widgets::question;
use super::widgets::screen::MapTextures;
use super::widgets::seed_field::SeedField;
use crate::arena::{self, Action, Arena, ArenaSettings, Game, RayStep};
use crate::io::text_file::ReadError;
use crate::map::theme::arena::Scenery;
use crate::sight::{PairRule, Square};
use best_score::{BestScore, Help};
use vision::{Visibility, Vision};

/// An arena with no side longer than this many squares is generated on the window's thread.
const MAX_QUICK_SIDE: u16 = 256;
/// The crosshair prefers a robot that a shot hits with at least this chance.
const GOOD_SHOT_PERCENT: f64 = 75.0;
/// No robot farther than this many squares is a good shot, which spares working out its chance.
const GOOD_SHOT_SQUARES: u32 = 16;

const KEYS: KeyHelp = &[
    ("Arrows or W A S D", "Step"),
    ("Q E Z C, or the digits around 5", "Step diagonally"),
    ("Right click", "Step toward the pointer; on yourself, wait"),
    ("Space or 5", "Wait"),
    ("Click", "Fire at a square"),
    ("F or Enter", "Fire at the crosshair"),
    ("T; Shift with a step", "Aim at the next robot; move the crosshair"),
    ("R; N", "Restart; a new arena"),
    ("V; M", "Reveal the arena; exact sight or rays"),
    ("B", "Build: clicks and F toggle walls; right drag pans"),
    ("Wheel, + and -; Home", "Zoom; the usual view"),
    ("Ctrl+O, Ctrl+S", "Open, save"),
];

/// The arena and the options that the arena tab starts with.
#[derive(Clone, Default)]
pub(crate) struct ArenaLaunch {
    pub plan: ArenaSettings,
    /// An arena from a file, in place of a generated one.
    pub file: Option<(PathBuf, Arena)>,
    pub pair: PairRule,
    pub use_rays: bool,
    pub ray_step: RayStep,
    pub reveal: bool,
}

impl Document for Arena {
    const NOUN: &'static str = "arena";

    const EXTENSION: &'static str = "txt";

    fn load(path: &Path) -> Result<(Self, Option<String>), ReadError> {
        Ok((arena::load(path)?, None))
    }

    fn bytes(&self, _: &Path) -> std::io::Result<Vec<u8>> {
        Ok(self.text().into())
    }
}

/// The last turn, while it is being shown.
#[derive(Clone, Copy)]
struct TurnAnimation {
    elapsed_s: f64,
    player_from: Square,
}

/// The panel's settings as they were when the arena was made or opened.
struct AppliedSettings {
    settings: ArenaSettings,
    seed: SeedField,
}

pub(super) struct ArenaTab {
    /// The settings in the panel, from which the next arena is generated.
    settings: ArenaSettings,
    seed: SeedField,
    /// Whether the settings came from the Panzer tab, in which case the next arena keeps their seed.
    settings_given: bool,
    current: AppliedSettings,
    arena: Arena,
    scenery: Scenery,
    /// Whether the user has added or removed walls since the arena was generated or opened.
    has_built_walls: bool,
    /// Counts the changes to the arena.
    revision: u64,
    /// The revision that is on disk, or that needs no saving.
    saved_revision: u64,
    pub files: FileController<Arena>,
    generating: Task<Arena>,
    game: Game,
    best_score: BestScore,
    vision: Vision,
    reveal: bool,
    remembers_walls: bool,
    /// Whether clicks toggle walls instead of firing.
    building: bool,
    /// The drag in progress: whether it builds or removes walls, and its last square.
    stroke: Option<(bool, Square)>,
    /// While building, the place that the view has been moved to.
    view_centre: Option<glam::DVec2>,
    /// The square under the crosshair.
    aim: Option<Square>,
    /// The square under the mouse.
    pointed: Option<Square>,
    /// The direction that the player faces, clockwise from north.
    facing_rad: f64,
    /// Whether the last turn began a new wave.
    is_wave_new: bool,
    animation: Option<TurnAnimation>,
    view: FlatView,
    /// The zoom that the user has chosen, in points per square.
    zoom: Option<f64>,
    symbols: MapTextures,
    /// The zoomed-out texture, with the state of vision and the area that it shows.
    overview: Option<(u64, [glam::DVec2; 2], egui::TextureHandle)>,
}

impl ArenaTab {
    pub fn new(launch: ArenaLaunch, seed_text: Option<String>, home: Option<&Path>) -> Self {
        let (path, arena) = launch
            .file
            .map_or_else(|| (None, launch.plan.arena()), |(path, arena)| (Some(path), arena));
        let game = Game::new(&arena, launch.plan.seed, launch.pair);
        let scenery =
            if path.is_some() { Scenery::PLAIN } else { Scenery::of(launch.plan.cover()) };
        let mut best_score = BestScore::default();
        best_score.change_arena(path.is_some());
        let mut tab = Self {
            settings: launch.plan,
            settings_given: false,
            seed: SeedField::new(launch.plan.seed, seed_text.clone()),
            current: AppliedSettings {
                settings: launch.plan,
                seed: SeedField::new(launch.plan.seed, seed_text),
            },
            vision: Vision::new(&game, launch.use_rays, launch.ray_step),
            arena,
            scenery,
            has_built_walls: false,
            revision: 0,
            saved_revision: 0,
            files: FileController::new(path, home),
            generating: Task::default(),
            game,
            best_score,
            reveal: launch.reveal,
            remembers_walls: true,
            building: false,
            stroke: None,
            view_centre: None,
            aim: None,
            pointed: None,
            facing_rad: 0.0,
            is_wave_new: false,
            animation: None,
            view: FlatView::default(),
            zoom: None,
            symbols: MapTextures::default(),
            overview: None,
        };
        tab.record_starts();
        tab
    }

    /// Generates an arena from `settings`, once any changes to the open arena are saved or discarded.
    pub fn open_plan(&mut self, settings: ArenaSettings) {
        self.settings = settings;
        self.seed = SeedField::new(settings.seed, None);
        self.settings_given = true;
        self.files.request(FileIntent::New);
    }

    pub fn open(&mut self, path: PathBuf) {
        self.files.request(FileIntent::OpenPath(path));
    }

    /// Returns whether the window may close without a question.
    pub fn request_close(&mut self) -> bool {
        let is_unsaved = self.is_unsaved();
        self.files.request_close(is_unsaved)
    }

    /// Copies the player's and the robots' starting squares into the arena, so that a saved file holds them.
    fn record_starts(&mut self) {
        self.arena.player =
            Some(self.game.player).filter(|&player| !self.arena.walls.is_blocked(player));
        self.arena.robots = self.game.robots.iter().map(|robot| robot.at).collect();
        self.is_wave_new = false;
        self.animation = None;
        self.facing_rad = 0.0;
        self.aim_at_first_target();
        self.note_help();
    }

    /// Stops the game from setting a best score if the player has any help now.
    fn note_help(&mut self) {
        let helps = [
            (self.has_built_walls, Help::BuiltWalls),
            (self.is_revealed(), Help::Revealed),
            (self.vision.use_rays, Help::RayFan),
        ];
        for (_, help) in helps.into_iter().filter(|&(is_in_use, _)| is_in_use) {
            self.best_score.note_help(&self.game, help);
        }
    }

    fn restart(&mut self) {
        self.best_score.finish(&self.game);
        self.game = Game::new(&self.arena, self.current.settings.seed, self.game.pair);
        self.vision.start_over(&self.game);
        self.record_starts();
    }

    fn replace_arena(&mut self, arena: Arena, scenery: Scenery) {
        self.revision += 1;
        self.arena = arena;
        self.scenery = scenery;
        self.has_built_walls = false;
        self.saved_revision = self.revision;
        self.zoom = None;
        self.current = AppliedSettings { settings: self.settings, seed: self.seed.clone() };
        self.view_centre = None;
        self.restart();
    }

    fn use_generated(&mut self, arena: Arena) {
        self.files.path = None;
        self.replace_arena(arena, Scenery::of(self.settings.cover()));
        self.best_score.change_arena(false);
    }

    fn set_pair(&mut self, pair: PairRule) {
        self.game.set_pair(pair);
        if self.game.turn == 0 {
            self.restart();
        } else {
            self.best_score.note_help(&self.game, Help::ChangedCornerRule);
            self.update_vision();
        }
    }

    fn play(&mut self, action: Action) {
        self.note_help();
        let player_from = self.game.player;
        let wave = self.game.wave;
        if !self.game.play(action) {
            return;
        }
        match action {
            Action::Step(step) => self.face(player_from, player_from.plus(step)),
            Action::Fire(target) => self.face(player_from, target),
            Action::Wait => {}
        }
        self.is_wave_new = self.game.wave > wave;
        self.animation = Some(TurnAnimation { elapsed_s: 0.0, player_from });
        self.update_vision();
    }

    fn update_vision(&mut self) {
        self.vision.update(&self.game);
        self.aim_at_first_target();
    }

    fn face(&mut self, from: Square, to: Square) {
        self.facing_rad = f64::from(to.x - from.x).atan2(f64::from(from.y - to.y));
    }

    /// The robots in sight, nearest first within each group: the threats, the good shots, and the rest.
    fn targets(&self) -> Vec<Square> {
        let player = self.game.player;
        let threats: Vec<Square> = self.threats_to(player).map(|robot| robot.at).collect();
        let robots = self.game.robots.iter().map(|robot| robot.at);
        let mut targets: Vec<Square> = robots.filter(|&at| self.vision.shows(at)).collect();
        let is_good_shot = |at: Square| {
            at.distance(player) <= GOOD_SHOT_SQUARES
                && self.hit_percent(at).is_some_and(|percent| percent >= GOOD_SHOT_PERCENT)
        };
        targets.sort_by_cached_key(|&at| {
            (!threats.contains(&at), !is_good_shot(at), at.distance(player), at)
        });
        targets
    }

    fn aim_at_first_target(&mut self) {
        self.aim = self.targets().first().copied();
    }

    /// The chance in percent that a shot hits the robot on a square, if the player sees one there.
    fn hit_percent(&self, square: Square) -> Option<f64> {
        let Game { player, pair, robots, .. } = &self.game;
        let has_robot = robots.iter().any(|robot| robot.at == square && robot.is_in_sight);
        let chance = || arena::hit_chance(&self.vision.known_obstacles, *player, square, *pair);
        has_robot.then(|| (100.0 * chance()).round())
    }

    fn set_wall(&mut self, square: Square, wall: bool) {
        if self.arena.starts().all(|start| start != square) && self.game.set_wall(square, wall) {
            self.arena.walls = self.game.walls.clone();
            self.has_built_walls = true;
            self.revision += 1;
            self.vision.update(&self.game);
        }
    }

    fn is_unsaved(&self) -> bool {
        self.revision != self.saved_revision
    }

    fn is_revealed(&self) -> bool {
        self.reveal || self.building
    }

    fn visibility(&self, square: Square) -> Visibility {
        let is_remembered = self.remembers_walls && self.vision.explored.contains(square);
        match self.vision.shows(square) {
            true => Visibility::Lit,
            false if self.is_revealed() || is_remembered => Visibility::Dim,
            false => Visibility::Hidden,
        }
    }
}

impl Tab for ArenaTab {
    fn title(&self) -> String {
        let name = self
            .files
            .name()
            .unwrap_or_else(|| format!("arena of seed {}", self.current.seed.name()));
        let unsaved = if self.is_unsaved() { " (not saved)" } else { "" };
        format!("{name}, wave {}{unsaved}", self.game.wave)
    }

    fn keys(&self) -> KeyHelp {
        KEYS
    }

    fn take_keys(&mut self, ctx: &Context) {
        self.files.take_keys(ctx);
        self.take_game_keys(ctx);
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        self.files.menu_items(ui);
    }

    fn panel(&mut self, ui: &mut Ui) {
        self.show_panel(ui);
    }

    fn update(&mut self, _: &Context, notice: &mut Notice) {
        match self.generating.take() {
            Some(Ok(arena)) => self.use_generated(arena),
            Some(Err(error)) => notice.fail(error),
            None => {}
        }
    }

    fn update_now(&mut self) {}

    fn map(&mut self, ui: &mut Ui, rect: Rect) {
        self.handle_pointer(ui, rect);
        self.note_help();
        self.draw_board(ui, rect);
        self.show_hud(ui, rect);
    }

    fn status(&mut self, ui: &mut Ui) {
        self.show_status(ui);
    }

    fn in_background(&mut self) {
        self.stroke = None;
    }

    fn dialogs(&mut self, ctx: &Context, notice: &mut Notice) {
        // Nothing is edited or saved while the arena is about to be replaced.
        if self.generating.is_running() {
            let (cancelled, _) = question::wait(ctx, "Building the arena", 220.0);
            if cancelled {
                self.generating = Task::default();
            }
            return;
        }
        let is_unsaved = self.is_unsaved();
        match self.files.show(ctx, &self.arena, self.revision, is_unsaved, notice) {
            Some(FileEvent::New) => {
                if !std::mem::take(&mut self.settings_given)
                    && self.settings == self.current.settings
                {
                    self.settings.seed = self.seed.roll();
                }
                let settings = self.settings;
                let [width, height] = self.settings.size();
                if width.max(height) <= MAX_QUICK_SIDE {
                    self.use_generated(settings.arena());
                } else {
                    self.generating = Task::start(ctx, move |_| settings.arena());
                }
            }
            Some(FileEvent::Loaded { document, unsaved }) => {
                self.replace_arena(document, Scenery::PLAIN);
                self.best_score.change_arena(true);
                // Only an arena with built walls has a recovery copy.
                self.has_built_walls = unsaved;
                self.revision += u64::from(unsaved);
            }
            Some(FileEvent::Saved(revision)) => self.saved_revision = revision,

            // The user declined a new arena, so the panel goes back to the open arena's settings.
            None if self.settings != self.current.settings
                && !self.files.is_asking()
                && !ctx.egui_is_using_pointer() =>
            {
                self.settings = self.current.settings;
                self.seed = self.current.seed.clone();
                self.settings_given = false;
            }
            None => {}
        }
    }
}
