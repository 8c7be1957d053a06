//! All that a tile's picture depends on.

use std::sync::Arc;

use super::loaded::{LoadedTiles, LoadedView};
use crate::grid::{CellId, Level};
use crate::style::look::Look;
use crate::world::World;

/// The cells that an observer sees.
pub(crate) struct VisibleCells {
    pub level: Level,
    /// In order.
    pub cells: Vec<CellId>,
}

impl VisibleCells {
    /// A cell of another level counts as the one at its centre.
    pub fn contains(&self, cell: CellId) -> bool {
        self.cells.binary_search(&cell.at_level(self.level)).is_ok()
    }
}

/// A world and how it is painted. Its clones share their tiles, whatever look they are given.
#[derive(Clone)]
pub(crate) struct TileSource {
    pub world: Arc<World>,
    pub look: Look,
    /// Whatever is not in it is dimmed.
    pub seen: Option<Arc<VisibleCells>>,
    pub(super) loaded: Arc<LoadedTiles>,
}

/// The address of a source's [`LoadedTiles`].
pub(super) type GroundKey = usize;
/// The same, with its look and the address of its visible cells.
pub(super) type PaintKey = (GroundKey, Look, Option<usize>);

impl TileSource {
    pub fn new(world: Arc<World>, look: Look) -> Self {
        Self { world, look, seen: None, loaded: Arc::default() }
    }

    pub fn with_look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    /// The tiles of this world that a renderer has now.
    pub(in crate::render) fn loaded(&self) -> LoadedView<'_> {
        self.loaded.read()
    }

    /// How many tiles have been refined for it.
    pub fn tiles_refined(&self) -> usize {
        self.loaded.count_added()
    }

    pub(in crate::render) fn shares_ground(&self, other: &Self) -> bool {
        self.ground_key() == other.ground_key()
    }

    pub(super) fn ground_key(&self) -> GroundKey {
        Arc::as_ptr(&self.loaded).addr()
    }

    pub(super) fn paint_key(&self) -> PaintKey {
        (self.ground_key(), self.look, self.seen.as_ref().map(|seen| Arc::as_ptr(seen).addr()))
    }
}

impl PartialEq for TileSource {
    fn eq(&self, other: &Self) -> bool {
        self.paint_key() == other.paint_key()
    }
}
