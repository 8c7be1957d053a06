//! The textures that `ground.wgsl` and `hexes.wgsl` read, as one bind group.

use super::grain::Grain;
use crate::render::Gpu;
use crate::render::gpu::device::Binding;
use crate::render::tiles::TileCache;

pub(crate) fn tile_binding(gpu: &Gpu, tiles: &TileCache, grain: &Grain) -> Binding {
    let view = |texture: &wgpu::Texture| texture.create_view(&Default::default());
    let ([ground, heights, land_use, hexes], [fields, canopy, crops]) =
        (tiles.textures().map(view), grain.textures.each_ref().map(view));
    let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: wgpu::AddressMode::Repeat,
        address_mode_v: wgpu::AddressMode::Repeat,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    });
    let whole = Gpu::texture_binding(wgpu::TextureSampleType::Uint);
    let filtered = Gpu::texture_binding(wgpu::TextureSampleType::Float { filterable: true });
    gpu.binding([
        (whole, wgpu::BindingResource::TextureView(&ground)),
        (whole, wgpu::BindingResource::TextureView(&heights)),
        (whole, wgpu::BindingResource::TextureView(&hexes)),
        (filtered, wgpu::BindingResource::TextureView(&fields)),
        (filtered, wgpu::BindingResource::TextureView(&canopy)),
        (
            wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            wgpu::BindingResource::Sampler(&sampler),
        ),
        (filtered, wgpu::BindingResource::TextureView(&land_use)),
        (filtered, wgpu::BindingResource::TextureView(&crops)),
    ])
}
