//! The desktop program: the window, its three tabs, and offscreen rendering of the same views.
//!
//! Imports run one way: `tasks`, `widgets`, `documents`, the tabs, `top_bar`, `shell`, `platform`.

mod arena;
pub(crate) mod documents;
mod panzer;
mod planet;
pub(crate) mod platform;
mod shell;
mod tab;
mod tasks;
pub(crate) mod testing;
mod top_bar;
mod widgets;

pub(crate) use panzer::PanzerLaunch;
pub(crate) use planet::{PlanetShape, PlanetView, SLAB_TILT_RAD, SolidCells};
pub(crate) use platform::native_window::WindowError;
pub(crate) use platform::offscreen::render;
pub(crate) use platform::window::open;
pub(crate) use shell::Launch;
pub(crate) use tab::TabKind;
