//! Textures to draw into, and reading their pixels back.

use super::device::{Gpu, GpuError};

pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// What a frame is drawn into: a window's surface or a [`Canvas`].
pub(crate) struct RenderTarget {
    pub view: wgpu::TextureView,
    pub size_px: [u32; 2],
}

impl RenderTarget {
    pub fn new(label: &str, texture: &wgpu::Texture, format: wgpu::TextureFormat) -> Self {
        let (label, format) = (Some(label), Some(format));
        let descriptor = wgpu::TextureViewDescriptor { label, format, ..Default::default() };
        Self {
            view: texture.create_view(&descriptor),
            size_px: [texture.width(), texture.height()],
        }
    }

    /// Begins a render pass. With `depth`, the depth is cleared, and multisampled colour reaches this target only
    /// in the pass that `is_last`.
    pub fn begin_pass<'a>(
        &self,
        label: &str,
        encoder: &'a mut wgpu::CommandEncoder,
        load: wgpu::LoadOp<wgpu::Color>,
        depth: Option<&DepthBuffer>,
        is_last: bool,
    ) -> wgpu::RenderPass<'a> {
        let multisampled = depth.and_then(|depth| depth.multisampled_colour.as_ref());
        let resolves = is_last && multisampled.is_some();
        let store = if resolves { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
        let depth_ops = Some(wgpu::Operations {
            load: wgpu::LoadOp::Clear(0.0),
            store: wgpu::StoreOp::Discard,
        });
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: multisampled.unwrap_or(&self.view),
                depth_slice: None,
                resolve_target: resolves.then_some(&self.view),
                ops: wgpu::Operations { load, store },
            })],
            depth_stencil_attachment: depth.map(|DepthBuffer { view, .. }| {
                wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
            }),
            ..Default::default()
        })
    }
}

/// The depth buffer of the tilted globe and the solid, whose silhouettes also need multisampling, or a shadow map.
pub(crate) struct DepthBuffer {
    pub size_px: [u32; 2],
    pub samples: u32,
    pub view: wgpu::TextureView,
    multisampled_colour: Option<wgpu::TextureView>,
}

impl DepthBuffer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, size_px: [u32; 2], samples: u32) -> Self {
        let attachment = |label, format| {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
            let plain = Gpu::texture_descriptor(label, size_px, format, usage);
            let descriptor = wgpu::TextureDescriptor { sample_count: samples, ..plain };
            RenderTarget::new(label, &gpu.device.create_texture(&descriptor), format).view
        };
        let multisampled_colour = (samples > 1).then(|| attachment("multisampled colour", format));
        Self { size_px, samples, view: attachment("depth", DEPTH_FORMAT), multisampled_colour }
    }

    /// A square depth buffer that shaders can read.
    pub fn shadow_map(gpu: &Gpu, side_px: u32) -> Self {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let descriptor = Gpu::texture_descriptor("shadow map", [side_px; 2], DEPTH_FORMAT, usage);
        let view =
            RenderTarget::new("shadow map", &gpu.device.create_texture(&descriptor), DEPTH_FORMAT)
                .view;
        Self { size_px: [side_px; 2], samples: 1, view, multisampled_colour: None }
    }

    /// Begins a render pass that clears this buffer, and writes nothing else.
    pub fn begin_depth_pass<'a>(
        &self,
        label: &str,
        encoder: &'a mut wgpu::CommandEncoder,
    ) -> wgpu::RenderPass<'a> {
        let depth_ops =
            Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Store });
        let attachment = wgpu::RenderPassDepthStencilAttachment {
            view: &self.view,
            depth_ops,
            stencil_ops: None,
        };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            depth_stencil_attachment: Some(attachment),
            ..Default::default()
        })
    }
}

/// An offscreen render target whose pixels can be read back.
pub(crate) struct Canvas {
    texture: wgpu::Texture,
    pub target: RenderTarget,
}

impl Canvas {
    /// Not an sRGB format: the shaders, like egui's, encode colours themselves.
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    pub fn new(gpu: &Gpu, size_px @ [width, height]: [u32; 2]) -> Result<Self, GpuError> {
        if width.max(height) > gpu.largest_side_px() {
            return Err(GpuError::TooLarge(width, height, gpu.largest_side_px()));
        }
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let descriptor = Gpu::texture_descriptor("canvas", size_px, Self::FORMAT, usage);
        let texture = gpu.device.create_texture(&descriptor);
        Ok(Self { target: RenderTarget::new("canvas", &texture, Self::FORMAT), texture })
    }

    /// Waits for the GPU, and returns the pixels as RGBA, row by row from the top.
    pub fn read(&self, gpu: &Gpu) -> Result<Vec<[u8; 4]>, GpuError> {
        let [width, height] = self.target.size_px;
        let row_bytes = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let size_bytes = u64::from(row_bytes) * u64::from(height);
        let buffer = gpu.buffer("canvas readback", size_bytes, wgpu::BufferUsages::MAP_READ);
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let mut encoder = gpu.encoder("canvas readback");
        encoder.copy_texture_to_buffer(
            self.texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            self.texture.size(),
        );
        gpu.queue.submit([encoder.finish()]);
        // A failure to map is reported by `get_mapped_range`.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        gpu.finish()?;
        let bytes = buffer.get_mapped_range(..).map_err(GpuError::failed)?;
        Ok(bytes
            .chunks(row_bytes as usize)
            .flat_map(|row| &row.as_chunks().0[..width as usize])
            .copied()
            .collect())
    }
}
