//! Writing a planet or a map to files. Every export can be cancelled, and replaces its file atomically.

mod cell_json;
mod csv;
mod digits;
mod equirectangular;
mod format;
mod geojson;
mod glb;
mod hex_png;
mod obj;
pub(crate) mod overwrite;
mod pdf;
mod pdf_font;
mod placement;
mod record;
mod request;
mod stream;
mod svg;

pub(crate) use format::Format;
pub(crate) use request::{Export, MapExport, Request, Theme};

use crate::io::atomic_file::{AtomicFile, WriteError};
use crate::io::paths::{file_name, has_extension};

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExportError {
    #[error("cancelled; nothing was written")]
    Cancelled,
    #[error(transparent)]
    TooLarge(#[from] crate::ValueError),
    #[error(transparent)]
    Write(#[from] WriteError),
}

/// Notes how far the work has come, unless the user has stopped it.
fn advance(
    progress: &crate::io::progress::Progress,
    done: usize,
    all: usize,
) -> Result<(), ExportError> {
    progress.set(done as f32 / all as f32);
    if progress.is_cancelled() { Err(ExportError::Cancelled) } else { Ok(()) }
}

/// Puts a file in its place, unless the user cancelled while it was reaching the disk.
fn commit(
    mut file: AtomicFile,
    progress: &crate::io::progress::Progress,
) -> Result<(), ExportError> {
    file.sync()?;
    advance(progress, 1, 1)?;
    Ok(file.commit()?)
}
