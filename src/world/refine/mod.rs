//! Deriving every other level from the base level. A released refinement is frozen, with all that it uses here.

mod base_triangles;
mod biome;
mod climate;
mod coarse;
mod lanes;
mod set_cells;
mod v1;
mod v2;

use std::sync::Arc;

use rayon::prelude::*;

pub(super) use coarse::BaseCell;
pub(super) use set_cells::warped;

use super::base::{BaseLayer, LevelGraph, Refinement};
use super::{CellSample, Ground, Seed, SetCells};
use crate::grid::{CellId, LatticeRect, Level, Patch};
use coarse::{BaseLevel, CoarseCache, CoarseLevels};

enum Algorithm {
    V1(v1::MidpointBase),
    V2(Box<v2::ValleyRefiner>),
}

impl Algorithm {
    fn base(&self) -> &dyn BaseLevel {
        match self {
            Self::V1(base) => base,
            Self::V2(valleys) => &valleys.base,
        }
    }
}

/// A base level, prepared for the refinement that it names.
pub(super) struct Refiner {
    pub layer: Arc<BaseLayer>,
    /// An upper bound on the height of the ground on every level.
    pub ceiling_m: f64,
    coarse: CoarseCache,
    algorithm: Algorithm,
}

impl Refiner {
    /// Prepares a base level for refining. Refinement 1 ignores `sea_level_m`.
    pub fn new(
        seed: Seed,
        layer: Arc<BaseLayer>,
        graph: &'static LevelGraph,
        sea_level_m: f64,
    ) -> Self {
        let algorithm = match layer.refinement {
            Refinement::V1 => Algorithm::V1(v1::MidpointBase::new(seed, Arc::clone(&layer), graph)),
            Refinement::V2 => Algorithm::V2(Box::new(v2::ValleyRefiner::new(
                seed,
                Arc::clone(&layer),
                graph,
                sea_level_m as f32,
            ))),
        };
        let ceiling_m = |index: u64| {
            algorithm.base().cell(CellId::from_valid_index(Level::BASE, index)).ceiling_m
        };
        let ceiling_m =
            (0..Level::BASE.cell_count()).into_par_iter().map(ceiling_m).reduce(|| 0.0, f64::max);
        Self { layer, ceiling_m, coarse: CoarseCache::default(), algorithm }
    }

    pub fn base_cell(&self, cell: CellId) -> BaseCell {
        self.algorithm.base().cell(cell)
    }

    fn coarse<'a>(&'a self, set_cells: &'a SetCells) -> CoarseLevels<'a> {
        CoarseLevels { base: self.algorithm.base(), cache: &self.coarse, set_cells }
    }

    pub fn samples(&self, rect: LatticeRect, set_cells: &SetCells) -> Patch<CellSample> {
        let coarse = self.coarse(set_cells);
        match &self.algorithm {
            _ if rect.level < Level::BASE => coarse.samples(rect),
            Algorithm::V1(base) => v1::samples(base, &coarse, rect),
            Algorithm::V2(valleys) => valleys.samples(rect, &coarse),
        }
    }

    pub fn ground(&self, cell: CellId, set_cells: &SetCells) -> Ground {
        match &self.algorithm {
            Algorithm::V2(valleys) if cell.level() > Level::BASE => {
                valleys.ground(cell, &self.coarse(set_cells))
            }
            _ => self.samples(LatticeRect::of_cell(cell), set_cells).values()[0].ground,
        }
    }
}
