//! The window's drawing surface, kept in step with its size.

use std::sync::Arc;

use winit::window::Window;

use crate::render::{Gpu, GpuError};

pub(super) struct Surface {
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// The surface must be configured before the next frame.
    stale: bool,
    /// What is drawn to. It is never an sRGB format, because the shaders encode colours themselves.
    pub format: wgpu::TextureFormat,
}

pub(super) enum Acquired {
    Frame(wgpu::SurfaceTexture),
    /// There may be a frame in a moment.
    Retry,
    /// Nobody can see the window. An event will say when they can.
    Hidden,
}

impl Surface {
    pub fn open(
        window: &Arc<Window>,
        display: winit::event_loop::OwnedDisplayHandle,
    ) -> Result<(Self, Gpu), GpuError> {
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display)),
        );
        // Only a back end with a driver can make a surface.
        let surface =
            instance.create_surface(Arc::clone(window)).map_err(|_| GpuError::NoAdapter)?;
        let gpu = Gpu::new(&instance, Some(&surface))?;
        let mut config =
            surface.get_default_config(&gpu.adapter, 1, 1).ok_or(GpuError::NoAdapter)?;
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        match surface
            .get_capabilities(&gpu.adapter)
            .formats
            .into_iter()
            .find(|format| plain.contains(format))
        {
            Some(format) => config.format = format,
            None => config.view_formats.push(config.format.remove_srgb_suffix()),
        }
        config.present_mode = wgpu::PresentMode::AutoVsync;
        Ok((
            Self {
                instance,
                surface,
                stale: true,
                format: config.format.remove_srgb_suffix(),
                config,
            },
            gpu,
        ))
    }

    pub fn acquire(&mut self, gpu: &Gpu, window: &Arc<Window>) -> Result<Acquired, GpuError> {
        let size: [u32; 2] = window.inner_size().into();
        let [width, height] = size.map(|side| side.min(gpu.largest_side_px()));
        if width == 0 || height == 0 || window.is_minimized() == Some(true) {
            return Ok(Acquired::Hidden);
        }
        if std::mem::take(&mut self.stale)
            || [width, height] != [self.config.width, self.config.height]
        {
            self.config.width = width;
            self.config.height = height;
            self.surface.configure(&gpu.device, &self.config);
            gpu.check()?;
        }
        use wgpu::CurrentSurfaceTexture as Current;
        let current = self.surface.get_current_texture();
        self.stale = matches!(current, Current::Suboptimal(_) | Current::Outdated | Current::Lost);
        Ok(match current {
            Current::Success(frame) | Current::Suboptimal(frame) => Acquired::Frame(frame),
            Current::Timeout | Current::Outdated => Acquired::Retry,
            Current::Occluded => Acquired::Hidden,
            Current::Lost => {
                self.surface =
                    self.instance.create_surface(Arc::clone(window)).map_err(GpuError::failed)?;
                Acquired::Retry
            }
            Current::Validation => {
                return Err(GpuError::failed("the window's surface was refused"));
            }
        })
    }
}
