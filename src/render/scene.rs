//! What to draw, with no GPU state in it.

use std::sync::Arc;

use glam::DVec2;

use super::{Camera, CameraView, Decorations, Light, PlanetScene, RoadsAndBuildings};
use crate::map::game::GlobePicture;

/// The rectangle of the render target that the planet is drawn in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PlanetViewport {
    pub origin_px: [u32; 2],
    pub size_px: [u32; 2],
    pub pixels_per_point: f32,
}

impl PlanetViewport {
    pub(super) fn apply(&self, pass: &mut wgpu::RenderPass<'_>) {
        let [x, y] = self.origin_px.map(|v| v as f32);
        let [width, height] = self.size_px.map(|v| v as f32);
        pass.set_viewport(x, y, width, height, 0.0, 1.0);
    }
}

/// All that one frame of the planet depends on.
#[derive(Clone)]
pub(crate) struct Scene {
    pub planet: PlanetScene,
    /// The roads, borders and buildings around the view.
    pub roads_and_buildings: Option<Arc<RoadsAndBuildings>>,
    /// The game map of the area around the view, for the paper style.
    pub game_map: Option<Arc<GlobePicture>>,
    pub camera: Camera,
    pub decorations: Decorations,
    pub light: Light,
    pub viewport: PlanetViewport,
    /// The time, for fades. With `None`, nothing fades.
    pub time_s: Option<f64>,
}

impl Scene {
    /// The camera's view, in pixels, of this scene's planet or of one that it is about to replace.
    pub fn view_of(&self, planet: &PlanetScene) -> CameraView {
        planet.camera_view(self.camera, DVec2::from(self.viewport.size_px.map(f64::from)))
    }
}
