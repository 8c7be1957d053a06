//! Tests that the levels agree with each other, and that the climate and sea settings move no ground.

use std::collections::BTreeMap;

use super::{WORLDS, base_cells, land_cells, level, settings, square_around};
use crate::grid::{CellId, Level};
use crate::world::refine::Algorithm;
use crate::world::{Recipe, Terrain, World};

/// The cells of a finer level that lie in a cell.
fn cells_in(cell: CellId, finer: Level) -> impl Iterator<Item = CellId> {
    let steps = 1 << (finer.get() - cell.level().get());
    let around = cell.neighbours().map(CellId::point);
    let centre = cell.point();
    let near = cell.at_level(finer).rings().take(1 + 3 * steps / 4).flatten();
    near.filter(move |fine| {
        let point = fine.point();
        around.iter().all(|other| point.distance(*other) >= point.distance(centre))
    })
}

#[test]
fn most_base_cells_are_near_the_mean_height_of_their_level_12_cells() {
    for world in &*WORLDS {
        let (cells, mut reader) = (land_cells(world, 200), world.reader());
        let agrees = |&&cell: &&CellId| {
            let heights_m: Vec<f64> =
                cells_in(cell, level(12)).map(|fine| reader.ground(fine).elevation_m).collect();
            let (mean_m, base_m) = (
                heights_m.iter().sum::<f64>() / heights_m.len() as f64,
                reader.ground(cell).elevation_m,
            );
            (mean_m - base_m).abs() <= 0.2 * base_m + 80.0
        };
        let agreeing = cells.iter().filter(agrees).count();
        println!("{agreeing} of 200");
        assert!(agreeing >= 180, "{agreeing} of 200");
    }
}

#[test]
fn finer_levels_keep_the_land_percentage_and_the_coastline() {
    for world in &*WORLDS {
        let heights_m = &world.base_layer().heights_m;
        let is_land = |cell: CellId| heights_m[cell.index() as usize] >= 0.0;
        let is_coast = |cell: usize| {
            let cell = CellId::from_valid_index(Level::BASE, cell as u64);
            cell.neighbours().iter().any(|&other| is_land(other) != is_land(cell))
        };
        let is_dry = |cell: CellId, number: u8| {
            let ground = world.ground(cell.at_level(level(number)));
            !ground.terrain.is_water() || ground.surface_m > 0.0
        };
        // More than a base cell from the coast, land stays land and sea stays sea.
        let far = base_cells(400, |cell| !is_coast(cell));
        let moved = far.iter().filter(|&&cell| is_dry(cell, 12) != is_land(cell)).count();
        assert!(moved <= 2, "{moved} of 400");

        // So the land percentage can change only along the coast.
        let coast_share = base_cells(usize::MAX, is_coast).len() as f64 / heights_m.len() as f64;
        let coast = base_cells(300, is_coast);
        let gain = |&cell: &CellId| {
            let fine: Vec<CellId> = cells_in(cell, level(11)).step_by(3).collect();
            fine.iter().filter(|&&fine| is_dry(fine, 11)).count() as f64 / fine.len() as f64
                - f64::from(is_land(cell))
        };
        let points = 100.0 * coast_share * coast.iter().map(gain).sum::<f64>() / coast.len() as f64;
        println!("the land's share changes by {points:.2} points");
        assert!(points.abs() < 1.0, "{points}");
    }
}

#[test]
fn a_hex_has_the_commonest_terrain_three_levels_down_or_its_biome() {
    for (world, number) in WORLDS.iter().cycle().zip(7..=13) {
        let Algorithm::V2(valleys) = &world.refiner.algorithm else {
            panic!("it is of refinement 2")
        };
        let hexes: Vec<CellId> = land_cells(world, 200)
            .into_iter()
            .map(|cell| cell.at_level(level(number)).neighbours()[1])
            .collect();
        let agrees = |&&hex: &&CellId| {
            let rect = square_around(hex.at_level(level(number + 3)), 12);
            let below = valleys.classified(rect, |cell, _, _| (cell.ground.terrain, cell.biome));
            let inside: Vec<(Terrain, Terrain)> = cells_in(hex, rect.level)
                .filter_map(|cell| below.get(cell.lattice_pos()).copied())
                .collect();
            let commonest = |terrains: &mut dyn Iterator<Item = Terrain>| {
                let mut counts: BTreeMap<u8, (usize, Terrain)> = BTreeMap::new();
                for terrain in terrains {
                    counts.entry(terrain as u8).or_insert((0, terrain)).0 += 1;
                }
                counts.into_values().max_by_key(|&(count, _)| count).unwrap().1
            };
            let terrain = commonest(&mut inside.iter().map(|cell| cell.0));
            let biome =
                commonest(&mut inside.iter().filter(|cell| cell.0 == terrain).map(|cell| cell.1));
            [terrain, biome].contains(&world.ground(hex).terrain)
        };
        let agreeing = hexes.iter().filter(agrees).count();
        println!("level {number}: {agreeing} of 200");
        assert!(agreeing >= 160, "level {number}: {agreeing} of 200");
    }
}

fn places(world: &World) -> impl Iterator<Item = CellId> {
    let cells = land_cells(world, 45).into_iter().chain(base_cells(15, |_| true));
    cells
        .zip((7..=16).cycle())
        .flat_map(|(cell, number)| cell.at_level(level(number)).rings().take(4).flatten())
}

#[test]
fn warmth_wetness_and_radius_move_no_height() {
    let changed = settings(1)
        .with_warmth_c(-14.0)
        .unwrap()
        .with_wetness(0.3)
        .unwrap()
        .with_radius_km(900.0)
        .unwrap();
    let saved = crate::world::SavedBase {
        layer: WORLDS[0].unbrushed.clone(),
        settings: settings(1),
        brushed: false,
        source: None,
    };
    for saved in [None, Some(saved)] {
        let other =
            World::of(&Recipe { settings: changed.clone(), saved, ..Recipe::default() }, None);
        for cell in places(&WORLDS[0]) {
            let [before, after] = [&WORLDS[0], &other].map(|world| world.ground(cell));
            assert_eq!(before.elevation_m, after.elevation_m, "{cell}");
            assert!(after.temperature_c < before.temperature_c - 13.0);
        }
    }
}

#[test]
fn changing_the_sea_level_only_offsets_heights() {
    for sea_level_m in [-100.0, 500.0] {
        let recipe = Recipe {
            settings: settings(1).with_sea_level_m(sea_level_m).unwrap(),
            ..Recipe::default()
        };
        let other = World::of(&recipe, Some(&WORLDS[0]));
        for cell in places(&WORLDS[0]) {
            let [before, after] = [&WORLDS[0], &other].map(|world| world.ground(cell));
            assert!((before.elevation_m - sea_level_m - after.elevation_m).abs() < 0.01, "{cell}");
            assert_eq!(after.terrain.is_water(), after.elevation_m < after.surface_m, "{cell}");
            assert!(
                after.surface_m >= 0.0 && (after.elevation_m >= 0.0 || after.terrain.is_water())
            );
        }
    }
}
