//! How things look and read, whatever draws them.

pub(crate) mod natural;
pub(crate) mod words;

/// Red, green and blue, in sRGB.
pub(crate) type Rgb = [u8; 3];
