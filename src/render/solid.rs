//! The solid: plain triangles with a depth buffer, multisampled because its edges are real ones.

use std::sync::{Arc, Weak};

use wgpu::util::DeviceExt;

use super::frame::{Frame, Output, PipelineSpec};
use super::solid_model::SolidVertex;
use super::{Gpu, SolidModel, Target, Viewport};

pub(super) const SHADER: &str = include_str!("../../shaders/solid.wgsl");
const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub(super) struct SolidPass {
    pipeline: wgpu::RenderPipeline,
    samples: u32,
    buffers: Option<Buffers>,
    attachments: Option<Attachments>,
}

struct Buffers {
    model: Weak<SolidModel>,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

struct Attachments {
    size_px: [u32; 2],
    /// Absent without multisampling.
    colour: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
}

impl SolidPass {
    pub fn new(gpu: &Gpu, frame: &Frame) -> Self {
        let allowed = [frame.format, DEPTH].map(|format| {
            gpu.adapter.get_texture_format_features(format).flags.sample_count_supported(4)
        });
        let samples = if frame.output == Output::Colour && allowed == [true; 2] { 4 } else { 1 };
        let spec = PipelineSpec {
            shader: SHADER,
            vertices: Some(SolidVertex::LAYOUT),
            primitive: wgpu::PrimitiveState {
                cull_mode: Some(wgpu::Face::Back),
                ..Default::default()
            },
            depth: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Greater),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            ..Default::default()
        };
        Self { pipeline: frame.pipeline(gpu, spec), samples, buffers: None, attachments: None }
    }

    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        model: &Arc<SolidModel>,
        size_px: [u32; 2],
    ) {
        if self.buffers.as_ref().is_none_or(|buffers| buffers.model.as_ptr() != Arc::as_ptr(model))
        {
            let upload = |contents: &[u8], usage| {
                gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                    label: None,
                    contents,
                    usage,
                })
            };
            self.buffers = Some(Buffers {
                model: Arc::downgrade(model),
                vertices: upload(bytemuck::cast_slice(&model.vertices), wgpu::BufferUsages::VERTEX),
                indices: upload(bytemuck::cast_slice(&model.indices), wgpu::BufferUsages::INDEX),
            });
        }
        if self.attachments.as_ref().is_none_or(|attachments| attachments.size_px != size_px) {
            let view = |format| {
                gpu.texture(size_px, format, self.samples, wgpu::TextureUsages::RENDER_ATTACHMENT)
                    .create_view(&Default::default())
            };
            self.attachments = Some(Attachments {
                size_px,
                colour: (self.samples > 1).then(|| view(frame.format)),
                depth: view(DEPTH),
            });
        }
    }

    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        target: &Target,
        viewport: &Viewport,
        sky: wgpu::Color,
    ) {
        let (Some(buffers), Some(attachments)) = (&self.buffers, &self.attachments) else { return };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: attachments.colour.as_ref().unwrap_or(&target.view),
                depth_slice: None,
                resolve_target: attachments.colour.as_ref().map(|_| &target.view),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(sky),
                    store: wgpu::StoreOp::Store,
                },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &attachments.depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        viewport.apply(&mut pass);
        frame.bind(&mut pass);
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, buffers.vertices.slice(..));
        pass.set_index_buffer(buffers.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..(buffers.indices.size() / 4) as u32, 0, 0..1);
    }
}
