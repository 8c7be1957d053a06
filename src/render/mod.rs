//! The planet's wgpu passes and its camera. Nothing here knows about a window or egui.

mod camera;
mod gpu;
mod light;
mod line_mesh;
mod loader;
mod lod;
mod mesh;
mod passes;
mod planet;
mod planet_scene;
mod quality;
mod roads_and_buildings;
mod scene;
mod solid;
mod sunlight;
mod surface;
#[cfg(test)]
mod tests;
mod tiles;
mod transition;
mod triangle;

pub(crate) use camera::{Camera, CameraView};
pub(crate) use gpu::backends::{self, BackendOrder, Candidate};
pub(crate) use gpu::device::{Gpu, GpuError};
pub(crate) use gpu::pipeline::{PipelineSpec, PipelineTarget};
pub(crate) use gpu::resources::ShaderResource;
pub(crate) use gpu::target::{Canvas, RenderTarget};
pub(crate) use light::{Light, Sun};
pub(crate) use passes::solid::MIN_PIECE_CELL_PT;
pub(crate) use planet::PlanetRenderer;
pub(crate) use planet_scene::{Decorations, PlanetScene};
use quality::QualityTier;
pub(crate) use quality::{Quality, RenderMode};
pub(crate) use roads_and_buildings::RoadsAndBuildings;
pub(crate) use scene::{PlanetViewport, Scene};
pub(crate) use solid::{SolidForm, SolidModel};
pub(crate) use tiles::{Fog, TileSource, VisibleCells};
