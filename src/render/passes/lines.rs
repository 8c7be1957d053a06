//! Draws roads and borders, as triangle strips that the vertex shader widens on the screen.

use crate::map::theme::people::Pattern;
use crate::render::gpu::pipeline::{PipelineSpec, VertexInput};
use crate::render::gpu::resources::GrowingBuffer;
use crate::render::gpu::wgsl::wgsl_constants;
use crate::render::line_mesh::{LineStrip, LineVertex};

pub(super) fn spec() -> PipelineSpec {
    let constants = wgsl_constants!(
        PATTERN_DASHED = Pattern::Dashed as u32,
        PATTERN_BAND = Pattern::Band as u32
    );
    PipelineSpec {
        label: "lines",
        shader: constants + include_str!("../../../shaders/lines.wgsl"),
        inputs: vec![VertexInput::of::<LineVertex>(wgpu::VertexStepMode::Vertex, 0)],
        topology: wgpu::PrimitiveTopology::TriangleStrip,
        blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        read_only_depth: true,
        ..Default::default()
    }
}

pub(in crate::render) fn draw<'a>(
    pass: &mut wgpu::RenderPass<'_>,
    pipeline: &wgpu::RenderPipeline,
    vertices: &GrowingBuffer,
    strips: impl Iterator<Item = &'a LineStrip>,
) {
    pass.set_pipeline(pipeline);
    pass.set_vertex_buffer(0, vertices.slice());
    for strip in strips {
        pass.draw(strip.vertices.clone(), 0..1);
    }
}
