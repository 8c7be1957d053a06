//! Draws the solid, as plain triangles with a depth buffer.

use std::sync::{Arc, Weak};

use wgpu::BufferUsages;

use crate::render::gpu::pipeline::{PipelineSpec, VertexInput};
use crate::render::solid_model::SolidVertex;
use crate::render::{Gpu, SolidModel};

pub(super) fn spec() -> PipelineSpec {
    PipelineSpec {
        label: "solid",
        shader: include_str!("../../../shaders/solid.wgsl").to_owned(),
        inputs: vec![VertexInput::of::<SolidVertex>(wgpu::VertexStepMode::Vertex, 0)],
        cull_mode: Some(wgpu::Face::Back),
        ..Default::default()
    }
}

/// The GPU buffers of one [`SolidModel`].
pub(crate) struct SolidPass {
    model: Weak<SolidModel>,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

impl SolidPass {
    pub fn new(gpu: &Gpu, model: &Arc<SolidModel>) -> Self {
        Self {
            model: Arc::downgrade(model),
            vertices: gpu.filled_buffer("solid vertices", &model.vertices, BufferUsages::VERTEX),
            indices: gpu.filled_buffer("solid indices", &model.indices, BufferUsages::INDEX),
        }
    }

    pub fn holds(&self, model: &Arc<SolidModel>) -> bool {
        self.model.as_ptr() == Arc::as_ptr(model)
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, pipeline: &wgpu::RenderPipeline) {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..(self.indices.size() / 4) as u32, 0, 0..1);
    }
}
