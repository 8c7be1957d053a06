//! The repeating texture of fields: hedged Voronoi blocks, each ploughed in strips in its own direction.

use glam::{IVec2, Vec2, Vec3, Vec4};

use super::noise::unskewed;
use crate::map::theme::natural::{CROPS, HEDGE};
use crate::world::Seed;

pub(super) const SIDE_PX: i32 = 1024;
/// The number of blocks along the texture's side, which spans `CROP_CELLS` in `ground.wgsl`.
const BLOCKS: i32 = 8;
/// The narrowest and the widest strip, in blocks.
const STRIP_WIDTHS: [f32; 2] = [0.1, 0.26];
/// The width of a hedge, in blocks.
const HEDGE_WIDTH: f32 = 0.014;

fn colour(rgb: [u8; 3]) -> Vec3 {
    Vec3::from(rgb.map(f32::from)) / 255.0
}

/// The texels: a colour, and in w how heavily the land must be farmed for that field to be cleared.
/// Lengths are in blocks. The whole numbers given to `Seed::from` and `mix` are arbitrary salts.
pub(super) fn pattern() -> Vec<Vec4> {
    let hashes: Vec<Seed> = (0..BLOCKS * BLOCKS).map(|k| Seed::from(41).mix(k as u64)).collect();
    let randoms: Vec<Vec4> =
        hashes.iter().map(|hash| hash.signed_units().map(|unit| unit as f32).into()).collect();
    let furrows: Vec<Vec2> =
        randoms.iter().map(|random| Vec2::from_angle(3.1 * random.z)).collect();
    let texel = |k: i32| {
        let position =
            IVec2::new(k % SIDE_PX, k / SIDE_PX).as_vec2() * (BLOCKS as f32 / SIDE_PX as f32);
        // For the two nearest blocks: the squared distance and the offset from its centre, and its number.
        let [mut nearest, mut second] = [(f32::MAX, Vec2::ZERO, 0); 2];
        for step in (0..16).map(|k| IVec2::new(k % 4 - 1, k / 4 - 1)) {
            let corner = position.as_ivec2() + step;
            let block = ((corner.y & (BLOCKS - 1)) * BLOCKS + (corner.x & (BLOCKS - 1))) as usize;
            let jitter = 0.38 * randoms[block].truncate().truncate();
            let offset = unskewed(position - corner.as_vec2()) - jitter;
            let candidate = (offset.length_squared(), offset, block);
            if candidate.0 < nearest.0 {
                (nearest, second) = (candidate, nearest);
            } else if candidate.0 < second.0 {
                second = candidate;
            }
        }
        let ((squared, offset, block), (second_squared, second_offset, _)) = (nearest, second);
        let to_hedge = (second_squared - squared) / (2.0 * offset.distance(second_offset));
        let (along, across) = (offset.dot(furrows[block]), offset.perp_dot(furrows[block]));
        let [narrowest, widest] = STRIP_WIDTHS;
        let strips = across / (narrowest + (widest - narrowest) * randoms[block].w.abs()) + 20.0;
        // The 20 keeps strip numbers positive. Each strip is cut across into two fields.
        let strip = hashes[block].mix(strips as u64);
        let cut = 0.5 * (strip.unit() - 0.5);
        let field = strip.mix(u64::from(along > cut));
        let crop = colour(CROPS[(field.unit() * CROPS.len() as f32) as usize])
            * (0.95 + 0.1 * field.mix(1).unit());
        let is_margin = strips.fract() < 0.07 || (along - cut).abs() < 0.005;
        let hedge =
            (2.0 - 2.0 * to_hedge / HEDGE_WIDTH).clamp(if is_margin { 0.25 } else { 0.0 }, 0.85);
        crop.lerp(colour(HEDGE), hedge)
            .extend(0.7 * hashes[block].mix(99).unit() + 0.3 * field.mix(2).unit())
    };
    (0..SIDE_PX * SIDE_PX).map(texel).collect()
}
