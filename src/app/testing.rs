//! Driving the whole window by its labels, with no GPU.

use std::path::Path;
use std::time::{Duration, Instant};

use super::shell::{Launch, Shell};

pub(super) type Driver = egui_kittest::Harness<'static, Shell>;

pub(super) fn drive(launch: Launch) -> Driver {
    let builder = Driver::builder().with_size([1280.0, 800.0]).with_step_dt(1.0 / 60.0);
    builder
        .with_context_setup(super::theme::apply)
        .build_ui_state(|ui, shell| shell.ui(ui), Shell::new(launch))
}

/// Runs frames until background work has had its effect. The limit only ends a hang.
pub(super) fn wait_until(driver: &mut Driver, done: impl Fn(&Driver) -> bool) {
    let started = Instant::now();
    while !done(driver) {
        assert!(started.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
        driver.step();
    }
}

/// Answers a path field that is about to open.
pub(super) fn type_path(driver: &mut Driver, path: &Path) {
    driver.run_steps(5);
    driver.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
    driver.event(egui::Event::Text(path.display().to_string()));
    driver.key_press(egui::Key::Enter);
    driver.run_steps(3);
}
