//! The whole planet in a frame: which tiles to ask for, what to show meanwhile, and the passes in order.

use super::atlas::Atlas;
use super::frame::{Frame, Output};
use super::globe::GlobePass;
use super::halo::HaloPass;
use super::patches::tiles_in_view;
use super::solid::SolidPass;
use super::{Gpu, Scene, Subject, Target};
use crate::grid::Tile;
use crate::style::natural::SKY;

pub(crate) struct PlanetRenderer {
    frame: Frame,
    pub(super) atlas: Atlas,
    globe: GlobePass,
    halo: Option<HaloPass>,
    /// Made when a solid is first drawn, and dropped with its buffers when a globe is.
    solid: Option<SolidPass>,
    shown: Option<Subject>,
}

impl PlanetRenderer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self::with_output(gpu, format, Output::Colour)
    }

    pub(super) fn with_output(gpu: &Gpu, format: wgpu::TextureFormat, output: Output) -> Self {
        let (frame, atlas) = (Frame::new(gpu, format, output), Atlas::new(gpu));
        let halo = (output == Output::Colour).then(|| HaloPass::new(gpu, &frame));
        Self {
            globe: GlobePass::new(gpu, &frame, &atlas),
            frame,
            atlas,
            halo,
            solid: None,
            shown: None,
        }
    }

    /// What is on screen. It stays until all that is in view of the scene's subject is ready.
    pub fn shown(&self) -> Option<&Subject> {
        self.shown.as_ref()
    }

    /// Takes in finished tiles and asks for missing ones, without waiting.
    /// While some are on their way, it returns the share that is ready.
    pub fn load(&mut self, gpu: &Gpu, scene: &Scene) -> Option<f32> {
        let tiles_of = |subject: &Subject| -> Vec<Tile> {
            if subject.solid.is_some() {
                Vec::new()
            } else {
                tiles_in_view(&scene.lens(), subject.level)
            }
        };
        self.atlas.receive(gpu);
        if let Some(old) = self.shown.as_ref().filter(|&shown| *shown != scene.subject) {
            self.atlas.keep(&old.world, &tiles_of(old));
        }
        let tiles = tiles_of(&scene.subject);
        let ready = self.atlas.keep(&scene.subject.world, &tiles);
        self.atlas.request(&scene.subject.world, &tiles);
        if ready < tiles.len() && self.atlas.is_busy() {
            return Some(ready as f32 / tiles.len() as f32);
        }
        // Tiles that are missing with no worker on them found the atlas full. Letting the old
        // subject go makes room.
        let replaced =
            self.shown.replace(scene.subject.clone()).is_some_and(|old| old != scene.subject);
        (replaced && ready < tiles.len()).then(|| ready as f32 / tiles.len() as f32)
    }

    /// Waits until the scene can be drawn in full.
    pub fn load_all(&mut self, gpu: &Gpu, scene: &Scene) {
        while self.load(gpu, scene).is_some() {
            self.atlas.wait(gpu);
        }
    }

    /// Clears the target to the sky, and draws what is [`shown`](Self::shown) as the scene's camera sees it.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        target: &Target,
        scene: Option<&Scene>,
    ) {
        let [r, g, b] = SKY.map(|channel| f64::from(channel) / 255.0);
        let sky = if self.frame.output == Output::Colour {
            wgpu::Color { r, g, b, a: 1.0 }
        } else {
            wgpu::Color::TRANSPARENT
        };
        let (Some(scene), Some(shown)) = (scene, &self.shown) else {
            target.pass(encoder, wgpu::LoadOp::Clear(sky));
            return;
        };
        self.frame.update(gpu, scene);
        if let Some(model) = &shown.solid {
            let solid = self.solid.get_or_insert_with(|| SolidPass::new(gpu, &self.frame));
            solid.prepare(gpu, &self.frame, model, target.size_px);
            solid.draw(encoder, &self.frame, target, &scene.viewport, sky);
            return;
        }
        self.solid = None;
        self.globe.prepare(gpu, &self.atlas, shown, &scene.lens());
        let mut pass = target.pass(encoder, wgpu::LoadOp::Clear(sky));
        scene.viewport.apply(&mut pass);
        self.frame.bind(&mut pass);
        self.globe.draw(&mut pass, &self.atlas);
        if let Some(halo) = &self.halo {
            halo.draw(&mut pass);
        }
    }
}
