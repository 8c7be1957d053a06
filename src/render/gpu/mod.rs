//! Helpers over wgpu that know nothing of the planet: the device, render targets, pipelines and generated WGSL.

pub(super) mod device;
pub(super) mod pipeline;
pub(super) mod target;
pub(super) mod wgsl;
