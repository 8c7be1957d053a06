//! How far slow work has come, and the way to stop it.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

/// Shared between the thread that works and the one that watches.
#[derive(Default)]
pub(crate) struct Progress {
    fraction_bits: AtomicU32,
    cancelled: AtomicBool,
}

impl Progress {
    pub fn set(&self, fraction: f32) {
        self.fraction_bits.store(fraction.to_bits(), Ordering::Relaxed);
    }

    /// Sets the fraction that is done, and returns false once the work is cancelled.
    pub fn report(&self, fraction: f32) -> bool {
        self.set(fraction);
        !self.is_cancelled()
    }

    /// From 0 to 1.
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
