//! Refining a tile into the texels that `ground.wgsl` interpolates. They hold no colour.
//!
//! They hold the map's [`GroundCells`] and its rivers: each cell's distance from a river, and a flag on each edge
//! that a river crosses.

use glam::IVec2;

use super::TileData;
use super::data::TileCell;
use crate::grid::{Around, LatticePos, Level, Patch, STEPS, Tile};
use crate::map::features::{GroundCells, Neighbour, SoftCover, THIN_SNOW, relief_rise_m};
use crate::map::theme::landscape::river_weight;
use crate::map::theme::natural::{FULL_HEIGHT_M, shading_rise_m};
use crate::render::gpu::wgsl::wgsl_constants;
use crate::world::{CellSample, CoverAmounts, Crossing, PackedGround, World};

/// Four words of four bytes. Each byte is a value from -1 to 1 or from 0 to 1:
///
/// | word | byte 0 | 1 | 2 | 3 |
/// | --- | --- | --- | --- | --- |
/// | 0 | uphill x | y | z | prominence |
/// | 1 | trees | rock | snow | sand |
/// | 2 | shore | root height | lushness | warmth |
/// | 3 | marsh, or fresh water | scrub; the low 3 bits flag edges with a weak tributary | river size | river distance; the low 3 bits flag edges that a river crosses |
pub(super) type GroundTexel = [[u8; 4]; 4];
/// The trees, snow, marsh and sand of a [`GroundTexel`] before they were [softened](SoftCover), for the paper style.
pub(super) type ExactCoverTexel = [u8; 4];
/// The surface in metres, as the bits of an `f32`, and the [bulges](TileData::bulge) of three edges.
pub(super) type HeightTexel = [u32; 2];

/// How far a cell is from a river's smoothed course, in cells, by how many of its sides the river runs along.
/// With these, a river that zigzags along a straight line is drawn straight.
const RIVER_DISTANCES: [f32; 7] = [1.25, 0.75, 0.43, 0.25, 0.17, 0.13, 0.13];
/// A tile has the rivers that hexes this many levels coarser would show.
const RIVER_LEVELS: u8 = 2;
/// The finest tiles have the rivers of this level, which include smaller ones than `RIVER_LEVELS` would give.
const FINEST_RIVER_LEVEL: Level = Level::clamped(15);
/// A tributary with under this fraction of a river's flow is weak: it does not bend the river or take its width.
const WEAK_FRACTION: f32 = 0.1;

/// `ground.wgsl`, with the constants that it needs.
pub(in crate::render) fn ground_wgsl() -> String {
    wgsl_constants!(
        TILE_SIDE = f64::from(Tile::SIDE),
        FULL_HEIGHT_M = FULL_HEIGHT_M,
        THIN_SNOW = THIN_SNOW
    ) + include_str!("../../../shaders/ground.wgsl")
}

fn unsigned_byte(value: f32) -> u8 {
    (value * 255.0 + 0.5) as u8
}

fn signed_byte(value: f32) -> u8 {
    unsigned_byte(0.5 + 0.5 * value)
}

/// Refines a tile. The texels cover the tile and its far border, row by row.
pub(super) fn refine(
    world: &World,
    tile: Tile,
) -> (TileData, Vec<GroundTexel>, Vec<ExactCoverTexel>) {
    let (level, rect) = (tile.level, tile.rect());
    let (cells, soft_cover) = (GroundCells::new(world, rect), SoftCover::new(world, rect));
    let hex_steepening = relief_rise_m(world, level) / shading_rise_m(world, level);
    let river_level = match level {
        Level::MAX => FINEST_RIVER_LEVEL,
        _ => Level::clamped(level.get().saturating_sub(RIVER_LEVELS).max(5)),
    };
    let min_m3s = Crossing::min_river_m3s(river_level);
    let (mut texels, mut exact) = (Vec::with_capacity(rect.len()), Vec::with_capacity(rect.len()));
    let data = Patch::from_fn(rect, |pos| {
        let (cell, around) = cells.at(pos);
        let (sample, cover, height_m) =
            (cells.samples().at(pos.x, pos.y), cell.cover, cell.height_m);
        exact.push([
            signed_byte(cover.trees),
            signed_byte(cover.snow),
            unsigned_byte(cover.marsh),
            unsigned_byte(cover.sand),
        ]);
        let CoverAmounts { trees, rock, snow, sand, marsh, scrub, .. } = soft_cover.at(pos, cover);
        let height = (height_m.abs() / FULL_HEIGHT_M).sqrt().copysign(height_m);
        let [weak_edges, river_size, river_distance] = river(sample, &around, min_m3s);
        texels.push([
            cell.relief.to_array().map(signed_byte),
            [signed_byte(trees), signed_byte(rock), signed_byte(snow), unsigned_byte(sand)],
            [
                signed_byte(cell.shore),
                signed_byte(height),
                unsigned_byte(cover.lushness),
                unsigned_byte(cover.warmth),
            ],
            [
                unsigned_byte(marsh),
                unsigned_byte(scrub) & !7 | weak_edges,
                river_size,
                river_distance,
            ],
        ]);
        let uphill = cell.uphill * hex_steepening;
        TileCell {
            ground: PackedGround::of(&sample.ground),
            slope: (uphill * (127.0 / (1.0 + uphill.length()))).to_array().map(|v| v as i8),
            rivers: hexside_rivers(cells.samples(), level, pos),
            is_wooded: trees > -0.3 && !cover.is_water,
        }
    });
    (TileData::new(tile, data), texels, exact)
}

/// A cell's three river values in a [`GroundTexel`]: the flags of its edges with a weak tributary, the logarithm of
/// the largest flow beside it, and its distance from that river with the flags of all crossed edges.
#[inline(always)]
fn river(sample: &CellSample, around: &Around<Neighbour<CoverAmounts>>, min_m3s: f32) -> [u8; 3] {
    let max_m3s = around.iter().map(|other| other.flow_m3s).fold(0.0, f32::max);
    // In 24ths of a cell, above the three flag bits.
    let distance = |sides: usize| ((RIVER_DISTANCES[sides] * 24.0 + 0.5) as u8) << 3;
    if max_m3s < min_m3s {
        return [0, 0, distance(0)];
    }
    let strong_m3s = min_m3s.max(WEAK_FRACTION * max_m3s);
    let sides = around.iter().filter(|other| other.flow_m3s >= strong_m3s).count();
    let edges = |from_m3s: f32| -> u8 {
        (0..3).map(|k| u8::from(sample.crossings[k].flow_m3s.abs() >= from_m3s) << k).sum()
    };
    // Eight steps for each doubling of the flow, from 2^-8 to 2^24 m³/s.
    let size = ((max_m3s.log2() + 8.0) * 8.0) as u8;
    [edges(min_m3s) & !edges(strong_m3s), size, distance(sides) | edges(min_m3s)]
}

/// The line weights of the rivers that cross a cell's first three edges between dry banks.
#[inline(always)]
fn hexside_rivers(samples: &Patch<CellSample>, level: Level, pos: LatticePos) -> [u8; 3] {
    let near = samples.at(pos.x, pos.y);
    [0, 1, 2].map(|k| {
        let size =
            if near.crossings[k].flow_m3s == 0.0 { 0.0 } else { near.crossings[k].size_on(level) };
        let is_dry = |bank: &CellSample| !bank.ground.terrain.is_water();
        let shows =
            size >= 1.0 && is_dry(near) && samples.get(pos.step(STEPS[k])).is_some_and(is_dry);
        if shows { river_weight(size, level) as u8 } else { 0 }
    })
}

pub(super) fn heights(data: &TileData) -> Vec<HeightTexel> {
    let texel = |pos: LatticePos| {
        let pos = IVec2::new(pos.x, pos.y);
        let [x, diagonal, y] = match data.tile.level {
            Level::MAX => [0, 1, 2].map(|k| data.bulge(pos, STEPS[k].into()) as u8),
            _ => [0; 3],
        };
        [data.cell_m(pos).to_bits(), u32::from_le_bytes([x, diagonal, y, 0])]
    };
    data.tile.rect().positions().map(texel).collect()
}
