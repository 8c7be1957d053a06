//! Tests of refinement 2, and the worlds that they share.

mod agreement;
mod mountains;
mod rivers;
mod seams;

use std::sync::LazyLock;

use crate::grid::{CellId, LatticeRect, Level};
use crate::world::{Refinement, Settings, World};

fn settings(seed: u64) -> Settings {
    Settings::default().with_refinement(Refinement::V2).with_seed(seed.into())
}

static WORLDS: LazyLock<[World; 3]> =
    LazyLock::new(|| [1, 2, 3].map(|seed| World::new(&settings(seed))));

/// A world with no sea, so that every seam and pentagon is on land, and with the steepest possible ground.
static DRY_WORLD: LazyLock<World> = LazyLock::new(|| {
    let rugged = settings(4).with_land_percent(100.0).unwrap().with_ruggedness(2.0).unwrap();
    World::new(&rugged.with_warmth_c(10.0).unwrap().with_wetness(3.0).unwrap())
});

fn level(number: u8) -> Level {
    Level::clamped(number)
}

/// Up to `count` base cells that pass a test of their dense index, spread over all that do.
fn base_cells(count: usize, test: impl Fn(usize) -> bool) -> Vec<CellId> {
    let all: Vec<CellId> = Level::BASE.cells().filter(|cell| test(cell.index() as usize)).collect();
    let count = count.min(all.len());
    (0..count).map(|k| all[(2 * k + 1) * all.len() / (2 * count)]).collect()
}

fn land_cells(world: &World, count: usize) -> Vec<CellId> {
    base_cells(count, |cell| world.base_layer().heights_m[cell] >= 0.0)
}

/// A square of a cell's diamond with this many steps along each side, as near to around the cell as can be.
fn square_around(cell: CellId, side: i32) -> LatticeRect {
    let (pos, level) = (cell.lattice_pos(), cell.level());
    let low = [pos.x, pos.y].map(|v| (v - side / 2).clamp(0, level.side() - side));
    LatticeRect { level, diamond: pos.diamond, low, high: low.map(|v| v + side) }
}
