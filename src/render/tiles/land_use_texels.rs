//! A tile's farmland and built-up ground, which lie over its terrain.

use super::TileData;
use crate::grid::{LatticePos, Level, Patch, STEPS, Tile};
use crate::people::geometry::Cap;
use crate::people::{Gazetteer, LandUse};
use crate::world::{REFERENCE_RADIUS_M, Seed, Terrain};

/// The coarsest level with land use. On coarser tiles a village's fields would be a pixel or two.
const FIRST_LEVEL: Level = Level::clamped(14);
const NOISE_SALT: u64 = 2;

/// How heavily a cell is farmed and built on, and a noise that stands in for fields too small to draw.
pub(super) type LandUseTexel = [u8; 4];

pub(super) fn may_have_any(tile: Tile) -> bool {
    tile.level >= FIRST_LEVEL
}

/// The texels of a tile and its far border, row by row, or `None` if it has no land use.
pub(super) fn paint(data: &TileData, people: &Gazetteer) -> Option<Vec<LandUseTexel>> {
    let (rect, level) = (data.tile.rect(), data.tile.level);
    let centres = Patch::centres(rect);
    let cap = Cap::around(&[
        *centres.at(rect.low[0], rect.high[1]),
        *centres.at(rect.high[0], rect.low[1]),
    ]);
    // Finding each place on the tile's own level would refine most of it a second time.
    let place_level = if level == Level::MAX { level } else { Level::clamped(level.get() - 1) };
    let footprints: Vec<_> =
        people.footprints(cap, place_level).into_iter().map(|(_, footprint)| footprint).collect();
    let is_field = |pos: LatticePos| {
        data.cells.at(pos.x, pos.y).ground.unpacked().terrain == Terrain::Farmland
    };
    if footprints.is_empty() && !rect.positions().any(is_field) {
        return None;
    }
    let per_run_m = (1.0 / (level.spacing_rad() * REFERENCE_RADIUS_M)) as f32;
    let texel = |pos: LatticePos| {
        let ground = &data.cells.at(pos.x, pos.y).ground;
        let rises = STEPS.iter().filter_map(|&step| {
            Some(data.cells.get(pos.step(step))?.ground.surface_m - ground.surface_m)
        });
        let (count, squares) =
            rises.fold((0.0_f32, 0.0_f32), |(count, sum), rise| (count + 1.0, sum + rise * rise));
        // Over all directions, the mean squared rise is half the square of the steepest.
        let slope = (2.0 * squares / count).sqrt() * per_run_m;
        let land_use = LandUse::at(
            &footprints,
            *centres.at(pos.x, pos.y),
            ground.unpacked().terrain,
            slope,
            level,
        );
        let noise = Seed::from(NOISE_SALT).mix(pos.cell(level).to_bits()).bits() as u8;
        [(255.0 * land_use.farmed) as u8, (255.0 * land_use.built.max(0.0)) as u8, noise, 0]
    };
    Some(rect.positions().map(texel).collect::<Vec<_>>())
        .filter(|texels| texels.iter().any(|texel| texel[..2] != [0; 2]))
}
