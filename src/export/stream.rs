//! Passes over a level that make text on all cores and write it in order, a few bands at a time.

use rayon::prelude::*;

use super::{AtomicFile, ExportError};
use crate::grid::{Band, Level};
use crate::progress::Progress;

/// How many bands are held as text at once, which bounds the memory.
const BANDS_AT_ONCE: usize = 8;

pub(super) struct Stream<'a> {
    pub file: AtomicFile,
    pub bands: Vec<Band>,
    progress: &'a Progress,
    bands_done: usize,
    bands_in_all: usize,
}

impl<'a> Stream<'a> {
    pub fn new(file: AtomicFile, level: Level, passes: usize, progress: &'a Progress) -> Self {
        let bands: Vec<Band> = Band::all(level).collect();
        Self { file, progress, bands_done: 0, bands_in_all: passes * bands.len(), bands }
    }

    /// Writes what `text_of` makes of each band, which it is given with its place among the bands.
    pub fn pass(
        &mut self,
        text_of: impl Fn(usize, Band, &mut Vec<u8>) + Sync,
    ) -> Result<(), ExportError> {
        let mut texts = vec![Vec::new(); BANDS_AT_ONCE];
        for (batch, bands) in self.bands.chunks(BANDS_AT_ONCE).enumerate() {
            if self.progress.is_cancelled() {
                return Err(ExportError::Cancelled);
            }
            texts.par_iter_mut().zip(bands).enumerate().for_each(|(k, (text, &band))| {
                text.clear();
                text_of(batch * BANDS_AT_ONCE + k, band, text);
            });
            for text in &texts[..bands.len()] {
                self.file.write(text)?;
            }
            self.bands_done += bands.len();
            self.progress.set(self.bands_done as f32 / self.bands_in_all as f32);
        }
        Ok(())
    }

    /// The file, on the disk and ready to commit, unless the user cancelled while it got there.
    pub fn finish(self) -> Result<AtomicFile, ExportError> {
        self.file.sync()?;
        if self.progress.is_cancelled() { Err(ExportError::Cancelled) } else { Ok(self.file) }
    }
}
