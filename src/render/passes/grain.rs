//! The repeating textures that add detail smaller than the finest cells: noise, tree crowns and fields.
//!
//! They are mapped onto the lattice, whose axes are 120° apart, so they are generated with the opposite skew. Full
//! mip chains keep them from shimmering. Lengths are in lattice steps, and bare factors only set the look.

use std::sync::LazyLock;

use glam::{IVec2, Vec2, Vec4};

use super::crops;
use crate::render::{Gpu, ShaderResource};
use crate::world::Seed;

const SIDE_PX: i32 = 512;
/// The number of lattice points along the side in the broad noise's coarsest octave.
const COARSEST_FEATURES: i32 = 16;
/// The number of tree crowns along the side of the canopy.
const CROWNS: i32 = 32;

type MipChain = Vec<Vec<[u8; 4]>>;

static PATTERNS: LazyLock<[MipChain; 3]> = LazyLock::new(|| {
    [
        mip_chain(centred_on_half(broad_noise())),
        mip_chain(centred_on_half(canopy())),
        mip_chain(crops::pattern()),
    ]
});

/// Four random numbers from -1 to 1 for each point of a repeating lattice.
struct RandomLattice {
    side: i32,
    values: Vec<Vec4>,
}

impl RandomLattice {
    fn new(side: i32, key: u64) -> Self {
        let hash = |k: i32| Seed::from(key).mix(k as u64).signed_units().map(|unit| unit as f32);
        Self { side, values: (0..side * side).map(|k| hash(k).into()).collect() }
    }

    /// For each lattice point within `reach` of a texel, the offset from the point to the texel, and its numbers.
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

/// The squared length of a step along the lattice's skewed axes.
fn length_squared(step: Vec2) -> f32 {
    step.length_squared() - step.x * step.y
}

fn each_texel(value: impl Fn(IVec2) -> Vec4) -> Vec<Vec4> {
    (0..SIDE_PX * SIDE_PX).map(|k| value(IVec2::new(k % SIDE_PX, k / SIDE_PX))).collect()
}

/// Replaces the x and y channels with the gradient of the x channel.
fn with_slopes(texels: &[Vec4], steepness: f32) -> Vec<Vec4> {
    let at = |texel: IVec2| {
        texels[((texel.y & (SIDE_PX - 1)) * SIDE_PX + (texel.x & (SIDE_PX - 1))) as usize]
    };
    each_texel(|texel| {
        let [x, y] = IVec2::AXES.map(|axis| steepness * (at(texel + axis).x - at(texel - axis).x));
        Vec4::new(x, y, at(texel).z, at(texel).w)
    })
}

/// Four channels of fractal simplex noise. `gains` has each channel's ratio of amplitudes between octaves.
/// `features` is the number of lattice points along the side in the coarsest octave.
fn noises(features: i32, gains: Vec4) -> Vec<Vec4> {
    let octaves: Vec<RandomLattice> =
        (0..4).map(|k| RandomLattice::new(features << k, (features + k) as u64)).collect();
    let octave = |hashes: &RandomLattice, texel: IVec2| -> Vec4 {
        // Each point has a random gradient too, so that the peaks do not lie on the lattice.
        let contribution = |(offset, hash): (Vec2, Vec4)| {
            let tilt = Vec4::new(hash.y, hash.z, hash.w, hash.x) * (offset.x - 0.5 * offset.y)
                + Vec4::new(hash.z, hash.w, hash.y, -hash.y) * (0.866 * offset.y);
            (0.6 * hash + 1.6 * tilt) * (1.0 - length_squared(offset) / 0.75).max(0.0).powi(3)
        };
        hashes.around(texel, 1).map(contribution).sum()
    };
    each_texel(|texel| {
        octaves.iter().rev().fold(Vec4::ZERO, |finer, hashes| finer * gains + octave(hashes, texel))
    })
}

/// The slopes of a rough surface, and two smoother noises.
fn broad_noise() -> Vec<Vec4> {
    with_slopes(&noises(COARSEST_FEATURES, Vec4::new(0.58, 0.0, 0.5, 0.42)), 3.4)
}

/// The slopes of the crowns, their brightness, and the mottling of open ground.
fn canopy() -> Vec<Vec4> {
    let (crowns, mottling) = (RandomLattice::new(CROWNS, 9), noises(CROWNS, Vec4::splat(0.85)));
    let highest = |texel: IVec2| {
        // A crown is a paraboloid. This gives its height over the texel, and its tint.
        let crown = |(offset, hash): (Vec2, Vec4)| {
            let radius = 0.66 + 0.16 * hash.z;
            let from_middle = length_squared(offset - 0.42 * hash.truncate().truncate());
            (0.8 + 0.35 * hash.z - 1.5 * from_middle / (radius * radius), hash.w)
        };
        let (height, tint) = crowns
            .around(texel, 2)
            .map(crown)
            .fold((-0.9, 0.0), |top, next| if next.0 > top.0 { next } else { top });
        let fine = mottling[(texel.y * SIDE_PX + texel.x) as usize].x;
        Vec4::new(height, 0.0, 0.75 * height + 0.22 * tint, 0.8 * fine)
    };
    with_slopes(&each_texel(highest), 2.2)
}

/// Maps values to the range 0 to 1 with a mean of a half, so that the smallest mip levels are neutral.
fn centred_on_half(texels: Vec<Vec4>) -> Vec<Vec4> {
    let mean = texels.iter().sum::<Vec4>() / texels.len() as f32;
    texels.into_iter().map(|texel| 0.5 + 0.5 * (texel - mean)).collect()
}

fn mip_chain(texels: Vec<Vec4>) -> MipChain {
    let halved = |texels: &Vec<Vec4>| {
        let side = texels.len().isqrt();
        let texel = |k: usize| {
            let (row, column) = (k / (side / 2), k % (side / 2));
            let first = row * 2 * side + column * 2;
            [0, 1, side, side + 1].iter().map(|step| texels[first + step]).sum::<Vec4>() / 4.0
        };
        (side > 1).then(|| (0..texels.len() / 4).map(texel).collect())
    };
    let bytes = |texel: Vec4| (texel * 255.0 + 0.5).to_array().map(|v| v as u8);
    std::iter::successors(Some(texels), halved)
        .map(|texels| texels.into_iter().map(bytes).collect())
        .collect()
}

const LABELS: [&str; 3] = ["broad noise", "canopy", "crops"];

/// The three patterns on the GPU. They are blank until [`fill`](Self::fill) is called.
pub(crate) struct GrainTextures {
    textures: [wgpu::Texture; 3],
    is_filled: bool,
}

impl GrainTextures {
    /// With `in_advance`, the patterns are generated on another thread, before a view is close enough to need them.
    pub fn new(gpu: &Gpu, in_advance: bool) -> Self {
        if in_advance {
            std::thread::spawn(|| LazyLock::force(&PATTERNS).len());
        }
        let sides = [SIDE_PX, SIDE_PX, crops::SIDE_PX].map(|side| side as u32);
        let texture = |k: usize| gpu.mipmapped_texture(LABELS[k], sides[k], sides[k].ilog2() + 1);
        Self { textures: std::array::from_fn(texture), is_filled: false }
    }

    /// The textures and then their sampler.
    pub fn resources(&self, gpu: &Gpu) -> impl Iterator<Item = ShaderResource> {
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("repeating patterns"),
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        let textures = (0..3).map(|k| ShaderResource::texture(LABELS[k], &self.textures[k]));
        textures.chain([ShaderResource::Sampler(sampler)])
    }

    pub fn fill(&mut self, gpu: &Gpu) {
        if !std::mem::replace(&mut self.is_filled, true) {
            for (texture, mip_chain) in self.textures.iter().zip(&*PATTERNS) {
                for (level, texels) in (0..).zip(mip_chain) {
                    gpu.write_square(texture, level, [0, 0], texels.as_flattened());
                }
            }
        }
    }
}
