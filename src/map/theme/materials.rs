//! The natural style's colours for the detail of the ground that only the globe draws.

use crate::value::colour::Rgb;

pub(crate) const BUSH: Rgb = [74, 110, 54];
pub(crate) const DRY_BUSH: Rgb = [124, 120, 80];
pub(crate) const REEDS: Rgb = [146, 150, 88];
/// The stony parts of a desert.
pub(crate) const GRAVEL: Rgb = [192, 156, 116];
pub(crate) const DUNE: Rgb = [232, 192, 132];
/// The level ground between dunes.
pub(crate) const DUNE_FLAT: Rgb = [214, 192, 154];
/// Glacier ice from which the wind has blown the snow.
pub(crate) const BLUE_ICE: Rgb = [194, 214, 234];
pub(crate) const CREVASSE: Rgb = [98, 140, 180];
/// Sea ice near open water.
pub(crate) const THIN_ICE: Rgb = [160, 196, 218];
