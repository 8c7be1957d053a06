//! What a tab keeps in a file.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::io::atomic_file::{AtomicFile, WriteError};
use crate::io::text_file::ReadError;

pub(crate) trait Document: Clone + Send + 'static {
    /// What people call it.
    const NOUN: &'static str;
    const EXTENSION: &'static str;

    /// The document, and perhaps a warning.
    fn load(path: &Path) -> Result<(Self, Option<String>), ReadError>;

    /// Whether the file that it was read from has content that saving would not write back.
    fn has_unknown_content(&self) -> bool {
        false
    }

    /// The contents of its file. Paths in it are relative to `folder`.
    fn bytes(&self, folder: &Path) -> std::io::Result<Vec<u8>>;
}

pub(crate) fn write(document: &impl Document, path: &Path) -> Result<(), WriteError> {
    let bytes = document.bytes(
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new(".")),
    );
    let mut file = AtomicFile::create(path)?;
    file.write(&bytes.map_err(|error| file.error(error))?)?;
    file.commit()
}

/// Enough of a file's metadata to notice that something else has changed it.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FileStamp {
    modified: SystemTime,
    bytes: u64,
}

impl FileStamp {
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self { modified: metadata.modified().ok()?, bytes: metadata.len() })
    }
}

/// A document's own file.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SourceFile {
    pub path: PathBuf,
    /// As of the last time that the document was read from it or written to it, if that is known.
    pub stamp: Option<FileStamp>,
}

impl SourceFile {
    pub fn as_it_is_now(path: PathBuf) -> Self {
        Self { stamp: FileStamp::of(&path), path }
    }

    /// Whether saving to it could lose a change that something else has made.
    pub fn may_have_changed(&self) -> bool {
        FileStamp::of(&self.path).is_some_and(|now| Some(now) != self.stamp)
    }
}
