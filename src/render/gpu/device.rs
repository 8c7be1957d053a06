//! Opening a graphics device, and reporting its errors.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, PoisonError};

use super::backends::{BackendOrder, Candidate, headless_adapter};

#[derive(Debug, thiserror::Error)]
pub(crate) enum GpuError {
    #[error(
        "no graphics adapter was found: install a Vulkan, Metal, DirectX 12 or OpenGL driver (on Debian or Ubuntu, \
         `sudo apt install mesa-vulkan-drivers libvulkan1` draws even without a GPU), and check WGPU_BACKEND if it is set; `hexorb export` works without one"
    )]
    NoAdapter,
    #[error(
        "no graphics adapter was found, because WGPU_BACKEND names no back end of this system: unset it, or set it to {0}; `hexorb export` works without one"
    )]
    NoSuchBackend(String),
    #[error("the graphics device failed: {0}")]
    Failed(String),
    #[error("a picture of {0} × {1} pixels is too large: this graphics adapter allows {2} a side")]
    TooLarge(u32, u32, u32),
}

impl GpuError {
    /// A failure whose reason is put on one line.
    pub fn failed(reason: impl std::fmt::Display) -> Self {
        Self::Failed(reason.to_string().split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

/// The size of the blocks of device memory that small textures and buffers share.
const MEMORY_BLOCK_BYTES: u64 = 8 << 20;

/// An open graphics device.
pub(crate) struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    failure: Arc<Mutex<Option<GpuError>>>,
}

impl Gpu {
    /// Opens a device that needs no display, on the first back end that has one.
    pub fn headless() -> Result<Self, GpuError> {
        BackendOrder::from_env().start_first(headless_adapter, |_, adapter| Self::new(adapter))
    }

    pub fn new(adapter: wgpu::Adapter) -> Result<Self, GpuError> {
        let wgpu::AdapterInfo { name, device_type, backend, driver, driver_info, .. } =
            adapter.get_info();
        log::info!(
            "adapter: {name} ({device_type:?}), backend: {backend}, driver: {driver} {driver_info}"
        );
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("hexorb"),
            required_limits: wgpu::Limits::downlevel_webgl2_defaults()
                .using_resolution(adapter.limits()),
            // With small blocks, a large texture gets memory of its own, which is released with the texture.
            memory_hints: wgpu::MemoryHints::Manual {
                suballocated_device_memory_block_size: MEMORY_BLOCK_BYTES..MEMORY_BLOCK_BYTES,
            },
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&descriptor)).map_err(GpuError::failed)?;

        // Without a handler, wgpu panics on an error.
        let failure: Arc<Mutex<Option<GpuError>>> = Arc::default();
        let record = {
            let failure = Arc::clone(&failure);
            move |reason: String| {
                let mut first = failure.lock().unwrap_or_else(PoisonError::into_inner);
                first.get_or_insert(GpuError::failed(reason));
            }
        };
        let record_loss = record.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            log::error!("{error}");
            record(error.to_string());
        }));
        device.set_device_lost_callback(move |cause, reason| {
            log::error!("the device was lost ({cause:?}): {reason}");
            record_loss(if reason.is_empty() { "it was lost".to_owned() } else { reason })
        });
        Ok(Self { adapter, device, queue, failure })
    }

    /// Returns the device's first error since the last call, if there was one.
    pub fn check(&self) -> Result<(), GpuError> {
        self.failure.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }

    /// Runs code that panics on a lost device, as egui's renderer does, and returns the loss instead.
    /// Any other panic propagates.
    pub fn unless_lost<T>(&self, work: impl FnOnce() -> T) -> Result<T, GpuError> {
        catch_unwind(AssertUnwindSafe(work)).or_else(|panic| {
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
        self.adapter.is_software()
    }

    pub fn backend(&self) -> wgpu::Backend {
        self.adapter.get_info().backend
    }

    pub fn largest_side_px(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub fn encoder(&self, label: &str) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) })
    }
}
