//! Why an export stops.

use crate::io::atomic_file::WriteError;
use crate::io::progress::Progress;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExportError {
    #[error("cancelled; nothing was written")]
    Cancelled,
    #[error(transparent)]
    BadValue(#[from] crate::ValueError),
    /// An error from a writer, which does not know the file's path.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Write(#[from] WriteError),
}

/// Reports that `done` of `total` steps are finished, and fails if the user has cancelled.
pub(super) fn advance(progress: &Progress, done: usize, total: usize) -> Result<(), ExportError> {
    if progress.report(done as f32 / total as f32) { Ok(()) } else { Err(ExportError::Cancelled) }
}
