//! The size of a new window, which must fit its screen, and the size to remember.

use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use crate::app::documents::preferences::WindowSize;

pub(super) const MIN_SIZE_PT: [u32; 2] = [720, 440];
/// The room that a window leaves on its screen: for its frame across, and for its title and a task bar or a dock down.
const SCREEN_MARGIN_PT: [u32; 2] = [16, 96];

/// The wanted size, or as much of it as fits a screen.
fn fitted(wanted_pt: [u32; 2], screen_pt: [u32; 2]) -> [u32; 2] {
    [0, 1].map(|k| {
        wanted_pt[k].min(screen_pt[k].saturating_sub(SCREEN_MARGIN_PT[k])).max(MIN_SIZE_PT[k])
    })
}

impl WindowSize {
    /// Returns this size, made to fit the main screen. Wayland names no main screen, and there the first one counts.
    pub(super) fn fitted_to_screen(self, event_loop: &ActiveEventLoop) -> Self {
        let screen =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let screen_pt =
            screen.map(|screen| screen.size().to_logical::<u32>(screen.scale_factor()).into());
        let screen_pt = screen_pt.filter(|size: &[u32; 2]| !size.contains(&0));
        // With no screen to go by, a size from a damaged settings file must still be one that can be drawn.
        Self { size_pt: fitted(self.size_pt, screen_pt.unwrap_or([3840, 2160])), ..self }
    }

    /// Returns the size to remember, after a window that had this one has been resized.
    pub(super) fn after_resize(self, window: &Window) -> Self {
        let size: LogicalSize<u32> = window.inner_size().to_logical(window.scale_factor());
        if window.is_minimized() == Some(true) || size.width == 0 || window.fullscreen().is_some() {
            self
        } else if window.is_maximized() {
            Self { is_maximised: true, ..self }
        } else {
            Self { size_pt: size.into(), is_maximised: false }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_shrinks_to_fit_its_screen_but_not_below_its_least_size() {
        // A 1080p screen at 100% and at 150%.
        assert_eq!(fitted([1280, 800], [1920, 1080]), [1280, 800]);
        assert_eq!(fitted([1280, 800], [1280, 720]), [1264, 624]);
        assert_eq!(fitted([1280, 800], [640, 480]), MIN_SIZE_PT);
        assert_eq!(fitted([0, u32::MAX], [1920, 1080]), [720, 984]);
    }
}
