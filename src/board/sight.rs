//! The planet's line of sight over a board's true heights, for grids that are not a level.

use rayon::prelude::*;

use super::GameBoard;
use crate::grid::{CellIndex, Tiling};
use crate::sight::GridTerrain;
use crate::sight::sphere::{SightLine, SightOptions};
use crate::world::viewshed::LineOfSight;

/// A viewshed reports its progress after each batch of this many cells.
const BATCH_CELLS: usize = 4096;

impl GameBoard {
    fn surface(&self) -> GridTerrain<'_, impl Fn(CellIndex) -> f64> {
        GridTerrain { grid: self.grid(), height_m_of: |cell| self.ground(cell).surface_m }
    }

    /// Traces a line over a whole planet. The line's cells are given by their [stand-ins](Self::stand_in).
    pub(crate) fn line_of_sight(
        &self,
        options: SightOptions,
        from: CellIndex,
        to: CellIndex,
    ) -> LineOfSight {
        let grid = self.grid();
        let steps = grid
            .cheapest_path(from, to, |_, _| Some(1.0))
            .ok()
            .flatten()
            .map_or(0, |path| path.cost as u32);
        let cell_of = |key| grid.of_key(key).unwrap_or(from);
        let ends = [from, to].map(|end| grid.key(end));
        LineOfSight::over(
            &self.surface(),
            options,
            ends,
            steps,
            |key| self.stand_in(cell_of(key)),
            |key| grid.name(cell_of(key)),
        )
    }

    /// The cells to which a [line of sight](Self::line_of_sight) is clear, sorted by index.
    ///
    /// `go_on` receives the fraction that is done, and cancels the work by returning false.
    pub(crate) fn viewshed(
        &self,
        options: SightOptions,
        from: CellIndex,
        go_on: impl Fn(f32) -> bool,
    ) -> Vec<CellIndex> {
        let (grid, surface) = (self.grid(), self.surface());
        let horizon_rad =
            |cell, lift_m: f64| options.horizon_rad(self.ground(cell).surface_m + lift_m);
        // Two cells are added, since nothing blocks a line in its first cell or its last.
        let eye_rad = horizon_rad(from, options.eye_m) + 2.0 * grid.spacing_rad();
        let may_show = |&to: &CellIndex| {
            grid.point(from).angle_between(grid.point(to))
                < eye_rad + horizon_rad(to, options.target_m)
        };
        let (candidates, mut field) = (Vec::from_iter(grid.cells().filter(may_show)), Vec::new());
        let is_seen = |&to: &CellIndex| {
            to == from || SightLine::new(&surface, options, grid.key(from), grid.key(to)).is_clear()
        };
        for (k, batch) in candidates.chunks(BATCH_CELLS).enumerate() {
            if !go_on((k * BATCH_CELLS) as f32 / candidates.len() as f32) {
                break;
            }
            field.par_extend(batch.par_iter().copied().filter(is_seen));
        }
        field
    }
}
