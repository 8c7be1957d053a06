//! The terrain: its levels agree, and a seed gives one world.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use hexorb::files::WorldFile;
use hexorb::grid::{CellId, Level};
use hexorb::world::{Ground, Settings, World};
use proptest::prelude::*;

use crate::program::Folder;
use crate::random::{any_cell, level, seeded};

/// The world of the default settings, which the program knows as `--world @default`.
pub static WORLD: LazyLock<World> = LazyLock::new(|| World::new(&Settings::default()));

/// Every cell of a coarse level, and an even sample of a fine one, where scattered cells are slow to read.
fn sample(level: Level) -> impl Iterator<Item = CellId> {
    let wanted = if level.get() <= 8 { 20_000 } else { 2500 };
    let step = (level.cell_count() / wanted) as usize | 1;
    (0..level.cell_count())
        .step_by(step)
        .map(move |index| CellId::from_index(level, index).unwrap())
}

#[test]
fn finer_levels_have_more_kinds_of_terrain() {
    let names = |number| {
        let cells = sample(level(number))
            .flat_map(|cell| cell.rings().take(if number > 8 { 4 } else { 1 }).flatten());
        BTreeSet::from_iter(cells.map(|cell| WORLD.ground(cell).terrain.name()))
    };
    for number in 0..=2 {
        assert_eq!(names(number), BTreeSet::from(["land", "water"]));
    }
    for number in 3..=4 {
        assert_eq!(
            names(number),
            BTreeSet::from(["water", "plains", "forest", "desert", "mountains", "tundra"])
        );
    }
    for number in [5, 7, 12] {
        let seas = ["sea_ice", "shallows", "sea", "ocean", "deep_ocean"];
        let lands = ["tundra", "taiga", "savanna", "rainforest"];
        let found = names(number);
        assert!(seas.iter().chain(&lands).all(|name| found.contains(name)), "{found:?}");
        assert!(found.is_disjoint(&["land", "water", "plains"].into()));
    }
    let local = ["woods", "scrub", "rock", "marsh", "snow"].into();
    assert!(names(11).is_superset(&local) && !names(8).contains("woods"), "{:?}", names(11));
    let dry = World::new(&Settings::default().with_land_percent(100.0).unwrap());
    assert_eq!(dry.ground("L5-N".parse().unwrap()).koppen.code(), "EF");
}

#[test]
fn every_level_keeps_the_share_of_land() {
    for (seed, percent) in [(1, 0.0), (2, 30.0), (u64::MAX, 65.0), (4, 100.0)] {
        let world = World::new(
            &Settings::default().with_seed(seed.into()).with_land_percent(percent).unwrap(),
        );
        for number in 0..=8 {
            let (mut land, mut all) = (0.0, 0.0);
            for cell in sample(level(number)) {
                let (ground, area) = (world.ground(cell), cell.area_km2(1.0));
                let is_water = ground.terrain.is_water();
                assert_eq!(is_water, ground.elevation_m < ground.surface_m, "{cell}");
                land += if is_water && ground.surface_m == 0.0 { 0.0 } else { area };
                all += area;
            }
            let one_cell = 100.0 / level(number).cell_count() as f64;
            assert!(percent % 100.0 != 0.0 || land / all == percent / 100.0, "level {number}");
            assert!(
                (100.0 * land / all - percent).abs() <= one_cell.max(1.0),
                "level {number}: {}",
                land / all
            );
        }
    }
}

#[test]
fn a_coarse_cell_has_the_mean_height_of_its_own_land_or_water() {
    let distance = |a: CellId, b: CellId| glam::DVec3::from(a.centre()).distance(b.centre().into());
    for coarse in level(4).cells().step_by(23) {
        let ground = WORLD.ground(coarse);
        let (mut sum, mut area) = (0.0, 0.0);
        for cell in coarse.at_level(level(7)).rings().take(8).flatten() {
            // How much nearer the cell is to the coarse centre than to each neighbouring centre.
            let lead = |&other: &CellId| distance(cell, other) - distance(cell, coarse);
            let leads: Vec<f64> = coarse.neighbours().iter().map(lead).collect();
            if leads.iter().all(|&lead| lead > -1e-12)
                && WORLD.ground(cell).terrain.is_water() == ground.terrain.is_water()
            {
                let weight = cell.area_km2(1.0)
                    / (1 + leads.iter().filter(|lead| lead.abs() < 1e-12).count()) as f64;
                sum += weight * WORLD.ground(cell).elevation_m;
                area += weight;
            }
        }
        assert!((ground.elevation_m - sum / area).abs() < 1e-6, "{coarse}");
    }
}

#[test]
fn a_seed_gives_the_same_world_on_one_thread_and_on_many() {
    let grounds = |threads: usize, seed: &str, levels: &[u8]| -> Vec<Ground> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let world =
            pool.install(|| World::new(&Settings::default().with_seed(seed.parse().unwrap())));
        let cells = levels.iter().flat_map(|&number| sample(level(number)));
        cells.map(|cell| world.ground(cell)).collect()
    };
    let alone = grounds(1, "oak", &[3, 7, 11]);
    assert!(alone == grounds(5, "oak", &[3, 7, 11]));
    assert!(!alone.starts_with(&grounds(2, "ash", &[3])));
}

#[test]
fn heights_are_spread_as_on_earth() {
    for seed in 1..=6 {
        let world = World::new(&Settings::default().with_seed(seed.into()));
        let heights: Vec<f64> =
            sample(level(7)).map(|cell| world.ground(cell).elevation_m).collect();
        let count = |low: f64, high: f64| {
            heights.iter().filter(|height| (low..high).contains(height)).count() as f64
        };
        let [low, high] =
            [count(0.0, 1000.0), count(3000.0, 1e5)].map(|part| part / count(0.0, 1e5));
        let deep = count(-6000.0, -3000.0) / count(-1e5, 0.0);
        assert!(
            (0.6..0.8).contains(&low) && (0.02..0.08).contains(&high) && deep > 0.5,
            "seed {seed}: {low} {high} {deep}"
        );
    }
}

#[test]
fn warmth_and_wetness_change_the_climate_and_leave_the_ground() {
    let other =
        World::new(&Settings::default().with_warmth_c(9.0).unwrap().with_wetness(0.5).unwrap());
    for cell in sample(level(7)) {
        let [before, after] = [&*WORLD, &other].map(|world| world.ground(cell));
        assert_eq!(before.elevation_m, after.elevation_m);
        // The air on the bed of a lake that has dried up is warmer by 5.8 °C for each kilometre that it is lower.
        let lower_c = 0.0058 * (before.surface_m - after.surface_m);
        let dried_up =
            before.terrain.is_water() && before.surface_m > 0.0 && !after.terrain.is_water();
        assert_eq!(
            after.surface_m,
            if dried_up { before.elevation_m.max(0.0) } else { before.surface_m }
        );
        assert!(
            (after.temperature_c - before.temperature_c - 9.0 - lower_c).abs() < 0.1
                && (after.rain_mm - before.rain_mm / 2.0).abs() < 2.0
        );
    }
}

#[test]
fn a_new_world_has_the_latest_refinement_even_from_an_older_worlds_settings() {
    let made = World::new(OLD_WORLD.settings());
    assert_eq!(serde_json::to_value(made.settings()).unwrap()["refinement"], 2);
    let folder = Folder::new();
    let mut export = folder.command("export old.hexorb --refinement 1");
    crate::program::assert_refused(&mut export, 2, &["every new world"]);
}

/// A world of refinement 1.
static OLD_WORLD: LazyLock<World> = LazyLock::new(|| {
    WorldFile::from_bytes(include_bytes!("../fixtures/world-1.hexorb")).unwrap().into_world()
});

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn on_refinement_1_from_level_7_a_cell_keeps_its_height_on_finer_levels(cell in any_cell()) {
        let cell = cell.at_level(cell.level().max(level(7)));
        let [coarse, finest] = [cell, cell.at_level(Level::MAX)].map(|cell| OLD_WORLD.ground(cell));
        prop_assert_eq!((coarse.elevation_m, coarse.surface_m, coarse.koppen), (finest.elevation_m, finest.surface_m, finest.koppen));
    }

    #[test]
    fn on_refinement_1_the_finest_ground_has_no_cliff_at_a_seam(cell in any_cell()) {
        let cell = cell.at_level(Level::MAX);
        for other in cell.neighbours() {
            prop_assert!((OLD_WORLD.ground(cell).elevation_m - OLD_WORLD.ground(other).elevation_m).abs() < 80.0);
        }
    }
}
