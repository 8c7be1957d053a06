//! Geodesic hex planets: a grid of hexagons and twelve pentagons at seventeen levels, and terrain
//! that gets finer with each.
//!
//! - [`grid`] answers where cells are and what touches them.
//! - [`world`] puts ground on them.
//! - [`sight`] says what can be seen from where, on any board.
//!
//! The default feature, `viewer`, builds the `hexorb` program. With `default-features = false` the
//! library needs no GPU or window crate.

mod error;
pub mod grid;
pub mod sight;
pub mod world;

#[cfg(feature = "viewer")]
mod app;
#[cfg(feature = "viewer")]
mod arena;
#[cfg(feature = "viewer")]
mod atomic_file;
#[cfg(feature = "viewer")]
mod campaign;
#[cfg(feature = "viewer")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "viewer")]
mod export;
#[cfg(all(test, feature = "viewer"))]
mod fuzz;
#[cfg(feature = "viewer")]
mod heightmap_file;
#[cfg(feature = "viewer")]
mod hex_size;
#[cfg(feature = "viewer")]
mod history;
#[cfg(feature = "viewer")]
mod image_file;
#[cfg(feature = "viewer")]
mod interrupt;
#[cfg(feature = "viewer")]
mod lookout;
#[cfg(feature = "viewer")]
mod panzer;
#[cfg(feature = "viewer")]
mod paths;
#[cfg(feature = "viewer")]
mod preferences;
#[cfg(feature = "viewer")]
mod print;
#[cfg(feature = "viewer")]
mod progress;
#[cfg(feature = "viewer")]
mod render;
#[cfg(feature = "viewer")]
mod style;
#[cfg(feature = "viewer")]
mod text_file;
#[cfg(feature = "viewer")]
mod words;

#[cfg(feature = "viewer")]
#[doc(hidden)]
pub use app::bench;
pub use error::ValueError;

/// Runs the README's example with the other doctests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
