//! Geodesic hex planets: a grid of hexagons and twelve pentagons in almost any number, and terrain
//! that gets finer with each of seventeen levels.
//!
//! - [`grid`] gives the cells' positions and neighbours.
//! - [`world`] generates terrain, climate and rivers for the cells.
//! - [`people`] adds realms, settlements, roads and names.
//! - [`board`] summarises each cell for a game, and builds the meshes to draw.
//! - [`sight`] computes lines of sight and fields of view on any board.
//! - `files` opens and saves worlds, and exports them.
//!
//! | feature | adds |
//! | --- | --- |
//! | `serde` | `Serialize` and `Deserialize` for ids, places, settings, terrains and rivers |
//! | `files` | the `files` module and heightmaps, with no GPU, window or command-line crate |
//! | `viewer`, the default | both of those, and the `hexorb` program |

// Features gate whole folders, so a smaller build holds items that only the viewer calls.
#![cfg_attr(
    not(feature = "viewer"),
    allow(dead_code, unused_imports, reason = "the full build checks for these")
)]

pub mod board;
pub mod grid;
mod hex;
pub mod people;
pub mod sight;
mod value;
pub mod world;

#[cfg(feature = "viewer")]
mod app;
#[cfg(feature = "viewer")]
mod arena;
#[cfg(feature = "files")]
mod campaign;
#[cfg(feature = "viewer")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "files")]
mod export;
#[cfg(feature = "files")]
pub mod files;
#[cfg(feature = "files")]
mod io;
#[cfg(feature = "viewer")]
mod map;
#[cfg(feature = "viewer")]
mod panzer;
#[cfg(feature = "viewer")]
mod render;
#[cfg(feature = "serde")]
mod serialize;

#[cfg(feature = "viewer")]
#[doc(hidden)]
pub use crate::app::testing::bench;
pub use value::ValueError;

/// Runs the README's example with the other doctests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
