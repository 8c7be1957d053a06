//! Exports of a planet or a map. `data` and `pictures` hold one writer for each format, and `job` runs them
//! against a file. Every export can be cancelled, and replaces its file atomically.

pub(crate) mod data;
mod error;
mod exporter;
#[cfg(feature = "viewer")]
pub(crate) mod job;
#[cfg(feature = "viewer")]
mod markdown_key;
#[cfg(feature = "viewer")]
mod output;
#[cfg(feature = "viewer")]
pub(crate) mod overwrite;
#[cfg(feature = "viewer")]
mod pictures;
#[cfg(feature = "viewer")]
mod tiled;
#[cfg(feature = "viewer")]
mod xml;

pub(crate) use error::ExportError;
pub use exporter::Exporter;
