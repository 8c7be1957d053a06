//! Chooses the graphics back end for one run of the program, from what has failed in it and what crashed before.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use wgpu::Backend;

use super::crash_record::{StartMarker, backends_to_avoid};
use super::interrupt::before_interrupt_ends_program;
use crate::render::{BackendOrder, Candidate, GpuError};

/// If a reopened device fails again this soon, the next back end takes over.
const STABLE_DEVICE_LIFE: Duration = Duration::from_secs(60);
/// If a reopened device fails again this soon, and every back end has had its turn, the window gives up.
const MIN_DEVICE_LIFE: Duration = Duration::from_secs(2);

pub(super) struct BackendChoice {
    order: BackendOrder,
    /// Present until a back end has drawn its first picture.
    marker: Option<Arc<StartMarker>>,
    /// The first back end that was passed over, and why, until the user has been told.
    passed_over: Option<(Backend, String)>,
}

impl BackendChoice {
    /// Reads the record of crashes in `home`. With `WGPU_BACKEND` set, the record is neither read nor written.
    pub fn new(home: Option<&Path>) -> Self {
        let home = home.filter(|_| wgpu::Backends::from_env().is_none());
        let mut order = BackendOrder::from_env();
        let avoided = home.map(backends_to_avoid).unwrap_or_default();
        avoided.iter().for_each(|&backend| order.demote(backend));
        let reason = "an earlier start ended abruptly while using it";
        let passed_over = avoided.first().map(|&backend| (backend, reason.to_owned()));
        Self { order, marker: home.and_then(StartMarker::create).map(Arc::new), passed_over }
    }

    /// Keeps Ctrl-C from counting as a crash, in a command that has no handler of its own for it.
    pub fn excuse_interrupts(&self) {
        let Some(marker) = self.marker.as_ref().map(Arc::downgrade) else { return };
        before_interrupt_ends_program(move || {
            if let Some(marker) = marker.upgrade() {
                marker.remove();
            }
        });
    }

    /// Like [`BackendOrder::start_first`], but a crash counts against the back end that was being called.
    pub fn start_first<C: Candidate, T>(
        &mut self,
        find: impl Fn(Backend) -> Result<C, GpuError>,
        mut start: impl FnMut(C) -> Result<T, GpuError>,
    ) -> Result<T, GpuError> {
        let blame = |backend| self.marker.iter().for_each(|marker| marker.blame(backend));
        let find = |backend| {
            blame(backend);
            find(backend)
        };
        self.order.start_first(find, |backend, candidate| {
            blame(backend);
            start(candidate).inspect_err(|error| {
                self.passed_over.get_or_insert((backend, error.to_string()));
            })
        })
    }

    /// Ends the start, now that `backend` has drawn a picture.
    pub fn confirm(&mut self, backend: Backend) {
        if let Some(marker) = self.marker.take() {
            marker.forgive(backend);
        }
    }

    /// Ends the start with no verdict on any back end, because the program is closing in good order.
    pub fn abandon_start(&mut self) {
        self.marker = None;
    }

    /// Notes that a window's device failed, and returns whether to open another. `life` is how long the device worked:
    /// zero if it never drew a frame, and `None` if it was the window's first and did.
    pub fn retries_after_failure(&mut self, backend: Backend, life: Option<Duration>) -> bool {
        let was_last_resort = self.order.is_demoted(backend);
        let is_shorter_than = |limit| life.is_some_and(|life| life < limit);
        if is_shorter_than(STABLE_DEVICE_LIFE) {
            self.order.demote(backend);
        }
        !(was_last_resort && is_shorter_than(MIN_DEVICE_LIFE))
    }

    /// Returns, once, a warning that `in_use` stands in for another back end.
    pub fn take_warning(&mut self, in_use: Backend) -> Option<String> {
        let (backend, reason) = self.passed_over.take().filter(|(other, _)| *other != in_use)?;
        Some(format!(
            "drawing with {} instead of {}, because {reason}. Set WGPU_BACKEND to `{in_use}` or `{backend}` to choose",
            backend_title(in_use),
            backend_title(backend),
        ))
    }
}

/// A back end's name as its users know it.
pub(super) fn backend_title(backend: Backend) -> String {
    match backend {
        Backend::Dx12 => "DirectX 12".to_owned(),
        Backend::Gl => "OpenGL".to_owned(),
        other => format!("{other:?}"),
    }
}

#[cfg(test)]
mod tests {
    use Backend::{Gl, Vulkan};

    use super::*;

    impl Candidate for Backend {
        fn is_software(&self) -> bool {
            false
        }
    }

    /// The back ends that a window opens, if its devices work for these times. It stops early if the window gives up.
    fn backends_opened(lives_s: &[Option<u64>]) -> Vec<Backend> {
        let order = BackendOrder::of([Vulkan, Gl]);
        let mut choice = BackendChoice { order, marker: None, passed_over: None };
        let mut opened = vec![choice.start_first(Ok, Ok).unwrap()];
        for life_s in lives_s {
            let failed = opened[opened.len() - 1];
            if !choice.retries_after_failure(failed, life_s.map(Duration::from_secs)) {
                break;
            }
            opened.push(choice.start_first(Ok, Ok).unwrap());
        }
        opened
    }

    #[test]
    fn a_device_that_is_lost_now_and_then_keeps_its_back_end() {
        assert_eq!(backends_opened(&[None, Some(3600), Some(3600)]), [Vulkan; 4]);
    }

    #[test]
    fn a_device_that_never_draws_or_soon_fails_again_gives_way_to_the_next_back_end() {
        assert_eq!(backends_opened(&[Some(0)]), [Vulkan, Gl]);
        assert_eq!(backends_opened(&[None, Some(20)]), [Vulkan, Vulkan, Gl]);
    }

    #[test]
    fn the_window_gives_up_when_every_back_end_fails_at_once() {
        assert_eq!(backends_opened(&[Some(0); 10]), [Vulkan, Gl, Vulkan]);
    }
}
