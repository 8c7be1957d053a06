//! The texture of the paper style's symbols. Each mip level is rasterised separately, which is sharper than averaging.

use crate::map::symbols::symbol::{ATLAS_COLUMNS, picture};
use crate::render::Gpu;
use crate::render::gpu::device::{Binding, ShaderResource};

pub(super) const SYMBOL_SIDE_PX: u32 = 128;
const MIP_LEVELS: u32 = 5;

pub(crate) struct SymbolAtlas {
    texture: wgpu::Texture,
    pub binding: Binding,
    is_filled: bool,
}

impl SymbolAtlas {
    /// Creates the texture, which is blank until [`fill`](Self::fill) is called.
    pub fn new(gpu: &Gpu) -> Self {
        let texture = gpu.mipmapped_texture("symbols", SYMBOL_SIDE_PX * ATLAS_COLUMNS, MIP_LEVELS);
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("symbols"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let resources =
            [ShaderResource::texture("symbols", &texture), ShaderResource::Sampler(sampler)];
        Self { binding: gpu.binding("symbols", &resources), texture, is_filled: false }
    }

    pub fn fill(&mut self, gpu: &Gpu) {
        if !std::mem::replace(&mut self.is_filled, true) {
            for level in 0..MIP_LEVELS {
                gpu.write_square(&self.texture, level, [0, 0], &picture(SYMBOL_SIDE_PX >> level));
            }
        }
    }
}
