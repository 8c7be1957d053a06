use std::collections::BTreeMap;

use super::{ground_texels, hex_texels};
use crate::grid::{CellId, Level, Tile};
use crate::map::theme::colouring::Colouring;
use crate::map::theme::look::Look;
use crate::world::{Refinement, Settings, Terrain, World};

#[test]
fn tiles_agree_on_the_cells_that_they_share() {
    for refinement in [Refinement::V1, Refinement::V2] {
        let settings = Settings::default().with_land_percent(90.0).unwrap();
        let (world, level) = (World::on_refinement(refinement, settings), Level::clamped(8));
        let mut seen = BTreeMap::new();
        for (diamond, k) in (0..10).flat_map(|diamond| (0..16).map(move |k| (diamond, k))) {
            let tile = Tile { level, diamond, place: [k % 4, k / 4] };
            let (data, ground, _) = ground_texels::refine(&world, tile);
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

#[test]
fn sea_ice_thins_out_over_several_cells_but_keeps_its_exact_edge_for_paper() {
    let (world, level) = (World::new(&Settings::default()), Level::BASE);
    let is_ice = |cell: CellId| world.ground(cell).terrain == Terrain::SeaIce;
    // The ice's concentration in cells, by their distance from its edge: 1, 3 or over 24 cells.
    let (mut on_edge, mut near, mut far) = (Vec::new(), Vec::new(), Vec::new());
    for (diamond, k) in (0..10).flat_map(|diamond| (0..4).map(move |k| (diamond, k))) {
        let tile = Tile { level, diamond, place: [k % 2, k / 2] };
        let (_, ground, exact) = ground_texels::refine(&world, tile);
        for ((pos, ground), exact) in tile.rect().positions().zip(ground).zip(exact).step_by(7) {
            let cell = pos.cell(level);
            if !world.ground(cell).terrain.is_water() || cell.lat_lon().lat_deg().abs() < 50.0 {
                continue;
            }
            let differs = |other: &CellId| {
                world.ground(*other).terrain.is_water() && is_ice(*other) != is_ice(cell)
            };
            match cell.rings().take(25).position(|ring| ring.iter().any(differs)) {
                Some(1) => on_edge.push(ground[1][2]),
                Some(3) => near.push(ground[1][2]),
                None => far.push((ground[1][2] > 127) == is_ice(cell)),
                _ => continue,
            }
            assert_eq!(exact[1] > 127, is_ice(cell), "{cell}");
        }
    }
    let partly_frozen = |bytes: &[u8]| {
        bytes.iter().filter(|byte| (20..200).contains(*byte)).count() as f64 / bytes.len() as f64
    };
    let [on_edge, near] = [on_edge, near].map(|bytes| partly_frozen(&bytes));
    assert!(on_edge > 0.4 && near > 0.1, "{on_edge} and {near}");
    assert!(far.len() > 100 && 100 * far.iter().filter(|&&is_kept| !is_kept).count() < far.len());
}
