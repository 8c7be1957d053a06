//! The stars, the atmosphere's rim and the sky. The air is a ring of triangles rather than a full-screen pass, so
//! empty space costs nothing.

use crate::render::gpu::pipeline::PipelineSpec;
use crate::render::gpu::wgsl::wgsl_constants;

/// The number of quads around each ring of the atmosphere.
const SEGMENTS: u32 = 192;
/// The number of stars in the whole sky. A picture holds about one in twenty.
const STARS: u32 = 5000;

pub(super) fn stars_spec() -> PipelineSpec {
    PipelineSpec {
        label: "stars",
        shader: include_str!("../../../shaders/stars.wgsl").to_owned(),
        blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        read_only_depth: true,
        ..Default::default()
    }
}

pub(super) fn air_spec() -> PipelineSpec {
    PipelineSpec {
        label: "air",
        shader: wgsl_constants!(SEGMENTS = SEGMENTS) + include_str!("../../../shaders/sky.wgsl"),
        topology: wgpu::PrimitiveTopology::TriangleStrip,
        ..stars_spec()
    }
}

pub(crate) fn draw_stars(pass: &mut wgpu::RenderPass<'_>, pipeline: &wgpu::RenderPipeline) {
    pass.set_pipeline(pipeline);
    pass.draw(0..3 * STARS, 0..1);
}

pub(crate) fn draw_air(pass: &mut wgpu::RenderPass<'_>, pipeline: &wgpu::RenderPipeline) {
    pass.set_pipeline(pipeline);
    pass.draw(0..2 * (SEGMENTS + 1), 0..2);
}
