//! The quality setting, which trades looks for speed, and what it means on a given device.

use super::Gpu;
use crate::value::choices;

choices! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum Quality {
        /// Low in a window on a software rasteriser, and otherwise full
        Auto = "auto",
        /// The sharpest shadows and the smoothest edges
        Full = "full",
        /// Coarser shadows and edges, for faster frames
        Low = "low",
    }
}

/// Whether frames must keep up with a user.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RenderMode {
    Interactive,
    /// A single picture, for which quality matters more than speed.
    Still,
}

/// The quality that the passes draw at, once [`Quality::Auto`] has been decided.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum QualityTier {
    Full,
    Low,
}

impl QualityTier {
    pub(super) fn new(setting: Quality, mode: RenderMode, gpu: &Gpu) -> Self {
        match setting {
            Quality::Auto if mode == RenderMode::Interactive && gpu.is_software() => Self::Low,
            Quality::Auto | Quality::Full => Self::Full,
            Quality::Low => Self::Low,
        }
    }
}
