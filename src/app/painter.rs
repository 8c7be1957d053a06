//! One frame: the planet, and egui's shapes over it. The window, `render` and the tests all come here.

use super::shell::Shell;
use crate::render::{Gpu, PlanetRenderer, Scene, Target};

pub(super) struct Painter {
    pub planet: PlanetRenderer,
    egui: egui_wgpu::Renderer,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        Self {
            planet: PlanetRenderer::new(gpu, format),
            egui: egui_wgpu::Renderer::new(&gpu.device, format, options),
        }
    }

    /// Draws whatever is ready of the shell's planet, with no waiting. Returns whether another frame is needed.
    pub fn paint_shell(
        &mut self,
        gpu: &Gpu,
        target: &Target,
        shell: &mut Shell,
        ctx: &egui::Context,
        output: &mut egui::FullOutput,
    ) -> bool {
        let scene = shell.scene(target.size_px, Some(ctx.input(|input| input.time)));
        let loading = scene.as_ref().and_then(|scene| self.planet.load(gpu, scene));
        self.paint(gpu, target, scene.as_ref(), ctx, output);
        shell.planet.note_drawn(self.planet.shown(), loading)
            || (scene.is_some() && self.planet.is_fading())
    }

    /// Draws the scene, and egui's output over it.
    pub fn paint(
        &mut self,
        gpu: &Gpu,
        target: &Target,
        scene: Option<&Scene>,
        ctx: &egui::Context,
        output: &mut egui::FullOutput,
    ) {
        for (id, deltas) in output.textures_delta.set.drain() {
            for delta in &deltas {
                self.egui.update_texture(&gpu.device, &gpu.queue, id, delta);
            }
        }
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        self.planet.draw(gpu, &mut encoder, target, scene);
        let meshes = ctx.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: target.size_px,
            pixels_per_point: output.pixels_per_point,
        };
        let uploads =
            self.egui.update_buffers(&gpu.device, &gpu.queue, &mut encoder, &meshes, &screen);
        if !meshes.is_empty() {
            self.egui.render(
                &mut target.pass(&mut encoder, wgpu::LoadOp::Load).forget_lifetime(),
                &meshes,
                &screen,
            );
        }
        gpu.queue.submit(uploads.into_iter().chain([encoder.finish()]));
        for id in output.textures_delta.free.drain() {
            self.egui.free_texture(&id);
        }
    }
}
