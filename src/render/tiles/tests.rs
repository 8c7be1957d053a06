use std::collections::BTreeMap;

use super::{ground_texels, hex_texels};
use crate::grid::{Level, Tile};
use crate::map::theme::colouring::Colouring;
use crate::map::theme::look::Look;
use crate::world::{Refinement, Settings, World};

#[test]
fn tiles_agree_on_the_cells_that_they_share() {
    for refinement in [Refinement::V1, Refinement::V2] {
        let settings = Settings::default().with_land_percent(90.0).unwrap();
        let (world, level) = (World::on_refinement(refinement, settings), Level::clamped(8));
        let mut seen = BTreeMap::new();
        for (diamond, k) in (0..10).flat_map(|diamond| (0..16).map(move |k| (diamond, k))) {
            let tile = Tile { level, diamond, place: [k % 4, k / 4] };
            let (data, ground) = ground_texels::refine(&world, tile);
            let hexes = hex_texels::paint(&data, Colouring::new(Look::default(), None), |_| false);
            for ((pos, hex), mut ground) in tile.rect().positions().zip(hexes).zip(ground) {
                // The flags of a cell's edges follow its diamond's axes.
                (ground[3][1], ground[3][3]) = (ground[3][1] >> 3, ground[3][3] >> 3);
                let (first_hex, first) = *seen.entry(pos.cell(level)).or_insert((hex[0], ground));
                let mut bytes = first.as_flattened().iter().zip(ground.as_flattened());
                assert!(
                    first_hex == hex[0] && bytes.all(|(a, b)| a.abs_diff(*b) <= 1),
                    "{pos:?}: {first:?}, {ground:?}"
                );
            }
        }
        assert_eq!(seen.len() as u64, level.cell_count());
    }
}
