//! The one error of reading and writing.

use std::error::Error;
use std::{fmt, io};

use crate::ValueError;
use crate::export::ExportError;
use crate::io::atomic_file::WriteError;
use crate::io::image_file::ImageError;
use crate::io::text_file::ReadError;

/// A file could not be read or written. Its message is one line that says why.
///
/// ```
/// let error = hexorb::files::WorldFile::open("nowhere.hexorb").unwrap_err();
/// assert!(error.to_string().starts_with("cannot read nowhere.hexorb"));
/// assert_eq!(error.io_kind(), Some(std::io::ErrorKind::NotFound));
/// ```
#[derive(Debug)]
pub struct FileError {
    error: Box<dyn Error + Send + Sync>,
    io_kind: Option<io::ErrorKind>,
}

impl FileError {
    /// How the system or the writer failed, such as `NotFound` when there is no save yet. It is `None` if
    /// the fault is in a file's contents or in a value, as with a damaged world.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io_kind
    }

    pub(super) fn new(error: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self { error: error.into(), io_kind: None }
    }

    pub(super) fn io(error: io::Error) -> Self {
        Self { io_kind: Some(error.kind()), error: error.into() }
    }

    pub(super) fn read(error: ReadError) -> Self {
        Self { io_kind: error.error.io_kind, error: error.into() }
    }

    pub(super) fn image(error: ImageError) -> Self {
        Self { io_kind: error.io_kind, error: error.into() }
    }

    pub(super) fn write(error: WriteError) -> Self {
        Self { io_kind: Some(error.source.kind()), error: error.into() }
    }

    pub(super) fn export(error: ExportError) -> Self {
        match error {
            ExportError::Io(error) => Self::io(error),
            ExportError::Write(error) => Self::write(error),
            ExportError::Cancelled | ExportError::BadValue(_) => Self::new(error),
        }
    }
}

impl From<ValueError> for FileError {
    fn from(error: ValueError) -> Self {
        Self::new(error)
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl Error for FileError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.error.source()
    }
}
