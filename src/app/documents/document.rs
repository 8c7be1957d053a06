//! The trait for a tab's savable content, and detection of outside changes to its file.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::io::atomic_file::{AtomicFile, WriteError};
use crate::io::text_file::ReadError;

pub(crate) trait Document: Clone + Send + 'static {
    /// The word for this kind of document in dialogs and file names, such as "world".
    const NOUN: &'static str;
    const EXTENSION: &'static str;

    /// Reads a document, and returns it with an optional warning.
    fn load(path: &Path) -> Result<(Self, Option<String>), ReadError>;

    /// Whether a file that the user opens is another program's, which the tab imports in place of loading it.
    fn is_imported(_path: &Path) -> bool {
        false
    }

    /// Whether the document's file has content that this version does not understand, and would drop on saving.
    fn has_unknown_content(&self) -> bool {
        false
    }

    /// What saving to `path` would leave out, if its extension names another program's format, as a clause for the user.
    fn omissions(&self, _path: &Path) -> Option<String> {
        None
    }

    /// Serialises the document for the file at `path`. Paths inside it are written relative to that file.
    fn bytes(&self, path: &Path) -> std::io::Result<Vec<u8>>;
}

pub(crate) fn write(document: &impl Document, path: &Path) -> Result<(), WriteError> {
    let bytes = document.bytes(path);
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

/// The file that a document was opened from or saved to.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SourceFile {
    pub path: PathBuf,
    /// The file's stamp when the document was last read or written, if known.
    pub stamp: Option<FileStamp>,
}

impl SourceFile {
    pub fn stamped_now(path: PathBuf) -> Self {
        Self { stamp: FileStamp::of(&path), path }
    }

    /// Whether saving to this file could overwrite a change made by another program.
    pub fn may_have_changed(&self) -> bool {
        FileStamp::of(&self.path).is_some_and(|now| Some(now) != self.stamp)
    }
}
