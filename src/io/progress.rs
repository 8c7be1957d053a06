//! Progress reporting and cancellation for slow work.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

/// The progress of one task, shared between the thread that works and the thread that watches or cancels.
#[derive(Default)]
pub(crate) struct Progress {
    fraction_bits: AtomicU32,
    cancelled: AtomicBool,
    #[cfg(test)]
    cancels_once_started: bool,
}

impl Progress {
    /// A progress that cancels itself at the first fraction above 0, to stop work partway without a race.
    #[cfg(test)]
    pub fn cancelled_once_started() -> Self {
        Self { cancels_once_started: true, ..Self::default() }
    }

    pub fn set(&self, fraction: f32) {
        self.fraction_bits.store(fraction.to_bits(), Ordering::Relaxed);
        #[cfg(test)]
        self.cancelled.fetch_or(self.cancels_once_started && fraction > 0.0, Ordering::Relaxed);
    }

    /// Sets the fraction that is done, and returns false once the work is cancelled.
    pub fn report(&self, fraction: f32) -> bool {
        self.set(fraction);
        !self.is_cancelled()
    }

    /// The fraction that is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.fraction_bits.load(Ordering::Relaxed))
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}
