//! Sets of cells: tiles, bands, regions and painted layers.

pub(super) mod band;
pub(super) mod cell_layer;
pub(super) mod cell_set;
pub(super) mod region;
pub(super) mod tile;
