//! The layers of the grain's texture: a broad noise, and a pattern for each material of the ground. `materials.wgsl`
//! reads a material at several scales, so one pattern makes both crags and stones, or both dunes and ripples.
//!
//! In a material, x and y are a slope, z is a shape whose contours the shader draws, and w is a tone. All run from
//! about -1 to 1. Bare factors only set the look, and the second argument of `RandomLattice::new` is a salt.

use glam::{Vec2, Vec4};

use super::noise::{RandomLattice, SIDE_PX, each_texel, fractal_noise, with_slopes};

/// Makes a layer from a smooth and a rough noise, which the layers share.
type PatternMaker = fn(&[Vec4], &[Vec4]) -> Vec<Vec4>;

/// Each layer's name in the shaders, and its maker. OpenGL would take a multiple of six layers for a cube map.
pub(super) const LAYERS: [(&str, PatternMaker); 7] = [
    ("BROAD_NOISE_LAYER", broad_noise),
    ("MATERIAL_CANOPY", canopy),
    ("MATERIAL_TURF", turf),
    ("MATERIAL_ROCK", rock),
    ("MATERIAL_SAND", sand),
    ("MATERIAL_SNOW", snow),
    ("MATERIAL_FLOES", floes),
];

pub(super) fn layers() -> impl Iterator<Item = Vec<Vec4>> {
    let smooth = fractal_noise(4, Vec4::new(0.4, 0.4, 0.62, 0.62));
    let rough = fractal_noise(32, Vec4::new(0.5, 0.5, 0.7, 0.95));
    LAYERS.into_iter().map(move |(_, make)| make(&smooth, &rough))
}

/// Subtracts the mean, so that the smallest mip levels are neutral.
fn centred(texels: Vec<Vec4>) -> Vec<Vec4> {
    let mean = texels.iter().sum::<Vec4>() / texels.len() as f32;
    texels.into_iter().map(|texel| texel - mean).collect()
}

/// The slopes of a rough surface, and two smoother noises.
fn broad_noise(_: &[Vec4], _: &[Vec4]) -> Vec<Vec4> {
    centred(with_slopes(&fractal_noise(16, Vec4::new(0.58, 0.0, 0.5, 0.42)), 3.4))
}

/// Tree crowns, which are paraboloids. The shape is their height, with a tint for each.
fn canopy(_: &[Vec4], rough: &[Vec4]) -> Vec<Vec4> {
    let crowns = RandomLattice::new(32, 9);
    let crown = |offset: Vec2, random: Vec4| {
        0.8 + 0.35 * random.z - 1.5 * offset.length_squared() / (0.66 + 0.16 * random.z).powi(2)
    };
    let texel = |texel: Vec2, k: usize| {
        let (height, random) = crowns.highest(texel, 0.42, crown);
        let height = height.max(-0.9) + 0.16 * rough[k].w;
        Vec4::new(height, 0.0, 0.75 * height + 0.22 * random.w, 0.7 * rough[k].z)
    };
    centred(with_slopes(&each_texel(texel), 2.2))
}

/// Hummocks with scattered domes, which are bushes or stones. The shape is the height of a dome.
fn turf(smooth: &[Vec4], rough: &[Vec4]) -> Vec<Vec4> {
    let domes = RandomLattice::new(64, 11);
    let texel = |texel: Vec2, k: usize| {
        // Domes are larger and more frequent in some places, so that they form thickets.
        let vigour = 0.5 * smooth[k].z - 0.05;
        let dome = |offset: Vec2, random: Vec4| random.z + vigour - 5.0 * offset.length_squared();
        let height = domes.highest(texel, 0.45, dome).0 + 0.25 * rough[k].w;
        let relief = 0.45 * rough[k].x + (height - 0.5).max(0.0);
        Vec4::new(relief, 0.0, height.max(-1.0), 0.6 * rough[k].w + 0.3 * smooth[k].w)
    };
    with_slopes(&each_texel(texel), 1.2)
}

/// Three sizes of overlapping blocks with flat faces. The shape is low in the clefts between them.
fn rock(smooth: &[Vec4], rough: &[Vec4]) -> Vec<Vec4> {
    let sizes = [(8, 1.0), (32, 0.26), (64, 0.1)]
        .map(|(side, height)| (RandomLattice::new(side, 12), height));
    // A block is a leaning pyramid on a rhombus. All lie roughly one way, as the beds of one rock do.
    let block = |offset: Vec2, random: Vec4| {
        let along = Vec2::new(1.0, 0.7 * random.w);
        let (x, y) = (offset.dot(along), offset.perp_dot(along));
        0.35 * random.z - (0.75 * x + 0.4 * random.y * y).abs().max(1.3 * y).max(-0.7 * y)
    };
    let texel = |texel: Vec2, k: usize| {
        let bend =
            9.0 * Vec2::new(smooth[k].z, smooth[k].w) + 2.2 * Vec2::new(rough[k].x, rough[k].y);
        let [large, medium, small] = sizes.each_ref().map(|(lattice, height)| {
            let (top, random) = lattice.highest(texel + bend, 0.45, block);
            Vec4::new(height * top, 0.0, top + 0.25, random.x)
        });
        let tone = 0.25 * large.w + 0.3 * medium.w + 0.2 * small.w + 0.3 * rough[k].w;
        let shape = 1.2 * large.z + 1.1 * medium.z + 0.6 * small.z;
        Vec4::new(large.x + medium.x + small.x, 0.0, shape, tone)
    };
    with_slopes(&each_texel(texel), 9.0)
}

/// The height of a wave, from 0 to 1, that rises gently to a sharp crest and then falls steeply.
fn wind_wave(phase: f32) -> f32 {
    /// The fraction of the wave that faces the wind.
    const WINDWARD: f32 = 0.7;
    let along = phase - phase.floor();
    let height = (along / WINDWARD).min((1.0 - along) / (1.0 - WINDWARD));
    height * (0.35 + 0.65 * height)
}

/// Two trains of dunes that merge and part. The shape is their height.
fn sand(smooth: &[Vec4], rough: &[Vec4]) -> Vec<Vec4> {
    let bends = fractal_noise(16, Vec4::splat(0.22));
    let texel = |texel: Vec2, k: usize| {
        let (place, share) = (texel / SIDE_PX as f32, 0.55 * bends[k].z + 0.5 * smooth[k].z);
        // Whole numbers of waves along each axis keep the pattern repeating.
        let train = |waves: Vec2, bend: f32| wind_wave(place.dot(waves) + bend);
        let first = train(Vec2::new(13.0, -3.0), 0.8 * smooth[k].x + 0.36 * bends[k].x);
        let second = train(Vec2::new(12.0, 3.0), 0.8 * smooth[k].y + 0.36 * bends[k].y);
        let height = (first * (0.7 + 0.6 * share)).max(second * (0.7 - 0.6 * share));
        Vec4::new(height, 0.0, 2.0 * height - 0.8, 0.6 * rough[k].w)
    };
    with_slopes(&each_texel(texel), 3.6)
}

/// Drifts that the wind has cut into steps, called sastrugi. The shape is positive in crevasses.
fn snow(smooth: &[Vec4], rough: &[Vec4]) -> Vec<Vec4> {
    let (drifts, cracks) = (RandomLattice::new(16, 13), RandomLattice::new(32, 14));
    // Each drift and each crevasse is a long ellipse.
    let drift = |offset: Vec2, random: Vec4| {
        let offset = offset.rotate(Vec2::new(0.8, 0.6 + 0.15 * random.w));
        0.3 * random.z - (offset * Vec2::new(0.55, 1.5)).length()
    };
    let crack = |offset: Vec2, random: Vec4| {
        0.6 * random.z - (offset * Vec2::new(5.0, 0.7)).length_squared()
    };
    let texel = |texel: Vec2, k: usize| {
        let bend =
            16.0 * Vec2::new(smooth[k].z, smooth[k].w) + 1.6 * Vec2::new(rough[k].x, rough[k].y);
        let height = drifts.highest(texel + bend, 0.45, drift).0;
        let steps = wind_wave(2.0 * height + 0.5 * rough[k].y) * (0.5 + smooth[k].x).max(0.0);
        let crevasse = cracks.highest(texel + bend, 0.45, crack).0 + 0.7 * smooth[k].y - 0.2;
        let tone = 0.5 * rough[k].w + 0.4 * smooth[k].w;
        Vec4::new(height + 0.1 * steps + 0.03 * rough[k].z, 0.0, crevasse.max(-1.0), tone)
    };
    with_slopes(&each_texel(texel), 6.0)
}

/// Plates of sea ice: Voronoi cells. The shape is the distance from a plate's edge, and each plate has one tone.
fn floes(smooth: &[Vec4], rough: &[Vec4]) -> Vec<Vec4> {
    let plates = RandomLattice::new(8, 15);
    let texel = |texel: Vec2, k: usize| {
        let bend =
            7.0 * Vec2::new(smooth[k].z, smooth[k].w) + 1.5 * Vec2::new(rough[k].x, rough[k].y);
        let [mut nearest, mut second] = [(f32::MAX, 0.0); 2];
        for (offset, random) in plates.around(texel + bend, 2) {
            let distance =
                (offset - 0.45 * Vec2::new(random.x, random.y)).length() + 0.15 * random.z;
            if distance < nearest.0 {
                (nearest, second) = ((distance, random.w), nearest);
            } else if distance < second.0 {
                second = (distance, random.w);
            }
        }
        let inside = second.0 - nearest.0;
        let pressure_ridge = (1.0 - 12.0 * inside).max(0.0) * (1.0 + rough[k].w);
        Vec4::new(0.25 * rough[k].z + 0.4 * pressure_ridge, 0.0, 3.0 * inside - 1.0, nearest.1)
    };
    with_slopes(&each_texel(texel), 1.6)
}
