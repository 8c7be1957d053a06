//! Other systems' keyboards, and quitting.

use egui::{Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};

use super::testing::{Driver, click, command, drive, keys, press, press_at, settle};
use super::{Launch, TabKind};

fn with_a_marker() -> Driver {
    let mut driver = drive(Launch::default());
    settle(&mut driver);
    press(&mut driver, &["Notes"]);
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
    press(&mut driver, &["Edit"]);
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
fn the_icon_can_be_drawn() {
    assert!(super::icon::icon().is_some());
}
