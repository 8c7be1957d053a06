//! Works out the water edits for a stroke of the land or water brush, on a level finer than the base.

use std::collections::BTreeSet;

use super::water_edits::{Shore, is_still_water, open_land};
use super::{Terrain, World};
use crate::grid::CellId;

/// The depth that new water gains with each ring of cells from its shore, on levels 8 to 16.
const DEPTHS_M: [f32; 9] = [30.0, 22.0, 16.0, 11.0, 8.0, 6.0, 4.0, 3.0, 2.0];
/// The ring of cells at which new water stops getting deeper.
const DEEPEST_RING: usize = 4;

impl World {
    /// Returns the edits that turn cells of a level finer than the base into land.
    pub(crate) fn edits_to_land(&self, cells: &[CellId]) -> Vec<(CellId, Shore)> {
        let mut reader = self.reader();
        let land = |&cell: &CellId| {
            let ground = reader.ground(cell);
            let dams = ground.terrain == Terrain::River;
            (cell, Shore::Land { terrain: open_land(&ground), dams })
        };
        cells.iter().map(land).collect()
    }

    /// Returns the edits that turn cells of a level finer than the base into water. Each connected part joins
    /// the sea or a lake that it touches, or else becomes a lake at the height of its lowest shore cell.
    pub(crate) fn edits_to_water(&self, cells: &[CellId]) -> Vec<(CellId, Shore)> {
        let (mut reader, mut found) = (self.reader(), Vec::new());
        let all: BTreeSet<CellId> = cells.iter().copied().collect();
        let mut unvisited = all.clone();
        while let Some(first) = unvisited.pop_first() {
            let (mut part, mut next) = (vec![first], 0);
            while let Some(&cell) = part.get(next) {
                part.extend(cell.neighbours().into_iter().filter(|other| unvisited.remove(other)));
                next += 1;
            }
            let near = part.iter().flat_map(|cell| cell.neighbours().into_iter().chain([*cell]));
            // Pairs of (is land, height). The least is the lowest water nearby, or else the lowest shore.
            let levels = near.filter_map(|cell| {
                let ground = reader.ground(cell);
                let is_water = is_still_water(ground.terrain);
                let surface_m = if is_water { ground.surface_m } else { ground.surface_m.max(1.0) };
                (is_water || !all.contains(&cell)).then_some((!is_water, surface_m as f32))
            });
            let surface_m = levels
                .reduce(|a, b| if b < a { b } else { a })
                .map_or(1.0, |(_, lowest_m)| lowest_m);
            let step_m = DEPTHS_M[usize::from(first.level().get().saturating_sub(8))];
            found.extend(part.into_iter().map(|cell| {
                let is_open = |ring: &Vec<CellId>| ring.iter().all(|near| all.contains(near));
                let rings = cell.rings().take(DEEPEST_RING).take_while(is_open).count();
                (cell, Shore::Water { surface_m, depth_m: step_m * rings as f32 })
            }));
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::grid::Level;
    use crate::world::{Ground, WaterEdits};
    use crate::world::{Recipe, Refinement, Settings};

    fn edited(world: &World, water: WaterEdits) -> World {
        World::of(&Recipe { water: Arc::new(water), ..world.recipe().clone() }, Some(world))
    }

    fn find(world: &World, fits: impl Fn(&Ground) -> bool) -> CellId {
        let cells = Level::clamped(5).cells().map(|cell| cell.at_level(Level::clamped(10)));
        { cells }
            .find(|cell| cell.rings().take(4).flatten().all(|near| fits(&world.ground(near))))
            .unwrap()
    }

    #[test]
    fn land_and_water_change_the_hexes_under_the_brush_and_nothing_else_on_any_level() {
        for refinement in [Refinement::V1, Refinement::V2] {
            let world = World::on_refinement(refinement, Settings::default());
            let inland =
                find(&world, |ground| !ground.terrain.is_water() && ground.elevation_m > 300.0);
            let at_sea = find(&world, |ground| ground.elevation_m < -100.0);
            let shores =
                world.edits_to_water(&[inland]).into_iter().chain(world.edits_to_land(&[at_sea]));
            let new = edited(&world, WaterEdits { shores: shores.collect(), ..Default::default() });

            let (lake, island) = (new.ground(inland), new.ground(at_sea));
            let banks = inland.neighbours().map(|cell| world.ground(cell).surface_m);
            assert!((lake.surface_m - banks.into_iter().fold(f64::MAX, f64::min)).abs() < 0.01);
            assert!(lake.terrain == Terrain::Lake && lake.elevation_m < lake.surface_m - 5.0);
            assert!(!island.terrain.is_water() && island.elevation_m > 0.0);
            let (mut before, mut after) = (world.reader(), new.reader());
            for (middle, level) in
                [inland, at_sea].into_iter().flat_map(|cell| [(cell, 7), (cell, 10), (cell, 13)])
            {
                let mut changed = 0;
                for cell in middle.at_level(Level::clamped(level)).rings().take(14).flatten() {
                    assert_eq!(after.ground(cell), new.ground(cell));
                    if after.ground(cell) != before.ground(cell) {
                        assert_eq!(cell.at_level(middle.level()), middle);
                        changed += 1;
                    }
                }
                let expected = [0..=0, 1..=1, 25..=70][usize::from(level - 7) / 3].clone();
                assert!(expected.contains(&changed), "{changed} on level {level}");
            }
        }
    }

    #[test]
    fn water_by_the_coast_is_sea_and_an_erased_river_is_gone_on_finer_levels_too() {
        let world = World::new(&Settings::default());
        let (mut reader, level) = (world.reader(), Level::clamped(10));
        let cells = || Level::BASE.cells().step_by(7).map(|cell| cell.at_level(level));
        let coast = cells().find(|&cell| {
            !world.ground(cell).terrain.is_water()
                && world.ground(cell.neighbours()[0]).terrain == Terrain::Shallows
        });
        let bank = cells().find(|&cell| reader.rivers(cell).iter().any(Option::is_some)).unwrap();
        let shores = world.edits_to_water(&[coast.unwrap()]).into_iter().collect();
        let dry = bank.rings().take(2).flatten().map(|cell| (cell, ())).collect();
        let new = edited(&world, WaterEdits { shores, dry });
        let bay = new.ground(coast.unwrap());
        assert_eq!((bay.terrain, bay.surface_m), (Terrain::Shallows, 0.0));
        let fine = bank.at_level(Level::clamped(13));
        for cells in [vec![bank], fine.rings().take(8).flatten().collect()] {
            let has_river = |world: &World| {
                let mut reader = world.reader();
                cells.iter().any(|&cell| reader.rivers(cell).iter().any(Option::is_some))
            };
            assert!(has_river(&world) && !has_river(&new));
        }
    }
}
