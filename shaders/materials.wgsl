// The detail of woods, turf, rock, sand, snow and sea ice, from the layers in patterns.rs. A pixel reads only the
// pattern of its main material, at two or three scales. Edges are contours of the patterns, so they stay sharp when magnified.

// How many times a pattern repeats across a tile, at each scale. Primes keep the scales from repeating together.
const MATERIAL_REPEATS = vec3f(7.0, 47.0, 293.0);
const CANOPY_REPEATS = 16.0;

// At full quality, patterns are read from this many mip levels finer than the pixel. They are noise, so they hardly alias.
const MATERIAL_MIP_BIAS = -0.8;

// Procedural detail smaller than the finest cells. From afar all of it is 0.
struct Grain {
    broad: BroadNoise,
    // How far the grain has faded in, from 0 to 1.
    strength: f32,
    // How far the materials' shapes have faded in, from 0 to 1. They need a closer view than the rest.
    closeness: f32,
    // The position in the finest tile, in cells, warped to hide the patterns' repetition.
    position: vec2f,
}

// One scale of a material's pattern. Each value is from -1 to 1.
struct MaterialScale {
    slope: vec2f,
    shape: f32,
    tone: f32,
}

struct Material {
    // One of the `MATERIAL_` constants.
    kind: u32,
    // Features of tens of metres, and of metres.
    large: MaterialScale,
    small: MaterialScale,
    // A fine noise that any material supplies, for varying colours and edges.
    mottling: f32,
}

// The fraction of the pixel in which `value` is positive. `softness`, in the value's unit, blurs the edge.
fn coverage(value: f32, softness: f32) -> f32 {
    return saturate(0.5 + value / (fwidth(value) + softness));
}

// Like `coverage`, for a shape of a material. At low quality a fixed blur stands in for the pixel's size.
fn shape_coverage(value: f32, softness: f32) -> f32 {
    if FULL_QUALITY {
        return coverage(value, softness);
    }
    return saturate(0.5 + value / (softness + 0.12));
}

fn material_texel(kind: u32, grain: Grain, repeats: f32) -> vec4f {
    let uv = grain.position * (repeats / TILE_SIDE);
    if FULL_QUALITY {
        // `repeats` jumps at the edge of woods, so the derivatives of `uv` itself would choose the smallest mip level there.
        let scale = exp2(MATERIAL_MIP_BIAS) * repeats / TILE_SIDE;
        let texel = textureSampleGrad(patterns, pattern_sampler, uv, kind, scale * dpdx(grain.position), scale * dpdy(grain.position));
        return (2.0 * texel - 1.0) * grain.strength;
    }
    return (2.0 * textureSample(patterns, pattern_sampler, uv, kind) - 1.0) * grain.strength;
}

fn sample_material(kind: u32, grain: Grain) -> Material {
    var material: Material;
    if GRAIN && !PAPER {
        // The canopy has one scale, and turf stands in for its leaves.
        let is_canopy = kind == MATERIAL_CANOPY;
        let small_kind = select(kind, MATERIAL_TURF, is_canopy);
        let large = material_texel(kind, grain, select(MATERIAL_REPEATS.x, CANOPY_REPEATS, is_canopy));
        var small = material_texel(small_kind, grain, MATERIAL_REPEATS.y);
        if FULL_QUALITY {
            small += material_texel(small_kind, grain, MATERIAL_REPEATS.z).xyww * vec4f(0.5, 0.5, 0.2, 0.6);
        }
        let mottling = select(0.8 * large.w + 0.4 * small.w, 0.0, kind == MATERIAL_FLOES);
        material = Material(kind, MaterialScale(large.xy, large.z, large.w), MaterialScale(small.xy, small.z, small.w), mottling);
    }
    return material;
}

// An unlit colour, and the slope of its bumps along the lattice's axes.
struct Finish {
    colour: vec3f,
    bumps: vec2f,
}

fn mix_finishes(below: Finish, above: Finish, fraction: f32) -> Finish {
    return Finish(mix(below.colour, above.colour, fraction), mix(below.bumps, above.bumps, fraction));
}

// Open ground of this colour, with hummocks, bare patches, bushes and stones. `stoniness` runs from 0 to 1.
fn turf_finish(colour: vec3f, ground: Ground, stoniness: f32, material: Material, grain: Grain) -> Finish {
    let large = material.large;
    let small = material.small;
    let is_turf = f32(material.kind == MATERIAL_TURF);
    let dry = shape_coverage(0.5 * grain.broad.edge + 0.8 * large.tone + 0.9 * small.tone - 0.1, 0.12) * grain.closeness;
    // Grass dries to yellow, and ground with no grass only pales.
    let drying = mix(vec3f(0.05), vec3f(0.11, 0.055, 0.02), linear_step(0.3, 0.55, ground.lushness));
    var result = colour * (1.0 + 0.06 * large.tone + 0.2 * small.tone) * (1.0 + (dry - 0.35 * grain.closeness) * drying);
    let bush = mix(MATERIALS_DRY_BUSH, MATERIALS_BUSH, linear_step(0.2, 0.6, ground.lushness));
    let stone = natural_rock_by_lushness(ground.lushness) * 1.08;
    let thickets = 0.3 * grain.broad.tone + 0.45 * ground.scrub - 0.14 * ground.sand;
    let large_domes = shape_coverage(large.shape + 0.3 * small.tone + thickets - 0.74, 0.02) * is_turf * grain.closeness;
    let small_domes = shape_coverage(small.shape + thickets + 0.5 * large.tone - 0.42, 0.02) * max(is_turf, f32(material.kind == MATERIAL_CANOPY)) * grain.closeness;
    result = mix(result, mix(bush, stone, step(0.5, stoniness + large.tone)), 0.62 * small_domes);
    result = mix(result, mix(bush, stone, step(0.7, stoniness + grain.broad.edge)) * (0.92 + 0.5 * small.tone), large_domes);
    let bumps = large.slope * (0.25 * is_turf + 0.6 * large_domes) + small.slope * (0.42 + 0.6 * max(small_domes, large_domes));
    return Finish(result, bumps);
}

// Orange dunes, with paler flats between them.
fn dune_finish(colour: vec3f, material: Material, grain: Grain) -> Finish {
    let size = 1.0 + 0.9 * grain.broad.tone;
    let dune = shape_coverage(material.large.shape + 0.2 * material.small.tone + 0.06 * material.small.shape + 0.42 * size, 0.2);
    let tinted = colour * mix(MATERIALS_DUNE_FLAT, MATERIALS_DUNE, dune) / NATURAL_SAND.rgb;
    return Finish(tinted * (1.0 + 0.05 * material.small.tone), 0.36 * size * material.large.slope + (0.06 + 0.12 * dune) * material.small.slope);
}

// Blocks of rock in warmer and cooler beds, with dark clefts.
fn rock_finish(ground: Ground, material: Material, grain: Grain) -> Finish {
    let large = material.large;
    let small = material.small;
    let beds = 1.0 + (grain.broad.edge + large.tone) * vec3f(0.17, 0.13, 0.08);
    let clefts = shape_coverage(-0.55 - 0.5 * large.shape - small.shape, 0.15);
    let colour = natural_rock_by_lushness(ground.lushness) * beds * (1.0 + 0.22 * small.tone + 0.06 * large.shape - 0.2 * clefts);
    return Finish(colour, 0.85 * large.slope + 0.9 * small.slope);
}

// Drifted snow, scoured to blue ice in places. Where deep snow lies on a slope it has crevasses.
fn snow_finish(ground: Ground, steepness: f32, material: Material, grain: Grain) -> Finish {
    let large = material.large;
    let small = material.small;
    let scoured = shape_coverage(grain.broad.tone + 0.5 * large.tone + 0.25 * small.tone - 0.36, 0.25) * grain.strength;
    let strain = linear_step(0.1, 0.45, steepness) * linear_step(0.05, 0.2, ground.snow) * linear_step(-0.1, 0.4, grain.broad.edge);
    let crevasse = shape_coverage(large.shape + 0.15 * small.tone - 1.1 + 0.9 * strain, 0.08) * grain.closeness * f32(material.kind == MATERIAL_SNOW);
    let colour = mix(NATURAL_SNOW * (1.0 - 0.03 * grain.strength), MATERIALS_BLUE_ICE, 0.38 * scoured);
    return Finish(mix(colour, MATERIALS_CREVASSE, 0.8 * crevasse), ((0.27 - 0.12 * saturate(2.0 * steepness)) * large.slope + 0.24 * small.slope) * (1.0 - 0.5 * scoured));
}

// The colour of sea ice, and the fraction of the pixel that it covers. Toward open water it parts into floes.
fn sea_ice(ground: Ground, material: Material, grain: Grain, light_from_lattice: mat2x2f) -> vec4f {
    let large = material.large;
    let small = material.small;
    let concentration = ground.ice + 0.3 * grain.broad.edge * (1.0 - ground.ice * ground.ice);
    let gap = 0.4 * (1.0 - concentration) - 1.08;
    let plates = shape_coverage(min(large.shape - gap, 1.1 * concentration - large.tone), 0.01);
    let brash = shape_coverage(min(small.shape - gap, 1.1 * concentration - small.tone - 0.1), 0.01);
    let from_afar = smooth_step(-0.9, 0.75, concentration);
    let is_floes = f32(material.kind == MATERIAL_FLOES) * grain.closeness;
    let relief = (light_from_lattice * (0.3 * large.slope + 0.14 * small.slope)).x;
    let shade = 0.03 * grain.broad.edge + 0.03 * large.tone + 0.015 * small.tone + 0.35 * relief + 0.125 * ground.root_height + 0.055;
    let thick = mix(linear_step(-0.4, 1.0, concentration), 0.4 + 0.6 * plates, is_floes);
    return vec4f(mix(MATERIALS_THIN_ICE, NATURAL_SEA_ICE, thick) + shade * vec3f(1.0, 0.7, 0.4), mix(from_afar, max(plates, brash), is_floes));
}
