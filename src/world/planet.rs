//! A generated world, and queries on its ground.

use std::sync::Arc;

use glam::DVec3;

use super::base::{BaseLayer, Crossing, REFERENCE_RADIUS_M, Refinement};
use super::refine::Refiner;
use super::{CellSample, Ground, Recipe, Settings};
use crate::grid::{CellId, LatticeRect, Level, Patch};

/// A planet. The same [`Settings`] give the same one on every machine, within one version of hexorb.
pub struct World {
    pub(super) recipe: Recipe,
    /// The base level before the recipe's brush strokes.
    pub(super) unbrushed: Arc<BaseLayer>,
    pub(super) refiner: Arc<Refiner>,
}

impl World {
    /// The settings that the planet was made from.
    ///
    /// An opened world's settings hold no heightmap or edits, so [`World::new`] of them may be another planet.
    pub fn settings(&self) -> &Settings {
        &self.recipe.settings
    }

    pub(crate) fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    pub(crate) fn base_layer(&self) -> &BaseLayer {
        &self.refiner.layer
    }

    /// Returns the ground of one cell. For many cells, a [`reader`](Self::reader) is much quicker.
    pub fn ground(&self, cell: CellId) -> Ground {
        let mut ground = self.refiner.ground(cell, &self.recipe.set_cells);
        self.recipe.water.apply(cell, || cell.point(), &mut ground, |cell| self.was_wet(cell));
        ground
    }

    /// Whether a cell is water before the user's shore edits.
    fn was_wet(&self, cell: CellId) -> bool {
        self.refiner.ground(cell, &self.recipe.set_cells).terrain.is_water()
    }

    /// Returns the ground of a rectangle of cells, which is much cheaper than reading them one by one.
    pub(crate) fn patch(&self, rect: LatticeRect) -> Patch<Ground> {
        self.samples(rect).map(|sample| sample.ground)
    }

    /// Returns the ground of a rectangle of cells, with their centres and the water that crosses their edges.
    pub(crate) fn samples(&self, rect: LatticeRect) -> Patch<CellSample> {
        let mut samples = self.refiner.samples(rect, &self.recipe.set_cells);
        if !self.recipe.water.is_empty() {
            self.recipe.water.apply_all(rect, &mut samples, |cell| self.was_wet(cell));
        }
        samples
    }

    /// Whether a cell's centre keeps its height on every finer level. If not, only the mean height is kept.
    pub(crate) fn keeps_heights(&self) -> bool {
        self.base_layer().refinement == Refinement::V1
    }

    /// Returns the surface height at a point, interpolated between the three nearest cell centres of a level.
    pub(crate) fn surface_m(&self, point: DVec3, level: Level) -> f64 {
        let corners = CellId::weights_at(point, level).into_iter();
        corners.map(|(cell, weight)| self.ground(cell).surface_m * weight).sum()
    }

    /// Returns the rise of a 45° slope over an angular distance, capped by the highest ground on the planet.
    pub(crate) fn max_rise_m(&self, run_rad: f64) -> f64 {
        (run_rad * REFERENCE_RADIUS_M).min(self.refiner.ceiling_m)
    }

    /// Returns the angle from a point to the farthest ground that may be in range. `range_rad` gives the range
    /// at which ground of a given height in metres can be seen.
    pub(crate) fn farthest_rad(&self, point: DVec3, range_rad: impl Fn(f64) -> f64) -> f64 {
        let (cell_rad, max_rad) = (Level::BASE.spacing_rad(), range_rad(self.refiner.ceiling_m));
        (Level::BASE.cells().map(|cell| self.refiner.base_cell(cell)))
            .filter(|cell| cell.point.distance(point) - cell_rad < max_rad)
            .map(|cell| (cell.point.angle_between(point), range_rad(cell.ceiling_m)))
            .filter(|(away, range)| away - cell_rad < *range)
            .map(|(away, range)| range.min(away + cell_rad))
            .fold(range_rad(0.0), f64::max)
    }

    /// Returns a crossing's discharge, scaled from Earth's area to this planet's.
    pub(crate) fn flow_m3s(&self, water: &Crossing) -> f64 {
        let scale = self.settings().radius_km() * 1000.0 / REFERENCE_RADIUS_M;
        f64::from(water.flow_m3s.abs()) * (scale * scale)
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("World").field("settings", self.settings()).finish_non_exhaustive()
    }
}
