//! Encodes the chunks of a tiling on several threads, and writes them in order with bounded memory.

use std::io::Write;
use std::ops::Range;
use std::sync::mpsc::channel;

use crate::export::error::{ExportError, advance};
use crate::grid::{Tiling, TilingChunk};
use crate::io::progress::Progress;

/// Together with [`BUFFERS_PER_WORKER`], this bounds how many encoded chunks are in memory.
const MAX_WORKERS: usize = 4;
const BUFFERS_PER_WORKER: usize = 2;
/// The most cells that several chunks may encode into one buffer.
const MAX_BATCH_CELLS: usize = 8192;

pub(super) struct ChunkStream<'a> {
    pub output: &'a mut dyn Write,
    pub chunks: Vec<TilingChunk>,
    progress: &'a Progress,
    chunks_done: usize,
    chunks_total: usize,
}

impl<'a> ChunkStream<'a> {
    pub fn new(
        output: &'a mut dyn Write,
        tiling: &impl Tiling,
        passes: usize,
        progress: &'a Progress,
    ) -> Self {
        let chunks = tiling.chunks();
        Self { output, progress, chunks_done: 0, chunks_total: passes * chunks.len(), chunks }
    }

    /// Counts passes that turn out not to be needed as done.
    pub fn skip_passes(&mut self, count: usize) {
        self.chunks_done += count * self.chunks.len();
    }

    /// Makes one pass over the chunks, and writes what `bytes_of` encodes from each chunk's index and the chunk.
    pub fn pass(
        &mut self,
        bytes_of: impl Fn(usize, TilingChunk, &mut Vec<u8>) + Sync,
    ) -> Result<(), ExportError> {
        self.pass_after(0, &self.single_chunks(), &bytes_of)
    }

    /// Makes a pass in which each chunk encodes only as many of its cells as `counts` says. Chunks with few such cells
    /// share a buffer, since handing a buffer over takes longer than encoding them.
    pub fn sparse_pass(
        &mut self,
        counts: impl Iterator<Item = usize>,
        bytes_of: impl Fn(usize, TilingChunk, &mut Vec<u8>) + Sync,
    ) -> Result<(), ExportError> {
        let (mut batches, mut cells) = (Vec::<Range<usize>>::new(), 0);
        for (chunk_index, count) in counts.enumerate() {
            match batches.last_mut() {
                Some(batch) if cells + count <= MAX_BATCH_CELLS => batch.end += 1,
                _ => {
                    batches.push(chunk_index..chunk_index + 1);
                    cells = 0;
                }
            }
            cells += count;
        }
        self.pass_after(0, &batches, &bytes_of)
    }

    fn single_chunks(&self) -> Vec<Range<usize>> {
        (0..self.chunks.len()).map(|index| index..index + 1).collect()
    }

    /// Makes a pass that writes the items of a JSON list. Each starts with a comma, and the first comma is dropped.
    pub fn list(
        &mut self,
        items_of: impl Fn(TilingChunk, &mut Vec<u8>) + Sync,
    ) -> Result<(), ExportError> {
        self.pass_after(1, &self.single_chunks(), &|_, chunk, out| items_of(chunk, out))
    }

    /// Makes a pass, leaving out the first `skipped` bytes. Workers take the batches of chunks round-robin, and
    /// this thread writes their buffers in the same order and hands them back.
    fn pass_after(
        &mut self,
        mut skipped: usize,
        batches: &[Range<usize>],
        bytes_of: &(dyn Fn(usize, TilingChunk, &mut Vec<u8>) + Sync),
    ) -> Result<(), ExportError> {
        let chunks = &self.chunks;
        let count = rayon::current_num_threads().min(MAX_WORKERS).min(batches.len());
        std::thread::scope(|threads| {
            let start = |first: usize| {
                let ((send_filled, filled), (send_empty, empty)) =
                    (channel(), channel::<Vec<u8>>());
                let assigned = batches.iter().skip(first).step_by(count);
                let buffers = std::iter::repeat_n(Vec::new(), BUFFERS_PER_WORKER).chain(empty);
                // A worker stops when the writer drops its channels.
                let make = move || {
                    assigned.zip(buffers).try_for_each(|(batch, mut bytes)| {
                        bytes.clear();
                        batch.clone().for_each(|index| bytes_of(index, chunks[index], &mut bytes));
                        send_filled.send(bytes).ok()
                    })
                };
                let worker = std::thread::Builder::new().spawn_scoped(threads, make);
                worker.map(|_| (filled, send_empty))
            };
            let workers: Vec<_> = (0..count).map(start).collect::<Result<_, _>>()?;
            for ((filled, send_empty), batch) in workers.iter().cycle().zip(batches) {
                // A worker that has panicked sends nothing, and the scope passes its panic on.
                let Ok(bytes) = filled.recv() else { break };
                if !bytes.is_empty() {
                    self.output.write_all(&bytes[std::mem::take(&mut skipped)..])?;
                }
                // A worker that has finished takes nothing back.
                let _ = send_empty.send(bytes);
                self.chunks_done += batch.len();
                advance(self.progress, self.chunks_done, self.chunks_total)?;
            }
            Ok(())
        })
    }
}
