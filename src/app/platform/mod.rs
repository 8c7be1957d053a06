//! The window and its event loop, and the same frames drawn with no window.

pub(crate) mod icon;
pub(crate) mod interrupt;
pub(crate) mod logging;
pub(crate) mod native_window;
pub(crate) mod offscreen;
mod painter;
mod preference_saver;
mod surface;
pub(crate) mod window;
mod window_size;
