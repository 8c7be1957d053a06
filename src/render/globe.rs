//! The globe: coarse triangles whose pixels each find their own cell in a tile's texels.
//!
//! The frame's cost follows the pixels. A fan of triangles for each cell, the obvious way, is some
//! twenty times slower at a million cells. A sphere hides itself, so there is no depth buffer.

use super::atlas::Atlas;
use super::frame::{Frame, PipelineSpec};
use super::patches::{self, Vertex};
use super::{Gpu, Lens, Subject};

pub(super) const SHADER: &str = include_str!("../../shaders/globe.wgsl");

pub(super) struct GlobePass {
    pipeline: wgpu::RenderPipeline,
    vertices: wgpu::Buffer,
    vertex_count: u32,
}

impl GlobePass {
    pub fn new(gpu: &Gpu, frame: &Frame, atlas: &Atlas) -> Self {
        let spec = PipelineSpec {
            shader: SHADER,
            vertices: Some(Vertex::LAYOUT),
            bindings: Some(&atlas.binding.layout),
            primitive: wgpu::PrimitiveState {
                cull_mode: Some(wgpu::Face::Back),
                ..Default::default()
            },
            ..Default::default()
        };
        Self {
            pipeline: frame.pipeline(gpu, spec),
            vertices: gpu.buffer(1 << 20, wgpu::BufferUsages::VERTEX),
            vertex_count: 0,
        }
    }

    pub fn prepare(&mut self, gpu: &Gpu, atlas: &Atlas, subject: &Subject, lens: &Lens) {
        let vertices =
            patches::vertices(lens, subject.level, |tile| atlas.best_for(&subject.world, tile));
        let bytes: &[u8] = bytemuck::cast_slice(&vertices);
        if bytes.len() as u64 > self.vertices.size() {
            self.vertices =
                gpu.buffer(bytes.len().next_power_of_two() as u64, wgpu::BufferUsages::VERTEX);
        }
        gpu.queue.write_buffer(&self.vertices, 0, bytes);
        self.vertex_count = vertices.len() as u32;
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, atlas: &Atlas) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(1, &atlas.binding.group, &[]);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.draw(0..self.vertex_count, 0..1);
    }
}
