//! The small pictures that stand for terrain, places and markers.

pub(crate) mod markers;
pub(crate) mod place_mark;
pub(crate) mod symbol;
