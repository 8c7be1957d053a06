//! The window and its event loop, and the same frames drawn with no window.

mod backend_choice;
mod crash_record;
pub(crate) mod icon;
pub(crate) mod interrupt;
pub(crate) mod logging;
#[cfg(target_os = "macos")]
mod mac_menu;
pub(crate) mod native_window;
pub(crate) mod offscreen;
mod painter;
mod preference_saver;
mod surface;
pub(crate) mod window;
mod window_size;
