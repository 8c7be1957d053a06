//! Groups of flags that several commands share, and the parsers of their values.

pub(super) mod audience;
mod choices;
pub(super) mod export_flags;
pub(super) mod given;
pub(super) mod grid;
pub(super) mod map_sight;
pub(super) mod overwrite;
mod own_map;
pub(super) mod planet_sight;
pub(super) mod values;
pub(super) mod view;
pub(super) mod world;
