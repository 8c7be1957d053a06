//! Differences between desktops: keyboard layouts, modifier keys, quitting, and the window's icon.

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};

use super::driver::{Driver, click, command, drive, keys, press, press_at, settle};
use crate::app::{Launch, TabKind};

fn with_a_marker() -> Driver {
    let mut driver = drive(Launch::default());
    settle(&mut driver);
    press(&mut driver, &["Play", "Notes"]);
    click(&mut driver, egui::pos2(766.0, 403.0));
    assert_eq!(driver.state().planet.campaign().markers.len(), 1);
    driver
}

#[test]
fn azerty_s_6_is_a_brush_while_editing_and_a_minus_elsewhere() {
    let mut driver = drive(Launch::default());
    settle(&mut driver);
    press_at(&mut driver, Key::Minus, Key::Num6, Modifiers::NONE);
    settle(&mut driver);
    let title = driver.state().title();
    assert!(title.contains("level 4"), "{title}");
    press(&mut driver, &["Change", "Ground"]);
    press_at(&mut driver, Key::Minus, Key::Num6, Modifiers::NONE);
    settle(&mut driver);
    let restore = driver.get_by_label("Restore").accesskit_node().toggled();
    press_at(&mut driver, Key::End, Key::Num1, Modifiers::NONE);
    assert_eq!(driver.get_by_label("Restore").accesskit_node().toggled(), restore);
    assert_eq!((driver.state().title(), restore), (title, Some(egui::accesskit::Toggled::True)));
}

#[test]
fn backspace_removes_the_chosen_marker() {
    let mut driver = with_a_marker();
    driver.ctx.memory_mut(|memory| memory.stop_text_input());
    keys(&mut driver, &[Key::Backspace]);
    assert!(driver.state().planet.campaign().markers.is_empty());
}

#[test]
fn the_quit_key_closes_at_once_unless_work_is_unsaved() {
    let mut driver = drive(Launch { tab: TabKind::Arena, ..Default::default() });
    command(&mut driver, Key::Q);
    assert!(driver.state().may_close());

    let mut driver = with_a_marker();
    command(&mut driver, Key::Q);
    press(&mut driver, &["Cancel"]);
    assert!(!driver.state().may_close());
    command(&mut driver, Key::Q);
    press(&mut driver, &["Discard them"]);
    assert!(driver.state().may_close());
}

#[test]
fn ctrl_with_alt_is_no_shortcut() {
    let mut driver = drive(Launch { tab: TabKind::Arena, ..Default::default() });
    for key in [Key::Num2, Key::Q] {
        press_at(&mut driver, key, key, Modifiers::COMMAND | Modifiers::ALT);
    }
    assert!(driver.state().front == TabKind::Arena && !driver.state().may_close());
}

#[test]
fn a_slow_frame_undoes_and_redoes_once_for_each_press_in_their_order() {
    let mut driver = with_a_marker();
    click(&mut driver, egui::pos2(860.0, 300.0));
    keys(&mut driver, &[Key::Escape, Key::Escape]);
    let mut markers_after = |presses: &[Key]| {
        for &key in presses {
            let (physical_key, modifiers) = (None, Modifiers::COMMAND);
            let event =
                |pressed| Event::Key { key, physical_key, pressed, repeat: false, modifiers };
            driver.input_mut().events.extend([true, false].map(event));
        }
        driver.run_steps(2);
        driver.state().planet.campaign().markers.len()
    };
    assert_eq!(markers_after(&[]), 2);
    assert_eq!(markers_after(&[Key::Z, Key::Z]), 0);
    assert_eq!(markers_after(&[Key::Y, Key::Y]), 2);
    assert_eq!(markers_after(&[Key::Z, Key::Y]), 2);
}

#[test]
fn the_icon_can_be_drawn() {
    assert!(crate::app::platform::icon::icon().is_some());
}
