//! Every other level, from the base. A released refinement is frozen, with all that it uses here.

mod biome;
mod climate;
mod coarse;
mod lanes;
mod set_cells;
mod v1;

use std::sync::Arc;

pub(super) use coarse::BaseCell;
pub(super) use set_cells::warped;
pub(crate) use v1::Facet;

use super::base::{BaseLayer, LevelGraph, Refinement};
use super::{CellSample, Seed, SetCells};
use crate::grid::{CellId, LatticePos, LatticeRect, Level, Patch};
use coarse::{BaseLevel, CoarseCache, CoarseLevels};

/// A base level, and the rules that it names.
pub(super) struct Refiner {
    pub layer: Arc<BaseLayer>,
    /// Nothing on any level is higher.
    pub ceiling_m: f64,
    coarse: CoarseCache,
    base: v1::PreparedBase,
}

impl Refiner {
    pub fn new(seed: Seed, layer: Arc<BaseLayer>, graph: LevelGraph) -> Self {
        let base = match layer.refinement {
            Refinement::V1 => v1::PreparedBase::new(seed, Arc::clone(&layer), graph),
        };
        let ceiling_m =
            Level::BASE.cells().map(|cell| base.cell(cell).ceiling_m).fold(0.0, f64::max);
        Self { layer, ceiling_m, coarse: CoarseCache::default(), base }
    }

    pub fn base_cell(&self, cell: CellId) -> BaseCell {
        self.base.cell(cell)
    }

    pub fn samples(&self, rect: LatticeRect, set_cells: &SetCells) -> Patch<CellSample> {
        let coarse = CoarseLevels { base: &self.base, cache: &self.coarse, set_cells };
        if rect.level < Level::BASE {
            coarse.samples(rect)
        } else {
            v1::samples(&self.base, &coarse, rect)
        }
    }

    pub fn facet(&self, corners: [LatticePos; 3]) -> Facet {
        Facet::on_base(&self.base, corners)
    }
}
