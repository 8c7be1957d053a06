//! The user's edits to the ground: brush strokes, and cells that are painted with a terrain.

use std::collections::BTreeMap;

use super::Terrain;
use crate::grid::CellId;

/// The terrain that the user has painted on single cells, of any level.
pub(crate) type SetCells = BTreeMap<CellId, Terrain>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Brush {
    Land,
    Water,
    Raise,
    Lower,
}

#[derive(Clone)]
pub(crate) struct Stroke {
    pub brush: Brush,
    /// The cells under the stroke: at least one, all of one level, sorted.
    pub cells: std::sync::Arc<[CellId]>,
}
