//! The error type of every command: a one-line message and an exit status.

use crate::ValueError;
use crate::app::WindowError;
use crate::export::ExportError;
use crate::io::atomic_file::WriteError;
use crate::io::image_file::ImageError;
use crate::io::text_file::ReadError;
use crate::render::GpuError;

pub(super) enum Failure {
    /// The command could not do its work. The exit status is 1.
    Failed(String),
    /// The arguments were invalid. The exit status is 2.
    Usage(String),
}

impl From<ValueError> for Failure {
    fn from(error: ValueError) -> Self {
        Self::Usage(error.to_string())
    }
}

impl From<ExportError> for Failure {
    fn from(error: ExportError) -> Self {
        match error {
            ExportError::BadValue(error) => error.into(),
            error => Self::Failed(error.to_string()),
        }
    }
}

macro_rules! failures {
    ($($error:ty),*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::Failed(error.to_string())
            }
        }
    )*};
}
failures!(GpuError, ImageError, ReadError, WindowError, WriteError);
