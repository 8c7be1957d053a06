// The board game's lighting: one warm sun with soft shadows, a blue sky that fills them, and glints on water.
//
// Light adds up in linear colour, for which the square of sRGB stands in. `board_tiles.wgsl` and `board_pieces.wgsl`
// supply the vertex shader. With `IS_FOR_SHADOWS` it draws the sun's depth map, and there is no fragment shader.

@group(2) @binding(0) var shadow_map: texture_depth_2d;
@group(2) @binding(1) var shadow_sampler: sampler_comparison;

const BOARD_SUN = vec3f(1.16, 1.0, 0.74);
const BOARD_SKY = vec3f(0.33, 0.41, 0.58);
// The sun on water. It is cooler than the sun itself, which would turn deep blue water violet.
const BOARD_GLINT = vec3f(0.72, 1.0, 0.9);
// The light that the ground throws back on faces that look sideways.
const BOARD_BOUNCE = vec3f(0.27, 0.26, 0.30);
// A surface looks up its shadow from this many of the map's texels above itself, so that it does not shade itself.
const SHADOW_LIFT_TEXELS = 1.7;
// The radius of a shadow's soft edge, in texels of the map.
const SHADOW_BLUR_TEXELS = 1.15;

// A bevel can be thinner than a pixel. Centroid interpolation keeps its values from being extrapolated into specks.
struct Varyings {
    @builtin(position) clip: vec4f,
    // The colour under the sky alone, with the haze, and what the sun adds to it.
    @location(0) @interpolate(perspective, centroid) skylit: vec3f,
    @location(1) @interpolate(perspective, centroid) sunlit: vec3f,
    // The position in the shadow map, and the depth there.
    @location(2) @interpolate(perspective, centroid) shadow: vec3f,
    @location(3) @interpolate(perspective, centroid) normal: vec3f,
    // The direction halfway between the sun and the eye, and in `w` the strength of a glint.
    @location(4) halfway: vec4f,
    @location(5) @interpolate(flat, either) cell_index: u32,
}

// Lights a vertex whose position is relative to the eye.
fn lit_vertex(position: vec3f, normal: vec3f, colour: vec3f, gloss: f32, cell_index: u32) -> Varyings {
    var out: Varyings;
    if IS_FOR_SHADOWS {
        out.clip = solid.shadow_from_eye * vec4f(position, 1.0);
        return out;
    }
    let up = normalize(position - frame.planet_centre);
    let to_eye = -normalize(position);
    let shade = sight_shade(cell_index);
    let albedo = colour * colour * shade * shade;
    let slant = 1.0 - saturate(dot(up, to_eye));
    let haze = solid.has_air * 0.36 * slant * slant * slant * slant * slant;
    let sky = mix(BOARD_BOUNCE, BOARD_SKY, saturate(0.35 + 0.65 * dot(normal, up)));
    // The sun sets softly at the terminator, where the planet itself hides it.
    let sun = BOARD_SUN * saturate(dot(normal, solid.sun)) * smooth_step(-0.08, 0.15, dot(up, solid.sun));
    let in_map = solid.shadow_from_eye * vec4f(position + normal * (SHADOW_LIFT_TEXELS * solid.shadow_texel_radii), 1.0);

    out.clip = frame.clip_from_eye * vec4f(position, 1.0);
    out.skylit = mix(albedo * sky, frame.air_colour * frame.air_colour, haze);
    out.sunlit = albedo * sun * (1.0 - haze);
    out.shadow = vec3f(0.5 + vec2f(0.5, -0.5) * in_map.xy, in_map.z + 0.4 * solid.shadow_texel);
    out.normal = normal;
    out.halfway = vec4f(normalize(solid.sun + to_eye), gloss * shade.r * shade.r);
    out.cell_index = cell_index;
    return out;
}

// The fraction of the sun that a point sees, by percentage-closer filtering. Shadows fade out at the map's edge.
fn sun_seen(at: vec3f) -> f32 {
    let reach = SHADOW_BLUR_TEXELS * solid.shadow_texel;
    let along = vec2f(0.92, 0.38) * reach;
    let across = vec2f(-along.y, along.x);
    let sum = textureSampleCompareLevel(shadow_map, shadow_sampler, at.xy + along, at.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, at.xy - along, at.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, at.xy + across, at.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, at.xy - across, at.z);
    return mix(0.25 * sum, 1.0, linear_step(0.48, 0.5, max(abs(at.x - 0.5), abs(at.y - 0.5))));
}

@fragment
fn colour(in: Varyings) -> @location(0) vec4f {
    // A broad sheen and a sharp glint, as rational stand-ins for powers of the cosine.
    let off_mirror = 1.0 - dot(normalize(in.normal), in.halfway.xyz);
    let sheen = 1.0 / (1.0 + 22.0 * off_mirror);
    let glint = 1.0 / (1.0 + 420.0 * off_mirror);
    let shine = in.halfway.w * (0.07 * sheen * sheen + 0.42 * glint * glint);
    let light = in.skylit + sun_seen(in.shadow) * (in.sunlit + shine * BOARD_GLINT);
    // Light above 0.8 is compressed, so that snow and sand keep their facets.
    let excess = max(light - 0.8, vec3f(0.0));
    return vec4f(sqrt(light - excess + excess / (1.0 + 4.0 * excess)), 1.0);
}

// For tests: the cell's index, plus one, as the pixel's four bytes.
@fragment
fn id(in: Varyings) -> @location(0) vec4f {
    return unpack4x8unorm(in.cell_index + 1u);
}
