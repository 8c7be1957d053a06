//! The order in which graphics back ends are tried, and the search for the first that works.

use wgpu::Backend;

use super::device::GpuError;

/// The back ends of this system, best first. On Windows, some Intel drivers crash in Vulkan and work in DirectX 12.
const SYSTEM_BACKENDS: &[Backend] = if cfg!(windows) {
    &[Backend::Dx12, Backend::Vulkan, Backend::Gl]
} else if cfg!(target_os = "macos") {
    &[Backend::Metal]
} else {
    &[Backend::Vulkan, Backend::Gl]
};

/// An adapter that a back end offers, before a device is opened on it.
pub(crate) trait Candidate {
    /// Whether the adapter draws on the CPU.
    fn is_software(&self) -> bool;
}

impl Candidate for wgpu::Adapter {
    fn is_software(&self) -> bool {
        self.get_info().device_type == wgpu::DeviceType::Cpu
    }
}

/// Finds the best adapter of one back end, for drawing with no display.
pub(crate) fn headless_adapter(backend: Backend) -> Result<wgpu::Adapter, GpuError> {
    best_adapter(&instance(backend, wgpu::InstanceDescriptor::new_without_display_handle()), None)
}

/// Loads the drivers of one back end only, so that a broken driver of another cannot crash the program.
pub(crate) fn instance(backend: Backend, descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    let backends = backend.into();
    wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..descriptor.with_env() })
}

/// Finds an instance's fastest adapter that can draw to `surface`.
pub(crate) fn best_adapter(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
) -> Result<wgpu::Adapter, GpuError> {
    let options = wgpu::RequestAdapterOptions {
        // With no preference wgpu takes the first adapter, which may be a software one.
        power_preference: wgpu::PowerPreference::from_env()
            .unwrap_or(wgpu::PowerPreference::HighPerformance),
        compatible_surface: surface,
        ..Default::default()
    };
    pollster::block_on(instance.request_adapter(&options))
        .inspect_err(|error| log::info!("no adapter: {error}"))
        .map_err(|_| GpuError::NoAdapter)
}

/// The back ends that may be used, in the order in which to try them.
pub(crate) struct BackendOrder {
    trusted: Vec<Backend>,
    /// The back ends that have failed or crashed. They are tried only when no trusted one works.
    demoted: Vec<Backend>,
}

impl BackendOrder {
    /// The system's back ends, or those of them that `WGPU_BACKEND` names.
    pub fn from_env() -> Self {
        let allowed = wgpu::Backends::all().with_env();
        let is_allowed = |backend: &Backend| allowed.contains((*backend).into());
        Self::of(SYSTEM_BACKENDS.iter().copied().filter(is_allowed))
    }

    pub fn of(backends: impl IntoIterator<Item = Backend>) -> Self {
        Self { trusted: backends.into_iter().collect(), demoted: Vec::new() }
    }

    /// Moves a back end behind all the others.
    pub fn demote(&mut self, backend: Backend) {
        if self.trusted.contains(&backend) || self.is_demoted(backend) {
            self.trusted.retain(|&other| other != backend);
            self.demoted.retain(|&other| other != backend);
            self.demoted.push(backend);
        }
    }

    pub fn is_demoted(&self, backend: Backend) -> bool {
        self.demoted.contains(&backend)
    }

    /// Calls `find` and then `start` for each back end until both succeed, and demotes those whose `start` fails.
    /// A software adapter is started only after the other back ends' GPUs.
    ///
    /// If none works, returns the first error that says more than that there is no adapter.
    pub fn start_first<C: Candidate, T>(
        &mut self,
        mut find: impl FnMut(Backend) -> Result<C, GpuError>,
        mut start: impl FnMut(Backend, C) -> Result<T, GpuError>,
    ) -> Result<T, GpuError> {
        if self.trusted.is_empty() && self.demoted.is_empty() {
            let names = SYSTEM_BACKENDS.iter().map(|backend| format!("`{backend}`"));
            return Err(GpuError::NoSuchBackend(Vec::from_iter(names).join(" or ")));
        }
        let mut first_error = GpuError::NoAdapter;
        for backends in [self.trusted.clone(), self.demoted.clone()] {
            let mut found =
                backends.into_iter().filter_map(|backend| Some((backend, find(backend).ok()?)));
            let mut software = std::collections::VecDeque::new();
            let mut next_candidate = || {
                for (backend, candidate) in found.by_ref() {
                    if !candidate.is_software() {
                        return Some((backend, candidate));
                    }
                    software.push_back((backend, candidate));
                }
                software.pop_front()
            };
            while let Some((backend, candidate)) = next_candidate() {
                match start(backend, candidate) {
                    Ok(started) => return Ok(started),
                    Err(error) => {
                        log::error!("{backend} failed: {error}");
                        self.demote(backend);
                        if matches!(first_error, GpuError::NoAdapter) {
                            first_error = error;
                        }
                    }
                }
            }
        }
        Err(first_error)
    }
}

#[cfg(test)]
mod tests {
    use Backend::{Dx12, Gl, Vulkan};

    use super::*;

    #[derive(Clone, Copy, PartialEq)]
    enum Driver {
        Missing,
        Software,
        Gpu,
    }

    impl Candidate for Driver {
        fn is_software(&self) -> bool {
            *self == Self::Software
        }
    }

    /// The back ends in the order in which they are started, when every one fails.
    fn starting_order(drivers: [Driver; 3], demoted: &[Backend]) -> Vec<Backend> {
        let backends = [Dx12, Vulkan, Gl];
        let (mut order, mut started) = (BackendOrder::of(backends), Vec::new());
        demoted.iter().for_each(|&backend| order.demote(backend));
        let find = |backend| {
            let driver = drivers[backends.iter().position(|&other| other == backend).unwrap()];
            if driver == Driver::Missing { Err(GpuError::NoAdapter) } else { Ok(driver) }
        };
        let outcome = order.start_first(find, |backend, _| {
            started.push(backend);
            Err::<(), _>(GpuError::failed(backend))
        });
        let first_error = started.first().map_or(GpuError::NoAdapter, GpuError::failed);
        assert_eq!(outcome.unwrap_err().to_string(), first_error.to_string());
        started
    }

    #[test]
    fn gpus_come_before_software_and_demoted_back_ends_come_last() {
        use Driver::{Gpu, Missing, Software};
        assert_eq!(starting_order([Gpu; 3], &[]), [Dx12, Vulkan, Gl]);
        assert_eq!(starting_order([Software, Missing, Gpu], &[]), [Gl, Dx12]);
        assert_eq!(starting_order([Software, Gpu, Software], &[]), [Vulkan, Dx12, Gl]);
        assert_eq!(starting_order([Gpu, Gpu, Software], &[Vulkan, Dx12]), [Gl, Vulkan, Dx12]);
        assert_eq!(starting_order([Missing; 3], &[]), []);
    }

    #[test]
    fn a_working_gpu_leaves_the_other_back_ends_unloaded() {
        let mut loaded = Vec::new();
        let find = |backend| {
            loaded.push(backend);
            Ok(Driver::Gpu)
        };
        let started = BackendOrder::of([Dx12, Vulkan]).start_first(find, |backend, _| Ok(backend));
        assert_eq!((started.unwrap(), loaded), (Dx12, vec![Dx12]));
    }
}
