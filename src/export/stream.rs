//! Passes over a scope that make bytes on all cores and write them in order, a few parts at a time.

use rayon::prelude::*;

use super::{AtomicFile, ExportError, advance};
use crate::grid::{Part, Scope};
use crate::progress::Progress;

/// How many parts are held as bytes at once, which bounds the memory.
const PARTS_AT_ONCE: usize = 4;

pub(super) struct Stream<'a> {
    pub file: AtomicFile,
    pub parts: Vec<Part<'a>>,
    progress: &'a Progress,
    parts_done: usize,
    parts_in_all: usize,
}

impl<'a> Stream<'a> {
    pub fn new(file: AtomicFile, scope: &'a Scope, passes: usize, progress: &'a Progress) -> Self {
        let parts = scope.parts();
        Self { file, progress, parts_done: 0, parts_in_all: passes * parts.len(), parts }
    }

    /// Writes what `bytes_of` makes of each part, which it is given with its place among the parts.
    pub fn pass(
        &mut self,
        bytes_of: impl Fn(usize, Part<'a>, &mut Vec<u8>) + Sync,
    ) -> Result<(), ExportError> {
        self.pass_after(0, bytes_of)
    }

    /// A pass for the items of a JSON list, each of which starts with a comma.
    pub fn list(
        &mut self,
        items_of: impl Fn(Part<'a>, &mut Vec<u8>) + Sync,
    ) -> Result<(), ExportError> {
        self.pass_after(1, |_, part, out| items_of(part, out))
    }

    /// One batch is written while the next is made.
    fn pass_after(
        &mut self,
        mut skipped: usize,
        bytes_of: impl Fn(usize, Part<'a>, &mut Vec<u8>) + Sync,
    ) -> Result<(), ExportError> {
        let [mut made, mut making] = [(); 2].map(|()| vec![Vec::new(); PARTS_AT_ONCE]);
        for (batch, parts) in self.parts.chunks(PARTS_AT_ONCE).chain([&[][..]]).enumerate() {
            let write = || {
                made.iter_mut().filter(|bytes| !bytes.is_empty()).try_for_each(
                    |bytes: &mut Vec<u8>| {
                        self.file
                            .write(&bytes[std::mem::take(&mut skipped)..])
                            .map(|()| bytes.clear())
                    },
                )
            };
            let make = || {
                making.par_iter_mut().zip(parts).enumerate().for_each(|(k, (bytes, &part))| {
                    bytes_of(batch * PARTS_AT_ONCE + k, part, bytes)
                })
            };
            rayon::join(write, make).0?;
            std::mem::swap(&mut made, &mut making);
            self.parts_done += parts.len();
            advance(self.progress, self.parts_done, self.parts_in_all)?;
        }
        Ok(())
    }
}
