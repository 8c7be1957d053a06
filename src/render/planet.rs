//! Draws the planet: runs the passes in order.

use std::sync::Arc;

use super::gpu::pipeline::PipelineTarget;
use super::gpu::resources::{Binding, GrowingBuffer, ShaderResource};
use super::gpu::target::{DEPTH_FORMAT, DepthBuffer};
use super::loader::SceneLoader;
use super::passes::frame::FrameUniforms;
use super::passes::game_map_texture::GameMapTexture;
use super::passes::globe::{GlobeLayer, GlobePass};
use super::passes::grain::GrainTextures;
use super::passes::houses::{self, HousePass};
use super::passes::pipelines::{PipelineCache, PipelineKind, PipelineLayouts};
use super::passes::shadows::ShadowMap;
use super::passes::solid::SolidPass;
use super::passes::trees::TreePass;
use super::passes::{lines, sky};
use super::sunlight::Sunlight;
use super::tiles::TileCache;
use super::{
    CameraView, Gpu, PlanetScene, Quality, QualityTier, RenderMode, RenderTarget,
    RoadsAndBuildings, Scene,
};
use crate::map::theme::look::Style;
use crate::world::REFERENCE_RADIUS_M;

/// At a shorter range than this, in radii, the ground or the daytime sky hides every star.
const MIN_STARS_RANGE: f64 = 0.008;
/// The nearest ground in a tilted view is at about this fraction of the camera's range.
const NEAREST_TILTED_GROUND: f64 = 0.35;

/// A board game with fewer cells than this is too angular for a round atmosphere.
const MIN_CELLS_WITH_AIR: usize = 70;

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
    mode: RenderMode,
    quality: QualityTier,
    /// The multisample count for the solid, and at full quality for the tilted globe.
    max_samples: u32,
    pub(super) loader: SceneLoader,
    pipelines: PipelineCache,
    uniforms: wgpu::Buffer,
    uniform_binding: Binding,
    grain: GrainTextures,
    game_map: GameMapTexture,
    tile_binding: Binding,
    /// The [`TileCache::generation`] of the textures in `tile_binding`.
    tile_generation: u32,
    shadows: ShadowMap,
    globe: GlobePass,
    trees: TreePass,
    houses: HousePass,
    line_vertices: GrowingBuffer,
    /// The roads and buildings that are in the buffers.
    features: Option<Arc<RoadsAndBuildings>>,
    /// The solid's pass, which is made when a solid is first shown.
    solid: Option<SolidPass>,
    depth: Option<DepthBuffer>,
    /// Whether the last frame showed the globe with all its tiles.
    drew_finished_globe: bool,
}

/// Binds the textures that `ground.wgsl` and `hexes.wgsl` read.
fn tile_binding(
    gpu: &Gpu,
    tiles: &TileCache,
    grain: &GrainTextures,
    quality: QualityTier,
) -> Binding {
    gpu.binding("tiles", &Vec::from_iter(tiles.resources().chain(grain.resources(gpu, quality))))
}

impl PlanetRenderer {
    /// `quality` is the setting that the first scene will have. Its pipelines are compiled before that scene is ready.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, mode: RenderMode, quality: Quality) -> Self {
        Self::with_output(gpu, format, FragmentOutput::Colour, mode, quality)
    }

    pub(super) fn with_output(
        gpu: &Gpu,
        format: wgpu::TextureFormat,
        output: FragmentOutput,
        mode: RenderMode,
        quality: Quality,
    ) -> Self {
        let can_multisample = [format, DEPTH_FORMAT].into_iter().all(|format| {
            gpu.adapter.get_texture_format_features(format).flags.sample_count_supported(4)
        });
        let quality = QualityTier::new(quality, mode, gpu);
        let (loader, game_map) = (SceneLoader::new(gpu), GameMapTexture::new(gpu, None));
        let grain = GrainTextures::new(gpu);
        let size_bytes = size_of::<FrameUniforms>() as u64;
        let uniforms = gpu.buffer("frame uniforms", size_bytes, wgpu::BufferUsages::UNIFORM);
        let uniform_binding = gpu.binding("frame", &[ShaderResource::Uniform(uniforms.clone())]);
        let tile_binding = tile_binding(gpu, &loader.tiles, &grain, quality);
        let shadows = ShadowMap::new(gpu, quality);
        let layouts = PipelineLayouts {
            shared: [&uniform_binding, &tile_binding, &game_map.binding].map(|b| b.layout.clone()),
            shadows: shadows.layouts(),
        };
        let mut renderer = Self {
            format,
            output,
            mode,
            quality,
            max_samples: if output == FragmentOutput::Colour && can_multisample { 4 } else { 1 },
            tile_generation: loader.tiles.generation,
            loader,
            pipelines: PipelineCache::new(
                gpu.device.clone(),
                layouts,
                quality,
                output.target(format, None),
            ),
            uniforms,
            uniform_binding,
            grain,
            game_map,
            tile_binding,
            shadows,
            globe: GlobePass::new(gpu),
            trees: TreePass::new(gpu),
            houses: HousePass::new(gpu),
            line_vertices: GrowingBuffer::new(gpu, "line vertices"),
            features: None,
            solid: None,
            depth: None,
            drew_finished_globe: false,
        };
        renderer.start_precompiling(gpu);
        renderer
    }

    fn start_precompiling(&mut self, gpu: &Gpu) {
        // With OpenGL, compiling on another thread would block this one too.
        if self.mode == RenderMode::Interactive
            && gpu.adapter.get_info().backend != wgpu::Backend::Gl
        {
            self.pipelines.start_precompiling(self.tilted_samples());
        }
    }

    /// With multisampling a software rasteriser shades hidden ground too, and a frame takes four times as long.
    fn tilted_samples(&self) -> u32 {
        if self.quality == QualityTier::Full { self.max_samples } else { 1 }
    }

    /// Replaces all that depends on the quality, if the setting now means another.
    fn follow_quality(&mut self, gpu: &Gpu, setting: Quality) {
        let quality = QualityTier::new(setting, self.mode, gpu);
        if std::mem::replace(&mut self.quality, quality) != quality {
            self.tile_binding = tile_binding(gpu, &self.loader.tiles, &self.grain, quality);
            self.shadows = ShadowMap::new(gpu, quality);
            self.pipelines = self.pipelines.at_quality(quality);
            self.solid = None;
            self.start_precompiling(gpu);
        }
    }

    /// The planet on screen. It stays until the scene's planet has enough tiles to replace it.
    pub fn shown(&self) -> Option<&PlanetScene> {
        self.loader.shown.as_ref().map(|shown| &shown.planet)
    }

    pub fn is_fading(&self) -> bool {
        self.loader.is_fading()
    }

    /// Uploads finished tiles and requests missing ones, without waiting.
    /// While any are missing, returns the fraction that is ready.
    pub fn load(&mut self, gpu: &Gpu, scene: &Scene) -> Option<f32> {
        self.follow_quality(gpu, scene.light.quality);
        let progress = self.loader.load(gpu, scene);
        let layers = self.loader.layers();
        let solids: Vec<_> = layers
            .iter()
            .filter_map(|(mesh, _)| Some((mesh.planet.solid.as_ref()?, &mesh.view)))
            .collect();
        if solids.is_empty() && self.solid.is_none() {
            return progress;
        }
        let target = self.output.target(self.format, Some(self.max_samples));
        let new = || SolidPass::new(gpu, target, self.uniform_binding.clone(), self.quality);
        progress.or(self.solid.get_or_insert_with(new).load(gpu, &solids))
    }

    /// Starts the workers on the requested tiles. Call it after the frame has been submitted.
    ///
    /// Returns true if the next frame should wait for `wake`, which is called when the tiles are ready. That is
    /// so on a software rasteriser, whose frames would take the cores that the workers need.
    pub fn start_work(&self, gpu: &Gpu, wake: impl FnOnce() + Send + 'static) -> bool {
        let SceneLoader { tiles, is_moving, is_loading, .. } = &self.loader;
        tiles.start_work(*is_moving);
        let pauses =
            *is_loading && !is_moving && !self.loader.is_in_transition() && gpu.is_software();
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
        // Work in advance waits until a finished globe has been drawn. A solid needs none of the globe's pipelines,
        // which take much memory on a software rasteriser.
        let is_finished_globe = !self.loader.is_loading && planet.solid.is_none();
        if std::mem::replace(&mut self.drew_finished_globe, is_finished_globe) && is_finished_globe
        {
            self.pipelines.resume_precompiling();
            if self.mode == RenderMode::Interactive {
                GrainTextures::generate_in_advance();
            }
        }
        let (view, growth) = (scene.view_of(&planet), self.loader.growth());
        let uniforms = FrameUniforms::new(scene, &view, &planet, growth);
        gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));

        let (layers, samples) = match self.solid.as_mut().filter(|_| planet.solid.is_some()) {
            Some(solid) => {
                let visible = planet.source.visible.as_ref();
                solid.prepare(gpu, encoder, scene, &view, growth, visible);
                (Vec::new(), Some(self.max_samples))
            }
            None => (
                self.prepare_globe(gpu, encoder, scene),
                view.tilted.then_some(self.tilted_samples()),
            ),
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
            self.bind_shared(pass);
            pass.set_bind_group(3, &self.shadows.reading.group, &[]);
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
            if is_globe_in_colour
                && is_last
                && let Some(shown) = &self.loader.shown
            {
                self.draw_on_ground(pass, &view, &shown.sunlight, scene.viewport.pixels_per_point);
            }
        }
    }

    fn bind_shared(&self, pass: &mut wgpu::RenderPass<'_>) {
        for (index, binding) in
            (0..).zip([&self.uniform_binding, &self.tile_binding, &self.game_map.binding])
        {
            pass.set_bind_group(index, &binding.group, &[]);
        }
    }

    /// Draws the ground, the buildings and the trees into one cascade of the shadow map.
    fn draw_casters(&self, pass: &mut wgpu::RenderPass<'_>, cascade: usize) {
        let pipeline = |kind| self.pipelines.get(kind, Some(1));
        self.bind_shared(pass);
        pass.set_pipeline(&pipeline(PipelineKind::GroundShadows));
        self.globe.draw_shadows(pass, cascade);
        if !self.houses.casters.is_empty() {
            pass.set_pipeline(&pipeline(PipelineKind::HouseShadows));
            self.houses.draw_shadows(pass, cascade);
        }
        if !self.trees.casters.is_empty() {
            pass.set_pipeline(&pipeline(PipelineKind::TreeShadows));
            self.trees.draw_shadows(pass, cascade);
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
        sunlight: &Sunlight,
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
                self.houses.draw(
                    pass,
                    &self.pipeline(PipelineKind::Houses),
                    features,
                    view.tilted,
                    sunlight,
                );
            }
        }
        if self.trees.cell_count > 0 {
            self.trees.draw(pass, &self.pipeline(PipelineKind::Trees));
        }
    }

    /// Uploads all that the globe's passes read, and draws its shadow map. Returns the layers to draw from the bottom up.
    fn prepare_globe(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
    ) -> Vec<GlobeLayer> {
        self.loader.follow(scene);
        self.game_map.update(gpu, scene.game_map.as_ref());
        let tiles = &self.loader.tiles;
        if std::mem::replace(&mut self.tile_generation, tiles.generation) != tiles.generation {
            self.tile_binding = tile_binding(gpu, tiles, &self.grain, self.quality);
        }
        let mut layers = Vec::new();
        for (mesh, reveal) in self.loader.layers() {
            layers.push(self.globe.add_layer(mesh, tiles, scene.time_s, reveal));
        }
        self.globe.upload(gpu);
        let uploaded = std::mem::replace(&mut self.features, scene.roads_and_buildings.clone());
        if let Some(features) = &self.features
            && !uploaded.is_some_and(|uploaded| Arc::ptr_eq(&uploaded, features))
        {
            self.line_vertices.write(gpu, &features.lines.vertices);
            self.houses.instances.write(gpu, &features.houses);
        }
        let Some(shown) = &self.loader.shown else { return layers };
        let (view, sunlight) = (&shown.view, &shown.sunlight);
        let cascades = self.shadows.prepare(gpu, view, sunlight);
        self.trees.prepare(gpu, shown, tiles, scene.time_s, cascades.as_ref(), self.quality);
        if self.trees.cell_count > 0 || layers.iter().any(GlobeLayer::needs_grain_textures) {
            self.grain.fill(gpu);
        }
        if let Some(cascades) = &cascades {
            let (features, px_per_point) =
                (self.features.as_deref(), scene.viewport.pixels_per_point);
            self.globe.prepare_shadows(gpu, shown, tiles, scene.time_s, cascades);
            self.houses.prepare_shadows(gpu, features, view, px_per_point, sunlight, cascades);
            self.shadows.draw(encoder, |pass, cascade| self.draw_casters(pass, cascade));
        }
        layers
    }
}
