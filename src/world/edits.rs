//! What the user has done to the ground: brush strokes, and cells that are set to a terrain.

use std::collections::BTreeMap;

use super::Terrain;
use crate::grid::CellId;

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
    /// Of one level, in order, and at least one.
    pub cells: std::sync::Arc<[CellId]>,
}
