//! The depth buffer of the tilted globe and the solid. They are multisampled, because their edges are real ones.

use crate::render::{Gpu, Target};

pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub(crate) struct DepthTarget {
    pub size_px: [u32; 2],
    pub samples: u32,
    /// Absent without multisampling.
    colour: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
}

impl DepthTarget {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, size_px: [u32; 2], samples: u32) -> Self {
        let view = |format| {
            gpu.texture(size_px, format, samples, wgpu::TextureUsages::RENDER_ATTACHMENT)
                .create_view(&Default::default())
        };
        Self {
            size_px,
            samples,
            colour: (samples > 1).then(|| view(format)),
            depth: view(DEPTH_FORMAT),
        }
    }

    /// Starts a pass with the depth cleared. Only with `is_last` does it reach the target.
    pub fn pass<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        target: &Target,
        load: wgpu::LoadOp<wgpu::Color>,
        is_last: bool,
    ) -> wgpu::RenderPass<'a> {
        let resolves = is_last && self.colour.is_some();
        let store = if resolves { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: self.colour.as_ref().unwrap_or(&target.view),
                depth_slice: None,
                resolve_target: resolves.then_some(&target.view),
                ops: wgpu::Operations { load, store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}
