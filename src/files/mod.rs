//! Saved worlds, heightmaps, and the mesh and table exports. It needs the `files` feature.
//!
//! A world made from [`Settings`](crate::world::Settings) lasts only within one version of hexorb. A
//! saved one keeps its ground in every later version, so a game that needs a lasting world saves it.

pub use crate::campaign::WorldFile;
pub use crate::export::Exporter;
pub use crate::io::FileError;
