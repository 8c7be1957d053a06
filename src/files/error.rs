//! The one error of reading and writing.

use std::error::Error;
use std::fmt;

use crate::ValueError;

/// A file could not be read or written. Its message is one line that says why.
///
/// ```
/// let error = hexorb::files::WorldFile::open("nowhere.hexorb").unwrap_err();
/// assert!(error.to_string().starts_with("cannot read nowhere.hexorb"));
/// ```
#[derive(Debug)]
pub struct FileError(Box<dyn Error + Send + Sync>);

impl FileError {
    pub(super) fn new(error: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self(error.into())
    }
}

impl From<ValueError> for FileError {
    fn from(error: ValueError) -> Self {
        Self::new(error)
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Error for FileError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.0.source()
    }
}
