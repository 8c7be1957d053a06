//! Refinement 1: midpoint displacement, with the base level's rivers threaded through it.
//!
//! Frozen: no result may change by one bit. `campaign/tests/pinned_ground.rs` checks that.

mod block;
mod crossing;
mod local;
mod node;
mod prepared;
pub(crate) mod samples;
mod splitting;
#[cfg(test)]
mod tests;
mod tributaries;

pub(super) use prepared::MidpointBase;

use super::coarse::CoarseLevels;
use super::set_cells::{self, SetTerrain};
use crate::grid::{LatticeRect, Level, Patch};
use crate::world::CellSample;
use block::RefineBlock;
use splitting::LevelStep;

/// Returns the cells of a rectangle on the base level or a finer one.
pub(super) fn samples(
    base: &MidpointBase,
    coarse: &CoarseLevels<'_>,
    rect: LatticeRect,
) -> Patch<CellSample> {
    let level = rect.level;
    if level == Level::BASE {
        return block(base, coarse, rect).samples(rect);
    }
    let step = LevelStep::to(level, base.seed);
    let samples = block(base, coarse, rect.coarser()).finer_samples(rect, &step);
    if !set_cells::any_on(coarse.set_cells, level) {
        return samples;
    }
    Patch::from_fn(rect, |pos| {
        let mut sample = *samples.at(pos.x, pos.y);
        if let Some(&terrain) = coarse.set_cells.get(&pos.cell(level)) {
            sample.ground.terrain = terrain;
        }
        sample
    })
}

/// Refines the base level down to a rectangle, applying each level's painted cells on the way.
fn block(base: &MidpointBase, coarse: &CoarseLevels<'_>, rect: LatticeRect) -> RefineBlock {
    let (level, set) = (rect.level, coarse.set_cells);
    let mut block = if level == Level::BASE {
        RefineBlock::on_base(base, rect)
    } else {
        block(base, coarse, rect.coarser())
            .refined(rect.coarser(), &LevelStep::to(level, base.seed))
    };
    if set_cells::any_on(set, level) || (level == Level::BASE && !set.is_empty()) {
        for pos in rect.positions() {
            let (nodes, lane) = block.nodes_mut(pos);
            let set_terrain = if level == Level::BASE {
                coarse.set_terrain_at(nodes.points[lane])
            } else {
                set.get(&pos.cell(level))
                    .map(|&terrain| SetTerrain::new(terrain, nodes.is_wet(lane)))
            };
            if let Some(set_terrain) = set_terrain {
                nodes.set_terrain_of(lane, set_terrain);
            }
        }
    }
    block
}
