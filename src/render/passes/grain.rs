//! The repeating patterns that give the ground a grain under the finest cells, and farmland its fields.
//!
//! They are laid on the lattice, whose axes are 120° apart, so they are made skewed the other way. Each has all
//! its smaller sizes, which is what keeps it from shimmering.

use std::sync::LazyLock;

use glam::{IVec2, Vec2, Vec4};

use super::crops;
use crate::render::{Gpu, Pace};
use crate::world::Seed;

const SIDE_PX: i32 = 512;
/// The features along the side in the fields' coarsest octave, and the crowns along it in the canopy.
const COARSEST_FEATURES: i32 = 16;
const CROWNS: i32 = 32;

/// A pattern's texels at each size, from the largest down.
type Sizes = Vec<Vec<[u8; 4]>>;

static PATTERNS: LazyLock<[Sizes; 3]> = LazyLock::new(|| {
    [sizes(around_half(fields())), sizes(around_half(canopy())), sizes(crops::pattern())]
});

/// Four numbers from -1 to 1 for each point of a repeating lattice.
struct Hashes {
    side: i32,
    values: Vec<Vec4>,
}

impl Hashes {
    fn new(side: i32, key: u64) -> Self {
        let hash = |k: i32| Seed::from(key).mix(k as u64).signed_units().map(|unit| unit as f32);
        Self { side, values: (0..side * side).map(|k| hash(k).into()).collect() }
    }

    /// The lattice points around a texel, each with the way from it to the texel.
    fn around(&self, texel: IVec2, reach: i32) -> impl Iterator<Item = (Vec2, Vec4)> {
        let place = texel.as_vec2() * (self.side as f32 / SIDE_PX as f32);
        let steps = (1 - reach..=reach)
            .flat_map(move |y| (1 - reach..=reach).map(move |x| IVec2::new(x, y)));
        steps.map(move |step| {
            let point = place.as_ivec2() + step;
            let wrapped = point & (self.side - 1);
            (place - point.as_vec2(), self.values[(wrapped.y * self.side + wrapped.x) as usize])
        })
    }
}

fn length_squared(step: Vec2) -> f32 {
    step.length_squared() - step.x * step.y
}

fn each_texel(value: impl Fn(IVec2) -> Vec4) -> Vec<Vec4> {
    (0..SIDE_PX * SIDE_PX).map(|k| value(IVec2::new(k % SIDE_PX, k / SIDE_PX))).collect()
}

/// Puts the slopes of x in place of x and y.
fn with_slopes(texels: &[Vec4], steepness: f32) -> Vec<Vec4> {
    let at = |texel: IVec2| {
        texels[((texel.y & (SIDE_PX - 1)) * SIDE_PX + (texel.x & (SIDE_PX - 1))) as usize]
    };
    each_texel(|texel| {
        let [x, y] = IVec2::AXES.map(|axis| steepness * (at(texel + axis).x - at(texel - axis).x));
        Vec4::new(x, y, at(texel).z, at(texel).w)
    })
}

/// Four noises. `falls` has each one's strength in an octave against the last.
fn noises(features: i32, falls: Vec4) -> Vec<Vec4> {
    let octaves: Vec<Hashes> =
        (0..4).map(|k| Hashes::new(features << k, (features + k) as u64)).collect();
    let octave = |hashes: &Hashes, texel: IVec2| -> Vec4 {
        // Each point has a slope of its own, so that the lattice's points are not the peaks.
        let pull = |(way, hash): (Vec2, Vec4)| {
            let tilt = Vec4::new(hash.y, hash.z, hash.w, hash.x) * (way.x - 0.5 * way.y)
                + Vec4::new(hash.z, hash.w, hash.y, -hash.y) * (0.866 * way.y);
            (0.6 * hash + 1.6 * tilt) * (1.0 - length_squared(way) / 0.75).max(0.0).powi(3)
        };
        hashes.around(texel, 1).map(pull).sum()
    };
    each_texel(|texel| {
        octaves.iter().rev().fold(Vec4::ZERO, |finer, hashes| finer * falls + octave(hashes, texel))
    })
}

/// The slopes of a rough surface, and two smoother noises.
fn fields() -> Vec<Vec4> {
    with_slopes(&noises(COARSEST_FEATURES, Vec4::new(0.58, 0.0, 0.5, 0.42)), 3.4)
}

/// The slopes of the crowns, their brightness, and the mottling of open ground.
fn canopy() -> Vec<Vec4> {
    let (crowns, mottling) = (Hashes::new(CROWNS, 9), noises(CROWNS, Vec4::splat(0.85)));
    let highest = |texel: IVec2| {
        let crown = |(way, hash): (Vec2, Vec4)| {
            let radius = 0.66 + 0.16 * hash.z;
            let from_middle = length_squared(way - 0.42 * hash.truncate().truncate());
            (0.8 + 0.35 * hash.z - 1.5 * from_middle / (radius * radius), hash.w)
        };
        let (height, tint) = crowns
            .around(texel, 2)
            .map(crown)
            .fold((-0.9, 0.0), |a, b| if b.0 > a.0 { b } else { a });
        let fine = mottling[(texel.y * SIDE_PX + texel.x) as usize].x;
        Vec4::new(height, 0.0, 0.75 * height + 0.22 * tint, 0.8 * fine)
    };
    with_slopes(&each_texel(highest), 2.2)
}

/// From 0 to 1. The mean of each value becomes a half, so that the pattern fades to nothing.
fn around_half(texels: Vec<Vec4>) -> Vec<Vec4> {
    let mean = texels.iter().sum::<Vec4>() / texels.len() as f32;
    texels.into_iter().map(|texel| 0.5 + 0.5 * (texel - mean)).collect()
}

fn sizes(texels: Vec<Vec4>) -> Sizes {
    let halved = |texels: &Vec<Vec4>| {
        let side = texels.len().isqrt();
        let texel = |k: usize| {
            let first = k / (side / 2) * 2 * side + k % (side / 2) * 2;
            [0, 1, side, side + 1].iter().map(|step| texels[first + step]).sum::<Vec4>() / 4.0
        };
        (side > 1).then(|| (0..texels.len() / 4).map(texel).collect())
    };
    let bytes = |texel: Vec4| (texel * 255.0 + 0.5).to_array().map(|v| v as u8);
    std::iter::successors(Some(texels), halved)
        .map(|texels| texels.into_iter().map(bytes).collect())
        .collect()
}

/// The open ground's pattern, the canopy's and the crops', on the GPU.
pub(crate) struct Grain {
    pub textures: [wgpu::Texture; 3],
    is_filled: bool,
}

impl Grain {
    /// In a window the patterns are made on another thread, long before the view is close enough to need them.
    pub fn new(gpu: &Gpu, pace: Pace) -> Self {
        if pace == Pace::Live {
            std::thread::spawn(|| LazyLock::force(&PATTERNS).len());
        }
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = |side_px: i32| {
            gpu.device.create_texture(&wgpu::TextureDescriptor {
                mip_level_count: side_px.ilog2() + 1,
                ..Gpu::texture_descriptor(
                    [side_px as u32; 2],
                    wgpu::TextureFormat::Rgba8Unorm,
                    usage,
                )
            })
        };
        Self { textures: [SIDE_PX, SIDE_PX, crops::SIDE_PX].map(texture), is_filled: false }
    }

    pub fn fill(&mut self, gpu: &Gpu) {
        if std::mem::replace(&mut self.is_filled, true) {
            return;
        }
        for (texture, sizes) in self.textures.iter().zip(&*PATTERNS) {
            for (mip_level, texels) in (0..).zip(sizes) {
                let place = wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() };
                gpu.write_square(place, texture.width() >> mip_level, texels.as_flattened());
            }
        }
    }
}
