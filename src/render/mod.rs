//! The planet's wgpu passes and its camera. Nothing here knows about a window or egui.

mod atlas;
mod camera;
mod frame;
mod globe;
mod gpu;
mod halo;
mod mesh;
mod planet;
mod planet_scene;
mod relief;
mod scene;
mod solid;
mod solid_model;
mod symbol_texture;
mod target;
#[cfg(test)]
mod tests;
mod tile_image;
mod triangle;

pub(crate) use camera::{Camera, CameraView};
pub(crate) use gpu::{Gpu, GpuError};
pub(crate) use planet::PlanetRenderer;
pub(crate) use planet_scene::{PlanetScene, TileSource, VisibleCells};
pub(crate) use scene::{Decorations, Scene, Viewport};
pub(crate) use solid_model::SolidModel;
pub(crate) use target::{Canvas, Target};
