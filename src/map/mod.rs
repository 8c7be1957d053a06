//! All two-dimensional cartography, for the window and for paper alike.

pub(crate) mod canvas;
pub(crate) mod drawing;
pub(crate) mod features;
mod field;
pub(crate) mod labels;
mod outlines;
pub(crate) mod polyline;
pub(crate) mod projection;
pub(crate) mod sheet;
pub(crate) mod symbols;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod text;
pub(crate) mod theme;

pub(crate) use field::{Field, NodeGrid};
