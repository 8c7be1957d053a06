//! A map as a list of shapes, which becomes a PDF, an SVG or pixels.

pub(crate) mod raster;
pub(crate) mod shapes;
pub(crate) use shapes::{Drawing, Picture, Shape};
