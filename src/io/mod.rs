//! Reading files within limits, writing them atomically, progress and cancellation, and the undo history.

pub(crate) mod atomic_file;
pub(crate) mod crc;
mod file_error;
mod foreign_file;
pub(crate) mod history;
pub(crate) mod html;
pub(crate) mod image_file;
pub(crate) mod paths;
pub(crate) mod progress;
mod temporary_file;
pub(crate) mod text_file;

pub use file_error::FileError;
