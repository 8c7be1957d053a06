//! Placing names on a map so that none overlaps another.

pub(crate) mod area_names;
pub(crate) mod collider;
pub(crate) mod names;
