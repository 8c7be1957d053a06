//! What the CPU keeps of a refined tile: enough to paint its hexes in any look, and to find its surface.

use glam::{DVec2, IVec2};

use crate::grid::{LatticePos, Patch, Tile};
use crate::world::PackedGround;

/// The side, in cells, of the blocks for which a tile stores the range of heights.
const BLOCK_SIDE: i32 = 8;

#[derive(Clone, Copy)]
pub(super) struct TileCell {
    pub ground: PackedGround,
    /// The uphill direction in world axes, for flat shading.
    pub slope: [i8; 3],
    /// The line weights of the rivers that cross the cell's first three lattice edges.
    pub rivers: [u8; 3],
    /// Whether trees may stand on the cell.
    pub is_wooded: bool,
}

pub(in crate::render) struct TileData {
    pub tile: Tile,
    pub(super) cells: Patch<TileCell>,
    /// Each block's lowest and highest surface, row by row.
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

    /// The lowest and the highest surface in the block that contains the lattice square at `pos`.
    pub fn range_m(&self, pos: IVec2) -> [f32; 2] {
        let block = (pos - IVec2::from(self.tile.rect().low)) / BLOCK_SIDE;
        self.block_ranges_m[(block.y * self.block_ranges_m.len().isqrt() as i32 + block.x) as usize]
    }

    /// The height of the ground or the water at a cell's centre.
    pub fn cell_m(&self, pos: IVec2) -> f32 {
        self.cells.at(pos.x, pos.y).ground.surface_m
    }

    /// Whether trees may stand anywhere in the lattice square from `pos` to `pos + (1, 1)`.
    pub fn has_trees(&self, pos: IVec2) -> bool {
        [(0, 0), (1, 0), (0, 1), (1, 1)]
            .iter()
            .any(|(x, y)| self.cells.at(pos.x + x, pos.y + y).is_wooded)
    }

    /// How far a cubic curve through the heights rises above the middle of an edge, in eighths of a metre. It is 0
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

    /// The surface height at a position in the tile's lattice. It must match `surface_m` in `ground.wgsl`. With a
    /// `curve` of 0 the edges are straight, with 1 they bend at their middles, and with 2 they are parabolas.
    pub fn surface_m(&self, place: DVec2, curve: f64) -> f64 {
        let rect = self.tile.rect();
        let first = place.as_ivec2().clamp(rect.low.into(), IVec2::from(rect.high) - 1);
        let fraction = place - first.as_dvec2();
        let side = if fraction.y > fraction.x { IVec2::Y } else { IVec2::X };
        let (larger, smaller) = (fraction.max_element(), fraction.min_element());
        let weights = [1.0 - larger, larger - smaller, smaller];
        let corners = [first, first + side, first + 1];
        let flat_m: f64 = (0..3).map(|k| weights[k] * f64::from(self.cell_m(corners[k]))).sum();
        if curve <= 0.0 {
            return flat_m;
        }
        // What the edge from corner `a` to corner `b` adds. `c` is the opposite corner.
        let bulge_m = |(a, b, c): (usize, usize, usize)| {
            let bent = (2.0 * weights[a].min(weights[b])).min(1.0 - 2.0 * weights[c]).max(0.0);
            let smooth = 4.0 * weights[a] * weights[b];
            let weight = bent * curve.min(1.0) + (smooth - bent) * (curve - 1.0).max(0.0);
            weight * f64::from(self.bulge(corners[a], corners[b] - corners[a])) / 8.0
        };
        flat_m + [(0, 1, 2), (1, 2, 0), (0, 2, 1)].map(bulge_m).iter().sum::<f64>()
    }
}
