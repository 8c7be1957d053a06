//! The ids and the centres of the Goldberg grids' cells, against their record. Games and exports refer to cells by id.

use super::pinned::{Hash, check, fixture_text};
use crate::grid::{Goldberg, Grid, Tiling};

/// Hashes each cell's id and the bits of its centre, in the order of the cells' indices.
fn grid_hash(goldberg: Goldberg) -> u64 {
    let (grid, mut hash) = (Grid::goldberg(goldberg), Hash::new());
    for cell in grid.cells() {
        hash.text(&grid.name(cell));
        grid.centre(cell).into_iter().for_each(|number| hash.number(number));
    }
    hash.0
}

#[test]
fn goldberg_grids_of_every_class_have_the_released_ids_and_centres() {
    let mut counts = [0; 4];
    check(&fixture_text("goldberg-1.txt"), |words| {
        let ["grid", pair, _] = *words else { panic!("{words:?}") };
        let goldberg: Goldberg = pair.parse().unwrap();
        let class = match goldberg.pair() {
            [_, 0] => 0,
            [m, n] if m == n => 1,
            [m, n] => 2 + usize::from(m < n),
        };
        counts[class] += 1;
        Some(grid_hash(goldberg))
    });
    // Classes I and II, and both mirror images of class III.
    assert!(counts.iter().all(|&count| count >= 5), "{counts:?}");
}
