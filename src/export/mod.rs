//! Writing a planet or a map. Every export can be cancelled, and replaces its file atomically.

pub(crate) mod data;
mod error;
#[cfg(feature = "viewer")]
pub(crate) mod job;
#[cfg(feature = "viewer")]
mod output;
#[cfg(feature = "viewer")]
pub(crate) mod overwrite;
#[cfg(feature = "viewer")]
mod pictures;

pub(crate) use error::ExportError;
