//! What the CPU keeps of a refined tile: enough to paint its hexes in any look, and to find its surface.

use glam::{DVec2, IVec2};

use crate::grid::{LatticePos, Patch, Tile};
use crate::world::PackedGround;

/// The side of the squares for which a tile knows the lowest and the highest ground.
const BLOCK_SIDE: i32 = 8;

#[derive(Clone, Copy)]
pub(super) struct TileCell {
    pub ground: PackedGround,
    /// Uphill in the world's axes, as a hex is shaded.
    pub slope: [i8; 3],
    /// The weights of the rivers over its edges along the first three of the lattice's steps.
    pub rivers: [u8; 3],
    /// Trees may stand on it.
    pub is_wooded: bool,
}

pub(in crate::render) struct TileData {
    pub tile: Tile,
    pub(super) cells: Patch<TileCell>,
    /// Row by row.
    block_ranges_m: Vec<[f32; 2]>,
}

impl TileData {
    pub(super) fn new(tile: Tile, cells: Patch<TileCell>) -> Self {
        let rect = tile.rect();
        let starts = |axis: usize| (rect.low[axis]..rect.high[axis]).step_by(BLOCK_SIDE as usize);
        let range_m = |low: [i32; 2]| {
            let high = [0, 1].map(|k| (low[k] + BLOCK_SIDE).min(rect.high[k]));
            let block = crate::grid::LatticeRect { low, high, ..rect };
            let heights_m = block.positions().map(|pos| cells.at(pos.x, pos.y).ground.surface_m);
            heights_m.fold([f32::MAX, 0.0], |[low, high], m| [low.min(m), high.max(m)])
        };
        let blocks = starts(1).flat_map(|y| starts(0).map(move |x| [x, y]));
        Self { tile, block_ranges_m: blocks.map(range_m).collect(), cells }
    }

    /// The lowest and the highest surface in the square of 8 × 8 cells whose rhombuses include that at `pos`.
    pub fn range_m(&self, pos: IVec2) -> [f32; 2] {
        let block = (pos - IVec2::from(self.tile.rect().low)) / BLOCK_SIDE;
        self.block_ranges_m[(block.y * self.block_ranges_m.len().isqrt() as i32 + block.x) as usize]
    }

    pub fn cell_m(&self, pos: IVec2) -> f32 {
        self.cells.at(pos.x, pos.y).ground.surface_m
    }

    /// Whether trees may stand anywhere in the rhombus that starts at a position.
    pub fn has_trees(&self, pos: IVec2) -> bool {
        [(0, 0), (1, 0), (0, 1), (1, 1)]
            .iter()
            .any(|(x, y)| self.cells.at(pos.x + x, pos.y + y).is_wooded)
    }

    /// How far the middle of an edge stands over its ends' mean on a smooth curve, in eighths of a metre. It is 0
    /// where the curve would need another tile, and on level water.
    pub(super) fn bulge(&self, from: IVec2, step: IVec2) -> i8 {
        let height_m = |k: i32| {
            let IVec2 { x, y } = from + k * step;
            Some(self.cells.get(LatticePos { diamond: self.tile.diamond, x, y })?.ground.surface_m)
        };
        match [-1, 0, 1, 2].map(height_m) {
            [Some(before), Some(a), Some(b), Some(after)] if a != b => {
                ((a + b - before - after) * (8.0 / 16.0)) as i8
            }
            _ => 0,
        }
    }

    /// The surface at a place in its level's lattice, as `surface_m` in `ground.wgsl` has it. With a `curve` of 1
    /// the edges bend once, and with 2 they are smooth.
    pub fn surface_m(&self, place: DVec2, curve: f64) -> f64 {
        let rect = self.tile.rect();
        let first = place.as_ivec2().clamp(rect.low.into(), IVec2::from(rect.high) - 1);
        let part = place - first.as_dvec2();
        let side = if part.y > part.x { IVec2::Y } else { IVec2::X };
        let (most, least) = (part.max_element(), part.min_element());
        let weights = [1.0 - most, most - least, least];
        let corners = [first, first + side, first + 1];
        let flat_m: f64 = (0..3).map(|k| weights[k] * f64::from(self.cell_m(corners[k]))).sum();
        if curve <= 0.0 {
            return flat_m;
        }
        let bulge_m = |(a, b, c): (usize, usize, usize)| {
            let bent = (2.0 * weights[a].min(weights[b])).min(1.0 - 2.0 * weights[c]).max(0.0);
            let smooth = 4.0 * weights[a] * weights[b];
            let share = bent * curve.min(1.0) + (smooth - bent) * (curve - 1.0).max(0.0);
            share * f64::from(self.bulge(corners[a], corners[b] - corners[a])) / 8.0
        };
        flat_m + [(0, 1, 2), (1, 2, 0), (0, 2, 1)].map(bulge_m).iter().sum::<f64>()
    }
}
