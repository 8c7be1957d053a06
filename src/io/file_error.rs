//! The public error of reading and writing files.

use std::error::Error;
use std::{fmt, io};

use super::atomic_file::WriteError;
use super::image_file::ImageError;
use super::text_file::ReadError;
use crate::ValueError;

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
    /// The kind of the underlying I/O error, such as `NotFound` when there is no save yet. It is `None` if
    /// the fault is in a file's contents or in a value, as with a damaged world.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io_kind
    }

    pub(crate) fn new(error: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self { error: error.into(), io_kind: None }
    }

    pub(crate) fn io(error: io::Error) -> Self {
        Self { io_kind: Some(error.kind()), error: error.into() }
    }

    pub(crate) fn read(error: ReadError) -> Self {
        Self { io_kind: error.error.io_kind, error: error.into() }
    }

    pub(crate) fn image(error: ImageError) -> Self {
        Self { io_kind: error.io_kind, error: error.into() }
    }

    pub(crate) fn write(error: WriteError) -> Self {
        Self { io_kind: Some(error.source.kind()), error: error.into() }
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
