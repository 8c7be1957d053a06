//! Work that runs on other threads, so that the window stays responsive.

pub(super) mod job;
pub(super) mod latest;
