//! The window's drawing surface, kept in step with its size.

use std::sync::Arc;

use winit::window::Window;

use crate::render::{Candidate, Gpu, GpuError, backends};

/// An adapter that can draw in a window, with its back end's surface for that window.
pub(super) struct SurfaceAdapter {
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    adapter: wgpu::Adapter,
}

impl SurfaceAdapter {
    pub fn find(
        backend: wgpu::Backend,
        window: &Arc<Window>,
        display: winit::event_loop::OwnedDisplayHandle,
    ) -> Result<Self, GpuError> {
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display));
        let instance = backends::instance(backend, descriptor);
        // Only a back end with a driver can make a surface.
        let surface = instance
            .create_surface(Arc::clone(window))
            .inspect_err(|error| log::info!("no surface on {backend}: {error}"))
            .map_err(|_| GpuError::NoAdapter)?;
        let adapter = backends::best_adapter(&instance, Some(&surface))?;
        Ok(Self { instance, surface, adapter })
    }
}

impl Candidate for SurfaceAdapter {
    fn is_software(&self) -> bool {
        self.adapter.is_software()
    }
}

pub(super) struct WindowSurface {
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// Whether the surface must be configured again before the next frame.
    is_stale: bool,
    /// The format to draw in. It is never an sRGB format, because the shaders encode colours themselves.
    pub format: wgpu::TextureFormat,
}

pub(super) enum NextFrame {
    Ready(wgpu::SurfaceTexture),
    /// No texture is available yet, so the caller should ask again.
    Retry,
    /// The window cannot be seen. An event will arrive when it can.
    Hidden,
}

impl WindowSurface {
    pub fn open(found: SurfaceAdapter) -> Result<(Self, Gpu), GpuError> {
        let SurfaceAdapter { instance, surface, adapter } = found;
        let gpu = Gpu::new(adapter)?;
        let mut config =
            surface.get_default_config(&gpu.adapter, 1, 1).ok_or(GpuError::NoAdapter)?;
        let non_srgb = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        match formats.into_iter().find(|format| non_srgb.contains(format)) {
            Some(format) => config.format = format,
            None => config.view_formats.push(config.format.remove_srgb_suffix()),
        }
        config.present_mode = wgpu::PresentMode::AutoVsync;
        log::info!("surface format: {:?}", config.format);
        let format = config.format.remove_srgb_suffix();
        Ok((Self { instance, surface, config, is_stale: true, format }, gpu))
    }

    pub fn acquire(&mut self, gpu: &Gpu, window: &Arc<Window>) -> Result<NextFrame, GpuError> {
        let size: [u32; 2] = window.inner_size().into();
        let [width, height] = size.map(|side| side.min(gpu.largest_side_px()));
        if width == 0 || height == 0 || window.is_minimized() == Some(true) {
            return Ok(NextFrame::Hidden);
        }
        if std::mem::take(&mut self.is_stale)
            || [width, height] != [self.config.width, self.config.height]
        {
            self.config.width = width;
            self.config.height = height;
            self.surface.configure(&gpu.device, &self.config);
            gpu.check()?;
        }
        use wgpu::CurrentSurfaceTexture as Current;
        let current = self.surface.get_current_texture();
        self.is_stale =
            matches!(current, Current::Suboptimal(_) | Current::Outdated | Current::Lost);
        match &current {
            Current::Success(_) => {}
            // These are routine while the window is resized or covered.
            Current::Suboptimal(_) => log::debug!("the surface is suboptimal"),
            Current::Outdated | Current::Occluded => log::debug!("surface status: {current:?}"),
            _ => log::warn!("surface status: {current:?}"),
        }
        Ok(match current {
            Current::Success(frame) | Current::Suboptimal(frame) => NextFrame::Ready(frame),
            Current::Timeout | Current::Outdated => NextFrame::Retry,
            Current::Occluded => NextFrame::Hidden,
            Current::Lost => {
                self.surface =
                    self.instance.create_surface(Arc::clone(window)).map_err(GpuError::failed)?;
                NextFrame::Retry
            }
            Current::Validation => {
                return Err(GpuError::failed("the window's surface was refused"));
            }
        })
    }
}
