//! What every refinement tells of its base level.

use glam::DVec3;

use crate::grid::{CellId, LatticePos};
use crate::world::Terrain;
use crate::world::base::{Climate, Crossing};
use crate::world::refine::climate::ClimateLanes;
use crate::world::refine::lanes::Lanes;

pub(in crate::world) struct BaseCell {
    pub point: DVec3,
    /// In steradians.
    pub area: f64,
    pub height_m: f64,
    /// The surface of the lake over it, or 0.
    pub lake_m: f64,
    /// The ground around it is lower than this on every level.
    pub ceiling_m: f64,
    /// At sea level.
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

    /// The terrain of each cell, by dense index, before any is set by the user.
    fn terrains(&self) -> Vec<Terrain>;

    /// The water over the edge from a position along one of the first three of the lattice's steps.
    fn crossing(&self, from: LatticePos, step: usize) -> Crossing;

    /// Köppen classes, by its own rules.
    fn classes(&self, climate: &ClimateLanes) -> Lanes;
}
