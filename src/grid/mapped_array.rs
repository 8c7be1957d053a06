//! Large arrays whose memory is fetched in bulk.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

/// A zeroed array. Filling a `Vec` of this size spends most of its time in page faults, one for
/// every 4 KiB. Huge pages, the other remedy, were over twice as slow in a virtual machine.
#[derive(Debug)]
pub(super) struct MappedArray<T> {
    bytes: MmapMut,
    item: PhantomData<T>,
}

impl<T: Pod> MappedArray<T> {
    pub fn zeroed(len: usize) -> std::io::Result<Self> {
        let bytes = MmapMut::map_anon(
            len.checked_mul(size_of::<T>()).ok_or(std::io::ErrorKind::OutOfMemory)?,
        )?;
        #[cfg(target_os = "linux")]
        {
            use rayon::prelude::*;
            const RUN_BYTES: usize = 1 << 21;
            (0..bytes.len()).into_par_iter().step_by(RUN_BYTES).for_each(|start| {
                // Only a hint: without it the pages come one by one.
                let _ = bytes.advise_range(
                    memmap2::Advice::PopulateWrite,
                    start,
                    RUN_BYTES.min(bytes.len() - start),
                );
            });
        }
        Ok(Self { bytes, item: PhantomData })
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
