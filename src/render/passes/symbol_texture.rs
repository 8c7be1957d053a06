//! The paper style's symbols on the GPU. Each smaller size is drawn anew, which is sharper than averaging.

use crate::map::symbols::symbol::{ACROSS, picture};
use crate::render::Gpu;
use crate::render::gpu::device::Binding;

/// As in `hexes.wgsl`.
const SYMBOL_SIDE_PX: u32 = 128;
const SIZES: u32 = 5;

pub(crate) struct SymbolTexture {
    texture: wgpu::Texture,
    pub binding: Binding,
    is_filled: bool,
}

impl SymbolTexture {
    /// It is blank until [`fill`](Self::fill).
    pub fn new(gpu: &Gpu) -> Self {
        let side = SYMBOL_SIDE_PX * ACROSS;
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            mip_level_count: SIZES,
            ..Gpu::texture_descriptor(
                [side; 2],
                wgpu::TextureFormat::Rgba8Unorm,
                wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            )
        });
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let view = texture.create_view(&Default::default());
        let binding = gpu.binding([
            (
                Gpu::texture_binding(wgpu::TextureSampleType::Float { filterable: true }),
                wgpu::BindingResource::TextureView(&view),
            ),
            (
                wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
                wgpu::BindingResource::Sampler(&sampler),
            ),
        ]);
        Self { texture, binding, is_filled: false }
    }

    pub fn fill(&mut self, gpu: &Gpu) {
        if std::mem::replace(&mut self.is_filled, true) {
            return;
        }
        for mip_level in 0..SIZES {
            let side_px = SYMBOL_SIDE_PX >> mip_level;
            gpu.write_square(
                wgpu::TexelCopyTextureInfo { mip_level, ..self.texture.as_image_copy() },
                side_px * ACROSS,
                &picture(side_px),
            );
        }
    }
}
