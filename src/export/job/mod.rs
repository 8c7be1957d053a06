//! An export to a file, from what is asked for to the file in its place.

mod format;
mod limits;
mod map;
mod mesh;
mod planet;
mod printing;
mod request;
mod sheet;
#[cfg(test)]
mod tests;

pub(crate) use format::Format;
pub(crate) use map::MapExport;
pub(crate) use mesh::texture_path;
pub(crate) use planet::Export;
pub(crate) use printing::Preview;
pub(crate) use request::{Request, Theme, WallFocus};
