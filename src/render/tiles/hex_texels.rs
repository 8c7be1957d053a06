//! A tile's cells in one look, as the texels that `hexes.wgsl` reads.

use super::TileData;
use super::data::TileCell;
use crate::grid::{CellId, LatticePos, Patch, STEPS};
use crate::map::theme::colouring::Colouring;
use crate::render::gpu::wgsl::wgsl_constants;

const WATER: u32 = 1 << 24;
const PENTAGON: u32 = 1 << 25;
/// Marks a cell that is out of sight or unknown.
const UNSEEN: u32 = 1 << 26;

/// One cell for the shader. The first word has the colour and the flags. The next
/// three bytes are the uphill direction in world axes, and the last nine are the cell's [`rivers_around`].
pub(super) type HexTexel = [u32; 4];

/// `hexes.wgsl`, with the constants that it needs.
pub(in crate::render) fn hexes_wgsl() -> String {
    let constants = wgsl_constants! {
        HEX_WATER = WATER, HEX_PENTAGON = PENTAGON, HEX_UNSEEN = UNSEEN,
    };
    constants + include_str!("../../../shaders/hexes.wgsl")
}

/// The texels of a tile and its far border, row by row.
pub(super) fn paint(
    data: &TileData,
    colouring: Colouring<'_>,
    hides: impl Fn(CellId) -> bool,
) -> Vec<HexTexel> {
    let (rect, look) = (data.tile.rect(), colouring.look);
    let centres = std::cell::LazyCell::new(|| Patch::centres(rect.grown()));
    let texel = |pos: LatticePos| {
        let (cell, stored) = (pos.cell(rect.level), data.cells.at(pos.x, pos.y));
        let ground = stored.ground.unpacked();
        let area = || {
            cell.area_among(|cell| {
                centres.get(cell.lattice_pos()).copied().unwrap_or_else(|| cell.point())
            })
        };
        let [red, green, blue] = colouring.colour(cell, &ground, area);
        let flags = WATER * u32::from(ground.terrain.is_water())
            + PENTAGON * u32::from(cell.is_pentagon())
            + UNSEEN * u32::from(hides(cell));
        let [x, y, z] = stored.slope.map(|v| (f64::from(v) * look.shading()) as i8 as u8);
        let rivers = if look.shows_rivers() { rivers_around(&data.cells, pos) } else { 0 };
        [
            u32::from_le_bytes([red, green, blue, 0]) | flags,
            u32::from_le_bytes([x, y, z, rivers as u8]),
            (rivers >> 8) as u32,
            (rivers >> 40) as u32,
        ]
    };
    rect.positions().map(texel).collect()
}

/// Packs the river weights on the edges of a cell's six triangles, so that a pixel needs no third texel. Each weight
/// has four bits, and all first edges come first. The triangles are the lower ones in which the cell is the first,
/// the side and the far corner, and then the upper ones. A triangle's edges run from first to side, from side to far,
/// and from far to first.
fn rivers_around(cells: &Patch<TileCell>, pos: LatticePos) -> u128 {
    let weight =
        |from: LatticePos, step: usize| cells.get(from).map_or(0, |cell| cell.rivers[step]);
    let mut bits = 0;
    for (half, (side, [to_side, to_far])) in
        [((-1, 0), [0, 2]), ((0, -1), [2, 0])].into_iter().enumerate()
    {
        for (corner, back) in [(0, 0), side, (-1, -1)].into_iter().enumerate() {
            let first = pos.step(back);
            let weights = [
                weight(first, to_side),
                weight(first.step(STEPS[to_side]), to_far),
                weight(first, 1),
            ];
            for (edge, weight) in weights.into_iter().enumerate() {
                bits |= u128::from(weight) << (4 * (6 * edge + 3 * half + corner));
            }
        }
    }
    bits
}
