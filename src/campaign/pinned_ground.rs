//! The ground of saved worlds, bit for bit, against hashes recorded by the release that saved them.
//!
//! If this fails, the ground has moved under every saved world: mend the code, never the record.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::sync::Arc;

use rayon::prelude::*;

use super::file;
use crate::grid::{Band, CellId, LatticeRect, Level, STEPS, Tile};
use crate::world::{Terrain, World};

/// FNV-1a over 64-bit words, with a rotation so that high bits reach the low ones.
struct Hash(u64);

impl Hash {
    fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    fn word(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x0100_0000_01b3).rotate_left(29);
    }

    /// Processors differ in the sign of a zero, which nothing depends on.
    fn number(&mut self, number: f64) {
        self.word((number + 0.0).to_bits());
    }

    fn text(&mut self, text: &str) {
        for byte in text.bytes() {
            self.word(byte.into());
        }
    }
}

/// All that the world says of a rectangle's cells and of the water between them.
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

#[test]
fn refinement_1_gives_the_released_ground() {
    let bytes = include_bytes!("../../tests/fixtures/world-1.hexorb");
    let mut recipe = file::read(Cursor::new(bytes)).unwrap().recipe;
    let mut world = World::of(&recipe, None);
    let (mut moved, mut terrains, mut tiles, mut rivers) = (Vec::new(), BTreeSet::new(), 0, 0);
    for line in include_str!("../../tests/fixtures/world-1-hashes.txt").lines() {
        let (now, recorded) = match line.split(' ').collect::<Vec<_>>()[..] {
            ["#", ..] => continue,
            ["set", cell, name] => {
                let terrain = Terrain::ALL.iter().copied().find(|terrain| terrain.name() == name);
                Arc::make_mut(&mut recipe.set_cells)
                    .insert(cell.parse().unwrap(), terrain.unwrap());
                world = World::of(&recipe, Some(&world));
                continue;
            }
            ["level", level, hash] => (level_hash(&world, level.parse().unwrap()), hash),
            ["tile", cell, hash] => {
                let digest = digest(&world, tile_rect(cell.parse().unwrap()));
                terrains.extend(digest.terrains);
                (tiles, rivers) = (tiles + 1, rivers + digest.rivers);
                (digest.hash, hash)
            }
            _ => panic!("{line}"),
        };
        if format!("{now:016x}") != recorded {
            moved.push(line);
        }
    }
    assert!(moved.is_empty(), "{} hashes differ, the first: {}", moved.len(), moved[0]);
    assert!(
        terrains.len() == 27 && tiles > 400 && rivers > 10_000,
        "{terrains:?} {tiles} {rivers}"
    );
}
