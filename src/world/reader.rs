//! Reading many nearby cells and their rivers, whichever tiles and diamonds they are in.

use std::collections::HashMap;

use super::{CellSample, Crossing, World};
use crate::grid::{CellId, LatticePos, LatticeRect, Level, Patch, STEPS};

/// Small enough that a line across the planet wastes little, and large enough to share the descent.
const BLOCK_SIDE: i32 = 16;
/// Some 80 MB.
const MOST_BLOCKS: usize = 1800;

/// A view of one level that keeps the blocks it has made, up to a limit.
pub(crate) struct Reader<'a> {
    world: &'a World,
    level: Level,
    blocks: HashMap<(u8, [i32; 2]), Patch<CellSample>>,
}

impl<'a> Reader<'a> {
    pub fn new(world: &'a World, level: Level) -> Self {
        Self { world, level, blocks: HashMap::new() }
    }

    /// The block that holds a site, and the rhombus that starts there.
    fn block(&mut self, pos: LatticePos) -> &Patch<CellSample> {
        let (level, side) = (self.level, self.level.side().min(BLOCK_SIDE));
        let low = [pos.x, pos.y].map(|v| v.min(level.side() - 1) / side * side);
        if self.blocks.len() >= MOST_BLOCKS {
            self.blocks.clear();
        }
        self.blocks.entry((pos.diamond, low)).or_insert_with(|| {
            self.world.samples(LatticeRect {
                level,
                diamond: pos.diamond,
                low,
                high: low.map(|v| v + side),
            })
        })
    }

    pub fn sample(&mut self, cell: CellId) -> &CellSample {
        let pos = cell.lattice_pos();
        self.block(pos).at(pos.x, pos.y)
    }

    /// The water over the three edges of a corner's triangle. Edge k runs from cell k of
    /// [`CellId::meeting_at`] to the next, so a positive flow enters.
    pub fn crossings_at(&mut self, corner: u64) -> [Crossing; 3] {
        let pos = CellId::meeting_at(self.level, corner)[0].lattice_pos();
        let block = self.block(pos);
        let edge = |(dx, dy): (i32, i32), k: usize| block.at(pos.x + dx, pos.y + dy).crossings[k];
        match corner % 2 {
            0 => [edge((0, 0), 0), edge(STEPS[0], 2), edge((0, 0), 1).reversed()],
            _ => [edge((0, 0), 1), edge(STEPS[2], 0).reversed(), edge((0, 0), 2).reversed()],
        }
    }

    /// The water along a cell's side. A positive flow runs anticlockwise, from corner k to corner k + 1.
    pub fn crossing(&mut self, cell: CellId, side: usize) -> Crossing {
        let corners = cell.corner_indices();
        let corner = corners[(side + 1) % corners.len()];
        let edge = CellId::meeting_at(self.level, corner).iter().position(|&other| other == cell);
        self.crossings_at(corner)[edge.unwrap_or(0)]
    }

    /// The same, if it is a river on this level: large enough, and between dry banks.
    pub fn river(&mut self, cell: CellId, side: usize) -> Option<Crossing> {
        let crossing = self.crossing(cell, side);
        let banks = [cell, cell.neighbours()[side]];
        (crossing.size_on(self.level) >= 1.0
            && banks.into_iter().all(|bank| !self.sample(bank).ground.terrain.is_water()))
        .then_some(crossing)
    }
}
