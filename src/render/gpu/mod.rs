//! The graphics device, and the targets that passes draw into.

pub(super) mod depth_target;
pub(super) mod device;
pub(super) mod target;
