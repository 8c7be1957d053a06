//! The ways to the window's tools and dialogs. Chance alone would seldom get that far.
//!
//! A route is a list of steps, separated by ` > `.
//!
//! | Step | Action |
//! | --- | --- |
//! | `Name` | Presses the control with that label, or moves it if it is a slider |
//! | `Heading/Name` | The same, after opening the heading if the control is hidden |
//! | `Name=text` | Types into a field |
//! | `file NAME` | Answers the question for a file with one of the [`input_files`] |
//! | `key NAME` | Presses a key |
//! | `click`, `right-click`, `drag` | Uses the pointer on the map |
//! | `drawn` | Waits until the planet is drawn |

use std::time::Duration;

use egui::accesskit::Role;
use egui::{Key, PointerButton};
use egui_kittest::Node;
use egui_kittest::kittest::NodeT;
use tempfile::TempDir;

use super::Monkey;
use super::any_action::{is_usable, queue_drag, queue_typing};
use super::windows::Windows;
use crate::campaign::tests::pinned::fixture_path;

/// The least time that a route allows for a planet to be drawn, which always happens in the end.
const DRAWING_PATIENCE: Duration = Duration::from_secs(30);

/// All the routes in `routes.txt`, or with `are_starred` only those that change how the picture is drawn.
pub(super) fn routes(are_starred: bool) -> Vec<String> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/app/testing/monkey/routes.txt");
    let text = std::fs::read_to_string(path).unwrap();
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let wanted =
        lines.filter_map(|line| line.strip_prefix("* ").or((!are_starred).then_some(line)));
    wanted.map(str::to_owned).collect()
}

/// A folder with copies of the files that the routes open. The monkey saves there too.
pub(super) fn input_files() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in ["stocking-1.txt", "places-1.geojson", "azgaar-new.json", "ford.board"] {
        std::fs::copy(fixture_path(name), folder.path().join(name)).unwrap();
    }
    let shade =
        |x: u32, y: u32| u8::from(x.abs_diff(60).pow(2) + y.abs_diff(45).pow(2) < 900) * 255;
    let island = image::GrayImage::from_fn(120, 90, |x, y| image::Luma([shade(x, y)]));
    island.save(folder.path().join("island.png")).unwrap();
    folder
}

/// The main window's control with this label. Of several it is the last, since dialogs and menus come after the panel.
pub(super) fn control<'a>(windows: &'a Windows, name: &str) -> Option<Node<'a>> {
    let has_name =
        |node: &Node<'_>| node.accesskit_node().label().is_some_and(|label| label == name);
    windows.main.root().children_recursive().filter(is_usable).filter(has_name).last()
}

impl Monkey {
    /// Takes one step of a route. Returns `None` if what it needs does not appear within `patience`.
    pub(super) fn take_step(
        &mut self,
        windows: &mut Windows,
        step: &str,
        folder: &TempDir,
        patience: Duration,
    ) -> Option<()> {
        let appears = |windows: &mut Windows, name: &str| {
            windows.wait(patience, |windows| control(windows, name).is_some()).then_some(())
        };
        let is_drawn = |windows: &mut Windows| {
            windows.wait(patience.max(DRAWING_PATIENCE), Windows::are_drawn).then_some(())
        };
        let [from, to] = [(); 2].map(|()| self.map_position());
        match step {
            "drawn" => is_drawn(windows)?,
            "click" | "right-click" | "drag" => {
                is_drawn(windows)?;
                let is_right = step == "right-click";
                let button =
                    if is_right { PointerButton::Secondary } else { PointerButton::Primary };
                queue_drag(&windows.main, button, [from, if step == "drag" { to } else { from }]);
            }
            _ if let Some(name) = step.strip_prefix("key ") => {
                windows.main.key_press(Key::from_name(name).unwrap());
            }
            _ if let Some(name) = step.strip_prefix("file ") => {
                let typing = format!("Path={}", folder.path().join(name).display());
                return self.take_step(windows, &typing, folder, patience);
            }
            _ if let Some((name, text)) = step.split_once('=') => {
                appears(windows, name)?;
                queue_typing(&windows.main, &control(windows, name)?, text);
            }
            _ if let Some((heading, name)) = step.split_once('/') => {
                if control(windows, name).is_none() {
                    self.take_step(windows, heading, folder, patience)?;
                }
                return self.take_step(windows, name, folder, patience);
            }
            name => {
                appears(windows, name)?;
                let control = control(windows, name)?;
                match control.accesskit_node().role() {
                    Role::Slider => control.increment_accesskit(),
                    _ => control.click_accesskit(),
                }
            }
        }
        (0..2).for_each(|_| windows.step());
        Some(())
    }
}
