//! An opaque picture under all that egui draws. It is copied texel by texel, since on a software rasteriser egui's own
//! filtering and blending cost eight times as much.

use std::sync::Arc;

use egui::epaint::{ClippedPrimitive, PaintCallback, Primitive};
use egui::{Rect, TextureId};
use wgpu::util::DeviceExt;

use crate::render::Gpu;

#[derive(Clone, Copy)]
pub(crate) struct Backdrop {
    pub texture: TextureId,
    /// Where the whole picture lies. It covers all that its painter may paint.
    pub rect: Rect,
}

impl Backdrop {
    pub fn paint(self, painter: &egui::Painter) {
        painter.add(PaintCallback { rect: painter.clip_rect(), callback: Arc::new(self) });
    }

    /// Takes it out of a frame's shapes, with the part of it that shows.
    pub fn take(shapes: &mut Vec<ClippedPrimitive>) -> Option<(Self, Rect)> {
        let found = shapes.iter().enumerate().find_map(|(k, shape)| match &shape.primitive {
            Primitive::Callback(own) => Some((k, *own.callback.downcast_ref::<Self>()?)),
            _ => None,
        });
        found.map(|(k, backdrop)| (backdrop, shapes.remove(k).clip_rect))
    }
}

pub(crate) fn pipeline(gpu: &Gpu, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let module =
        &gpu.device.create_shader_module(wgpu::include_wgsl!("../../../shaders/backdrop.wgsl"));
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        multiview_mask: None,
        cache: None,
    })
}

/// Both rectangles are in pixels, and `shown` is within the target.
pub(crate) fn draw(
    gpu: &Gpu,
    pass: &mut wgpu::RenderPass<'_>,
    pipeline: &wgpu::RenderPipeline,
    texture: &wgpu::Texture,
    [whole, shown]: [Rect; 2],
) {
    let scale = egui::vec2(texture.width() as f32, texture.height() as f32) / whole.size();
    let corner = -whole.min.to_vec2() * scale;
    let uniform = gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: None,
        contents: bytemuck::bytes_of(&[scale.x, scale.y, corner.x, corner.y]),
        usage: wgpu::BufferUsages::UNIFORM,
    });
    let view = texture.create_view(&Default::default());
    let resources = [wgpu::BindingResource::TextureView(&view), uniform.as_entire_binding()];
    let entries: Vec<_> = (0..)
        .zip(resources)
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    let layout = &pipeline.get_bind_group_layout(0);
    let group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    });
    let [left, top, right, bottom] =
        [shown.min.x, shown.min.y, shown.max.x, shown.max.y].map(|v| v.round() as u32);
    pass.set_scissor_rect(left, top, right.saturating_sub(left), bottom.saturating_sub(top));
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, &group, &[]);
    pass.draw(0..3, 0..1);
}
