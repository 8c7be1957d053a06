//! The repeating pattern of fields: hedged blocks, each ploughed in strips its own way.

use glam::{IVec2, Vec2, Vec3, Vec4};

use crate::world::Seed;

pub(super) const SIDE_PX: i32 = 1024;
/// The blocks along its side, which is 32 of the finest cells, as in `ground.wgsl`.
const BLOCKS: i32 = 8;
/// In blocks.
const STRIP_WIDTHS: [f32; 2] = [0.1, 0.26];
const HEDGE_WIDTH: f32 = 0.014;
/// Ripe grain, stubble, young crops, meadow and ploughed earth, the commoner ones more often.
const CROPS: [[u8; 3]; 9] = [
    [212, 190, 108],
    [202, 186, 120],
    [190, 180, 104],
    [160, 176, 90],
    [140, 166, 82],
    [126, 156, 80],
    [172, 178, 100],
    [166, 138, 98],
    [186, 164, 112],
];
const HEDGE: [u8; 3] = [74, 106, 58];

/// A place on the lattice, with square axes.
fn unskewed(place: Vec2) -> Vec2 {
    Vec2::new(place.x - 0.5 * place.y, 0.866 * place.y)
}

fn colour(rgb: [u8; 3]) -> Vec3 {
    Vec3::from(rgb.map(f32::from)) / 255.0
}

/// Its colour, and how heavily farmed the land must be for the field there to be cleared.
pub(super) fn pattern() -> Vec<Vec4> {
    let hashes: Vec<Seed> = (0..BLOCKS * BLOCKS).map(|k| Seed::from(41).mix(k as u64)).collect();
    let units: Vec<Vec4> =
        hashes.iter().map(|hash| hash.signed_units().map(|unit| unit as f32).into()).collect();
    let ways: Vec<Vec2> = units.iter().map(|units| Vec2::from_angle(3.1 * units.z)).collect();
    let texel = |k: i32| {
        let place =
            IVec2::new(k % SIDE_PX, k / SIDE_PX).as_vec2() * (BLOCKS as f32 / SIDE_PX as f32);
        let [mut nearest, mut second] = [(f32::MAX, Vec2::ZERO, 0); 2];
        for step in (0..16).map(|k| IVec2::new(k % 4 - 1, k / 4 - 1)) {
            let corner = place.as_ivec2() + step;
            let block = ((corner.y & (BLOCKS - 1)) * BLOCKS + (corner.x & (BLOCKS - 1))) as usize;
            let from_middle =
                unskewed(place - corner.as_vec2()) - 0.38 * units[block].truncate().truncate();
            let own = (from_middle.length_squared(), from_middle, block);
            if own.0 < nearest.0 {
                (nearest, second) = (own, nearest);
            } else if own.0 < second.0 {
                second = own;
            }
        }
        let (block, to_hedge) =
            (nearest.2, (second.0 - nearest.0) / (2.0 * nearest.1.distance(second.1)));
        let (along, across) = (nearest.1.dot(ways[block]), nearest.1.perp_dot(ways[block]));
        let strips = across
            / (STRIP_WIDTHS[0] + (STRIP_WIDTHS[1] - STRIP_WIDTHS[0]) * units[block].w.abs())
            + 20.0;
        let strip = hashes[block].mix(strips as u64);
        let cut = 0.5 * (strip.unit() - 0.5);
        let field = strip.mix(u64::from(along > cut));
        let crop = colour(CROPS[(field.unit() * CROPS.len() as f32) as usize])
            * (0.95 + 0.1 * field.mix(1).unit());
        let is_baulk = strips.fract() < 0.07 || (along - cut).abs() < 0.005;
        let hedge =
            (2.0 - 2.0 * to_hedge / HEDGE_WIDTH).clamp(if is_baulk { 0.25 } else { 0.0 }, 0.85);
        crop.lerp(colour(HEDGE), hedge)
            .extend(0.7 * hashes[block].mix(99).unit() + 0.3 * field.mix(2).unit())
    };
    (0..SIDE_PX * SIDE_PX).map(texel).collect()
}
