//! An opaque picture under all that egui draws. It is copied texel by texel, because on a software rasteriser egui's
//! filtering and blending take eight times as long, which would be most of a frame.

use std::sync::Arc;

use egui::epaint::{ClippedPrimitive, PaintCallback, Primitive};
use egui::{Rect, TextureId};

use crate::render::{Gpu, PipelineSpec, PipelineTarget, ShaderResource};

#[derive(Clone, Copy)]
pub(crate) struct Backdrop {
    pub texture: TextureId,
    /// The whole picture's place on screen, in points. It must cover the painter's clip rectangle.
    pub rect: Rect,
}

impl Backdrop {
    pub fn paint(self, painter: &egui::Painter) {
        painter.add(PaintCallback { rect: painter.clip_rect(), callback: Arc::new(self) });
    }

    /// Removes the backdrop from a frame's shapes, and returns it with its clip rectangle.
    pub fn take(shapes: &mut Vec<ClippedPrimitive>) -> Option<(Self, Rect)> {
        let found = shapes.iter().enumerate().find_map(|(k, shape)| match &shape.primitive {
            Primitive::Callback(paint) => Some((k, *paint.callback.downcast_ref::<Self>()?)),
            _ => None,
        });
        found.map(|(k, backdrop)| (backdrop, shapes.remove(k).clip_rect))
    }
}

pub(crate) struct BackdropPass {
    format: wgpu::TextureFormat,
    /// Compiled when a backdrop is first drawn.
    pipeline: Option<wgpu::RenderPipeline>,
}

impl BackdropPass {
    pub fn new(format: wgpu::TextureFormat) -> Self {
        Self { format, pipeline: None }
    }

    /// Stretches `texture` over `rect_px` and draws the part in `clip_px`, which must lie within the target.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        texture: &wgpu::Texture,
        [rect_px, clip_px]: [Rect; 2],
    ) {
        let label = "backdrop";
        let texels_per_pixel =
            egui::vec2(texture.width() as f32, texture.height() as f32) / rect_px.size();
        let texel_at_origin = -rect_px.min.to_vec2() * texels_per_pixel;
        let placement = [texels_per_pixel, texel_at_origin].map(<[f32; 2]>::from);
        let uniform = gpu.filled_buffer(label, &placement, wgpu::BufferUsages::UNIFORM);
        let resources = [ShaderResource::texture(label, texture), ShaderResource::Uniform(uniform)];
        let binding = gpu.binding(label, &resources);
        pass.set_pipeline(self.pipeline.get_or_insert_with(|| {
            let shader = include_str!("../../../shaders/backdrop.wgsl").to_owned();
            let (format, fragment_entry_point) = (self.format, "colour");
            let target = PipelineTarget { format, depth_samples: None, fragment_entry_point };
            let spec = PipelineSpec { label, shader, ..Default::default() };
            spec.create(&gpu.device, &[binding.layout], target)
        }));
        let [left, top, right, bottom] =
            [clip_px.min.x, clip_px.min.y, clip_px.max.x, clip_px.max.y].map(|v| v.round() as u32);
        pass.set_scissor_rect(left, top, right.saturating_sub(left), bottom.saturating_sub(top));
        pass.set_bind_group(0, &binding.group, &[]);
        pass.draw(0..3, 0..1);
    }
}
