//! The tiles that are on the GPU, as the CPU sees them. The camera, picking and the overlays read their heights
//! here, so they agree with the picture and never wait for the ground to be refined.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use rustc_hash::FxBuildHasher;

use super::TileData;
use crate::grid::Tile;

type Tiles = HashMap<Tile, Arc<TileData>, FxBuildHasher>;

#[derive(Default)]
pub(super) struct LoadedTiles {
    tiles: RwLock<Tiles>,
    added: AtomicUsize,
}

pub(in crate::render) struct LoadedView<'a>(RwLockReadGuard<'a, Tiles>);

/// Lists a tile for as long as it lives.
pub(super) struct Listing {
    list: Arc<LoadedTiles>,
    pub data: Arc<TileData>,
}

impl LoadedTiles {
    pub fn read(&self) -> LoadedView<'_> {
        LoadedView(self.tiles.read().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn add(self: Arc<Self>, data: Arc<TileData>) -> Listing {
        self.added.fetch_add(1, Ordering::Relaxed);
        let mut tiles = self.tiles.write().unwrap_or_else(PoisonError::into_inner);
        tiles.insert(data.tile, Arc::clone(&data));
        drop(tiles);
        Listing { list: self, data }
    }

    pub fn count_added(&self) -> usize {
        self.added.load(Ordering::Relaxed)
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        let mut tiles = self.list.tiles.write().unwrap_or_else(PoisonError::into_inner);
        // The renderer that replaces a lost one may have listed the tile already.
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
