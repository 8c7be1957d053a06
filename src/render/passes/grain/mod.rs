//! The repeating textures that add detail smaller than the finest cells: noise, tree crowns, fields and materials.
//!
//! They are mapped onto the lattice, whose axes are 120° apart, so they are generated with the opposite skew. Full
//! mip chains keep them from shimmering.

mod crops;
mod noise;
mod patterns;

use std::sync::{LazyLock, Once};

use glam::Vec4;

use crate::map::theme::materials;
use crate::render::gpu::wgsl::{constant, wgsl_constants};
use crate::render::{Gpu, QualityTier, ShaderResource};

/// At full quality, ground that is foreshortened up to this many times keeps its detail.
const ANISOTROPY: u16 = 8;
/// Each texture's label, side and number of layers, in the order of their bindings in `ground.wgsl`.
const TEXTURES: [(&str, i32, usize); 2] =
    [("patterns", noise::SIDE_PX, patterns::LAYERS.len()), ("crops", crops::SIDE_PX, 1)];

type MipChain = Vec<Vec<[u8; 4]>>;

/// The layers of each texture.
static MIP_CHAINS: LazyLock<[Vec<MipChain>; 2]> = LazyLock::new(|| {
    let unsigned = |texels: Vec<Vec4>| texels.into_iter().map(|texel| 0.5 + 0.5 * texel).collect();
    let crops = std::thread::spawn(|| vec![mip_chain(crops::pattern())]);
    let patterns = patterns::layers().map(unsigned).map(mip_chain).collect();
    [patterns, crops.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))]
});

/// The WGSL constants that number the patterns' layers.
pub(super) fn layers_wgsl() -> String {
    (0_u32..).zip(patterns::LAYERS).map(|(layer, (name, _))| constant(name, layer)).collect()
}

/// `materials.wgsl`, with its colours.
pub(super) fn materials_wgsl() -> String {
    let colours = wgsl_constants! { materials::{
        BUSH, DRY_BUSH, REEDS, GRAVEL, DUNE, DUNE_FLAT, BLUE_ICE, CREVASSE, THIN_ICE,
    } };
    colours + include_str!("../../../../shaders/materials.wgsl")
}

/// The mip chain of values from 0 to 1.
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

/// The patterns on the GPU. They are blank until [`fill`](Self::fill) is called.
pub(crate) struct GrainTextures {
    textures: [wgpu::Texture; 2],
    is_filled: bool,
}

impl GrainTextures {
    pub fn new(gpu: &Gpu) -> Self {
        let texture = |(label, side, layers): (&str, i32, usize)| {
            gpu.mipmapped_texture(label, side as u32, side.ilog2() + 1, layers as u32)
        };
        Self { textures: TEXTURES.map(texture), is_filled: false }
    }

    /// Starts generating the patterns on another thread, before a view is close enough to need them.
    pub fn generate_in_advance() {
        static STARTED: Once = Once::new();
        STARTED.call_once(|| drop(std::thread::spawn(|| LazyLock::force(&MIP_CHAINS).len())));
    }

    /// The textures, the sampler for crops, and that for the other patterns. OpenGL allows a texture only one sampler.
    pub fn resources(
        &self,
        gpu: &Gpu,
        quality: QualityTier,
    ) -> impl Iterator<Item = ShaderResource> {
        use wgpu::FilterMode::{Linear, Nearest};
        let is_full = quality == QualityTier::Full;
        let for_crops = wgpu::SamplerDescriptor {
            label: Some("repeating patterns"),
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: Linear,
            min_filter: Linear,
            mipmap_filter: if is_full {
                wgpu::MipmapFilterMode::Linear
            } else {
                wgpu::MipmapFilterMode::Nearest
            },
            // llvmpipe's anisotropic filter takes seconds for each frame.
            anisotropy_clamp: if is_full && !gpu.is_software() { ANISOTROPY } else { 1 },
            ..Default::default()
        };
        let for_patterns = wgpu::SamplerDescriptor {
            min_filter: if is_full { Linear } else { Nearest },
            ..for_crops.clone()
        };
        let samplers =
            [for_crops, for_patterns].map(|descriptor| gpu.device.create_sampler(&descriptor));
        let textures = TEXTURES.iter().zip(&self.textures);
        let textures =
            textures.map(|((label, ..), texture)| ShaderResource::texture(label, texture));
        textures.chain(samplers.map(ShaderResource::Sampler))
    }

    pub fn fill(&mut self, gpu: &Gpu) {
        if std::mem::replace(&mut self.is_filled, true) {
            return;
        }
        for (texture, layers) in self.textures.iter().zip(&*MIP_CHAINS) {
            for level in 0..texture.mip_level_count() {
                let texels =
                    Vec::from_iter(layers.iter().map(|chain| chain[level as usize].as_flattened()));
                gpu.write_square(texture, level, [0, 0], &texels.concat());
            }
        }
    }
}
