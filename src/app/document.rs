//! What a tab keeps in a file.

use std::path::Path;

use crate::io::atomic_file::{AtomicFile, WriteError};
use crate::io::text_file::ReadError;

pub(super) trait Document: Clone + Send + 'static {
    /// What people call it.
    const NOUN: &'static str;
    const EXTENSION: &'static str;

    /// The document, and perhaps a warning.
    fn load(path: &Path) -> Result<(Self, Option<String>), ReadError>;

    /// The file that it makes in a folder.
    fn bytes(&self, folder: &Path) -> std::io::Result<Vec<u8>>;
}

pub(super) fn write(document: &impl Document, path: &Path) -> Result<(), WriteError> {
    let bytes = document.bytes(
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new(".")),
    );
    let mut file = AtomicFile::create(path)?;
    file.write(&bytes.map_err(|error| file.error(error))?)?;
    file.commit()
}

/// When a file was last written.
pub(super) fn modified(path: &Path) -> Option<std::time::SystemTime> {
    path.metadata().ok()?.modified().ok()
}
