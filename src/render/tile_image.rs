//! A tile's cells as the texels that `globe.wgsl` reads.

use glam::DVec3;

use super::TileSource;
use crate::grid::{CellId, LatticePos, Patch, STEPS, Tile};
use crate::style::mixed;
use crate::world::{CellSample, Seed};

const WATER: u32 = 1 << 24;
const PENTAGON: u32 = 1 << 25;
const SYMBOL_SHIFT: u32 = 26;
/// The rise across one cell, in metres, that gives about half the deepest shading, by level. Ground is
/// steeper up close, and coarse levels' averaging flattens it.
const SHADING_RISE_M: [f64; 17] = [
    2100.0, 1700.0, 1400.0, 1150.0, 950.0, 780.0, 640.0, 520.0, 380.0, 270.0, 185.0, 130.0, 90.0,
    58.0, 35.0, 20.0, 11.0,
];
/// From level 12 on, the ground of refinement 2 is this much steeper.
const VALLEY_RISE: f64 = 1.8;
/// What ground that is out of sight is dimmed toward, and by how much.
const UNSEEN: ([u8; 3], f32) = ([22, 22, 48], 0.58);

/// The colour, flags and symbol; the uphill direction in the world's axes, as signed bytes; and in the last
/// nine bytes, [`rivers_around`] it.
pub(super) type Texel = [u32; 4];

/// The texels of a tile and its far border, row by row.
///
/// A cell on a border gets the same colour and slope in each of its tiles, because those come from all
/// its neighbours, whichever tile or diamond they are in.
pub(super) fn paint(source: &TileSource, tile: Tile) -> Vec<Texel> {
    let level = tile.level;
    let rect = tile.rect();
    let look = source.look;
    let samples = source.world.samples(rect.grown());
    let surface =
        |pos: LatticePos| samples.get(pos).map(|sample| (sample.point, sample.ground.surface_m));
    let far_surface = |cell: CellId| {
        surface(cell.lattice_pos())
            .unwrap_or_else(|| (cell.point(), source.world.ground(cell).surface_m))
    };
    let steeper = if source.world.keeps_heights() || level.get() < 12 { 1.0 } else { VALLEY_RISE };
    let per_rise = 1.0 / (steeper * SHADING_RISE_M[usize::from(level.get())] * level.spacing_rad());
    let rhombuses =
        look.shows_rivers().then(|| Patch::from_fn(rect, |pos| rivers(&samples, tile, pos)));

    let texel = |pos: LatticePos| {
        let cell = pos.cell(level);
        let CellSample { point: centre, ground, .. } = samples.at(pos.x, pos.y);
        let pull = |(point, other_m): (DVec3, f64)| (point - centre) * (other_m - ground.surface_m);
        let inside = [pos.x, pos.y].iter().all(|v| (1..level.side()).contains(v));
        let uphill: DVec3 = if ground.terrain.is_water() {
            DVec3::ZERO
        } else if inside {
            STEPS.iter().filter_map(|&step| surface(pos.step(step))).map(pull).sum()
        } else {
            cell.neighbours().into_iter().map(far_surface).map(pull).sum()
        };
        let slope = uphill * (per_rise / 3.0);
        let [x, y, z] = (slope * (127.0 * look.shading() / (1.0 + slope.length())))
            .to_array()
            .map(|v| v as i8 as u8);
        let area = || {
            cell.area_among(|cell| {
                samples.get(cell.lattice_pos()).map_or_else(|| cell.point(), |sample| sample.point)
            })
        };
        let colour = look.colour(cell, ground, area);
        let hidden = source.seen.as_ref().is_some_and(|seen| !seen.contains(cell));
        let [red, green, blue] = if hidden { mixed(colour, UNSEEN.0, UNSEEN.1) } else { colour };
        let symbol = match look.symbol(ground.terrain, Seed::from(1).mix(cell.to_bits()).bits()) {
            Some(symbol) if !hidden => symbol.number() + 1,
            _ => 0,
        };
        let flags =
            WATER * u32::from(ground.terrain.is_water()) + PENTAGON * u32::from(cell.is_pentagon());
        let rivers = rhombuses.as_ref().map_or(0, |rhombuses| rivers_around(rhombuses, pos));
        [
            u32::from_le_bytes([red, green, blue, 0]) | flags | symbol << SYMBOL_SHIFT,
            u32::from_le_bytes([x, y, z, rivers as u8]),
            (rivers >> 8) as u32,
            (rivers >> 40) as u32,
        ]
    };
    rect.positions().map(texel).collect()
}

/// The rivers in a cell's six triangles, so that a pixel needs no third texel: four bits to an edge, first
/// edges first. The triangles are the lower ones of which it is the first, the side and the far cell, then the upper.
fn rivers_around(rhombuses: &Patch<[[u8; 3]; 2]>, pos: LatticePos) -> u128 {
    let mut bits = 0;
    for (half, side) in [(-1, 0), (0, -1)].into_iter().enumerate() {
        for (corner, back) in [(0, 0), side, (-1, -1)].into_iter().enumerate() {
            let weights = rhombuses.get(pos.step(back)).map_or([0; 3], |rhombus| rhombus[half]);
            for (edge, weight) in weights.into_iter().enumerate() {
                bits |= u128::from(weight) << (4 * (6 * edge + 3 * half + corner));
            }
        }
    }
    bits
}

/// The weights of the rivers in a rhombus's lower and upper triangle. Each triangle's edges go from its
/// first cell to the one beside it, on to the far one, and back.
fn rivers(samples: &Patch<CellSample>, tile: Tile, pos: LatticePos) -> [[u8; 3]; 2] {
    let size = |from: LatticePos, k: usize| {
        let (near, far) = (samples.get(from)?, samples.get(from.step(STEPS[k]))?);
        let size = near.crossings[k].size_on(tile.level);
        (size >= 1.0 && !near.ground.terrain.is_water() && !far.ground.terrain.is_water())
            .then(|| crate::style::river_weight(size, tile.level) as u8)
    };
    [[0, 2], [2, 0]].map(|[out, on]| {
        [size(pos, out), size(pos.step(STEPS[out]), on), size(pos, 1)]
            .map(Option::unwrap_or_default)
    })
}
