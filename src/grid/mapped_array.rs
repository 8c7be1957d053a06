//! Large arrays whose memory is fetched in bulk.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

/// A zeroed array. Filling a `Vec` of this size spends most of its time in page faults, one for
/// every 4 KiB.
#[derive(Debug)]
pub(super) struct MappedArray<T> {
    bytes: MmapMut,
    item: PhantomData<T>,
}

/// Makes the arrays of one piece of work.
///
/// Huge pages come four times as fast as small ones, except in a virtual machine whose host has taken them back.
/// There they come three times as slowly, so it asks for them only until one is slow.
#[derive(Default)]
pub(super) struct Pages {
    #[cfg(target_os = "linux")]
    huge_are_slow: std::sync::atomic::AtomicBool,
}

impl Pages {
    pub fn zeroed<T: Pod>(&self, len: usize) -> std::io::Result<MappedArray<T>> {
        let bytes = MmapMut::map_anon(
            len.checked_mul(size_of::<T>()).ok_or(std::io::ErrorKind::OutOfMemory)?,
        )?;
        #[cfg(target_os = "linux")]
        self.fetch(&bytes);
        Ok(MappedArray { bytes, item: PhantomData })
    }

    /// On all cores. These are only hints: without them the pages come one by one.
    #[cfg(target_os = "linux")]
    fn fetch(&self, bytes: &MmapMut) {
        use std::sync::atomic::Ordering::Relaxed;
        use std::time::{Duration, Instant};

        use memmap2::Advice;
        use rayon::prelude::*;

        const HUGE_PAGE_BYTES: usize = 1 << 21;
        const SLOW: Duration = Duration::from_millis(2);
        if !self.huge_are_slow.load(Relaxed) {
            let _ = bytes.advise(Advice::HugePage);
        }
        (0..bytes.len()).into_par_iter().step_by(HUGE_PAGE_BYTES).for_each(|start| {
            let (started, len) = (Instant::now(), HUGE_PAGE_BYTES.min(bytes.len() - start));
            let _ = bytes.advise_range(Advice::PopulateWrite, start, len);
            if started.elapsed() > SLOW && !self.huge_are_slow.swap(true, Relaxed) {
                let _ = bytes.advise(Advice::NoHugePage);
            }
        });
    }
}

impl<T: Pod> Deref for MappedArray<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.bytes)
    }
}

impl<T: Pod> DerefMut for MappedArray<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.bytes)
    }
}
