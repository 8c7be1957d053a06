//! The writers of sheets and pictures: PDF, SVG, PNG, and rasters of heights.

pub(super) mod equirectangular;
pub(super) mod geotiff;
mod height_raster;
pub(super) mod map_png;
pub(super) mod pdf;
pub(super) mod png_rows;
pub(super) mod region_heights;
pub(super) mod seal;
pub(super) mod svg;
mod svg_text;
pub(super) mod texture;
mod zlib;
