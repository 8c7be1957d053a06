//! The natural style: a planet seen from orbit.

use super::Rgb;

/// The sky behind the planet.
pub(crate) const SKY: Rgb = [5, 7, 13];
pub(crate) const RIVER: Rgb = [58, 146, 208];
/// The mark on the twelve pentagons.
pub(crate) const PENTAGON: Rgb = [255, 112, 84];
