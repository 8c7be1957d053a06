//! How things look and read, whatever draws them.

pub(crate) mod arena;
pub(crate) mod flat;
pub(crate) mod natural;
pub(crate) mod panzer_map;
pub(crate) mod paper;
pub(crate) mod symbols;
pub(crate) mod words;

/// Red, green and blue, in sRGB.
pub(crate) type Rgb = [u8; 3];
