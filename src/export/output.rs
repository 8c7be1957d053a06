//! Connects the writers to atomic files: adds the path to their errors, and commits unless cancelled.

use std::path::Path;

use super::error::{ExportError, advance};
use crate::io::atomic_file::AtomicFile;
use crate::io::progress::Progress;

/// A file that is being written, and its side files. None replaces anything until all are committed.
pub(super) struct FileSet {
    main_file: AtomicFile,
    side_files: Vec<AtomicFile>,
}

/// Runs a writer on a file, and adds the file's path to any I/O error.
fn fill<T>(
    file: &mut AtomicFile,
    write: impl FnOnce(&mut AtomicFile) -> Result<T, ExportError>,
) -> Result<T, ExportError> {
    write(file).map_err(|error| match error {
        ExportError::Io(source) => file.error(source).into(),
        other => other,
    })
}

impl FileSet {
    pub fn new(path: &Path) -> Result<Self, ExportError> {
        Ok(Self { main_file: AtomicFile::create(path)?, side_files: Vec::new() })
    }

    pub fn main_file<T>(
        &mut self,
        write: impl FnOnce(&mut AtomicFile) -> Result<T, ExportError>,
    ) -> Result<T, ExportError> {
        fill(&mut self.main_file, write)
    }

    pub fn side_file(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut AtomicFile) -> Result<(), ExportError>,
    ) -> Result<(), ExportError> {
        let mut file = AtomicFile::create(path)?;
        fill(&mut file, write).map(|()| self.side_files.push(file))
    }

    /// Commits all the files, or none if one fails or the user cancels while they are being synced.
    pub fn commit(self, progress: &Progress) -> Result<(), ExportError> {
        let mut files = self.side_files;
        files.push(self.main_file);
        files.iter_mut().try_for_each(AtomicFile::sync)?;
        advance(progress, 1, 1)?;
        Ok(AtomicFile::commit_together(files)?)
    }
}

/// Replaces the file at `path` with what `write` writes, unless that fails or the user cancels.
pub(super) fn write_file<T>(
    path: &Path,
    progress: &Progress,
    write: impl FnOnce(&mut AtomicFile) -> Result<T, ExportError>,
) -> Result<T, ExportError> {
    let mut files = FileSet::new(path)?;
    let result = files.main_file(write)?;
    files.commit(progress).map(|()| result)
}
