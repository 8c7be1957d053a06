//! Tests that rivers run downhill to water, keep their courses, and are wide where they should be.

use super::{DRY_WORLD, WORLDS, base_cells, land_cells, level, square_around};
use crate::grid::{CellId, CellSet, Level};
use crate::world::{Reader, Terrain, World};

/// The half of a side's edge that its water crosses one level down, as a cell and its side.
fn one_level_down(reader: &mut Reader<'_>, cell: CellId, side: usize) -> (CellId, usize) {
    let finer = level(cell.level().get() + 1);
    let [near, far] = [cell, cell.neighbours()[side]].map(|end| end.at_level(finer));
    let middle =
        near.neighbours().into_iter().find(|middle| middle.neighbours().contains(&far)).unwrap();
    let halves = [(near, middle), (middle, far)]
        .map(|(from, to)| (from, from.neighbours().iter().position(|&cell| cell == to).unwrap()));
    let water = reader.crossing(cell, side);
    let mut same = halves.into_iter().filter(|&(cell, side)| {
        crate::world::Crossing { offset: water.offset, ..reader.crossing(cell, side) } == water
    });
    same.next()
        .unwrap_or_else(|| panic!("the river along side {side} of {cell} has left its course"))
}

/// Follows the water from a corner until it touches a sea or a lake, and returns the steps that took.
fn follow(reader: &mut Reader<'_>, level: Level, mut corner: u64, max_steps: usize) -> usize {
    let mut passed = std::collections::HashSet::new();
    for steps in 0..max_steps {
        assert!(passed.insert(corner), "water runs in a circle at corner {corner}");
        let (cells, edges) =
            (CellId::meeting_at(level, corner), reader.crossings_at(level, corner));
        let grounds = cells.map(|cell| reader.ground(cell));
        if grounds
            .iter()
            .any(|ground| ground.terrain.is_water() && ground.terrain != Terrain::River)
        {
            return steps;
        }
        let exits: Vec<usize> = (0..3).filter(|&k| edges[k].flow_m3s < 0.0).collect();
        let &[exit] = &exits[..] else {
            panic!("water forks or stops dead at {cells:?}: {edges:?}")
        };
        let out = edges[exit];
        for inflow in edges.iter().filter(|edge| edge.flow_m3s > 0.0) {
            assert!(inflow.level_m >= out.level_m, "water climbs at {cells:?}");
            assert!(inflow.flow_m3s <= -out.flow_m3s, "water dwindles at {cells:?}");
        }
        let next = CellId::corner_beyond(level, corner, exit);
        assert!(reader.crossings_at(level, next).contains(&out.reversed()), "a break at {cells:?}");
        corner = next;
    }
    max_steps
}

/// Sides with a river, near some places of a world's land.
fn rivers(world: &World, places: usize, number: u8) -> Vec<(CellId, usize)> {
    let mut reader = world.reader();
    let near = |cell: CellId| cell.at_level(level(number)).rings().take(9).flatten();
    let first = |cell: CellId| near(cell).find(|&cell| reader.river(cell, 0).is_some());
    land_cells(world, places).into_iter().filter_map(first).map(|cell| (cell, 0)).collect()
}

#[test]
fn rivers_never_climb_dwindle_or_stop_before_they_reach_water() {
    let mut arrivals = 0;
    for world in WORLDS.iter().chain([&*DRY_WORLD]) {
        let mut reader = world.reader();
        for (number, places, max_steps) in
            [(7, 150, 2000), (9, 60, 4000), (11, 30, 1500), (14, 12, 400), (16, 12, 400)]
        {
            for (cell, side) in rivers(world, places, number) {
                let steps =
                    follow(&mut reader, cell.level(), cell.corner_indices()[side], max_steps);

                arrivals += usize::from(steps < max_steps);
            }
        }
    }
    assert!(arrivals > 300, "{arrivals}");
}

#[test]
fn a_river_keeps_its_course_and_lies_under_its_banks_on_every_finer_level() {
    let mut checked = 0;
    for (world, first) in WORLDS.iter().zip([7, 10, 13]) {
        let mut reader = world.reader();
        for (mut cell, mut side) in rivers(world, 60, first) {
            while cell.level() < Level::MAX {
                (cell, side) = one_level_down(&mut reader, cell, side);
                let Some(water) = reader.river(cell, side) else { continue };
                for bank in [cell, cell.neighbours()[side]] {
                    let height_m = reader.ground(bank).elevation_m;
                    assert!(
                        height_m >= water.level_m.into(),
                        "{bank} is {height_m} m, under {water:?}"
                    );
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 500, "{checked}");
}

#[test]
fn a_great_river_is_an_unbroken_band_of_water_cells_between_higher_banks() {
    let world = &WORLDS[0];
    let mut reader = world.reader();
    let is_great = |cell: usize| {
        let cell = CellId::from_valid_index(Level::BASE, cell as u64);
        let water = world.reader().river(cell, 0);
        water.is_some_and(|water| water.flow_m3s.abs() > 4000.0 && water.level_m > 5.0)
    };
    let great = base_cells(5, |cell| {
        cell % 5 == 0 && world.base_layer().heights_m[cell] > 0.0 && is_great(cell)
    });
    assert_eq!(great.len(), 5);
    for mut cell in great {
        let mut side = 0;
        while cell.level() < Level::MAX {
            (cell, side) = one_level_down(&mut reader, cell, side);
        }
        let mut corner = cell.corner_indices()[side];
        for _ in 0..300 {
            let cells = CellId::meeting_at(Level::MAX, corner);
            let exit = reader
                .crossings_at(Level::MAX, corner)
                .iter()
                .position(|edge| edge.flow_m3s < 0.0)
                .unwrap();
            assert!(
                cells.iter().any(|&cell| reader.ground(cell).terrain.is_water()),
                "dry at {cells:?}"
            );
            corner = CellId::corner_beyond(Level::MAX, corner, exit);
        }
        let (mut water, mut banks, mut low_banks) = (0, 0, 0);
        for near in cell.rings().take(14).flatten() {
            let ground = reader.ground(near);
            let around = near.neighbours().map(|other| reader.ground(other));
            let rivers = around.iter().filter(|other| other.terrain == Terrain::River);
            if ground.terrain == Terrain::River {
                water += 1;
            } else if let Some(river_m) = rivers.map(|river| river.surface_m).reduce(f64::min) {
                banks += 1;
                low_banks += usize::from(ground.surface_m < river_m);
            }
        }
        assert!(water > 50 && banks > 20 && low_banks == 0, "{cell}: {water} {banks} {low_banks}");
    }
}

#[test]
fn a_lake_has_one_surface_and_a_shore_above_it() {
    let mut shores = 0;
    for world in &*WORLDS {
        let (layer, mut reader) = (world.base_layer(), world.reader());
        for lake in base_cells(8, |cell| layer.is_lake(cell)) {
            let surface_m = f64::from(layer.lakes_m[lake.index() as usize]);
            for cell in lake.at_level(level(11)).rings().take(20).flatten() {
                let ground = reader.ground(cell);
                if ground.terrain.is_water() && ground.surface_m == surface_m {
                    for shore in cell.neighbours().map(|other| reader.ground(other)) {
                        assert!(shore.surface_m >= surface_m, "the lake spills beside {cell}");
                        assert!(shore.terrain != Terrain::Lake || shore.surface_m == surface_m);
                        shores += usize::from(!shore.terrain.is_water());
                    }
                }
            }
        }
    }
    assert!(shores > 1000, "{shores}");
}

#[test]
fn a_drought_dries_most_lakes() {
    let lakes = |world: &World| {
        let grounds = world.ground_arrays(&CellSet::planet(Level::BASE)).unwrap();
        grounds.terrain.iter().filter(|&&terrain| terrain == Terrain::Lake).count()
    };
    let parched =
        World::new(&super::settings(1).with_warmth_c(20.0).unwrap().with_wetness(0.1).unwrap());
    assert!(10 * lakes(&parched) < lakes(&WORLDS[0]));
}

#[test]
fn deserts_have_few_lakes_and_next_to_no_streams() {
    for world in &*WORLDS {
        let grounds = world.ground_arrays(&CellSet::planet(Level::BASE)).unwrap();
        let is_desert = |cell: usize| {
            grounds.surface_m[cell] > 0.0 && grounds.koppen[cell].code().starts_with("BW")
        };
        let deserts = base_cells(usize::MAX, is_desert);
        let lakes =
            deserts.iter().filter(|cell| grounds.terrain[cell.index() as usize] == Terrain::Lake);
        assert!(lakes.count() * 500 < deserts.len());

        let river_share = |cells: Vec<CellId>| {
            let rects = cells.iter().map(|cell| square_around(cell.at_level(level(14)), 40));
            let samples: Vec<_> =
                rects.flat_map(|rect| world.samples(rect).values().to_vec()).collect();
            let rivers =
                samples.iter().filter(|sample| sample.crossings[0].size_on(level(14)) >= 1.0);
            rivers.count() as f64 / samples.len() as f64
        };
        let dry = river_share(base_cells(20, is_desert));
        let wet = river_share(base_cells(20, |cell| grounds.terrain[cell] == Terrain::Forest));
        assert!(dry * 8.0 < wet, "{dry} {wet}");
    }
}
