//! Stepped land: each cell stands on one of a few even steps, by its height.

use crate::board::survey::hills_deviation_m;
use crate::board::{Cover, GameBoard};
use crate::grid::{CellArray, CellIndex};

const LAND_STEPS: f32 = 5.0;
/// The most ground that one step stands for. Any higher land shares the top step.
const MAX_STEP_M: f64 = 700.0;
/// The least ground that one step stands for, as a multiple of the variation that makes a cell hills. So a region of
/// plains stays level.
const MIN_STEP_HILLS: f64 = 1.2;
/// The lowest land is this many steps above the sea.
const COAST_STEPS: f32 = 1.8;
/// The height of all land on a board that has only land and water.
const UNIFORM_LAND_STEPS: f32 = 2.6;
const SEA_ICE_STEPS: f32 = 0.55;

/// Each cell's height above the sea, in steps. A lake lies one step below the lowest of its shores.
pub(crate) fn heights_in_steps(board: &GameBoard) -> CellArray<f32> {
    let grid = board.grid();
    let is_water = |cell: CellIndex| board.ground(cell).terrain.is_water();
    let land_m =
        || grid.cells().filter(|&cell| !is_water(cell)).map(|cell| board.ground(cell).surface_m);
    let (lowest_m, highest_m) = (land_m().fold(f64::MAX, f64::min), land_m().fold(0.0, f64::max));
    let min_step_m = MIN_STEP_HILLS * hills_deviation_m(grid.spacing_rad());
    let step_m = ((highest_m - lowest_m) / f64::from(LAND_STEPS)).min(MAX_STEP_M).max(min_step_m);
    let mut steps = CellArray::from_fn(grid, |cell| match is_water(cell) {
        false if board.is_land_and_water() => UNIFORM_LAND_STEPS,
        false => {
            let above_lowest = (board.ground(cell).surface_m - lowest_m) / step_m;
            COAST_STEPS + (above_lowest as f32).floor().min(LAND_STEPS - 1.0)
        }
        true if board.cover(cell) == Cover::Ice => SEA_ICE_STEPS,
        true => 0.0,
    });
    let is_lake = |cell: CellIndex| is_water(cell) && board.ground(cell).surface_m > 0.0;
    let mut is_levelled = CellArray::filled(grid, false);
    for start in grid.cells().filter(|&cell| is_lake(cell)) {
        let (mut lake, mut next, mut shore) = (Vec::new(), vec![start], f32::MAX);
        while let Some(cell) = next.pop() {
            if !is_lake(cell) {
                shore = shore.min(steps[cell]);
            } else if !std::mem::replace(&mut is_levelled[cell], true) {
                lake.push(cell);
                next.extend(grid.neighbours(cell));
            }
        }
        for cell in lake.into_iter().filter(|_| shore < f32::MAX) {
            steps[cell] = steps[cell].max(shore - 1.0);
        }
    }
    steps
}
