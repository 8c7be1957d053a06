//! Driving the whole window by its labels, with no GPU.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::app::shell::{Launch, Shell};
use crate::app::tab::TabKind;
use crate::world::World;

pub(crate) type Driver = egui_kittest::Harness<'static, Shell>;

/// A renderer that discards textures. The harness's default one would keep every texture for ever.
struct NoRenderer;

impl egui_kittest::TestRenderer for NoRenderer {
    fn handle_delta(&mut self, delta: &mut egui::TexturesDelta) {
        delta.clear();
    }
}

/// The settings of a test harness of 1280 × 800 points, with hexorb's theme.
pub(super) fn harness_builder<State>() -> egui_kittest::HarnessBuilder<State> {
    let builder = egui_kittest::Harness::builder().with_size([1280.0, 800.0]);
    builder
        .with_step_dt(1.0 / 60.0)
        .renderer(NoRenderer)
        .with_context_setup(crate::app::widgets::theme::apply)
}

/// Opens the window's interface in a test harness.
pub(crate) fn drive(launch: Launch) -> Driver {
    harness_builder().build_ui_state(|ui, shell: &mut Shell| shell.ui(ui), Shell::new(launch))
}

/// Runs frames until `done` holds, pausing so that background work can run. The time limit only ends a hang.
pub(crate) fn wait_until(driver: &mut Driver, done: impl Fn(&Driver) -> bool) {
    let started = Instant::now();
    while !done(driver) {
        assert!(started.elapsed() < Duration::from_secs(120), "timed out");
        std::thread::sleep(Duration::from_millis(10));
        driver.step();
    }
}

/// Runs frames until a label contains `part`.
pub(crate) fn wait_for_label(driver: &mut Driver, part: &str) {
    wait_until(driver, |driver| driver.query_by_label_contains(part).is_some());
}

/// Presses the main button of an export dialog that is on `format`, names the file, and waits until it is written.
pub(crate) fn export_as(driver: &mut Driver, format: &str, path: &Path) {
    press(driver, &[&format!("Export {format}…")]);
    type_path(driver, path);
    wait_for_label(driver, "Exported ");
    driver.run_steps(3);
}

/// Whether the calling test has a process to itself. If not, this runs the test again in a new process, asserts
/// that it passes, and returns false. On Linux, `max_memory_mb` limits that process's data.
pub(super) fn runs_alone(max_memory_mb: Option<u32>) -> bool {
    const ALONE: &str = "HEXORB_TEST_ALONE";
    if std::env::var_os(ALONE).is_some() {
        return true;
    }
    let (program, thread) = (std::env::current_exe().unwrap(), std::thread::current());
    let mut command = Command::new(&program);
    if let Some(max_memory_mb) = max_memory_mb.filter(|_| cfg!(target_os = "linux")) {
        let script = format!(r#"ulimit -d {} && exec "$0" "$@""#, max_memory_mb * 1000);
        command = Command::new("sh");
        // Each thread's stack counts, so the limit would otherwise depend on the machine.
        command.args(["-c", &script]).arg(program).env("RAYON_NUM_THREADS", "2");
    }
    command.args([thread.name().unwrap(), "--exact", "--nocapture"]).env(ALONE, "1");
    let output = command.output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    print!("{report}{}", String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success() && report.contains(" 1 passed"));
    false
}

/// Types a path into the field that is about to get the focus, and presses Enter.
pub(crate) fn type_path(driver: &mut Driver, path: &Path) {
    driver.run_steps(5);
    driver.key_press_modifiers(Modifiers::COMMAND, Key::A);
    driver.event(Event::Text(path.display().to_string()));
    driver.key_press(Key::Enter);
    driver.run_steps(3);
}

pub(crate) fn keys(driver: &mut Driver, keys: &[Key]) {
    for &key in keys {
        driver.key_press(key);
        driver.run_steps(2);
    }
}

/// Presses a key with Ctrl, or with Cmd on macOS.
pub(crate) fn command(driver: &mut Driver, key: Key) {
    driver.key_press_modifiers(Modifiers::COMMAND, key);
    driver.run_steps(3);
}

/// The planet that is on screen.
pub(crate) fn world(driver: &Driver) -> Arc<World> {
    driver.state().scene([1280, 800], None).unwrap().planet.source.world
}

pub(crate) fn drag(driver: &mut Driver, from: egui::Pos2, to: egui::Pos2) {
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: egui::PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    for event in
        [Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)]
    {
        driver.event(event);
        driver.step();
    }
    driver.run_steps(3);
}

pub(crate) fn click(driver: &mut Driver, position: egui::Pos2) {
    drag(driver, position, position);
}

/// Waits until the camera is at rest and the planet that is asked for is on screen.
pub(crate) fn settle(driver: &mut Driver) {
    driver.run_steps(3);
    if driver.state().front == TabKind::Planet {
        // The camera moves only over a planet that is drawn, and may then ask for another level.
        wait_until(driver, |driver| driver.state().scene([1280, 800], None).is_some());
        driver.state_mut().planet.draw_built_scene();
        wait_until(driver, |driver| driver.state().planet.has_built_scene());
        driver.state_mut().planet.draw_built_scene();
        wait_until(driver, |driver| driver.state().planet.is_settled());
    }
    driver.state_mut().planet.draw_built_scene();
    driver.run_steps(2);
}

/// Clicks controls by their names, one after another.
pub(crate) fn press(driver: &mut Driver, names: &[&str]) {
    for name in names {
        driver.run_steps(3);
        driver.get_by_label(name).click();
        driver.run_steps(3);
    }
}

/// Replaces the text of a field, and presses Enter.
pub(crate) fn type_into(driver: &mut Driver, name: &str, text: &str) {
    driver.get_by_role_and_label(egui::accesskit::Role::TextInput, name).focus();
    type_path(driver, Path::new(text));
}

/// Presses a key that is labelled `label`, at the position where a US keyboard has `place`.
pub(crate) fn press_at(driver: &mut Driver, label: Key, place: Key, modifiers: Modifiers) {
    for pressed in [true, false] {
        let physical_key = Some(place);
        driver.event(Event::Key { key: label, physical_key, pressed, repeat: false, modifiers });
    }
    driver.run_steps(3);
}
