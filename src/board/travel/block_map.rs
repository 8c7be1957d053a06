//! A value for each cell of one level, stored in square blocks that are allocated as they are needed.

use rustc_hash::FxHashMap;

use crate::grid::{CellId, LatticePos, Level};

/// The base-2 logarithm of a block's side, in cells. A block covers the same cells as a `people::chunk::Chunk`.
const SIDE_BITS: u8 = 4;
const SIDE: i32 = 1 << SIDE_BITS;
/// The cells in one block.
pub(super) const BLOCK_CELLS: usize = (SIDE * SIDE) as usize;

/// A diamond, and a block's column and row in it.
type BlockKey = (u8, i32, i32);

pub(super) struct BlockMap<T> {
    blocks: Vec<Box<[T]>>,
    /// Each block's index in `blocks`.
    indices: FxHashMap<BlockKey, usize>,
    /// The block that was used last, which is the likeliest to be used next.
    last: Option<(BlockKey, usize)>,
}

/// An upper bound on the number of blocks that cover a level: ten diamonds' worth, and one for each pole.
pub(super) fn blocks_on(level: Level) -> usize {
    Level::clamped(level.get().saturating_sub(SIDE_BITS)).cell_count() as usize
}

/// A cell's block, and its index in that block.
#[inline]
fn address(cell: CellId) -> (BlockKey, usize) {
    let LatticePos { diamond, x, y } = cell.lattice_pos();
    let slot = (y & (SIDE - 1)) * SIDE + (x & (SIDE - 1));
    ((diamond, x >> SIDE_BITS, y >> SIDE_BITS), slot as usize)
}

impl<T: Clone + Default> BlockMap<T> {
    pub fn new() -> Self {
        Self { blocks: Vec::new(), indices: FxHashMap::default(), last: None }
    }

    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// A cell's value, or `None` if its block has not been allocated.
    #[inline]
    pub fn get(&self, cell: CellId) -> Option<&T> {
        let (key, slot) = address(cell);
        Some(&self.blocks[self.index_of(key)?][slot])
    }

    /// A cell's value. A missing block is allocated and filled with the default.
    #[inline]
    pub fn entry(&mut self, cell: CellId) -> &mut T {
        let (key, slot) = address(cell);
        let index = self.index_of(key).unwrap_or_else(|| self.allocate(key));
        self.last = Some((key, index));
        &mut self.blocks[index][slot]
    }

    #[inline]
    fn index_of(&self, key: BlockKey) -> Option<usize> {
        match self.last {
            Some((last, index)) if last == key => Some(index),
            _ => self.indices.get(&key).copied(),
        }
    }

    fn allocate(&mut self, key: BlockKey) -> usize {
        self.indices.insert(key, self.blocks.len());
        self.blocks.push(vec![T::default(); BLOCK_CELLS].into());
        self.blocks.len() - 1
    }
}
