//! Large memory-mapped arrays whose pages are faulted in up front.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

/// A zeroed array. Filling a large `Vec` instead spends most of its time in page faults, one per 4 KiB.
#[derive(Debug)]
pub(super) struct MappedArray<T> {
    bytes: MmapMut,
    item: PhantomData<T>,
}

/// Allocates [`MappedArray`]s, with huge pages where they help.
///
/// Huge pages fault in four times as fast as small ones, but three times as slowly in a virtual machine whose
/// host has reclaimed them. So the allocator stops asking for them after the first slow one.
#[derive(Default)]
pub(super) struct PageAllocator {
    #[cfg(target_os = "linux")]
    huge_are_slow: std::sync::atomic::AtomicBool,
}

impl PageAllocator {
    pub fn zeroed<T: Pod>(&self, len: usize) -> std::io::Result<MappedArray<T>> {
        let bytes = MmapMut::map_anon(
            len.checked_mul(size_of::<T>()).ok_or(std::io::ErrorKind::OutOfMemory)?,
        )?;
        #[cfg(target_os = "linux")]
        self.prefault(&bytes);
        Ok(MappedArray { bytes, item: PhantomData })
    }

    /// Faults the pages in on all cores. The advice is only a hint: if it fails, pages are faulted in on first
    /// use.
    #[cfg(target_os = "linux")]
    fn prefault(&self, bytes: &MmapMut) {
        use std::sync::atomic::Ordering::Relaxed;
        use std::time::{Duration, Instant};

        use memmap2::Advice;
        use rayon::prelude::*;

        const HUGE_PAGE_BYTES: usize = 1 << 21;
        const SLOW_FAULT: Duration = Duration::from_millis(2);
        if !self.huge_are_slow.load(Relaxed) {
            let _ = bytes.advise(Advice::HugePage);
        }
        (0..bytes.len()).into_par_iter().step_by(HUGE_PAGE_BYTES).for_each(|start| {
            let (started, len) = (Instant::now(), HUGE_PAGE_BYTES.min(bytes.len() - start));
            let _ = bytes.advise_range(Advice::PopulateWrite, start, len);
            if started.elapsed() > SLOW_FAULT && !self.huge_are_slow.swap(true, Relaxed) {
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
