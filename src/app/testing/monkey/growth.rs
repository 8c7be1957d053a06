//! Thousands of quick actions, which must leave no panic, no stale world and no growth of the heap.

use std::alloc::System;

use egui::{Event, Key, Modifiers, pos2};
use egui_kittest::kittest::Queryable;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

use super::{FULL_SIZE, Monkey, press_if_there};
use crate::app::Launch;
use crate::app::tab::TabKind;
use crate::app::testing::driver::{
    Driver, click, command, drag, drive, keys, runs_alone, settle, wait_until, world,
};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The plain keys to press. Enter and Ctrl+S are left out, since they would write files wherever the tests run.
const KEYS: &str =
    "N Plus Minus A S T V L D B K M H R Z C F Escape Escape Delete Backspace 0 1 2 3 5 6 Up";
/// The keys to press with Ctrl.
const COMMANDS: &str = "Z Z Y 1 1 2 3 E";
const BUTTONS: &str = "Look,Change,World,More,Find a town,New world,Write a note,Sight,Notes,Rebuild,Discard them,Cancel,Open as arena,Set terrain,Secret,Data,Map to print,New name,Move,Remove,Roll the people,Play,Party,Route,Reveal,Send the party,Lines,Realms,Ground,Find way,Erase,Wild land,Names,Found,Trail,River,Horse,Ship,Speeds…,Disband,Use this level,Earth,Use it,Solid,Paper,Globe,3D model";
/// How much the heap may grow. This is far less than one world, or than a kilobyte for each action.
const MAX_GROWTH_BYTES: usize = 2 << 20;

impl Monkey {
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
    let (mut driver, mut monkey) = (drive(Launch::default()), Monkey::new(9));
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
