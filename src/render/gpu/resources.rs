//! Creating textures, buffers and bind groups on a graphics device.

use bytemuck::Pod;
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

use super::device::Gpu;

impl Gpu {
    /// Describes a 2D texture with one mip level and one sample.
    pub(crate) fn texture_descriptor(
        label: &str,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::TextureDescriptor<'_> {
        wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        }
    }

    /// Creates an empty square RGBA texture for shaders to sample. With several layers it is an array.
    pub(crate) fn mipmapped_texture(
        &self,
        label: &str,
        side_px: u32,
        levels: u32,
        layers: u32,
    ) -> wgpu::Texture {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let plain =
            Self::texture_descriptor(label, [side_px; 2], wgpu::TextureFormat::Rgba8Unorm, usage);
        let size = wgpu::Extent3d { depth_or_array_layers: layers, ..plain.size };
        self.device.create_texture(&wgpu::TextureDescriptor {
            size,
            mip_level_count: levels,
            ..plain
        })
    }

    /// Copies a square of texels, given row by row, into each layer of a texture in turn.
    pub(crate) fn write_square(
        &self,
        texture: &wgpu::Texture,
        mip_level: u32,
        [x, y]: [u32; 2],
        bytes: &[u8],
    ) {
        let texel_bytes = texture.format().block_copy_size(None).unwrap_or(1);
        let layers = texture.depth_or_array_layers();
        let side = (bytes.len() as u32 / texel_bytes / layers).isqrt();
        let origin = wgpu::Origin3d { x, y, z: 0 };
        let bytes_per_row = Some(side * texel_bytes);
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
            bytes,
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: Some(side) },
            wgpu::Extent3d { width: side, height: side, depth_or_array_layers: layers },
        );
    }

    /// Creates an empty buffer that the queue can write to.
    pub(crate) fn buffer(&self, label: &str, bytes: u64, usage: BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: bytes,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    pub fn filled_buffer(
        &self,
        label: &str,
        items: &[impl Pod],
        usage: BufferUsages,
    ) -> wgpu::Buffer {
        let (label, contents) = (Some(label), bytemuck::cast_slice(items));
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label, contents, usage })
    }

    /// Creates a bind group of these resources, numbered from 0, and its layout.
    pub fn binding(&self, label: &str, resources: &[ShaderResource]) -> Binding {
        let (label, visibility) = (Some(label), wgpu::ShaderStages::VERTEX_FRAGMENT);
        let (mut slots, mut entries) = (Vec::new(), Vec::new());
        for (binding, resource) in (0..).zip(resources) {
            let (ty, resource) = resource.type_and_resource();
            slots.push(wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None });
            entries.push(wgpu::BindGroupEntry { binding, resource });
        }
        let descriptor = wgpu::BindGroupLayoutDescriptor { label, entries: &slots };
        let layout = self.device.create_bind_group_layout(&descriptor);
        let descriptor = wgpu::BindGroupDescriptor { label, layout: &layout, entries: &entries };
        Binding { group: self.device.create_bind_group(&descriptor), layout }
    }
}

/// An entry of a bind group.
pub(crate) enum ShaderResource {
    Uniform(wgpu::Buffer),
    Texture(wgpu::TextureView),
    Sampler(wgpu::Sampler),
    /// A sampler that compares a depth texture with a given depth.
    ComparisonSampler(wgpu::Sampler),
}

impl ShaderResource {
    pub fn texture(label: &str, texture: &wgpu::Texture) -> Self {
        let descriptor = wgpu::TextureViewDescriptor { label: Some(label), ..Default::default() };
        Self::Texture(texture.create_view(&descriptor))
    }

    /// Compares a depth with the four nearest texels of a shadow map, and blends the results.
    pub fn shadow_sampler(gpu: &Gpu) -> Self {
        Self::ComparisonSampler(gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("shadow map"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..Default::default()
        }))
    }

    fn type_and_resource(&self) -> (wgpu::BindingType, wgpu::BindingResource<'_>) {
        use wgpu::{BindingResource, BindingType};
        match self {
            Self::Uniform(buffer) => {
                let (ty, has_dynamic_offset) = (wgpu::BufferBindingType::Uniform, false);
                let ty = BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None };
                (ty, buffer.as_entire_binding())
            }
            Self::Texture(view) => {
                let sample_type =
                    view.texture().format().sample_type(None, None).unwrap_or_default();
                let view_dimension = match view.texture().depth_or_array_layers() {
                    1 => wgpu::TextureViewDimension::D2,
                    _ => wgpu::TextureViewDimension::D2Array,
                };
                let ty = BindingType::Texture { sample_type, view_dimension, multisampled: false };
                (ty, BindingResource::TextureView(view))
            }
            Self::Sampler(sampler) => {
                let ty = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
                (ty, BindingResource::Sampler(sampler))
            }
            Self::ComparisonSampler(sampler) => {
                let ty = BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
                (ty, BindingResource::Sampler(sampler))
            }
        }
    }
}

#[derive(Clone)]
pub(crate) struct Binding {
    pub layout: wgpu::BindGroupLayout,
    pub group: wgpu::BindGroup,
}

/// A vertex buffer that is replaced by a larger one when its contents no longer fit.
pub(crate) struct GrowingBuffer {
    label: &'static str,
    buffer: wgpu::Buffer,
}

impl GrowingBuffer {
    pub fn new(gpu: &Gpu, label: &'static str) -> Self {
        const INITIAL_BYTES: u64 = 1 << 18;
        Self { label, buffer: gpu.buffer(label, INITIAL_BYTES, BufferUsages::VERTEX) }
    }

    pub fn write(&mut self, gpu: &Gpu, items: &[impl Pod]) {
        let bytes = size_of_val(items) as u64;
        if bytes > self.buffer.size() {
            self.buffer = gpu.buffer(self.label, bytes.next_power_of_two(), BufferUsages::VERTEX);
        }
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(items));
    }

    pub fn slice(&self) -> wgpu::BufferSlice<'_> {
        self.buffer.slice(..)
    }
}
