//! The whole planet in a frame: the passes in order.

use super::gpu::depth_target::DepthTarget;
use super::gpu::device::Binding;
use super::loader::{Loader, ViewMesh};
use super::passes::frame::{Frame, Output, Pace};
use super::passes::globe::{GlobeLayer, GlobePass};
use super::passes::grain::Grain;
use super::passes::patch_instance::Instancer;
use super::passes::pipelines::{Kind, Pipelines};
use super::passes::sky;
use super::passes::solid::SolidPass;
use super::passes::symbol_texture::SymbolTexture;
use super::passes::tile_binding::tile_binding;
use super::passes::trees::TreePass;
use super::passes::variant::Variant;
use super::passes::works::WorksPass;
use super::{Gpu, PlanetScene, Scene, Target};
use crate::map::theme::look::Style;

/// From nearer than this, in radii, the ground or the day's sky hides every star.
const LEAST_STARS_RANGE: f64 = 0.008;

/// The nearest ground of a tilted view is at about this share of the range.
const NEAREST_TILTED: f64 = 0.35;

pub(crate) struct PlanetRenderer {
    frame: Frame,
    pub(super) loader: Loader,
    pipelines: Pipelines,
    grain: Grain,
    symbols: SymbolTexture,
    /// With the generation of the tiles' textures that it holds.
    binding: (Binding, u32),
    globe: GlobePass,
    trees: TreePass,
    works: WorksPass,
    /// Made when a solid is first drawn, and dropped with its buffers when a globe is.
    solid: Option<SolidPass>,
    /// Only while it is in use.
    depth: Option<DepthTarget>,
}

impl PlanetRenderer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, pace: Pace) -> Self {
        Self::with_output(gpu, format, Output::Colour, pace)
    }

    pub(super) fn with_output(
        gpu: &Gpu,
        format: wgpu::TextureFormat,
        output: Output,
        pace: Pace,
    ) -> Self {
        let (loader, grain) = (Loader::new(gpu), Grain::new(gpu, pace));
        let (frame, symbols) = (Frame::new(gpu, format, output, pace), SymbolTexture::new(gpu));
        let binding = tile_binding(gpu, &loader.tiles, &grain);
        let layouts = [&binding, &symbols.binding].map(|binding| binding.layout.clone());
        // With OpenGL, compiling on another thread would stop this one too.
        let ahead = pace == Pace::Live && gpu.adapter.get_info().backend != wgpu::Backend::Gl;
        Self {
            pipelines: Pipelines::new(frame.maker.clone(), layouts, ahead),
            binding: (binding, loader.tiles.generation),
            frame,
            symbols,
            loader,
            grain,
            globe: GlobePass::new(gpu),
            trees: TreePass::new(gpu),
            works: WorksPass::new(gpu),
            solid: None,
            depth: None,
        }
    }

    /// What is on screen. It stays until the scene's planet can take its place.
    pub fn shown(&self) -> Option<&PlanetScene> {
        self.loader.shown.as_ref().map(|shown| &shown.planet)
    }

    /// The tiles that the view on screen needs, and the room that there is for them.
    pub fn tiles_and_slots(&self) -> [usize; 2] {
        self.loader.tiles_and_slots()
    }

    pub fn is_fading(&self) -> bool {
        self.loader.is_fading()
    }

    /// Takes in finished tiles and asks for missing ones, without waiting.
    /// While some are on their way, it returns the share that is ready.
    pub fn load(&mut self, gpu: &Gpu, scene: &Scene) -> Option<f32> {
        self.loader.load(gpu, scene)
    }

    /// Whether the last frame had all its tiles, and nothing in it was fading.
    pub fn is_sharp(&self) -> bool {
        !self.loader.is_loading && !self.loader.is_fading()
    }

    /// Starts on the tiles that the last frame asked for, once that has been handed to the GPU.
    ///
    /// A software rasteriser's frames would take the cores that the tiles need. There this returns true: the next
    /// frame can wait for `wake`, which is called when they are made.
    pub fn start_work(&self, gpu: &Gpu, wake: impl FnOnce() + Send + 'static) -> bool {
        let Loader { tiles, is_moving, is_loading, .. } = &self.loader;
        tiles.start_work(*is_moving);
        let pauses =
            *is_loading && !is_moving && !self.loader.is_cross_fading() && gpu.is_software();
        if pauses {
            tiles.when_made(wake);
        }
        pauses
    }

    /// Waits until the scene can be drawn in full.
    pub fn load_all(&mut self, gpu: &Gpu, scene: &Scene) {
        while self.load(gpu, scene).is_some() {
            self.loader.tiles.wait(gpu);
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
        let in_colour = self.frame.maker.output == Output::Colour;
        let [r, g, b] = look.sky().map(|channel| f64::from(channel) / 255.0);
        let clear = wgpu::LoadOp::Clear(if in_colour {
            wgpu::Color { r, g, b, a: 1.0 }
        } else {
            wgpu::Color::TRANSPARENT
        });
        let Some((scene, planet)) = scene.zip(self.shown().cloned()) else {
            target.pass(encoder, clear);
            return;
        };
        if !self.loader.is_loading {
            self.pipelines.make_the_rest();
        }
        let view = scene.view_of(&planet);
        self.frame.update(gpu, scene, &view, look);
        let maker = &self.frame.maker;
        let depth_samples = match planet.solid {
            Some(_) => Some(maker.solid_samples),
            None => view.tilted.then_some(maker.ground_samples),
        };
        self.depth.take_if(|depth| {
            Some(depth.samples) != depth_samples || depth.size_px != target.size_px
        });
        if let Some(samples) = depth_samples {
            self.depth.get_or_insert_with(|| {
                DepthTarget::new(gpu, maker.format, target.size_px, samples)
            });
        }
        let mut layers = Vec::new();
        match &planet.solid {
            Some(model) => self
                .solid
                .get_or_insert_with(|| SolidPass::new(&self.frame.maker))
                .prepare(gpu, model),
            None => layers = self.prepare_globe(gpu, scene),
        }
        self.solid.take_if(|_| planet.solid.is_none());
        let has_air = in_colour && self.solid.is_none();
        let has_stars = in_colour && look.style == Style::Natural && view.range > LEAST_STARS_RANGE;
        let air =
            has_air.then(|| self.pipelines.get(Kind::Air { style: look.style, depth_samples }));
        let stars = has_stars.then(|| self.pipelines.get(Kind::Stars { depth_samples }));

        // Each layer of a cross-fade has a pass, since their surfaces may differ.
        let count = layers.len().max(1);
        for k in 0..count {
            let (is_first, is_last) = (k == 0, k + 1 == count);
            let load = if is_first { clear } else { wgpu::LoadOp::Load };
            let mut pass = match &self.depth {
                Some(depth) => depth.pass(encoder, target, load, is_last),
                None => target.pass(encoder, load),
            };
            scene.viewport.apply(&mut pass);
            self.frame.bind(&mut pass);
            if let Some(stars) = stars.as_ref().filter(|_| is_first) {
                sky::draw_stars(&mut pass, stars);
            }
            if let Some(solid) = &self.solid {
                solid.draw(&mut pass);
            } else if let Some(layer) = layers.get(k) {
                let bindings = [&self.binding.0, &self.symbols.binding];
                self.globe.draw(&mut pass, layer, bindings, |variant| {
                    self.pipelines.get(Kind::Globe(variant))
                });
            }
            // Tilted, the depth keeps it behind the mountains. From above it softens the limb.
            if let Some(air) = air.as_ref().filter(|_| if view.tilted { is_first } else { is_last })
            {
                sky::draw_air(&mut pass, air);
            }
            if is_last && in_colour && self.solid.is_none() {
                let nearest = if view.tilted { NEAREST_TILTED } else { 1.0 };
                let closest_scale = nearest * view.range / view.focal_length()
                    * f64::from(scene.viewport.pixels_per_point);
                self.works.draw(&mut pass, &self.pipelines, &view, closest_scale);
            }
            if is_last && in_colour && self.solid.is_none() && self.trees.count > 0 {
                self.trees.draw(&mut pass, &self.pipelines.get(Kind::Trees), &self.binding.0);
            }
        }
    }

    fn prepare_globe(&mut self, gpu: &Gpu, scene: &Scene) -> Vec<GlobeLayer> {
        self.loader.follow(scene);
        let tiles = &self.loader.tiles;
        if self.binding.1 != tiles.generation {
            self.binding = (tile_binding(gpu, tiles, &self.grain), tiles.generation);
        }
        let mut layers = Vec::new();
        for (ViewMesh { planet, view, decorations, patches, .. }, opacity) in
            self.loader.layers(scene.time_s)
        {
            if planet.source.look.has_symbols() {
                self.symbols.fill(gpu);
            }
            let variant = Variant::new(planet, view, *decorations);
            let instancer = Instancer {
                planet,
                view,
                tiles,
                reads_hexes: variant.reads_hexes,
                grid_level: planet.drawn_level(view),
                time_s: scene.time_s,
            };
            layers.push(self.globe.add_layer(&instancer, patches, variant, opacity));
        }
        self.globe.upload(gpu);
        self.works.prepare(gpu, scene.works.as_ref());
        if let Some(shown) = &self.loader.shown {
            self.trees.prepare(gpu, shown, tiles, scene.time_s);
        }
        if self.trees.count > 0
            || layers
                .iter()
                .flat_map(|layer| &layer.batches)
                .any(|batch| batch.variant.close || batch.variant.farmed)
        {
            self.grain.fill(gpu);
        }
        layers
    }
}
