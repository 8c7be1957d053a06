//! Flat hexes: coordinates, sides, layout and numbering, for sight, Panzer maps and sheets alike.

mod bounds;
mod coordinates;
mod layout;
mod number;
#[cfg(test)]
mod tests;

pub(crate) use bounds::HexBounds;
pub(crate) use coordinates::SIDE_NAMES;
pub use coordinates::{Hex, Side};
pub(crate) use layout::{ROOT_3, centre, corner, hex_at, hexagon, side_ends, side_middle};
pub(crate) use number::{HexId, IdStyle, Stagger};
