//! Filling an export's file, and putting it in its place.

use super::error::{ExportError, advance};
use crate::io::atomic_file::AtomicFile;
use crate::io::progress::Progress;

/// Runs a writer that knows no path, and names the file in its errors.
pub(super) fn fill<T>(
    file: &mut AtomicFile,
    write: impl FnOnce(&mut dyn std::io::Write) -> Result<T, ExportError>,
) -> Result<T, ExportError> {
    write(file).map_err(|error| match error {
        ExportError::Io(source) => file.error(source).into(),
        other => other,
    })
}

/// Puts a file in its place, unless the user cancelled while it was reaching the disk.
pub(super) fn commit(mut file: AtomicFile, progress: &Progress) -> Result<(), ExportError> {
    file.sync()?;
    advance(progress, 1, 1)?;
    Ok(file.commit()?)
}
