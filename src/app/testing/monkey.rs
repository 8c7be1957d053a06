//! Monkey testing: thousands of random actions on the whole window.

use std::alloc::System;

use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, pos2};
use egui_kittest::kittest::Queryable;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

use super::driver::{
    Driver, click, command, drag, drive, keys, runs_alone, settle, type_into, wait_until, world,
};
use crate::app::Launch;
use crate::app::tab::TabKind;
use crate::arena::Rng;
use crate::campaign::tests::play::{LEVEL, around};
use crate::campaign::{Campaign, file};
use crate::people::Density;
use crate::render::Camera;
use crate::world::Seed;

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The plain keys to press. Enter and Ctrl+S are left out, since they would write files wherever the tests run.
const KEYS: &str =
    "N Plus Minus A S T V L D B K M H R Z C F Escape Escape Delete Backspace 0 1 2 3 5 6 Up";
/// The keys to press with Ctrl.
const COMMANDS: &str = "Z Z Y 1 1 2 3 E";
const BUTTONS: &str = "Look,Change,World,More,Find a town,New world,Write a note,Sight,Notes,Rebuild,Discard them,Cancel,Open as arena,Set terrain,Secret,Data,Map to print,New name,Move,Remove,Roll the people,Play,Party,Route,Reveal,Send the party,Lines,Realms,Ground,Find way,Erase,Wild land,Names,Found,Trail,River,Horse,Ship,Speeds…,Disband,Use this level,Earth,Use it,Solid,Paper,Globe,3D model";
/// The buttons that lead to each of a campaign's tools.
const TOOLS: &str = "Change>Lines>Road>Straight,Change>Lines>Trail>Find way,Change>Lines>River>Straight,Change>Lines>Border>Straight,\
    Change>Lines>Road>Erase,Change>Lines>River>Erase,Change>Realms>Extend,Change>Realms>Found,Change>Realms>Wild land,Change>Names,\
    Change>Ground>Water,Change>Ground>Land,Change>Ground>Set terrain,Change>Ground>Restore,Play>Notes,Look>New name,Look>Move,Look>Remove,\
    Play>Route>Horse>Send the party,Play>Route>Ship,Play>Party>Foot,Play>Reveal>Visited,Play>Reveal>Unknown,Play>Sight";
const FULL_SIZE: [f32; 2] = [1280.0, 800.0];
/// How much the heap may grow. This is far less than one world, or than a kilobyte for each action.
const MAX_GROWTH_BYTES: usize = 2 << 20;

struct Monkey(Rng);

impl Monkey {
    fn pick(&mut self, list: &'static str, separator: char) -> &'static str {
        let names: Vec<&str> = list.split(separator).collect();
        names[self.0.roll(names.len())]
    }

    fn key(&mut self, list: &'static str) -> Key {
        Key::from_name(self.pick(list, ' ')).unwrap()
    }

    fn act(&mut self, driver: &mut Driver) {
        let [from, to] = [(); 2]
            .map(|()| pos2(260.0 + self.0.roll(1020) as f32, 40.0 + self.0.roll(720) as f32));
        let asking = driver.ctx.memory(|memory| memory.top_modal_layer().is_some());
        match self.0.roll(12) {
            0..3 => driver.key_press(self.key(KEYS)),
            3 => driver.key_press_modifiers(Modifiers::COMMAND, self.key(COMMANDS)),
            4..8 => press_if_there(driver, self.pick(BUTTONS, ',')),
            8 if !asking => click(driver, from),
            9 if !asking => drag(driver, from, to),
            10 => driver.event(Event::Zoom([0.2, 6.0][self.0.roll(2)])),
            _ => {
                let odd_size = [[0.0, 0.0], [300.0, 90.0]].get(self.0.roll(6)).copied();
                driver.set_size(odd_size.unwrap_or(FULL_SIZE).into());
            }
        }
        driver.step();
        driver.state_mut().planet.draw_built_scene();
    }

    /// Takes up a tool and uses it on the map, often before the last one's work has ended.
    fn use_tool(&mut self, driver: &mut Driver) {
        keys(driver, &[Key::Escape]);
        for name in self.pick(TOOLS, ',').split('>') {
            press_if_there(driver, name);
            driver.run_steps(2);
        }
        if driver.query_by_role_and_label(Role::TextInput, "Call it").is_some() {
            type_into(driver, "Call it", self.pick("Ald Ωa <b>&\"", ' '));
        }
        let [from, to] = [(); 2]
            .map(|()| pos2(620.0 + self.0.roll(300) as f32, 250.0 + self.0.roll(300) as f32));
        click(driver, from);
        click(driver, to);
        drag(driver, from, to);
        match self.0.roll(8) {
            0 => command(driver, self.key("Z Y")),
            1 => keys(driver, &[self.key("V L D Backspace")]),
            2 => keys(driver, &[Key::H, Key::H]),
            3..6 => settle(driver),
            _ => {}
        }
    }
}

fn press_if_there(driver: &Driver, name: &str) {
    if let Some(button) = driver.query_all_by_role_and_label(Role::Button, name).next() {
        button.click_accesskit();
    }
}

fn heap_bytes() -> usize {
    let stats = HEAP.stats();
    stats.bytes_allocated.saturating_sub(stats.bytes_deallocated)
}

/// The number of threads in this process, which only Linux reports.
fn thread_count() -> Option<usize> {
    cfg!(target_os = "linux").then(|| std::fs::read_dir("/proc/self/task").unwrap().count())
}

/// Waits until all background work has ended and been collected, including any that was queued behind it.
fn rest(driver: &mut Driver, idle_threads: Option<usize>) {
    for _ in 0..2 {
        settle(driver);
        wait_until(driver, |_| thread_count() == idle_threads);
    }
    driver.run_steps(2);
}

/// The heap and the threads belong to a whole process, so the test starts one that runs nothing else.
#[test]
fn a_monkey_causes_no_panic_no_stale_world_and_no_growth() {
    if !runs_alone(None) {
        return;
    }

    // Rayon's workers never end, so they count as idle threads. The window comes later, since it starts a
    // thread for its first world.
    rayon::broadcast(|_| ());
    let idle_threads = thread_count();
    let (mut driver, mut monkey) = (drive(Launch::default()), Monkey(Rng(Seed::from(9))));
    settle(&mut driver);
    let heaps = [(); 4].map(|()| {
        for _ in 0..1000 {
            monkey.act(&mut driver);
        }
        driver.set_size(FULL_SIZE.into());
        // A cut that ended later would bring the Panzer map to the front.
        driver.run_steps(2);
        wait_until(&mut driver, |driver| driver.query_by_label("Cutting the map…").is_none());
        keys(&mut driver, &[Key::Escape; 4]);
        // A hidden Panzer tab keeps up to two pictures of 4 MB, by its last size and zoom. This leaves it with one.
        command(&mut driver, Key::Num2);
        assert!(driver.state().front == TabKind::Panzer);
        driver.state_mut().panzer.view.look_at(glam::DVec2::ZERO, 30.0);
        rest(&mut driver, idle_threads);
        command(&mut driver, Key::Num1);
        keys(&mut driver, &[Key::Escape; 4]);
        // The camera is reset, since from close by the next world's caches would fill too.
        keys(&mut driver, &[Key::R, Key::A]);
        settle(&mut driver);
        assert!(*world(&driver).recipe() == driver.state().planet.campaign().recipe);

        // A new world clears the undo history, which is meant to grow.
        command(&mut driver, Key::N);
        press_if_there(&driver, "Discard them");
        settle(&mut driver);
        // The memory that its people take depends on its random seed.
        driver.state_mut().planet.empty_of_people();
        driver.state_mut().planet.set_view(Default::default());
        // One more world drops the caches that peopling filled for as long as it happened to run.
        keys(&mut driver, &[Key::N]);
        rest(&mut driver, idle_threads);
        heap_bytes()
    });
    println!("{idle_threads:?} threads; the heap after each thousand actions: {heaps:?}");
    // Where threads cannot be counted, some may still be at work.
    assert!(idle_threads.is_none() || heaps[3] < heaps[0].max(heaps[1]) + MAX_GROWTH_BYTES);
}

/// Which kinds of edit a campaign has.
fn edits(campaign: &Campaign) -> [bool; 9] {
    let (drawings, water) = (&campaign.drawings, &campaign.recipe.water);
    [
        !drawings.lines.is_empty(),
        !drawings.erased_roads.is_empty(),
        !drawings.realms.is_empty(),
        !water.shores.is_empty(),
        !water.dry.is_empty(),
        !campaign.recipe.set_cells.is_empty(),
        !campaign.markers.is_empty(),
        campaign.place_edits.keys().any(|id| id.is_owner_made()),
        campaign.party.is_some(),
    ]
}

#[test]
fn a_monkey_with_every_tool_leaves_a_campaign_that_is_saved_whole() {
    let mut launch = Launch::default();
    launch.campaign.settle(Density::USUAL, 0);
    launch.view.camera =
        Camera { altitude: 0.05, ..Camera::default() }.over(around(0, 0).lat_lon());
    launch.view.level = Some(LEVEL);
    let (mut driver, mut monkey) = (drive(launch), Monkey(Rng(Seed::from(4))));
    settle(&mut driver);
    let mut made = [false; 9];
    for _ in 0..200 {
        monkey.use_tool(&mut driver);
        let now = edits(driver.state().planet.campaign());
        made = std::array::from_fn(|k| made[k] || now[k]);
    }
    assert_eq!(made, [true; 9]);

    keys(&mut driver, &[Key::Escape; 4]);
    settle(&mut driver);
    let (campaign, world) = (driver.state().planet.campaign(), world(&driver));
    let people = campaign.all_people(&world, None);
    let bytes = file::bytes(campaign, world.base_layer(), people.as_ref(), None).unwrap();
    let read = file::read(std::io::Cursor::new(bytes)).unwrap();
    assert_eq!((&read.drawings, &read.recipe.water), (&campaign.drawings, &campaign.recipe.water));
    assert_eq!((&read.markers, &read.place_edits), (&campaign.markers, &campaign.place_edits));
    assert!(read.party == campaign.party && read.recipe.set_cells == campaign.recipe.set_cells);
}
