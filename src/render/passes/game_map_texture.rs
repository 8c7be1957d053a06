//! The texture of the game map that the paper style wraps around the globe.

use std::sync::Arc;

use crate::map::game::GlobePicture;
use crate::render::Gpu;
use crate::render::gpu::resources::{Binding, ShaderResource};

pub(crate) struct GameMapTexture {
    pub binding: Binding,
    /// The picture that is in the texture.
    picture: Option<Arc<GlobePicture>>,
}

impl GameMapTexture {
    /// Uploads a picture, without the mip levels that are too large for the adapter. `None` gives a blank texture.
    pub fn new(gpu: &Gpu, picture: Option<Arc<GlobePicture>>) -> Self {
        let levels = picture.iter().flat_map(|picture| &picture.mip_levels);
        let levels =
            Vec::from_iter(levels.filter(|(size, _)| size.max_element() <= gpu.largest_side_px()));
        let size_px = levels.first().map_or([1; 2], |(size, _)| size.to_array());
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let plain =
            Gpu::texture_descriptor("game map", size_px, wgpu::TextureFormat::Rgba8Unorm, usage);
        let mip_level_count = levels.len().max(1) as u32;
        let texture =
            gpu.device.create_texture(&wgpu::TextureDescriptor { mip_level_count, ..plain });
        for (mip_level, (size, pixels)) in (0..).zip(levels) {
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() },
                pixels.as_flattened(),
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(4 * size.x),
                    ..Default::default()
                },
                wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            );
        }
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("game map"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        let resources =
            [ShaderResource::texture("game map", &texture), ShaderResource::Sampler(sampler)];
        Self { binding: gpu.binding("game map", &resources), picture }
    }

    /// Replaces the texture, unless it has this picture already.
    pub fn update(&mut self, gpu: &Gpu, picture: Option<&Arc<GlobePicture>>) {
        if self.picture.as_ref().map(Arc::as_ptr) != picture.map(Arc::as_ptr) {
            *self = Self::new(gpu, picture.cloned());
        }
    }
}
