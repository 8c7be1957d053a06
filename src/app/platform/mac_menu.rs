//! The menu bar on macOS.
//!
//! It has the standard items, except that Quit sends an event. The system's own Quit would end the program without
//! asking about unsaved work.

use std::sync::Arc;

use muda::accelerator::{Accelerator, Code, Modifiers};
use muda::{Menu, MenuEvent, MenuItem, PredefinedMenuItem as Standard, Submenu};

/// Installs the menu bar, which works until the returned menu is dropped. Call it once the event loop runs.
pub(super) fn install(on_quit: impl Fn() + Send + Sync + 'static) -> muda::Result<Menu> {
    let quit_keys = Accelerator::new(Modifiers::META, Code::KeyQ);
    let quit = MenuItem::new("Quit hexorb", true, Some(quit_keys));
    let application = Submenu::with_items(
        "hexorb",
        true,
        &[
            &Standard::about(None, None),
            &Standard::separator(),
            &Standard::services(None),
            &Standard::separator(),
            &Standard::hide(None),
            &Standard::hide_others(None),
            &Standard::show_all(None),
            &Standard::separator(),
            &quit,
        ],
    )?;
    let window = Submenu::with_items(
        "Window",
        true,
        &[&Standard::minimize(None), &Standard::maximize(None), &Standard::fullscreen(None)],
    )?;
    let menu = Menu::with_items(&[&application, &window])?;
    menu.init_for_nsapp();
    window.set_as_windows_menu_for_nsapp();
    let quit_id = quit.into_id();
    MenuEvent::set_event_handler(Some(Arc::new(move |event| {
        if event.id == quit_id {
            on_quit();
        }
    })));
    Ok(menu)
}
