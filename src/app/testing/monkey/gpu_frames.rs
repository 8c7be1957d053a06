//! Draws every frame of a test harness on the GPU, as a window does, and panics on any error from wgpu.

use egui::{Context, FullOutput};

use crate::app::Launch;
use crate::app::planet::PlanetTab;
use crate::app::platform::offscreen::Offscreen;
use crate::render::{Canvas, RenderMode};

/// At this scale a whole window has 320 × 200 pixels, which a software rasteriser draws quickly.
pub(super) const PIXELS_PER_POINT: f32 = 0.25;

/// Takes the shapes and the textures of each frame before the harness discards them.
#[derive(Default)]
struct LastFrame {
    output: FullOutput,
    /// `None` once the frame has been drawn.
    size_px: Option<[u32; 2]>,
}

impl egui::Plugin for LastFrame {
    fn debug_name(&self) -> &'static str {
        "last frame"
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        self.output.textures_delta.append(std::mem::take(&mut output.textures_delta));
        self.output.shapes = std::mem::take(&mut output.shapes);
        self.output.pixels_per_point = output.pixels_per_point;
        let size = ctx.viewport_rect().size() * output.pixels_per_point;
        self.size_px = Some([size.x, size.y].map(|side| side.round() as u32));
    }
}

impl Drop for LastFrame {
    fn drop(&mut self) {
        self.output.textures_delta.clear();
    }
}

/// One window's graphics device, canvas and painter.
pub(super) struct GpuFrames(Offscreen);

impl GpuFrames {
    pub fn new() -> Self {
        Self(Offscreen::new(Launch::default(), [320, 200], RenderMode::Interactive).unwrap())
    }

    /// Draws the frame that has just ended. Call it at the start of each frame, since a harness lends its state only then.
    pub fn draw_last(&mut self, ctx: &Context, planet: &mut PlanetTab, is_shown: bool) {
        ctx.add_plugin(LastFrame::default());
        let taken = ctx.with_plugin(|last: &mut LastFrame| {
            Some((last.size_px.take()?, std::mem::take(&mut last.output)))
        });
        let Some((size_px, mut output)) = taken.flatten() else { return };
        let Offscreen { gpu, canvas, painter, .. } = &mut self.0;
        if canvas.target.size_px != size_px {
            *canvas = Canvas::new(gpu, size_px).unwrap();
        }
        let drawn = painter.paint_tab(gpu, &canvas.target, planet, is_shown, ctx, &mut output);
        if let Err(error) = drawn.and_then(|_| gpu.finish()) {
            panic!("wgpu refused a frame: {error}");
        }
    }
}

/// The target's format is not the one that the pipelines were made for, which only validation at a draw call finds.
#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
#[should_panic(expected = "wgpu refused a frame: the graphics device failed: Validation Error")]
fn a_validation_error_in_a_frame_stops_the_monkey() {
    use crate::render::{Gpu, RenderTarget};

    let (mut frames, format) = (GpuFrames::new(), wgpu::TextureFormat::Bgra8Unorm);
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
    let descriptor = Gpu::texture_descriptor("other format", [320, 200], format, usage);
    let texture = frames.0.gpu.device.create_texture(&descriptor);
    frames.0.canvas.target = RenderTarget::new("other format", &texture, format);
    let shell = crate::app::shell::Shell::new(Launch::default());
    super::windows::open(shell, Some(frames)).run_steps(3);
}
