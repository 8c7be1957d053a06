//! Finding a graphics adapter and opening it.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, PoisonError};

use wgpu::util::DeviceExt;

#[derive(Debug, thiserror::Error)]
pub(crate) enum GpuError {
    #[error(
        "no graphics adapter was found: install a Vulkan, Metal, DirectX 12 or OpenGL driver (on Debian or Ubuntu, \
         `sudo apt install mesa-vulkan-drivers libvulkan1` draws even without a GPU), and check WGPU_BACKEND if it is set; `hexorb export` works without one"
    )]
    NoAdapter,
    #[error("the graphics device failed: {0}")]
    Failed(String),
    #[error("a picture of {0} × {1} pixels is too large: this graphics adapter allows {2} a side")]
    TooLarge(u32, u32, u32),
}

impl GpuError {
    pub fn failed(reason: impl std::fmt::Display) -> Self {
        Self::Failed(reason.to_string().split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

/// An open graphics device.
pub(crate) struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    failure: Arc<Mutex<Option<GpuError>>>,
}

impl Gpu {
    /// A device that needs no display.
    pub fn headless() -> Result<Self, GpuError> {
        Self::new(
            &wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()),
            None,
        )
    }

    pub fn new(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, GpuError> {
        let options = wgpu::RequestAdapterOptions {
            // With no preference wgpu takes the first adapter, which may be a software one.
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .map_err(|_| GpuError::NoAdapter)?;
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::downlevel_webgl2_defaults()
                .using_resolution(adapter.limits()),
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&descriptor)).map_err(GpuError::failed)?;

        // Left alone, wgpu panics on an error.
        let failure: Arc<Mutex<Option<GpuError>>> = Arc::default();
        let record = {
            let failure = Arc::clone(&failure);
            move |reason: String| {
                failure
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .get_or_insert(GpuError::failed(reason));
            }
        };
        let record_loss = record.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| record(error.to_string())));
        device.set_device_lost_callback(move |_, reason| {
            record_loss(if reason.is_empty() { "it was lost".to_owned() } else { reason })
        });
        Ok(Self { adapter, device, queue, failure })
    }

    /// The first error since the last call, if there was one.
    pub fn check(&self) -> Result<(), GpuError> {
        self.failure.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }

    /// Runs code that panics on a lost device, as egui's renderer does, and returns the loss instead.
    /// Any other panic goes on.
    pub fn unless_lost(&self, draw: impl FnOnce()) -> Result<(), GpuError> {
        catch_unwind(AssertUnwindSafe(draw)).or_else(|panic| {
            self.check().and_then(|()| self.finish())?;
            resume_unwind(panic)
        })
    }

    /// Waits for all submitted work.
    pub fn finish(&self) -> Result<(), GpuError> {
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(GpuError::failed)?;
        self.check()
    }

    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    pub fn largest_side_px(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub(crate) fn texture_descriptor(
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::TextureDescriptor<'static> {
        wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        }
    }

    pub(crate) fn texture(
        &self,
        size_px: [u32; 2],
        format: wgpu::TextureFormat,
        sample_count: u32,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            sample_count,
            ..Self::texture_descriptor(size_px, format, usage)
        })
    }

    pub(crate) fn texture_binding(sample_type: wgpu::TextureSampleType) -> wgpu::BindingType {
        wgpu::BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        }
    }

    /// Copies a square of texels, row by row, into a texture.
    pub(crate) fn write_square(
        &self,
        place: wgpu::TexelCopyTextureInfo<'_>,
        side: u32,
        bytes: &[u8],
    ) {
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(bytes.len() as u32 / side),
            rows_per_image: None,
        };
        self.queue.write_texture(
            place,
            bytes,
            layout,
            wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 },
        );
    }

    /// A buffer that the queue can write to.
    pub(crate) fn buffer(&self, size_bytes: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_bytes,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    pub(crate) fn filled_buffer(&self, contents: &[u8], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        })
    }

    /// A bind group of these resources, numbered from 0, and its layout.
    pub(crate) fn binding<const N: usize>(
        &self,
        resources: [(wgpu::BindingType, wgpu::BindingResource<'_>); N],
    ) -> Binding {
        let (kinds, entries): (Vec<_>, Vec<_>) = (0..)
            .zip(resources)
            .map(|(binding, (ty, resource))| {
                (
                    wgpu::BindGroupLayoutEntry {
                        binding,
                        visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                        ty,
                        count: None,
                    },
                    wgpu::BindGroupEntry { binding, resource },
                )
            })
            .unzip();
        let layout = self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &kinds,
        });
        let group = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &layout,
            entries: &entries,
        });
        Binding { layout, group }
    }
}

pub(crate) struct Binding {
    pub layout: wgpu::BindGroupLayout,
    pub group: wgpu::BindGroup,
}

/// Instances that are written anew in each frame.
pub(crate) struct GrowingBuffer(wgpu::Buffer);

impl GrowingBuffer {
    pub fn new(gpu: &Gpu) -> Self {
        Self(gpu.buffer(1 << 18, wgpu::BufferUsages::VERTEX))
    }

    pub fn write(&mut self, gpu: &Gpu, bytes: &[u8]) {
        if bytes.len() as u64 > self.0.size() {
            self.0 = gpu.buffer(bytes.len().next_power_of_two() as u64, wgpu::BufferUsages::VERTEX);
        }
        gpu.queue.write_buffer(&self.0, 0, bytes);
    }

    pub fn slice(&self) -> wgpu::BufferSlice<'_> {
        self.0.slice(..)
    }
}
