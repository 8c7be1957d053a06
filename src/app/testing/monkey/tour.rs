//! A monkey that is led to each tool and dialog in a random order, and is let loose there on both windows.
//!
//! For a longer run, set `HEXORB_MONKEY_SEEDS` to some numbers with spaces between them. A failed test prints its actions.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use egui::{Key, Modifiers};
use tempfile::TempDir;

use super::routes::{control, input_files, routes};
use super::windows::Windows;
use super::{FULL_SIZE, Monkey, assert_saved_whole, reopened};
use crate::app::Launch;
use crate::app::shell::Shell;
use crate::campaign::tests::play::{LEVEL, PLAYED, around};
use crate::grid::{Region, RegionExtent};
use crate::render::Camera;
use crate::world::World;

/// How long the monkey waits for something that its own actions may have made impossible. No result depends on it.
const SHORT_PATIENCE: Duration = Duration::from_secs(2);
/// How long the monkey waits for something that must happen. The limit only ends a hang.
const LONG_PATIENCE: Duration = Duration::from_secs(120);

/// A saved campaign, seen from over its party.
static START: LazyLock<Launch> = LazyLock::new(|| {
    let mut launch = Launch { campaign: reopened(&PLAYED.0, &PLAYED.1), ..Launch::default() };
    let vale = Region::new(around(0, 0), RegionExtent::Hexes([12, 10])).unwrap();
    launch.campaign.regions = Arc::new([("Vale".to_owned(), vale)].into());
    launch.view.camera =
        Camera { altitude: 0.02, ..Camera::default() }.over(around(0, 0).lat_lon());
    launch.view.level = Some(LEVEL);
    launch
});

struct Tour {
    monkey: Monkey,
    windows: Windows,
    folder: TempDir,
    /// How many actions the players' window has had while it showed a map.
    players_actions: usize,
}

impl Tour {
    fn new(seed: u64, uses_gpu: bool) -> Self {
        let (monkey, windows) = (Monkey::new(seed), Windows::new(START.clone(), uses_gpu));
        Self { monkey, windows, folder: input_files(), players_actions: 0 }
    }

    /// Returns the first step that cannot be taken, if there is one.
    fn follow<'a>(&mut self, route: &'a str, patience: Duration) -> Option<&'a str> {
        let Self { monkey, windows, folder, .. } = self;
        route.split(" > ").find(|step| {
            println!("  {step}");
            monkey.take_step(windows, step, folder, patience).is_none()
        })
    }

    /// Closes the dialogs and shows the globe over the party. Returns whether it can.
    ///
    /// It opens the players' window, except on the GPU, where that would double the cost of every route.
    fn go_home(&mut self, patience: Duration) -> bool {
        self.windows.main.set_size(FULL_SIZE.into());
        for _ in 0..3 {
            self.follow("key Escape", patience);
            if self.windows.main.ctx.memory(|memory| memory.top_modal_layer().is_none()) {
                break;
            }
        }
        let wants_players = !self.windows.uses_gpu;
        if !wants_players {
            self.windows.main.state_mut().planet.close_players_window();
        }
        self.windows.main.key_press_modifiers(Modifiers::COMMAND, Key::Num1);
        self.windows.step();
        let planet = &self.windows.main.state().planet;
        let steps = [
            planet.view().audience.is_players().then_some("key H"),
            (wants_players && !planet.has_players_window())
                .then_some("Play > Notes > Players' window"),
            Some("Globe > key 0"),
        ];
        let is_home =
            steps.into_iter().flatten().all(|steps| self.follow(steps, patience).is_none());
        self.windows.main.state_mut().planet.set_camera(START.view.camera);
        self.windows.step();
        is_home
    }

    fn check_saving(&self) {
        let campaign = self.windows.main.state().planet.campaign();
        assert_saved_whole(campaign, &World::of(&campaign.recipe, Some(&PLAYED.1)));
    }

    /// Follows a route from where the monkey has left the window, or if that fails from the start.
    fn reach(&mut self, route: &str) {
        println!("{route}");
        if self.go_home(SHORT_PATIENCE) && self.follow(route, SHORT_PATIENCE).is_none() {
            return;
        }
        println!("starting again");
        self.check_saving();
        *self.windows.main.state_mut() = Shell::new(START.clone());
        self.windows.step();
        assert!(self.follow("drawn", LONG_PATIENCE).is_none() && self.go_home(LONG_PATIENCE));
        assert_eq!(self.follow(route, LONG_PATIENCE), None, "{route}");
    }

    fn act(&mut self) {
        let Self { monkey, windows, players_actions, .. } = self;
        // The path that is suggested lies outside the monkey's folder, and an export may have any size.
        if control(windows, "Path").is_some() {
            let is_export = windows
                .main
                .ctx
                .memory(|memory| memory.top_modal_layer())
                .is_some_and(|top| top.id == egui::Id::unique("Export to"));
            self.follow(if is_export { "key Escape" } else { "file saved" }, SHORT_PATIENCE);
            if control(&self.windows, "Path").is_some() {
                self.follow("key Escape > key Escape", SHORT_PATIENCE);
            }
            return;
        }
        match windows.players.as_mut().filter(|_| monkey.0.roll(5) == 0) {
            Some(players) => {
                *players_actions += usize::from(players.state().has_map());
                println!("    players: {}", monkey.queue_any_action(players));
            }
            None => println!("    {}", monkey.queue_any_action(&mut windows.main)),
        }
        (0..2).for_each(|_| windows.step());
        if monkey.0.roll(6) == 0 {
            windows.wait(SHORT_PATIENCE, Windows::are_drawn);
        }
    }
}

/// Takes every route once for each seed, with this many random actions at the end of each.
fn run(actions: usize, uses_gpu: bool) {
    let seeds = std::env::var("HEXORB_MONKEY_SEEDS").unwrap_or("1".to_owned());
    for seed in seeds.split(' ').map(|seed| seed.parse().expect("a seed is a whole number")) {
        println!("seed {seed}");
        let (mut tour, mut routes) = (Tour::new(seed, uses_gpu), routes(uses_gpu));
        while !routes.is_empty() {
            let route = routes.swap_remove(tour.monkey.0.roll(routes.len()));
            tour.reach(&route);
            (0..actions).for_each(|_| tour.act());
        }
        tour.check_saving();
        assert!(uses_gpu || tour.players_actions > 0);
    }
}

#[test]
fn a_monkey_in_every_tool_and_dialog_causes_no_panic_and_shows_the_players_no_secret() {
    run(15, false);
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn a_monkey_whose_every_frame_is_drawn_causes_no_wgpu_error() {
    run(8, true);
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn no_two_keys_that_change_the_picture_cause_a_wgpu_error() {
    // Each of solid, style, tilt, players' view and people follows each of them once, as in a de Bruijn sequence.
    const KEYS: &str = "S S V S T S H S K V V T V H V K T T H T K H H K K S";
    let mut tour = Tour::new(1, true);
    assert_eq!(tour.follow("drawn", LONG_PATIENCE), None);
    for key in KEYS.split(' ') {
        assert_eq!(tour.follow(&format!("key {key} > drawn"), LONG_PATIENCE), None);
    }
}
