//! Paints one frame: the planet, and egui's shapes over it. The window, `hexorb render` and the tests share it.

use std::collections::HashMap;

use egui::epaint::ImageDelta;

use crate::app::planet::PlanetTab;
use crate::app::widgets::backdrop::{Backdrop, BackdropPass};
use crate::render::{Gpu, GpuError, PlanetRenderer, Quality, RenderMode, RenderTarget, Scene};

/// A copy of each of egui's textures, as a whole picture and the later patches to it. egui sends them only once, and
/// a device that replaces a lost one needs them again.
#[derive(Clone, Default)]
pub(in crate::app) struct EguiTextures(HashMap<egui::TextureId, Vec<ImageDelta>>);

pub(in crate::app) struct FramePainter {
    pub planet: PlanetRenderer,
    egui: egui_wgpu::Renderer,
    backdrop: BackdropPass,
    textures: EguiTextures,
}

impl FramePainter {
    pub fn new(
        gpu: &Gpu,
        format: wgpu::TextureFormat,
        mode: RenderMode,
        quality: Quality,
        textures: EguiTextures,
    ) -> Result<Self, GpuError> {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let (mut egui, planet) = gpu.unless_lost(|| {
            let egui = egui_wgpu::Renderer::new(&gpu.device, format, options);
            (egui, PlanetRenderer::new(gpu, format, mode, quality))
        })?;
        for (&id, deltas) in &textures.0 {
            for delta in deltas {
                egui.update_texture(&gpu.device, &gpu.queue, id, delta);
            }
        }
        gpu.check()?;
        Ok(Self { planet, egui, backdrop: BackdropPass::new(format), textures })
    }

    pub fn into_textures(self) -> EguiTextures {
        self.textures
    }

    /// Draws whatever is ready of a tab's planet, if it `is_shown`, with no waiting. Returns whether another frame is needed.
    pub fn paint_tab(
        &mut self,
        gpu: &Gpu,
        target: &RenderTarget,
        tab: &mut PlanetTab,
        is_shown: bool,
        ctx: &egui::Context,
        output: &mut egui::FullOutput,
    ) -> Result<bool, GpuError> {
        let scene = is_shown
            .then(|| tab.scene(target.size_px, Some(ctx.input(|input| input.time))))
            .flatten();
        let loading =
            gpu.unless_lost(|| scene.as_ref().and_then(|scene| self.planet.load(gpu, scene)));
        // Painting keeps egui's textures for the next device, so it comes first even if this one is lost.
        self.paint(gpu, target, scene.as_ref(), ctx, output)?;
        let unfinished = tab.note_drawn(self.planet.shown(), loading?)
            || (scene.is_some() && self.planet.is_fading());
        let ctx = ctx.clone();
        let waits_for_tiles =
            scene.is_some() && self.planet.start_work(gpu, move || ctx.request_repaint());
        Ok(unfinished && !waits_for_tiles)
    }

    /// Draws the scene, and egui's output over it.
    pub fn paint(
        &mut self,
        gpu: &Gpu,
        target: &RenderTarget,
        scene: Option<&Scene>,
        ctx: &egui::Context,
        output: &mut egui::FullOutput,
    ) -> Result<(), GpuError> {
        for (id, deltas) in output.textures_delta.set.drain() {
            let kept = self.textures.0.entry(id).or_default();
            for delta in deltas {
                self.egui.update_texture(&gpu.device, &gpu.queue, id, &delta);
                if delta.is_whole() {
                    kept.clear();
                }
                kept.push(delta);
            }
        }
        let drawn = gpu.unless_lost(|| self.draw(gpu, target, scene, ctx, output));
        for id in output.textures_delta.free.drain() {
            self.egui.free_texture(&id);
            self.textures.0.remove(&id);
        }
        drawn
    }

    fn draw(
        &mut self,
        gpu: &Gpu,
        target: &RenderTarget,
        scene: Option<&Scene>,
        ctx: &egui::Context,
        output: &mut egui::FullOutput,
    ) {
        let mut encoder = gpu.encoder("frame");
        self.planet.draw(gpu, &mut encoder, target, scene);
        let mut meshes =
            ctx.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);
        let backdrop = Backdrop::take(&mut meshes);
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: target.size_px,
            pixels_per_point: output.pixels_per_point,
        };
        let uploads =
            self.egui.update_buffers(&gpu.device, &gpu.queue, &mut encoder, &meshes, &screen);
        if !meshes.is_empty() || backdrop.is_some() {
            let pass = target.begin_pass("egui", &mut encoder, wgpu::LoadOp::Load, None, true);
            let mut pass = pass.forget_lifetime();
            if let Some((Backdrop { texture, rect }, clip)) = backdrop
                && let Some(egui_wgpu::Texture { texture: Some(texture), .. }) =
                    self.egui.texture(&texture)
            {
                let corner = egui::Pos2::from(target.size_px.map(|side| side as f32));
                let [rect_px, clip] = [rect, clip].map(|rect| rect * output.pixels_per_point);
                let clip_px = egui::Rect { min: clip.min.min(corner), max: clip.max.min(corner) };
                self.backdrop.draw(gpu, &mut pass, texture, [rect_px, clip_px]);
            }
            self.egui.render(&mut pass, &meshes, &screen);
        }
        gpu.queue.submit(uploads.into_iter().chain([encoder.finish()]));
    }
}
