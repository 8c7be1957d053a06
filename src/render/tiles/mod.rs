//! Tiles: refining them on worker threads, and keeping them on the GPU.
//!
//! A tile is refined once for each world, into a [`TileData`] on the CPU and its [ground texels](ground_texels).
//! Neither holds a colour. Its [hex texels](hex_texels) are painted from the data for each look, and its [land
//! use](land_use_texels) whenever the people change.

mod atlas;
mod cache;
mod data;
mod ground_texels;
mod hex_texels;
mod land_use_texels;
mod loaded;
mod queue;
mod source;
#[cfg(test)]
mod tests;

pub(super) use cache::{ResidentTile, TileCache, WantedTiles};
pub(super) use data::TileData;
pub(super) use ground_texels::ground_wgsl;
pub(super) use hex_texels::hexes_wgsl;
pub(super) use loaded::LoadedView;
pub(crate) use source::{Fog, TileSource, VisibleCells};
