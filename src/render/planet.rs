//! The whole planet in a frame: which tiles to ask for, what to show meanwhile, and the passes in order.

use super::atlas::Atlas;
use super::frame::{Frame, Output};
use super::globe::{FadeLayer, GlobePass};
use super::halo::HaloPass;
use super::mesh::{MeshTriangle, tiles_for, visible_triangles};
use super::solid::SolidPass;
use super::{CameraView, Gpu, PlanetScene, Scene, Target};
use crate::grid::Tile;

/// How long one level or look takes to give way to the next.
const FADE_S: f64 = 0.22;

/// A planet's triangles for one view, and the tiles that they need.
struct ViewMesh {
    planet: PlanetScene,
    view: CameraView,
    triangles: Vec<MeshTriangle>,
    tiles: Vec<Tile>,
}

impl ViewMesh {
    fn new(planet: &PlanetScene, view: CameraView) -> Self {
        let triangles =
            if planet.solid.is_some() { Vec::new() } else { visible_triangles(&view, planet) };
        let tiles =
            if planet.solid.is_some() { Vec::new() } else { tiles_for(&triangles, planet.level) };
        Self { planet: planet.clone(), view, triangles, tiles }
    }

    /// Rebuilds the mesh if the view has changed.
    fn follow(&mut self, view: CameraView) {
        if self.view != view {
            *self = Self::new(&self.planet, view);
        }
    }
}

pub(crate) struct PlanetRenderer {
    frame: Frame,
    pub(super) atlas: Atlas,
    globe: GlobePass,
    halo: Option<HaloPass>,
    /// Made when a solid is first drawn, and dropped with its buffers when a globe is.
    solid: Option<SolidPass>,
    shown: Option<ViewMesh>,
    /// What was shown before, and when it began to fade.
    fading: Option<(ViewMesh, f64)>,
}

impl PlanetRenderer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self::with_output(gpu, format, Output::Colour)
    }

    pub(super) fn with_output(gpu: &Gpu, format: wgpu::TextureFormat, output: Output) -> Self {
        let frame = Frame::new(gpu, format, output);
        let atlas = Atlas::new(gpu);
        let halo = (output == Output::Colour).then(|| HaloPass::new(gpu, &frame));
        Self {
            globe: GlobePass::new(gpu),
            frame,
            atlas,
            halo,
            solid: None,
            shown: None,
            fading: None,
        }
    }

    /// What is on screen. It stays until all that is in view of the scene's planet is ready.
    pub fn shown(&self) -> Option<&PlanetScene> {
        self.shown.as_ref().map(|shown| &shown.planet)
    }

    pub fn is_fading(&self) -> bool {
        self.fading.is_some()
    }

    /// Takes in finished tiles and asks for missing ones, without waiting.
    /// While some are on their way, it returns the share that is ready.
    pub fn load(&mut self, gpu: &Gpu, scene: &Scene) -> Option<f32> {
        let view = scene.camera_view();
        self.atlas.receive(gpu);
        self.fading
            .take_if(|(_, since_s)| !scene.time_s.is_some_and(|now_s| now_s - *since_s < FADE_S));
        for mesh in self.shown.iter_mut().chain(self.fading.as_mut().map(|(mesh, _)| mesh)) {
            mesh.follow(view);
            self.atlas.keep(&mesh.planet.source, &mesh.tiles);
        }
        let next =
            (self.shown() != Some(&scene.planet)).then(|| ViewMesh::new(&scene.planet, view));
        let tiles = &next.as_ref().or(self.shown.as_ref())?.tiles;
        let ready = self.atlas.keep(&scene.planet.source, tiles);
        self.atlas.request(&scene.planet.source, tiles);
        let share = (ready < tiles.len()).then(|| ready as f32 / tiles.len() as f32);
        if share.is_some() && self.atlas.is_busy() {
            return share;
        }
        // Tiles that are missing with no worker on them found the atlas full. Letting the old
        // planet go frees slots.
        let old = self.shown.replace(next?);
        let globes = |old: &ViewMesh| {
            share.is_none() && old.planet.solid.is_none() && scene.planet.solid.is_none()
        };
        self.fading = old.filter(globes).zip(scene.time_s);
        share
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
        let look = self.shown().map(|shown| shown.source.look).unwrap_or_default();
        let [r, g, b] = look.sky().map(|channel| f64::from(channel) / 255.0);
        let sky = if self.frame.output == Output::Colour {
            wgpu::Color { r, g, b, a: 1.0 }
        } else {
            wgpu::Color::TRANSPARENT
        };
        let (Some(scene), Some(shown)) = (scene, &mut self.shown) else {
            target.pass(encoder, wgpu::LoadOp::Clear(sky));
            return;
        };
        let view = scene.camera_view();
        self.frame.update(gpu, scene, &view, look);
        if let Some(model) = &shown.planet.solid {
            let solid = self.solid.get_or_insert_with(|| SolidPass::new(gpu, &self.frame));
            solid.prepare(gpu, &self.frame, model, target.size_px);
            solid.draw(encoder, &self.frame, target, &scene.viewport, sky);
            return;
        }
        self.solid = None;
        shown.follow(view);
        let under = self.fading.as_ref().map(|(old, _)| (old, 1.0));
        let opacity = self
            .fading
            .as_ref()
            .zip(scene.time_s)
            .map_or(1.0, |((_, since_s), now_s)| (now_s - since_s) / FADE_S);
        let layers = under.into_iter().chain((opacity > 0.0).then_some((&*shown, opacity))).map(
            |(mesh, opacity)| FadeLayer {
                source: &mesh.planet.source,
                triangles: &mesh.triangles,
                pentagons: scene.decorations.pentagons,
                opacity,
            },
        );
        self.globe.prepare(gpu, &self.frame, &self.atlas, &layers.collect::<Vec<_>>());

        let mut pass = target.pass(encoder, wgpu::LoadOp::Clear(sky));
        scene.viewport.apply(&mut pass);
        self.frame.bind(&mut pass);
        // Mountains stand in front of the sky, and a smooth limb is softened by it.
        if view.tilted
            && let Some(halo) = &self.halo
        {
            halo.draw(&mut pass);
        }
        self.globe.draw(&mut pass, &self.atlas);
        if !view.tilted
            && let Some(halo) = &self.halo
        {
            halo.draw(&mut pass);
        }
    }
}
