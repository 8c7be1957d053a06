//! The solid: plain triangles with a depth buffer.

use std::sync::{Arc, Weak};

use super::frame::{PipelineMaker, PipelineSpec};
use crate::render::solid_model::SolidVertex;
use crate::render::{Gpu, SolidModel};

pub(crate) const SHADER: &str = include_str!("../../../shaders/solid.wgsl");

pub(crate) struct SolidPass {
    pipeline: wgpu::RenderPipeline,
    buffers: Option<Buffers>,
}

struct Buffers {
    model: Weak<SolidModel>,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

impl SolidPass {
    pub fn new(maker: &PipelineMaker) -> Self {
        let spec = PipelineSpec {
            shader: SHADER,
            vertices: &[SolidVertex::LAYOUT],
            primitive: wgpu::PrimitiveState {
                cull_mode: Some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_samples: Some(maker.solid_samples),
            ..Default::default()
        };
        Self { pipeline: maker.pipeline(spec), buffers: None }
    }

    pub fn prepare(&mut self, gpu: &Gpu, model: &Arc<SolidModel>) {
        if self.buffers.as_ref().is_none_or(|buffers| buffers.model.as_ptr() != Arc::as_ptr(model))
        {
            self.buffers = Some(Buffers {
                model: Arc::downgrade(model),
                vertices: gpu.filled_buffer(
                    bytemuck::cast_slice(&model.vertices),
                    wgpu::BufferUsages::VERTEX,
                ),
                indices: gpu
                    .filled_buffer(bytemuck::cast_slice(&model.indices), wgpu::BufferUsages::INDEX),
            });
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        let Some(buffers) = &self.buffers else { return };
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, buffers.vertices.slice(..));
        pass.set_index_buffer(buffers.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..(buffers.indices.size() / 4) as u32, 0, 0..1);
    }
}
