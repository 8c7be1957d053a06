//! Tests that a cell is the same from either side of a seam, in any rectangle and in any order of reading.

use rayon::prelude::*;

use super::{DRY_WORLD, WORLDS, base_cells, land_cells, level, square_around};
use crate::grid::{CellId, LatticeRect, Level, STEPS};
use crate::value::avx2::MAY_USE_AVX2;
use crate::world::World;
use crate::world::base::LevelGraph;
use crate::world::refine::Refiner;

/// Returns a copy of a world with empty caches.
fn fresh(world: &World) -> World {
    let (layer, graph) = (world.refiner.layer.clone(), LevelGraph::base());
    let refiner = Refiner::new(world.settings().seed(), layer, graph, 0.0).into();
    World { recipe: world.recipe.clone(), unbrushed: world.unbrushed.clone(), refiner }
}

/// Pentagons, poles, seams, inland places and the edge of the deep sea, on all the finer levels.
fn places() -> Vec<CellId> {
    let on_seam = |cell: usize| {
        let pos = CellId::from_valid_index(Level::BASE, cell as u64).lattice_pos();
        pos.x == 0 || pos.y == 0
    };
    let layer = WORLDS[0].base_layer();
    let off_coast = base_cells(18, |cell| (-400.0..-110.0).contains(&layer.heights_m[cell]));
    let cells = Level::MIN
        .cells()
        .chain(base_cells(20, on_seam))
        .chain(land_cells(&WORLDS[0], 13))
        .chain(off_coast);
    cells.zip((8..=16).cycle()).map(|(cell, number)| cell.at_level(level(number))).collect()
}

/// Rectangles that hold a cell, from each diamond that touches it.
fn rects_from_every_side(cell: CellId) -> Vec<LatticeRect> {
    let owners = cell.corner_ids().into_iter().map(|corner| corner.cells()[0]);
    let mut rects: Vec<LatticeRect> = owners.map(|owner| square_around(owner, 22)).collect();
    rects.dedup_by_key(|rect| rect.diamond);
    rects
}

#[test]
fn a_cell_and_its_rivers_are_the_same_in_any_rectangle_from_either_side() {
    for world in [&*DRY_WORLD, &WORLDS[0]] {
        let other = fresh(world);
        let mut reader = other.reader();
        for rect in places().into_iter().flat_map(rects_from_every_side) {
            let samples = world.samples(rect);
            for pos in rect.positions() {
                let (cell, sample) = (pos.cell(rect.level), samples.at(pos.x, pos.y));
                assert_eq!(sample.ground, other.ground(cell), "{cell} in {rect:?}");
                for (water, step) in sample
                    .crossings
                    .iter()
                    .zip(STEPS)
                    .filter(|(_, step)| rect.holds(pos.step(*step)))
                {
                    let next = pos.step(step).cell(rect.level);
                    let side = cell.neighbours().iter().position(|&cell| cell == next).unwrap();
                    assert_eq!(*water, reader.crossing(cell, side), "{cell} to {next}");
                }
            }
        }
    }
}

#[test]
fn the_order_of_reading_and_the_number_of_threads_do_not_matter() {
    let cells: Vec<CellId> =
        places().into_iter().flat_map(|cell| cell.rings().take(30).flatten().step_by(97)).collect();
    let (alone, shared) = (fresh(&DRY_WORLD), fresh(&DRY_WORLD));
    let mut backward: Vec<_> = cells.iter().rev().map(|&cell| alone.ground(cell)).collect();
    backward.reverse();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
    let parallel: Vec<_> =
        pool.install(|| cells.par_iter().map(|&cell| shared.ground(cell)).collect());
    assert!(backward == parallel);
}

#[test]
fn a_processor_without_avx2_gives_the_same_cells() {
    let read = |may_use_avx2: bool| {
        MAY_USE_AVX2.set(may_use_avx2);
        let world = fresh(&WORLDS[0]);
        let patches = places().into_iter().map(|cell| world.samples(square_around(cell, 40)));
        let samples = patches.flat_map(|patch| patch.values().to_vec());
        Vec::from_iter(samples.map(|sample| (sample.point, sample.ground, sample.crossings)))
    };
    assert!(read(false) == read(true));
}

/// A margin that is too small spoils only a rare cell at a rectangle's edge, so this compares many edges.
#[test]
fn small_rectangles_equal_a_large_one() {
    for cell in land_cells(&DRY_WORLD, 3) {
        let rect = square_around(cell.at_level(level(13)), 200);
        let (whole, other) = (DRY_WORLD.patch(rect), fresh(&DRY_WORLD));
        for pos in rect.positions() {
            assert_eq!(*whole.at(pos.x, pos.y), other.ground(pos.cell(rect.level)));
        }
    }
}
