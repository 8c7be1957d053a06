//! The planet's wgpu passes and its camera. Nothing here knows about a window or egui.

mod camera;
mod gpu;
mod loader;
mod lod;
mod mesh;
mod passes;
mod planet;
mod planet_scene;
mod scene;
mod solid_model;
mod surface;
#[cfg(test)]
mod tests;
mod tiles;
mod triangle;

pub(crate) use camera::{Camera, CameraView};
pub(crate) use gpu::device::{Gpu, GpuError};
pub(crate) use gpu::target::{Canvas, Target};
pub(crate) use passes::frame::Pace;
pub(crate) use passes::works::Works;
pub(crate) use planet::PlanetRenderer;
pub(crate) use planet_scene::PlanetScene;
pub(crate) use scene::{Decorations, Scene, Viewport};
pub(crate) use solid_model::SolidModel;
pub(crate) use tiles::{Fog, TileSource, VisibleCells};
