//! Texture atlases with one tile in each slot. When they are full, the least recently wanted tile is evicted, and
//! among equals the finest.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;

use glam::IVec2;
use rustc_hash::FxBuildHasher;

use crate::grid::Tile;
use crate::render::{Gpu, ShaderResource};

/// A slot holds a tile and its far border.
const SLOT_PX: u32 = Tile::SIDE as u32 + 1;
/// This makes an atlas 2,015 texels wide, which every adapter allows.
const SLOTS_ACROSS: u32 = 31;

pub(super) struct AtlasEntry<V> {
    pub value: V,
    slot: u32,
    last_wanted: u64,
}

impl<V> AtlasEntry<V> {
    /// The slot's first texel.
    pub fn origin(&self) -> IVec2 {
        IVec2::from(
            [self.slot % SLOTS_ACROSS, self.slot / SLOTS_ACROSS].map(|v| (v * SLOT_PX) as i32),
        )
    }

    /// Writes the slot's texels. Empty `bytes` leave them as they are.
    fn write(&self, gpu: &Gpu, texture: &wgpu::Texture, bytes: &[u8]) {
        if !bytes.is_empty() {
            gpu.write_square(texture, 0, self.origin().as_uvec2().into(), bytes);
        }
    }
}

/// Parallel textures that share their slots. Each entry is keyed by a source `S` and a tile, and has a value `V`.
pub(super) struct TileAtlas<S, V, const LAYERS: usize> {
    labels: [&'static str; LAYERS],
    textures: [wgpu::Texture; LAYERS],
    entries: HashMap<(S, Tile), AtlasEntry<V>, FxBuildHasher>,
}

fn texture(gpu: &Gpu, label: &str, format: wgpu::TextureFormat, rows: u32) -> wgpu::Texture {
    use wgpu::TextureUsages as Usages;
    let usage = Usages::TEXTURE_BINDING | Usages::COPY_DST | Usages::COPY_SRC;
    let size_px = [SLOTS_ACROSS * SLOT_PX, rows * SLOT_PX];
    gpu.device.create_texture(&Gpu::texture_descriptor(label, size_px, format, usage))
}

impl<S: Copy + Eq + Hash, V, const LAYERS: usize> TileAtlas<S, V, LAYERS> {
    pub fn new(gpu: &Gpu, layers: [(&'static str, wgpu::TextureFormat); LAYERS]) -> Self {
        let textures = layers.map(|(label, format)| texture(gpu, label, format, 1));
        Self { labels: layers.map(|(label, _)| label), textures, entries: HashMap::default() }
    }

    pub fn resources(&self) -> [ShaderResource; LAYERS] {
        std::array::from_fn(|k| ShaderResource::texture(self.labels[k], &self.textures[k]))
    }

    pub fn slots(&self) -> usize {
        (self.textures[0].height() / SLOT_PX * SLOTS_ACROSS) as usize
    }

    /// Grows to this many slots, as far as the adapter allows. Returns whether the textures were replaced.
    pub fn reserve(&mut self, gpu: &Gpu, slots: usize) -> bool {
        // Growing in steps avoids a copy in every frame while the window is being resized.
        let rows = (slots as u32).div_ceil(SLOTS_ACROSS).next_multiple_of(2);
        let rows = rows.min(gpu.largest_side_px() / SLOT_PX);
        if (rows * SLOTS_ACROSS) as usize <= self.slots() {
            return false;
        }
        let mut encoder = gpu.encoder("grow the atlas");
        for (old, label) in self.textures.iter_mut().zip(self.labels) {
            let new = texture(gpu, label, old.format(), rows);
            encoder.copy_texture_to_texture(old.as_image_copy(), new.as_image_copy(), old.size());
            *old = new;
        }
        gpu.queue.submit([encoder.finish()]);
        true
    }

    pub fn get(&self, key: (S, Tile)) -> Option<&AtlasEntry<V>> {
        self.entries.get(&key)
    }

    /// Overwrites one layer of a tile and returns the tile's value, or `None` if it has been evicted.
    pub fn rewrite(
        &mut self,
        gpu: &Gpu,
        key: (S, Tile),
        layer: usize,
        bytes: &[u8],
    ) -> Option<&mut V> {
        let entry = self.entries.get_mut(&key)?;
        entry.write(gpu, &self.textures[layer], bytes);
        Some(&mut entry.value)
    }

    /// Marks a tile as wanted at `now`, and returns whether the atlas has it.
    pub fn keep(&mut self, key: (S, Tile), now: u64) -> bool {
        self.entries.get_mut(&key).map(|entry| entry.last_wanted = now).is_some()
    }

    /// Adds a tile, evicting another if the atlas is full. Each layer is a square of texels, row by row.
    pub fn insert(
        &mut self,
        gpu: &Gpu,
        key: (S, Tile),
        value: V,
        layers: [&[u8]; LAYERS],
        now: u64,
    ) {
        let mut slot = self.entries.len() as u32;
        if self.entries.len() == self.slots() {
            let oldest = self
                .entries
                .iter()
                .min_by_key(|((_, tile), entry)| (entry.last_wanted, Reverse(tile.level)));
            let Some((&key, entry)) = oldest else { return };
            slot = entry.slot;
            self.entries.remove(&key);
        }
        let entry = AtlasEntry { value, slot, last_wanted: now };
        for (texture, bytes) in self.textures.iter().zip(layers) {
            entry.write(gpu, texture, bytes);
        }
        self.entries.insert(key, entry);
    }

    /// The key of the tile that holds a texel, and the texel's place in it.
    #[cfg(test)]
    pub fn key_at(&self, [x, y]: [u32; 2]) -> ((S, Tile), [u32; 2]) {
        let slot = y / SLOT_PX * SLOTS_ACROSS + x / SLOT_PX;
        let found = self.entries.iter().find(|(_, entry)| entry.slot == slot);
        (*found.expect("an empty slot was drawn").0, [x % SLOT_PX, y % SLOT_PX])
    }
}
