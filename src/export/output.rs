//! Connects the writers to atomic files: adds the path to their errors, and commits unless cancelled.

use std::path::Path;

use super::error::{ExportError, advance};
use crate::io::atomic_file::AtomicFile;
use crate::io::progress::Progress;

/// Runs a writer on a file, and adds the file's path to any I/O error.
pub(super) fn fill<T>(
    file: &mut AtomicFile,
    write: impl FnOnce(&mut AtomicFile) -> Result<T, ExportError>,
) -> Result<T, ExportError> {
    write(file).map_err(|error| match error {
        ExportError::Io(source) => file.error(source).into(),
        other => other,
    })
}

/// Replaces the file at `path` with what `write` writes, unless that fails or the user cancels.
pub(super) fn write_file<T>(
    path: &Path,
    progress: &Progress,
    write: impl FnOnce(&mut AtomicFile) -> Result<T, ExportError>,
) -> Result<T, ExportError> {
    let mut file = AtomicFile::create(path)?;
    let result = fill(&mut file, write)?;
    commit_together(vec![file], progress).map(|()| result)
}

/// Commits all the files, or none if one fails or the user cancels while they are being synced.
pub(super) fn commit_together(
    mut files: Vec<AtomicFile>,
    progress: &Progress,
) -> Result<(), ExportError> {
    files.iter_mut().try_for_each(AtomicFile::sync)?;
    advance(progress, 1, 1)?;
    Ok(AtomicFile::commit_together(files)?)
}
