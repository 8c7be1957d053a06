//! The game map: cell summaries drawn so that each hex can be read at a glance. Sheets, textures and the paper globe
//! all draw it from here, and differ only in how they lay the hexes flat and in their names.
//!
//! Every shape depends only on the summaries and the ids of the cells beside it, so overlapping maps agree. Lengths
//! whose names end in `_HEXES` are fractions of the distance between two hexes' centres.

mod edges;
mod flat_hex;
mod globe_picture;
mod glyphs;
mod ground;
mod hexsides;
mod map;
mod road_courses;
mod roads;
mod scale;

pub(crate) use flat_hex::{FlatHex, FlatSide};
pub(crate) use globe_picture::{GlobePicture, PictureFrame};
pub(crate) use glyphs::{PLACE_RISE_HEXES, draw_glyphs, draw_place};
pub(crate) use hexsides::{draw_border_line, draw_river_line};
pub(crate) use map::{GameHex, GameMap};
pub(crate) use roads::{draw_crossing, draw_road_lines};
pub(crate) use scale::HexScale;
