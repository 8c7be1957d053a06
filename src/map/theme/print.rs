//! The colours that only flat maps use: sheets, wall maps, textures and the Panzer map.

use crate::value::colour::{Rgb, Rgba};

pub(crate) const PAPER_GRATICULE: Rgba = [44, 84, 120, 255];
pub(crate) const NATURAL_GRATICULE: Rgba = [226, 238, 248, 255];
pub(crate) const NATURAL_GRATICULE_HALO: Rgba = [10, 30, 60, 130];
pub(crate) const NATURAL_COAST: Rgba = [16, 44, 64, 170];
/// The colour under a texture in the natural style, which shows a little where two fills meet.
pub(crate) const NATURAL_BACKGROUND: Rgba = [40, 60, 70, 255];
/// The ground behind a line in the legend of a map in the natural style.
pub(crate) const NATURAL_SWATCH: Rgba = [112, 140, 84, 255];

/// Relief shading on slopes that face the light.
pub(crate) const RELIEF_LIGHT: Rgb = [255, 250, 232];
/// Relief shading on slopes that face away from the light, over flat colours.
pub(crate) const RELIEF_SHADE: Rgb = [58, 44, 52];
/// Relief shading on slopes that face away from the light, over ground whose colour varies smoothly.
pub(crate) const DEEP_RELIEF_SHADE: Rgb = [14, 22, 40];

/// The shaded and the lit side of a tiled roof on a Panzer map, and then those of a slate roof.
pub(crate) const PANZER_ROOFS: [[Rgba; 2]; 2] =
    [[[157, 81, 56, 255], [201, 121, 90, 255]], [[108, 100, 95, 255], [156, 147, 140, 255]]];
pub(crate) const BUILDING_SHADOW: Rgba = [48, 36, 28, 80];
pub(crate) const HILL_SHADOW: Rgba = [96, 64, 40, 46];
pub(crate) const TREE_RIM: Rgba = [78, 108, 64, 255];
pub(crate) const TREE_CROWN: Rgba = [152, 182, 116, 255];
pub(crate) const TREE_HIGHLIGHT: Rgba = [182, 205, 140, 255];
