//! Köppen's classes.

pub(in crate::world::refine) use crate::world::refine::climate::classes;
