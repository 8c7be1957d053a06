//! The atmosphere's rim, and the sky. It is a ring of triangles and not a full-screen pass, so the empty sky
//! costs nothing.

use super::Gpu;
use super::frame::{Frame, PipelineSpec};

pub(super) const SHADER: &str = include_str!("../../shaders/halo.wgsl");
/// As in the shader.
const SEGMENTS: u32 = 192;

pub(super) struct HaloPass {
    pipeline: wgpu::RenderPipeline,
}

impl HaloPass {
    pub fn new(gpu: &Gpu, frame: &Frame) -> Self {
        let spec = PipelineSpec {
            shader: SHADER,
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..Default::default()
        };
        Self { pipeline: frame.pipeline(gpu, spec) }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_pipeline(&self.pipeline);
        pass.draw(0..2 * (SEGMENTS + 1), 0..2);
    }
}
