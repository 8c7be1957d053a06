//! Line of sight: one height rule over any board.
//!
//! A [`Board`] says what lies along the line between two cell centres, and [`line()`] judges it:
//!
//! - The line runs from the eye above one cell to the target above the other. Those two never block.
//! - Anything else blocks if its top is strictly above the line anywhere along its stretch.
//! - A line exactly between two cells meets a pair, which blocks as [`PairRule`] says.
//! - A cell that is off the map never blocks. Where it is one of a pair, the other decides.
//! - A [`Hindrance`] is met like anything that blocks, but only adds its amount to the line. The line is blocked once
//!   the sum reaches the board's limit.
//!
//! The rule uses only integers, so A sees B exactly when B sees A, and a field of view holds exactly the cells
//! for which [`sees`] is true.
//!
//! ```
//! use hexorb::sight::{Heights, Hex, HexBoard, HexMap, PairRule, line};
//!
//! /// An endless plain with one tower.
//! struct Plain;
//!
//! impl HexMap for Plain {
//!     fn heights(&self, hex: Hex) -> Option<Heights> {
//!         Some(Heights::new(0, if hex == Hex::new(0, 2) { 30 } else { 0 }))
//!     }
//! }
//!
//! let board = HexBoard::new(&Plain, 2);
//! let (from, to) = (Hex::new(0, 0), Hex::new(0, 5));
//! let sight = line(&board, from, to, PairRule::Both).expect("both are on the map");
//! assert_eq!(sight.blockers[0].cell, Hex::new(0, 2));
//! assert!(!board.field_of_view(from, 10, PairRule::Both)?.contains(to));
//! # Ok::<(), hexorb::ValueError>(())
//! ```

mod bit_rows;
pub(crate) mod bresenham;
mod grid_board;
mod hex_board;
mod hex_field;
mod hex_horizon;
mod horizon;
mod line_steps;
mod rule;
pub(crate) mod sphere;
mod sphere_field;
pub(crate) mod sphere_patch;
mod square;
mod square_field;
#[cfg(test)]
mod tests;

pub use crate::hex::{Hex, Side};
pub use grid_board::GridBoard;
pub(crate) use grid_board::GridTerrain;
pub use hex_board::{Heights, HexBoard, HexMap};
pub use hex_field::HexField;
pub use rule::{
    Board, Fraction, Hindrance, Obstacle, PairRule, Passage, Sight, hindrance, line, sees,
};
pub use square::{Square, SquareBoard};
pub use square_field::SquareField;
