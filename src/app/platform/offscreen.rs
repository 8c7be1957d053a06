//! Renders a tab's map without panels or a window, for `hexorb render` and the benchmarks.

use std::path::Path;

use super::backend_choice::BackendChoice;
use super::logging::USER;
use super::painter::FramePainter;
use crate::app::shell::{Launch, Shell};
use crate::app::tab::Tab;
use crate::app::widgets::notice::Notice;
use crate::app::widgets::theme;
use crate::render::{Canvas, Gpu, GpuError, RenderMode, backends};

pub(in crate::app) struct Offscreen {
    pub gpu: Gpu,
    pub canvas: Canvas,
    pub shell: Shell,
    pub painter: FramePainter,
    ctx: egui::Context,
    opened: std::time::Instant,
}

impl Offscreen {
    pub fn new(launch: Launch, size_px: [u32; 2], mode: RenderMode) -> Result<Self, GpuError> {
        Self::on(Gpu::headless()?, launch, size_px, mode)
    }

    fn on(gpu: Gpu, launch: Launch, size_px: [u32; 2], mode: RenderMode) -> Result<Self, GpuError> {
        let (canvas, ctx) = (Canvas::new(&gpu, size_px)?, egui::Context::default());
        theme::apply(&ctx);
        Ok(Self {
            painter: FramePainter::new(
                &gpu,
                Canvas::FORMAT,
                mode,
                launch.view.light.quality,
                Default::default(),
            )?,
            shell: Shell::new(launch),
            gpu,
            canvas,
            ctx,
            opened: std::time::Instant::now(),
        })
    }

    fn lay_out(
        &mut self,
        work: impl Fn(&mut dyn Tab, &egui::Context, &mut Notice),
    ) -> egui::FullOutput {
        let [width, height] = self.canvas.target.size_px.map(|side| side as f32);
        let whole = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(width, height));
        self.shell.planet.outline_panzer_map(self.shell.panzer.shown_map());
        self.shell.planet.lay_out(whole, 1.0);
        let (tab, notice) = self.shell.tab(self.shell.front);
        self.ctx.run_ui(
            egui::RawInput {
                screen_rect: Some(whole),
                max_texture_side: Some(self.gpu.device.limits().max_texture_dimension_2d as usize),
                time: Some(self.opened.elapsed().as_secs_f64()),
                ..Default::default()
            },
            |ui| {
                work(tab, ui.ctx(), notice);
                tab.map(ui, whole);
            },
        )
    }

    /// Draws a complete frame: waits for every tile in view, and then for the GPU.
    pub fn draw(&mut self) -> Result<(), GpuError> {
        let mut output = self.lay_out(|tab, _, _| tab.update_now());
        let scene = self.shell.scene(self.canvas.target.size_px, None);
        let has_loaded = self.gpu.unless_lost(|| {
            let planet = &mut self.painter.planet;
            let unfinished = scene.as_ref().filter(|scene| planet.load(&self.gpu, scene).is_some());
            unfinished.inspect(|scene| planet.load_all(&self.gpu, scene)).is_some()
        });
        if matches!(has_loaded, Ok(true)) {
            // Lay out again, because the overlays' positions depend on the terrain that has just loaded.
            output.append(self.lay_out(|_, _, _| {}));
        }
        let target = &self.canvas.target;
        self.painter.paint(&self.gpu, target, scene.as_ref(), &self.ctx, &mut output)?;
        has_loaded.and_then(|_| self.gpu.finish())
    }

    /// Draws a frame as the window does, waiting for neither tiles nor the GPU.
    pub fn draw_without_waiting(&mut self) -> Result<(), GpuError> {
        let mut output = self.lay_out(|tab, ctx, notice| tab.update(ctx, notice));
        let is_shown = self.shell.front == crate::app::TabKind::Planet;
        self.painter.paint_tab(
            &self.gpu,
            &self.canvas.target,
            &mut self.shell.planet,
            is_shown,
            &self.ctx,
            &mut output,
        )?;
        Ok(())
    }
}

/// Renders the view to RGBA pixels, row by row from the top, on the first back end that can. `home` is the folder
/// for the record of crashes.
pub(crate) fn render(
    launch: &Launch,
    size_px: [u32; 2],
    home: Option<&Path>,
) -> Result<Vec<[u8; 4]>, GpuError> {
    let mut choice = BackendChoice::new(home);
    choice.excuse_interrupts();
    let (backend, pixels) = choice.start_first(backends::headless_adapter, |adapter| {
        render_on(Gpu::new(adapter)?, launch, size_px)
    })?;
    choice.confirm(backend);
    if let Some(warning) = choice.take_warning(backend) {
        log::warn!(target: USER, "{warning}");
    }
    Ok(pixels)
}

/// Returns the device's back end, and the pixels that it drew.
fn render_on(
    gpu: Gpu,
    launch: &Launch,
    size_px: [u32; 2],
) -> Result<(wgpu::Backend, Vec<[u8; 4]>), GpuError> {
    let mut offscreen = Offscreen::on(gpu, launch.clone(), size_px, RenderMode::Still)?;
    offscreen.draw()?;
    Ok((offscreen.gpu.backend(), offscreen.canvas.read(&offscreen.gpu)?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::TabKind;

    #[test]
    #[ignore = "needs two graphics back ends; scripts/test installs software ones"]
    fn when_a_device_fails_the_next_back_end_draws_the_picture() {
        let launch = Launch { tab: TabKind::Arena, ..Default::default() };
        let (mut choice, mut failed) = (BackendChoice::new(None), None);
        let drawn = choice.start_first(backends::headless_adapter, |adapter| {
            let gpu = Gpu::new(adapter)?;
            if *failed.get_or_insert(gpu.backend()) == gpu.backend() {
                gpu.device.destroy();
            }
            render_on(gpu, &launch, [64, 48])
        });
        let (backend, pixels) = drawn.unwrap();
        assert!(Some(backend) != failed && pixels.iter().any(|&pixel| pixel != pixels[0]));
        assert!(choice.take_warning(backend).unwrap().contains("the graphics device failed"));
    }

    #[test]
    #[ignore = "needs a graphics adapter; scripts/test installs a software one"]
    fn a_lost_device_is_an_error_and_the_next_one_draws_the_same_picture() {
        for tab in [TabKind::Planet, TabKind::Panzer, TabKind::Arena] {
            let (launch, size_px) = (Launch { tab, ..Default::default() }, [640, 480]);
            let mut lost = Offscreen::new(launch, size_px, RenderMode::Interactive).unwrap();
            lost.draw().unwrap();
            let before = lost.canvas.read(&lost.gpu).unwrap();
            lost.gpu.device.destroy();
            assert!(matches!(lost.draw(), Err(GpuError::Failed(_))));

            let gpu = Gpu::headless().unwrap();
            let painter = FramePainter::new(
                &gpu,
                Canvas::FORMAT,
                RenderMode::Interactive,
                Default::default(),
                lost.painter.into_textures(),
            )
            .unwrap();
            let canvas = Canvas::new(&gpu, size_px).unwrap();
            let mut next = Offscreen { gpu, canvas, painter, ..lost };
            next.draw().unwrap();
            assert!(next.canvas.read(&next.gpu).unwrap() == before, "{tab:?}");
        }
    }
}
