//! Why an export stops.

use crate::io::atomic_file::WriteError;
use crate::io::progress::Progress;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExportError {
    #[error("cancelled; nothing was written")]
    Cancelled,
    #[error(transparent)]
    BadValue(#[from] crate::ValueError),
    /// From a writer that knows no path.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Write(#[from] WriteError),
}

/// Notes how far the work has come, unless the user has stopped it.
pub(super) fn advance(progress: &Progress, done: usize, all: usize) -> Result<(), ExportError> {
    if progress.report(done as f32 / all as f32) { Ok(()) } else { Err(ExportError::Cancelled) }
}
