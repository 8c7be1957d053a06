//! The planet's wgpu passes and its camera. Nothing here knows about a window or egui.

mod atlas;
mod camera;
mod frame;
mod globe;
mod gpu;
mod halo;
mod patches;
mod planet;
mod scene;
mod solid;
mod solid_model;
mod target;
#[cfg(test)]
mod tests;
mod tile_image;

pub(crate) use camera::{Camera, Lens};
pub(crate) use gpu::{Gpu, GpuError};
pub(crate) use planet::PlanetRenderer;
pub(crate) use scene::{Marks, Scene, Subject, Viewport};
pub(crate) use solid_model::SolidModel;
pub(crate) use target::{Canvas, Target};
