//! The tiles that are on the GPU, as the CPU sees them. The camera, picking and the overlays read their heights
//! here, so they agree with the picture and never wait for the ground to be refined.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use rustc_hash::FxBuildHasher;

use super::TileData;
use crate::grid::Tile;

type TileMap = HashMap<Tile, Arc<TileData>, FxBuildHasher>;

#[derive(Default)]
pub(super) struct LoadedTiles {
    tiles: RwLock<TileMap>,
    added: AtomicUsize,
}

/// A read lock on a [`LoadedTiles`].
pub(in crate::render) struct LoadedView<'a>(RwLockReadGuard<'a, TileMap>);

/// A guard that keeps a tile in its [`LoadedTiles`] until it is dropped.
pub(super) struct TileListing {
    list: Arc<LoadedTiles>,
    pub data: Arc<TileData>,
}

impl LoadedTiles {
    pub fn read(&self) -> LoadedView<'_> {
        LoadedView(self.tiles.read().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn add(self: Arc<Self>, data: Arc<TileData>) -> TileListing {
        self.added.fetch_add(1, Ordering::Relaxed);
        let mut tiles = self.tiles.write().unwrap_or_else(PoisonError::into_inner);
        tiles.insert(data.tile, Arc::clone(&data));
        drop(tiles);
        TileListing { list: self, data }
    }

    pub fn count_added(&self) -> usize {
        self.added.load(Ordering::Relaxed)
    }
}

impl Drop for TileListing {
    fn drop(&mut self) {
        let mut tiles = self.list.tiles.write().unwrap_or_else(PoisonError::into_inner);
        // After a device loss, the new renderer may already have listed its own copy of the tile.
        if tiles.get(&self.data.tile).is_some_and(|listed| Arc::ptr_eq(listed, &self.data)) {
            tiles.remove(&self.data.tile);
        }
    }
}

impl LoadedView<'_> {
    /// The tile, or the nearest ancestor that stands in for it.
    pub fn best_for(&self, tile: Tile) -> Option<&TileData> {
        tile.lineage().find_map(|tile| self.0.get(&tile)).map(Arc::as_ref)
    }
}
