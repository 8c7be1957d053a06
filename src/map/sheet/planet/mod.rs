//! Maps of the planet: a numbered region, the fold-up globe and wall maps. They differ in their projection and their
//! grid, and are all drawn by `chart`.

mod chart;
mod graticule;
mod hex_grid;
mod hexes;
mod key_entries;
mod landscape;
mod lettering;
pub(crate) mod net;
mod pictures;
mod places;
pub(crate) mod region;
#[cfg(test)]
mod tests;
mod texture;
pub(crate) mod wall;
mod works;

pub(crate) use chart::Subject;
pub(crate) use net::net;
pub(crate) use region::region;
pub(crate) use texture::texture_panel;
pub(crate) use wall::{WallArea, wall};
