//! Passes over a cell set that make bytes on several cores and write them in order, a few chunks at a time.

use std::io::Write;
use std::sync::mpsc::channel;

use crate::export::error::{ExportError, advance};
use crate::grid::{CellSet, Chunk};
use crate::io::progress::Progress;

/// These bound the memory.
const MOST_WORKERS: usize = 4;
const BUFFERS_EACH: usize = 2;

pub(super) struct Stream<'a> {
    pub output: &'a mut dyn Write,
    pub chunks: Vec<Chunk<'a>>,
    progress: &'a Progress,
    chunks_done: usize,
    chunks_in_all: usize,
}

impl<'a> Stream<'a> {
    pub fn new(
        output: &'a mut dyn Write,
        cell_set: &'a CellSet,
        passes: usize,
        progress: &'a Progress,
    ) -> Self {
        let chunks = cell_set.chunks();
        Self { output, progress, chunks_done: 0, chunks_in_all: passes * chunks.len(), chunks }
    }

    /// Writes what `bytes_of` makes of each chunk, which it is given with its place among the chunks.
    pub fn pass(
        &mut self,
        bytes_of: impl Fn(usize, Chunk<'a>, &mut Vec<u8>) + Sync,
    ) -> Result<(), ExportError> {
        self.pass_after(0, bytes_of)
    }

    /// A pass for the items of a JSON list, each of which starts with a comma.
    pub fn list(
        &mut self,
        items_of: impl Fn(Chunk<'a>, &mut Vec<u8>) + Sync,
    ) -> Result<(), ExportError> {
        self.pass_after(1, |_, chunk, out| items_of(chunk, out))
    }

    /// The workers take the chunks in turn, and this thread writes them in the same turn and hands the buffers back.
    fn pass_after(
        &mut self,
        mut skipped: usize,
        bytes_of: impl Fn(usize, Chunk<'a>, &mut Vec<u8>) + Sync,
    ) -> Result<(), ExportError> {
        let (chunks, bytes_of) = (&self.chunks, &bytes_of);
        let count = rayon::current_num_threads().min(MOST_WORKERS).min(chunks.len());
        std::thread::scope(|threads| {
            let start = |first: usize| {
                let ((send_filled, filled), (send_empty, empty)) =
                    (channel(), channel::<Vec<u8>>());
                let own = chunks.iter().enumerate().skip(first).step_by(count);
                let buffers = std::iter::repeat_n(Vec::new(), BUFFERS_EACH).chain(empty);
                // It stops once the writer has.
                let make = move || {
                    own.zip(buffers).try_for_each(|((place, &chunk), mut bytes)| {
                        bytes.clear();
                        bytes_of(place, chunk, &mut bytes);
                        send_filled.send(bytes).ok()
                    })
                };
                std::thread::Builder::new()
                    .spawn_scoped(threads, make)
                    .map(|_| (filled, send_empty))
            };
            let workers: Vec<_> = (0..count).map(start).collect::<Result<_, _>>()?;
            for (filled, send_empty) in workers.iter().cycle().take(chunks.len()) {
                // A worker that has panicked sends nothing, and the scope passes its panic on.
                let Ok(bytes) = filled.recv() else { break };
                if !bytes.is_empty() {
                    self.output.write_all(&bytes[std::mem::take(&mut skipped)..])?;
                }
                // A worker that has finished takes nothing back.
                let _ = send_empty.send(bytes);
                self.chunks_done += 1;
                advance(self.progress, self.chunks_done, self.chunks_in_all)?;
            }
            Ok(())
        })
    }
}
