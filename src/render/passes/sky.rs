//! The stars, the atmosphere's rim and the sky. The air is a ring of triangles and not a full-screen pass, so
//! empty space costs nothing.

use super::frame::{PipelineMaker, PipelineSpec};
use crate::map::theme::look::Style;

pub(crate) const STARS_SHADER: &str = include_str!("../../../shaders/stars.wgsl");
/// As in the shader.
const SEGMENTS: u32 = 192;
/// In the whole sky. A picture holds about one in twenty.
const STARS: u32 = 5000;

pub(crate) fn air_shader(style: Style, tilted: bool) -> String {
    format!(
        "const PAPER = {};\nconst TILTED = {tilted};\n{}",
        style == Style::Paper,
        include_str!("../../../shaders/sky.wgsl")
    )
}

fn pipeline(
    maker: &PipelineMaker,
    shader: &str,
    topology: wgpu::PrimitiveTopology,
    depth_samples: Option<u32>,
) -> wgpu::RenderPipeline {
    maker.pipeline(PipelineSpec {
        shader,
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        depth_samples,
        leaves_depth: true,
        ..Default::default()
    })
}

pub(super) fn air_pipeline(
    maker: &PipelineMaker,
    style: Style,
    depth_samples: Option<u32>,
) -> wgpu::RenderPipeline {
    pipeline(
        maker,
        &air_shader(style, depth_samples.is_some()),
        wgpu::PrimitiveTopology::TriangleStrip,
        depth_samples,
    )
}

pub(super) fn stars_pipeline(
    maker: &PipelineMaker,
    depth_samples: Option<u32>,
) -> wgpu::RenderPipeline {
    pipeline(maker, STARS_SHADER, wgpu::PrimitiveTopology::TriangleList, depth_samples)
}

pub(crate) fn draw_stars(pass: &mut wgpu::RenderPass<'_>, pipeline: &wgpu::RenderPipeline) {
    pass.set_pipeline(pipeline);
    pass.draw(0..3 * STARS, 0..1);
}

pub(crate) fn draw_air(pass: &mut wgpu::RenderPass<'_>, pipeline: &wgpu::RenderPipeline) {
    pass.set_pipeline(pipeline);
    pass.draw(0..2 * (SEGMENTS + 1), 0..2);
}
