//! The view of the base level that every refinement gives to the coarse levels.

use glam::DVec3;

use crate::grid::{CellId, LatticePos};
use crate::world::Terrain;
use crate::world::base::{Climate, Crossing};
use crate::world::refine::climate::ClimateLanes;
use crate::world::refine::lanes::Lanes;

pub(in crate::world) struct BaseCell {
    pub point: DVec3,
    /// The area in steradians.
    pub area: f64,
    pub height_m: f64,
    /// The surface of the lake over the cell, or 0.
    pub lake_m: f64,
    /// An upper bound on the height of the ground around the cell, on every level.
    pub ceiling_m: f64,
    /// The climate at sea level.
    pub climate: Climate,
    pub basin: u32,
    pub plate: u8,
}

impl BaseCell {
    pub fn ground_or_lake_m(&self) -> f64 {
        if self.lake_m > 0.0 { self.lake_m } else { self.height_m }
    }

    pub fn is_wet(&self) -> bool {
        self.height_m < 0.0 || self.lake_m > 0.0
    }
}

pub(in crate::world::refine) trait BaseLevel {
    fn cell(&self, cell: CellId) -> BaseCell;

    /// Returns the terrain of each cell by dense index, ignoring painted cells.
    fn terrains(&self) -> Vec<Terrain>;

    /// Returns the water that crosses the edge from `from` along `STEPS[step]`, where `step` is 0, 1 or 2.
    fn crossing(&self, from: LatticePos, step: usize) -> Crossing;

    /// Returns Köppen classes by this refinement's rules.
    fn classes(&self, climate: &ClimateLanes) -> Lanes;
}
