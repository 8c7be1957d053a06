//! The bounded cache of tiles on the GPU: one texture of equal slots, filled by worker threads.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Weak};

use super::gpu::Binding;
use super::planet_scene::TileSourceKey;
use super::tile_image::{Texel, paint};
use super::{Gpu, TileSource, VisibleCells};
use crate::grid::Tile;
use crate::world::World;

/// The texture's side, which every adapter allows. Its 961 slots hold all of level 9 and more.
const SIDE_PX: u32 = 2048;
const SLOT_PX: u32 = Tile::SIDE as u32 + 1;
const SLOTS_ACROSS: u32 = SIDE_PX / SLOT_PX;
/// Few enough that workers soon turn to a new view, and enough to keep them busy between frames.
const MOST_IN_FLIGHT: usize = 48;

type Key = (TileSourceKey, Tile);

struct CachedTile {
    /// Keeps the addresses in the key from being used again.
    _owners: (Weak<World>, Option<Weak<VisibleCells>>),
    slot: u32,
    painted: bool,
    last_wanted: u64,
}

pub(super) struct Atlas {
    texture: wgpu::Texture,
    pub binding: Binding,
    entries: HashMap<Key, CachedTile>,
    /// Counts frames.
    now: u64,
    in_flight: usize,
    sender: Sender<(Key, Vec<Texel>)>,
    receiver: Receiver<(Key, Vec<Texel>)>,
}

fn slot_origin(slot: u32) -> [u32; 2] {
    [slot % SLOTS_ACROSS * SLOT_PX, slot / SLOTS_ACROSS * SLOT_PX]
}

impl Atlas {
    pub fn new(gpu: &Gpu) -> Self {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = gpu.texture([SIDE_PX; 2], wgpu::TextureFormat::Rgba32Uint, 1, usage);
        let view = texture.create_view(&Default::default());
        let binding = gpu.binding([(
            Gpu::texture_binding(wgpu::TextureSampleType::Uint),
            wgpu::BindingResource::TextureView(&view),
        )]);
        let (sender, receiver) = channel();
        Self { texture, binding, entries: HashMap::new(), now: 0, in_flight: 0, sender, receiver }
    }

    /// Starts a frame: takes in the tiles that workers have finished.
    pub fn receive(&mut self, gpu: &Gpu) {
        self.now += 1;
        while let Ok((key, texels)) = self.receiver.try_recv() {
            self.upload(gpu, key, &texels);
        }
    }

    /// Waits for every tile that has been asked for.
    pub fn wait(&mut self, gpu: &Gpu) {
        while self.in_flight > 0
            && let Ok((key, texels)) = self.receiver.recv()
        {
            self.upload(gpu, key, &texels);
        }
    }

    fn upload(&mut self, gpu: &Gpu, key: Key, texels: &[Texel]) {
        self.in_flight -= 1;
        let Some(entry) = self.entries.get_mut(&key) else { return };
        entry.painted = true;
        let [x, y] = slot_origin(entry.slot);
        let side = texels.len().isqrt() as u32;
        let place = wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x, y, z: 0 },
            ..self.texture.as_image_copy()
        };
        gpu.write_square(place, side, bytemuck::cast_slice(texels));
    }

    /// Keeps these tiles through this frame, and returns how many of them are ready.
    pub fn keep(&mut self, source: &TileSource, tiles: &[Tile]) -> usize {
        let mut ready = 0;
        for &tile in tiles {
            if let Some(entry) = self.entries.get_mut(&(source.key(), tile)) {
                entry.last_wanted = self.now;
                ready += usize::from(entry.painted);
            }
        }
        ready
    }

    /// Sets workers on those of these tiles that are missing, first to last, as far as there is room.
    pub fn request(&mut self, source: &TileSource, tiles: &[Tile]) {
        for &tile in tiles {
            let key = (source.key(), tile);
            if self.entries.contains_key(&key) {
                continue;
            }
            if self.in_flight >= MOST_IN_FLIGHT {
                return;
            }
            let Some(slot) = self.free_slot() else { return };
            self.entries.insert(
                key,
                CachedTile {
                    _owners: (
                        Arc::downgrade(&source.world),
                        source.seen.as_ref().map(Arc::downgrade),
                    ),
                    slot,
                    painted: false,
                    last_wanted: self.now,
                },
            );
            self.in_flight += 1;
            let source = source.clone();
            let sender = self.sender.clone();
            // Nobody listens once the window has closed.
            rayon::spawn(move || drop(sender.send((key, paint(&source, tile)))));
        }
    }

    /// An unused slot, or else that of the tile that has gone unwanted longest.
    fn free_slot(&mut self) -> Option<u32> {
        let used = self.entries.len() as u32;
        if used < SLOTS_ACROSS * SLOTS_ACROSS {
            return Some(used);
        }
        let idle =
            self.entries.iter().filter(|(_, entry)| entry.painted && entry.last_wanted < self.now);
        let oldest = *idle.min_by_key(|(_, entry)| entry.last_wanted)?.0;
        self.entries.remove(&oldest).map(|entry| entry.slot)
    }

    pub fn is_busy(&self) -> bool {
        self.in_flight > 0
    }

    /// The tile, or the nearest ancestor that stands in for it, and where that starts in the texture.
    pub fn best_for(&self, source: &TileSource, tile: Tile) -> Option<(Tile, [u32; 2])> {
        std::iter::successors(Some(tile), |tile| tile.parent()).find_map(|tile| {
            let entry = self.entries.get(&(source.key(), tile)).filter(|entry| entry.painted)?;
            Some((tile, slot_origin(entry.slot)))
        })
    }

    /// The cell that a texel holds.
    #[cfg(test)]
    pub fn cell_at(&self, [x, y]: [u32; 2]) -> crate::grid::CellId {
        let slot = y / SLOT_PX * SLOTS_ACROSS + x / SLOT_PX;
        let ((_, tile), _) = self
            .entries
            .iter()
            .find(|(_, entry)| entry.slot == slot)
            .expect("an empty slot was drawn");
        let rect = tile.rect();
        let [x, y] = [rect.low[0] + (x % SLOT_PX) as i32, rect.low[1] + (y % SLOT_PX) as i32];
        assert!(x <= rect.high[0] && y <= rect.high[1], "a texel outside {tile:?} was drawn");
        crate::grid::LatticePos { diamond: tile.diamond, x, y }.cell(tile.level)
    }
}
