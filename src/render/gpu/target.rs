//! Things to draw into, and reading them back.

use crate::render::{Gpu, GpuError};

/// What a frame is drawn into: a window's surface or a [`Canvas`].
pub(crate) struct Target {
    pub view: wgpu::TextureView,
    pub size_px: [u32; 2],
}

impl Target {
    pub fn of(texture: &wgpu::Texture, format: wgpu::TextureFormat) -> Self {
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            format: Some(format),
            ..Default::default()
        });
        Self { view, size_px: [texture.width(), texture.height()] }
    }

    /// Starts a pass that draws here and needs no depth.
    pub fn pass<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        load: wgpu::LoadOp<wgpu::Color>,
    ) -> wgpu::RenderPass<'a> {
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let colour = wgpu::RenderPassColorAttachment {
            view: &self.view,
            depth_slice: None,
            resolve_target: None,
            ops,
        };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(colour)],
            ..Default::default()
        })
    }
}

/// A picture with no window.
pub(crate) struct Canvas {
    texture: wgpu::Texture,
    pub target: Target,
}

impl Canvas {
    /// Not an sRGB format: the shaders, like egui's, encode colours themselves.
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    pub fn new(gpu: &Gpu, size_px @ [width, height]: [u32; 2]) -> Result<Self, GpuError> {
        if width.max(height) > gpu.largest_side_px() {
            return Err(GpuError::TooLarge(width, height, gpu.largest_side_px()));
        }
        let texture = gpu.texture(
            size_px,
            Self::FORMAT,
            1,
            wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        );
        Ok(Self { target: Target::of(&texture, Self::FORMAT), texture })
    }

    /// The pixels as RGBA, row by row from the top.
    pub fn read(&self, gpu: &Gpu) -> Result<Vec<[u8; 4]>, GpuError> {
        let [width, height] = self.target.size_px;
        let row_bytes = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer =
            gpu.buffer(u64::from(row_bytes) * u64::from(height), wgpu::BufferUsages::MAP_READ);
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(row_bytes),
            rows_per_image: None,
        };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            self.texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            self.texture.size(),
        );
        gpu.queue.submit([encoder.finish()]);
        // A failure to map shows when the range is asked for.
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
