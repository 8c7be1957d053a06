//! The ground and the rivers of a level's cells, which the world supplies.

use rayon::prelude::*;

use super::classes::{cover_of, is_painted, relief_of};
use super::state::{Survey, SurveyedCell};
use crate::board::{RiverSize, SideRiver};
use crate::grid::{CellArray, CellId, Grid, Level, Tiling, TilingChunk};
use crate::world::World;

/// The world has rivers of its own on this level and all finer ones.
pub(super) const COARSEST_WITH_RIVERS: Level = Level::clamped(5);

/// Summarises the ground of a grid on the base level or a finer one. Returns `None` if it is cancelled.
pub(super) fn summarise(
    world: &World,
    grid: &Grid,
    is_cancelled: &(dyn Fn() -> bool + Sync),
) -> Option<CellArray<SurveyedCell>> {
    let cells = grid.as_cells()?;
    let of_chunk = |chunk: TilingChunk| {
        (!is_cancelled()).then_some(())?;
        let mut found = Vec::with_capacity(chunk.cells().len());
        world.each_sample(cells, chunk, |cell, sample| {
            let (ground, cover) = (sample.ground, cover_of(sample));
            let is_painted = is_painted(world, cell, ground.terrain);
            found.push((cell, SurveyedCell::new(ground, cover, is_painted)));
        });
        let land = found.iter_mut().filter(|(_, surveyed)| !surveyed.is_water());
        let mut land: Vec<_> = land.collect();
        let inner: Vec<CellId> = land.iter().flat_map(|(cell, _)| inner_cells(*cell)).collect();
        let heights_m = world.map_samples(&inner, |sample| sample.ground.surface_m);
        for ((cell, surveyed), heights_m) in land.iter_mut().zip(heights_m.as_chunks::<7>().0) {
            // The finest level has only its neighbours, which are twice as far off as the middles of its sides.
            let scale = if cell.level() == Level::MAX { 0.5 } else { 1.0 };
            let heights_m = heights_m.iter().map(|height_m| height_m * scale);
            let (terrain, spacing_rad) = (surveyed.ground.terrain, cell.level().spacing_rad());
            surveyed.relief = relief_of(terrain, surveyed.is_painted, heights_m, spacing_rad);
        }
        Some(Vec::from_iter(found.into_iter().map(|(_, surveyed)| surveyed)))
    };
    let all = cells.chunks().into_par_iter().map(of_chunk).collect::<Option<Vec<_>>>()?.concat();
    Some(CellArray::from_fn(grid, |cell| all[cell.index()]))
}

/// The cells of the next finer level at a cell's centre and at the middles of its sides.
fn inner_cells(cell: CellId) -> impl Iterator<Item = CellId> {
    let middle = cell.at_level(Level::clamped(cell.level().get() + 1));
    middle.neighbours().padded().into_iter().chain([middle])
}

/// Adds the world's own rivers, if the grid is on a level that has any.
pub(super) fn add_rivers(survey: &mut Survey, world: &World) {
    let Some(cells) = survey.grid.as_cells().filter(|cells| cells.level() >= COARSEST_WITH_RIVERS)
    else {
        return;
    };
    let grid = &survey.grid;
    let of_chunk = |chunk: TilingChunk| {
        let land = grid.cells_in(chunk).filter(|&cell| !survey.cells[cell].is_water());
        let land = Vec::from_iter(land.map(|cell| (cell, cells.cell_by_index(cell.index()))));
        let (mut reader, mut found) = (world.reader_of(land.iter().map(|&(_, id)| id)), Vec::new());
        for (cell, id) in land {
            for (side, other) in grid.across_sides(cell).into_iter().enumerate() {
                // A side that leads off the grid is at the rim of a margin, which is cropped away.
                let Some(other) = other.filter(|&other| other > cell) else { continue };
                let Some(water) = reader.river(id, side) else { continue };
                let river = SideRiver {
                    size: RiverSize::of(water.size_on(id.level())),
                    is_anticlockwise: water.flow_m3s > 0.0,
                    flow_m3s: world.flow_m3s(&water) as f32,
                    surface_m: water.level_m.max(0.0),
                    obstacle_m3s: water.flow_m3s.abs(),
                };
                found.push(([cell, other], river));
            }
        }
        found
    };
    let rivers: Vec<_> = grid.chunks().into_par_iter().flat_map_iter(of_chunk).collect();
    for (banks, river) in rivers {
        survey.add_river(banks, river);
    }
}
