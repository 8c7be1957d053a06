//! Draws the planet: runs the passes in order.

use std::sync::Arc;

use super::gpu::device::{Binding, GrowingBuffer, ShaderResource};
use super::gpu::pipeline::PipelineTarget;
use super::gpu::target::{DEPTH_FORMAT, DepthBuffer};
use super::loader::SceneLoader;
use super::passes::frame::FrameUniforms;
use super::passes::game_map_texture::GameMapTexture;
use super::passes::globe::{GlobeLayer, GlobePass};
use super::passes::grain::GrainTextures;
use super::passes::houses::{self, HousePass};
use super::passes::pipelines::{PipelineCache, PipelineKind};
use super::passes::solid::SolidPass;
use super::passes::trees::TreePass;
use super::passes::{lines, sky};
use super::tiles::TileCache;
use super::{CameraView, Gpu, PlanetScene, RenderTarget, RoadsAndBuildings, Scene};
use crate::map::theme::look::Style;
use crate::world::REFERENCE_RADIUS_M;

/// At a shorter range than this, in radii, the ground or the daytime sky hides every star.
const MIN_STARS_RANGE: f64 = 0.008;
/// The nearest ground in a tilted view is at about this fraction of the camera's range.
const NEAREST_TILTED_GROUND: f64 = 0.35;

/// A board game with fewer cells than this is too angular for a round atmosphere.
const MIN_CELLS_WITH_AIR: usize = 70;

/// Whether frames must keep up with a user.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RenderMode {
    Interactive,
    /// A single picture, for which quality matters more than speed.
    Still,
}

/// What the passes write to each pixel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FragmentOutput {
    Colour,
    /// A number that identifies the cell, for testing what is picked against what is drawn.
    #[cfg(test)]
    Id,
}

impl FragmentOutput {
    fn target(self, format: wgpu::TextureFormat, depth_samples: Option<u32>) -> PipelineTarget {
        let fragment_entry_point = if self == Self::Colour { "colour" } else { "id" };
        PipelineTarget { format, depth_samples, fragment_entry_point }
    }
}

pub(crate) struct PlanetRenderer {
    format: wgpu::TextureFormat,
    output: FragmentOutput,
    /// The multisample count for the solid.
    solid_samples: u32,
    /// The multisample count for the tilted globe.
    tilted_samples: u32,
    pub(super) loader: SceneLoader,
    pipelines: PipelineCache,
    uniforms: wgpu::Buffer,
    uniform_binding: Binding,
    grain: GrainTextures,
    game_map: GameMapTexture,
    tile_binding: Binding,
    /// The [`TileCache::generation`] of the textures in `tile_binding`.
    tile_generation: u32,
    globe: GlobePass,
    trees: TreePass,
    houses: HousePass,
    line_vertices: GrowingBuffer,
    /// The roads and buildings that are in the buffers.
    features: Option<Arc<RoadsAndBuildings>>,
    /// The solid's pass, which is made when a solid is first shown.
    solid: Option<SolidPass>,
    is_software_window: bool,
    depth: Option<DepthBuffer>,
}

/// Binds the textures that `ground.wgsl` and `hexes.wgsl` read.
fn tile_binding(gpu: &Gpu, tiles: &TileCache, grain: &GrainTextures) -> Binding {
    gpu.binding("tiles", &Vec::from_iter(tiles.resources().chain(grain.resources(gpu))))
}

impl PlanetRenderer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, mode: RenderMode) -> Self {
        Self::with_output(gpu, format, FragmentOutput::Colour, mode)
    }

    pub(super) fn with_output(
        gpu: &Gpu,
        format: wgpu::TextureFormat,
        output: FragmentOutput,
        mode: RenderMode,
    ) -> Self {
        let (is_interactive, is_colour) =
            (mode == RenderMode::Interactive, output == FragmentOutput::Colour);
        let can_multisample = [format, DEPTH_FORMAT].into_iter().all(|format| {
            gpu.adapter.get_texture_format_features(format).flags.sample_count_supported(4)
        });
        let solid_samples = if is_colour && can_multisample { 4 } else { 1 };
        // With multisampling a software rasteriser shades hidden ground too, and a frame takes four times as long.
        let tilted_samples = if gpu.is_software() && is_interactive { 1 } else { solid_samples };

        let (loader, game_map) = (SceneLoader::new(gpu), GameMapTexture::new(gpu, None));
        let grain = GrainTextures::new(gpu, is_interactive);
        let size_bytes = size_of::<FrameUniforms>() as u64;
        let uniforms = gpu.buffer("frame uniforms", size_bytes, wgpu::BufferUsages::UNIFORM);
        let uniform_binding = gpu.binding("frame", &[ShaderResource::Uniform(uniforms.clone())]);
        let tile_binding = tile_binding(gpu, &loader.tiles, &grain);
        let layouts =
            [&uniform_binding, &tile_binding, &game_map.binding].map(|b| b.layout.clone());
        let target = output.target(format, None);
        let mut pipelines = PipelineCache::new(gpu.device.clone(), layouts, target);
        // With OpenGL, compiling on another thread would block this one too.
        if is_interactive && gpu.adapter.get_info().backend != wgpu::Backend::Gl {
            pipelines.start_precompiling(tilted_samples);
        }
        Self {
            format,
            output,
            solid_samples,
            tilted_samples,
            tile_generation: loader.tiles.generation,
            loader,
            pipelines,
            uniforms,
            uniform_binding,
            grain,
            game_map,
            tile_binding,
            globe: GlobePass::new(gpu),
            trees: TreePass::new(gpu),
            houses: HousePass::new(gpu),
            line_vertices: GrowingBuffer::new(gpu, "line vertices"),
            features: None,
            solid: None,
            is_software_window: gpu.is_software() && is_interactive,
            depth: None,
        }
    }

    /// The planet on screen. It stays until the scene's planet has enough tiles to replace it.
    pub fn shown(&self) -> Option<&PlanetScene> {
        self.loader.shown.as_ref().map(|shown| &shown.planet)
    }

    /// The number of tiles that the view on screen needs, and the number that the cache can hold.
    pub fn tiles_and_slots(&self) -> [usize; 2] {
        [self.loader.shown_tile_count(), self.loader.tiles.slots()]
    }

    pub fn is_fading(&self) -> bool {
        self.loader.is_fading()
    }

    /// Uploads finished tiles and requests missing ones, without waiting.
    /// While any are missing, returns the fraction that is ready.
    pub fn load(&mut self, gpu: &Gpu, scene: &Scene) -> Option<f32> {
        let progress = self.loader.load(gpu, scene);
        let shown = self.loader.shown.as_ref();
        let Some((model, view)) =
            shown.and_then(|shown| Some((shown.planet.solid.as_ref()?, &shown.view)))
        else {
            self.solid.iter_mut().for_each(SolidPass::clear);
            return progress;
        };
        let target = self.output.target(self.format, Some(self.solid_samples));
        let new =
            || SolidPass::new(gpu, target, self.uniform_binding.clone(), self.is_software_window);
        progress.or(self.solid.get_or_insert_with(new).load(gpu, model, view))
    }

    /// Whether the last frame had all its tiles, and nothing in it was fading.
    pub fn is_sharp(&self) -> bool {
        !self.loader.is_loading && !self.loader.is_fading()
    }

    /// Starts the workers on the requested tiles. Call it after the frame has been submitted.
    ///
    /// Returns true if the next frame should wait for `wake`, which is called when the tiles are ready. That is
    /// so on a software rasteriser, whose frames would take the cores that the workers need.
    pub fn start_work(&self, gpu: &Gpu, wake: impl FnOnce() + Send + 'static) -> bool {
        let SceneLoader { tiles, is_moving, is_loading, .. } = &self.loader;
        tiles.start_work(*is_moving);
        let pauses =
            *is_loading && !is_moving && !self.loader.is_cross_fading() && gpu.is_software();
        if pauses {
            tiles.when_idle(wake);
        }
        pauses
    }

    /// Waits until the scene can be drawn in full.
    pub fn load_all(&mut self, gpu: &Gpu, scene: &Scene) {
        while self.load(gpu, scene).is_some() {
            if self.loader.is_loading {
                self.loader.tiles.wait(gpu);
            } else {
                self.solid.iter().for_each(SolidPass::wait);
            }
        }
    }

    /// Clears the target to the sky, and draws what is [`shown`](Self::shown) as the scene's camera sees it.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        target: &RenderTarget,
        scene: Option<&Scene>,
    ) {
        let look = self.shown().map(|shown| shown.source.look).unwrap_or_default();
        let is_colour = self.output == FragmentOutput::Colour;
        let [r, g, b] = look.sky().map(|channel| f64::from(channel) / 255.0);
        let sky =
            if is_colour { wgpu::Color { r, g, b, a: 1.0 } } else { wgpu::Color::TRANSPARENT };
        let Some((scene, planet)) = scene.zip(self.shown().cloned()) else {
            target.begin_pass("clear", encoder, wgpu::LoadOp::Clear(sky), None, true);
            return;
        };
        // A solid needs none of the globe's pipelines, which take much memory on a software rasteriser.
        if !self.loader.is_loading && planet.solid.is_none() {
            self.pipelines.resume_precompiling();
        }
        let view = scene.view_of(&planet);
        let uniforms = FrameUniforms::new(scene, &view, look.style, planet.solid.as_deref());
        gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));

        let (layers, samples) = match self.solid.as_mut().filter(|_| planet.solid.is_some()) {
            Some(solid) => {
                let visible = planet.source.visible.as_ref();
                solid.prepare(gpu, encoder, &view, scene.viewport.pixels_per_point, visible);
                (Vec::new(), Some(self.solid_samples))
            }
            None => (self.prepare_globe(gpu, scene), view.tilted.then_some(self.tilted_samples)),
        };
        self.depth
            .take_if(|depth| Some(depth.samples) != samples || depth.size_px != target.size_px);
        if let (None, Some(samples)) = (&self.depth, samples) {
            self.depth = Some(DepthBuffer::new(gpu, self.format, target.size_px, samples));
        }

        let is_globe_in_colour = is_colour && planet.solid.is_none();
        let has_air = planet.solid.as_ref().is_none_or(|solid| {
            solid.is_board_game()
                && solid.slab().is_none()
                && solid.grid().cell_count() >= MIN_CELLS_WITH_AIR
        });
        let has_stars = is_colour && look.style == Style::Natural && view.range > MIN_STARS_RANGE;
        // Each layer of a cross-fade has its own render pass, since their depths may differ.
        let pass_count = layers.len().max(1);
        for k in 0..pass_count {
            let (is_first, is_last) = (k == 0, k + 1 == pass_count);
            let load = if is_first { wgpu::LoadOp::Clear(sky) } else { wgpu::LoadOp::Load };
            let pass =
                &mut target.begin_pass("planet", encoder, load, self.depth.as_ref(), is_last);
            scene.viewport.apply(pass);
            pass.set_bind_group(0, &self.uniform_binding.group, &[]);
            pass.set_bind_group(1, &self.tile_binding.group, &[]);
            pass.set_bind_group(2, &self.game_map.binding.group, &[]);
            if has_stars && is_first {
                sky::draw_stars(pass, &self.pipeline(PipelineKind::Stars));
            }
            if let Some(layer) = layers.get(k) {
                self.globe.draw(pass, layer, |variant| self.pipeline(PipelineKind::Globe(variant)));
            }
            // In a tilted view the depth test keeps the air behind mountains. From above it goes over the limb.
            let draws_air = if view.tilted { is_first } else { is_last };
            if is_colour && has_air && draws_air {
                sky::draw_air(pass, &self.pipeline(PipelineKind::Air));
            }
            if let Some(solid) = self.solid.as_mut().filter(|_| planet.solid.is_some()) {
                solid.draw(gpu, pass, is_colour);
            }
            if is_globe_in_colour && is_last {
                self.draw_on_ground(pass, &view, scene.viewport.pixels_per_point);
            }
        }
    }

    fn pipeline(&self, kind: PipelineKind) -> wgpu::RenderPipeline {
        self.pipelines.get(kind, self.depth.as_ref().map(|depth| depth.samples))
    }

    /// Draws roads, borders, buildings and trees.
    fn draw_on_ground(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        view: &CameraView,
        px_per_point: f32,
    ) {
        if let Some(features) = &self.features {
            let nearest = view.range * if view.tilted { NEAREST_TILTED_GROUND } else { 1.0 };
            let rad_per_point = nearest / view.focal_length() * f64::from(px_per_point);
            let strips = features.lines.strips.iter();
            let mut strips =
                strips.filter(|strip| strip.is_visible(view, rad_per_point)).peekable();
            if strips.peek().is_some() {
                lines::draw(pass, &self.pipeline(PipelineKind::Lines), &self.line_vertices, strips);
            }
            let is_near = rad_per_point * REFERENCE_RADIUS_M < houses::MAX_METRES_PER_POINT;
            if is_near && !features.houses.is_empty() {
                self.houses.draw(pass, &self.pipeline(PipelineKind::Houses), features, view.tilted);
            }
        }
        if self.trees.cell_count > 0 {
            self.trees.draw(pass, &self.pipeline(PipelineKind::Trees));
        }
    }

    /// Uploads all that the globe's passes read, and returns the layers to draw from the bottom up.
    fn prepare_globe(&mut self, gpu: &Gpu, scene: &Scene) -> Vec<GlobeLayer> {
        self.loader.follow(scene);
        self.game_map.update(gpu, scene.game_map.as_ref());
        let tiles = &self.loader.tiles;
        if std::mem::replace(&mut self.tile_generation, tiles.generation) != tiles.generation {
            self.tile_binding = tile_binding(gpu, tiles, &self.grain);
        }
        let mut layers = Vec::new();
        for (mesh, opacity) in self.loader.layers(scene.time_s) {
            layers.push(self.globe.add_layer(mesh, tiles, scene.time_s, opacity));
        }
        self.globe.upload(gpu);
        let uploaded = std::mem::replace(&mut self.features, scene.roads_and_buildings.clone());
        if let Some(features) = &self.features
            && !uploaded.is_some_and(|uploaded| Arc::ptr_eq(&uploaded, features))
        {
            self.line_vertices.write(gpu, &features.lines.vertices);
            self.houses.instances.write(gpu, &features.houses);
        }
        if let Some(shown) = &self.loader.shown {
            self.trees.prepare(gpu, shown, tiles, scene.time_s);
        }
        if self.trees.cell_count > 0 || layers.iter().any(GlobeLayer::needs_grain_textures) {
            self.grain.fill(gpu);
        }
        layers
    }
}
