//! The desktop program: the window, its tabs, and the same frames with no window.

mod arena;
mod backdrop;
pub mod bench;
mod desktop;
#[cfg(test)]
mod desktop_tests;
mod document;
mod export_preview;
mod exporting;
mod file_controller;
mod file_picker;
mod flat_view;
#[cfg(test)]
mod fuzz;
mod help;
mod icon;
pub(crate) mod interrupt;
mod job;
mod keyboard;
mod latest;
#[cfg(test)]
mod monkey;
mod notice;
mod offscreen;
#[cfg(test)]
mod overwrite_tests;
mod painter;
mod panzer;
mod planet;
mod preference_saver;
pub(crate) mod preferences;
mod recovery;
pub(crate) mod remembered_view;
mod replace_prompt;
mod screen;
mod seed_field;
mod shell;
mod surface;
mod tab;
#[cfg(test)]
mod testing;
mod theme;
#[cfg(test)]
mod walks;
mod widgets;
mod window;

pub(crate) use offscreen::render;
pub(crate) use panzer::PanzerLaunch;
pub(crate) use planet::{PlanetView, Shape};
pub(crate) use shell::Launch;
pub(crate) use tab::TabKind;
pub(crate) use window::{WindowError, open};
