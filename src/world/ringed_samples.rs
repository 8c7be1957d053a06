//! The samples of a rectangle and of every cell beside it, in whichever diamond that lies.

use super::{CellSample, Crossing, World};
use crate::grid::{CellId, LatticePos, LatticeRect, Patch, STEPS};

pub(crate) struct RingedSamples {
    /// The rectangle and one ring around it, within its own diamond.
    pub samples: Patch<CellSample>,
    /// From each other diamond, the strip of triangles that touch the rectangle's cells.
    strips: Vec<Patch<CellSample>>,
}

/// Returns the rhombus of four positions whose lower or upper half is the triangle of a corner.
fn rhombus_of(cell: CellId, corner: u64) -> LatticeRect {
    let first = LatticeRect::of_cell(CellId::from_valid_index(cell.level(), corner / 2 + 1));
    LatticeRect { high: first.low.map(|v| v + 1), ..first }
}

impl World {
    pub(crate) fn ringed_samples(&self, rect: LatticeRect) -> RingedSamples {
        let mut strips: Vec<LatticeRect> = Vec::new();
        for cell in rect.on_seams().map(|pos| pos.cell(rect.level)) {
            let rhombuses =
                cell.corner_indices().into_iter().map(|corner| rhombus_of(cell, corner));
            for rhombus in rhombuses.filter(|rhombus| rhombus.diamond != rect.diamond) {
                match strips.iter_mut().find(|strip| strip.diamond == rhombus.diamond) {
                    Some(strip) => *strip = strip.including(rhombus),
                    None => strips.push(rhombus),
                }
            }
        }
        let strips = strips.into_iter().map(|strip| self.samples(strip)).collect();
        RingedSamples { samples: self.samples(rect.grown()), strips }
    }
}

impl RingedSamples {
    /// Returns the neighbour across one side of a cell that is on no seam, and the water along that side.
    #[inline(always)]
    pub fn beside(&self, pos: LatticePos, side: usize) -> (&CellSample, Crossing) {
        let LatticePos { x, y, .. } = pos.step(STEPS[side]);
        let other = self.samples.at(x, y);
        match side.checked_sub(3) {
            None => (other, self.samples.at(pos.x, pos.y).crossings[side]),
            Some(opposite) => (other, other.crossings[opposite].reversed()),
        }
    }

    /// As [`beside`](Self::beside), for any cell of the rectangle. The sides are in the order of the cell's neighbours.
    pub fn beside_seam(&self, cell: CellId, side: usize) -> (&CellSample, Crossing) {
        let corners = cell.corner_indices();
        let corner = corners[(side + 1) % corners.len()];
        let LatticeRect { diamond, low: [x, y], .. } = rhombus_of(cell, corner);
        let mut patches = self.strips.iter().chain([&self.samples]);
        let patch = patches.find(|patch| patch.rect().diamond == diamond).expect("it was sampled");
        let (first, half) = (LatticePos { diamond, x, y }, (corner % 2) as usize);
        let edge = CellId::meeting_at(cell.level(), corner).iter().position(|&other| other == cell);
        let edge = edge.expect("a cell touches its corners");
        let other = first.step([STEPS[half], STEPS[half + 1], (0, 0)][edge]);
        (patch.at(other.x, other.y), patch.triangle_crossings(first, half)[edge])
    }
}

impl Patch<CellSample> {
    /// Returns the water that crosses the three edges of the lower (0) or upper (1) triangle that starts at a position.
    pub(super) fn triangle_crossings(&self, pos: LatticePos, half: usize) -> [Crossing; 3] {
        let edge = |(dx, dy): (i32, i32), k: usize| self.at(pos.x + dx, pos.y + dy).crossings[k];
        match half {
            0 => [edge((0, 0), 0), edge(STEPS[0], 2), edge((0, 0), 1).reversed()],
            _ => [edge((0, 0), 1), edge(STEPS[2], 0).reversed(), edge((0, 0), 2).reversed()],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Level, Tile};
    use crate::world::Settings;

    #[test]
    fn the_cells_and_rivers_across_seams_are_those_that_a_reader_gives() {
        let world = World::new(&Settings::default().with_land_percent(100.0).unwrap());
        let (mut reader, mut rivers) = (world.reader(), 0);
        for cell in [0, 3, 6, 7, 9].map(Level::clamped).into_iter().flat_map(Level::pentagons) {
            let side = cell.level().side().min(Tile::SIDE);
            let rect = LatticeRect::block_at(cell.level(), cell.lattice_pos(), side);
            let around = world.ringed_samples(rect);
            for cell in rect.on_seams().map(|pos| pos.cell(rect.level)) {
                for (side, other) in cell.neighbours().into_iter().enumerate() {
                    let (sample, water) = around.beside_seam(cell, side);
                    assert_eq!(sample.ground, reader.ground(other), "{cell} to {other}");
                    assert_eq!(water, reader.crossing(cell, side), "{cell} to {other}");
                    rivers += usize::from(water.flow_m3s != 0.0);
                }
            }
        }
        assert!(rivers > 1000, "{rivers}");
    }
}
