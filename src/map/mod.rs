//! All two-dimensional cartography, for the window and for paper alike.
//!
//! In these modules a `point` is on the unit sphere, a `place` is a position on the flat map with y down, and an
//! `ink` is an sRGB colour. Lengths that end in `_pt` are in the screen's points.

pub(crate) mod canvas;
pub(crate) mod drawing;
pub(crate) mod features;
mod field;
pub(crate) mod game;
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
