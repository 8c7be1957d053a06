//! Sheets and pictures.

pub(super) mod equirectangular;
pub(super) mod hex_png;
pub(super) mod pdf;
mod pdf_font;
mod png_rows;
pub(super) mod svg;
mod zlib;
