//! Placing symbols and names on a map so that none overlaps another, in the window and on sheets alike.

pub(crate) mod area_names;
pub(crate) mod placer;
pub(crate) mod positions;
pub(crate) mod rect_index;
