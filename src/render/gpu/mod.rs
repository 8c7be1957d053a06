//! Helpers over wgpu that know nothing of the planet: back ends, the device, its resources, render targets,
//! pipelines and generated WGSL.

pub(crate) mod backends;
pub(super) mod device;
pub(super) mod pipeline;
pub(super) mod resources;
pub(super) mod target;
pub(super) mod wgsl;
