//! The ground of each refinement, against its record.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use super::pinned::{Hash, WORLD_1, WORLD_2, check, fixture_text, open, world_3};
use crate::grid::{Band, CellId, LatticeRect, Level, STEPS, Tile};
use crate::world::{Terrain, World};

/// A hash of a rectangle's cells and the water between them, with its kinds of terrain and its river sides.
struct Digest {
    hash: u64,
    terrains: BTreeSet<&'static str>,
    rivers: usize,
}

fn digest(world: &World, rect: LatticeRect) -> Digest {
    let samples = world.samples(rect);
    let (mut hash, mut terrains, mut rivers) = (Hash::new(), BTreeSet::new(), 0);
    for pos in rect.positions() {
        let sample = samples.at(pos.x, pos.y);
        let ground = &sample.ground;
        terrains.insert(ground.terrain.name());
        hash.text(ground.terrain.name());
        hash.text(ground.koppen.code());
        hash.word(ground.basin.into());
        hash.word(ground.plate.into());
        let numbers = [ground.elevation_m, ground.surface_m, ground.temperature_c, ground.rain_mm];
        for number in numbers.into_iter().chain(sample.point.to_array()) {
            hash.number(number);
        }
        for (water, step) in sample.crossings.iter().zip(STEPS) {
            let flows = rect.holds(pos.step(step)) && water.flow_m3s != 0.0;
            let is_river = flows && water.size_on(rect.level) >= 1.0;
            hash.number(if flows { water.flow_m3s.into() } else { 0.0 });
            hash.number(if flows { water.level_m.into() } else { 0.0 });
            hash.word(is_river.into());
            rivers += usize::from(is_river);
        }
    }
    Digest { hash: hash.0, terrains, rivers }
}

fn level_hash(world: &World, level: Level) -> u64 {
    let bands: Vec<Band> = Band::all(level).collect();
    let hashes: Vec<u64> = bands.par_iter().map(|band| digest(world, band.rect()).hash).collect();
    let mut hash = Hash::new();
    for word in hashes {
        hash.word(word);
    }
    hash.0
}

/// The tile that holds a cell.
fn tile_rect(cell: CellId) -> LatticeRect {
    let (level, pos) = (cell.level(), cell.lattice_pos());
    let place = [pos.x, pos.y].map(|v| v.min(level.side() - 1) / Tile::SIDE);
    Tile { level, diamond: pos.diamond, place }.rect()
}

/// Returns how many kinds of terrain, tiles and sides with rivers the record covers.
fn check_ground(bytes: &[u8], record: &str) -> [usize; 3] {
    let mut recipe = open(bytes).recipe;
    let mut world = World::of(&recipe, None);
    let (mut terrains, mut tiles, mut rivers) = (BTreeSet::new(), 0, 0);
    check(record, |words| {
        match *words {
            ["level", level, _] => return Some(level_hash(&world, level.parse().unwrap())),
            ["tile", cell, _] => {
                let digest = digest(&world, tile_rect(cell.parse().unwrap()));
                terrains.extend(digest.terrains);
                (tiles, rivers) = (tiles + 1, rivers + digest.rivers);
                return Some(digest.hash);
            }
            ["set", cell, name] => {
                let terrain: Terrain = name.parse().unwrap();
                Arc::make_mut(&mut recipe.set_cells).insert(cell.parse().unwrap(), terrain);
            }
            _ => panic!("{words:?}"),
        }
        world = World::of(&recipe, Some(&world));
        None
    });
    [terrains.len(), tiles, rivers]
}

#[test]
fn refinement_1_gives_the_released_ground() {
    let record = include_str!("../../../tests/fixtures/world-1-hashes.txt");
    let [terrains, tiles, rivers] = check_ground(WORLD_1, record);
    assert!(terrains == 27 && tiles > 400 && rivers > 10_000, "{terrains} {tiles} {rivers}");
}

#[test]
fn refinement_2_gives_the_released_ground() {
    let record = include_str!("../../../tests/fixtures/world-2-hashes.txt");
    let [terrains, tiles, rivers] = check_ground(WORLD_2, record);
    assert!(terrains == 29 && tiles > 400 && rivers > 10_000, "{terrains} {tiles} {rivers}");
}

#[test]
fn format_3_gives_the_released_ground_in_and_around_an_imported_map() {
    let [terrains, tiles, rivers] = check_ground(&world_3(), &fixture_text("world-3-hashes.txt"));
    assert!(terrains > 12 && tiles > 30 && rivers > 1000, "{terrains} {tiles} {rivers}");
}
