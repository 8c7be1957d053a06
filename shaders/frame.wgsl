// The uniforms, lighting and haze that all passes share. This file is prepended to each pass's shader.
//
// Positions are in planet radii, along the world's axes, and relative to the eye. Colours are sRGB throughout.
// `FrameUniforms`, the vertex structs and all constants that no shader declares are generated from Rust. Names
// that start with `natural`, `landscape`, `game_map` or `paper` come from those files of src/map/theme.
// In all shaders, bare factors on colours, opacities and noise have no unit and only set the look.

@group(0) @binding(0) var<uniform> frame: FrameUniforms;

// Ambient skylight. With a high sun, it and `frame.sun_colour` add up to white.
const SKY_LIGHT = vec3f(0.40, 0.45, 0.57);
const TAU = 6.2831853;

fn is_paper() -> bool {
    return frame.is_paper == 1u;
}

// Rises linearly from 0 at `start` to 1 at `end`, which may be the smaller.
fn linear_step(start: f32, end: f32, value: f32) -> f32 {
    return saturate((value - start) / (end - start));
}

// Like `smoothstep`, but also defined when `end` is less than `start`.
fn smooth_step(start: f32, end: f32, value: f32) -> f32 {
    return smoothstep(0.0, 1.0, (value - start) / (end - start));
}

// The mesh's fractional level of detail at a point of the unit sphere. It must match `Lod::level_near`.
fn mesh_lod_at(point: vec3f) -> f32 {
    let offset = (point - frame.nadir) / frame.camera_range;
    let height = frame.eye_height / frame.camera_range;
    let doublings = 0.5 * log2(dot(offset, offset) + height * height);
    return frame.centre_mesh_lod - doublings - LOD_FAR_COARSENING * max(doublings, 0.0);
}

// How far `level` has faded in at a fractional level of detail, from 0 to 1.
fn level_weight(level: f32, lod: f32) -> f32 {
    return saturate((lod + 1.0 - level) / LOD_FADE_LEVELS);
}

// The direction of the light on the sphere as a whole, which the time of day does not move. It is behind the viewer's
// left shoulder, so the side of the planet in view is always lit.
fn orbit_light_direction() -> vec3f {
    return normalize(-frame.planet_centre / frame.centre_distance + 0.42 * (frame.ground_up - frame.ground_right));
}

// The brightness of the sphere where it has this normal.
fn sunlight(normal: vec3f) -> f32 {
    return 0.44 + 0.58 * smooth_step(-0.45, 1.0, dot(normal, orbit_light_direction()));
}

// Converts a slope from world axes to light space: its rise along `frame.lit_slope` and `frame.side_slope`.
fn to_light_space(slope: vec3f) -> vec2f {
    return vec2f(dot(slope, frame.lit_slope), dot(slope, frame.side_slope));
}

// Multidirectional hillshading of a slope in light space. Two weaker suns stand 60° to either side of the main
// one, so that ridges along the light still show. Level ground with a `sky_exposure` of 1 gets white light.
fn hillshade(slope: vec2f, sky_exposure: f32) -> vec3f {
    return shadowed_hillshade(slope, sky_exposure, 1.0);
}

// Like `hillshade`, where only a fraction of the direct light arrives.
fn shadowed_hillshade(slope: vec2f, sky_exposure: f32, sun_seen: f32) -> vec3f {
    let facing = vec3f(slope.x, 0.5 * slope.x + 0.866 * slope.y, 0.5 * slope.x - 0.866 * slope.y);
    let lit = max(1.0 + frame.slope_gain * facing, vec3f(0.0)) * inverseSqrt(1.0 + 0.7 * dot(slope, slope));
    let direct = dot(lit, vec3f(0.7, 0.22, 0.08));
    return SKY_LIGHT * sky_exposure + frame.sun_colour * direct * sun_seen * (0.45 + 0.55 * sky_exposure);
}

// The light on level ground that a fraction of the direct light reaches.
fn flat_light(sun_seen: f32) -> vec3f {
    return SKY_LIGHT + frame.sun_colour * sun_seen;
}

// Multiplies a colour by light. Light above 1 is compressed, so that pale ground does not clip to white.
fn apply_light(colour: vec3f, light: vec3f) -> vec3f {
    let excess = max(light - 1.0, vec3f(0.0));
    return colour * min(light, vec3f(1.0)) + excess * (1.0 - colour) * (vec3f(0.3, 0.24, 0.1) + colour);
}

// The opacity of the haze in front of a point. It grows toward the limb from orbit, and with distance from low down.
fn haze_opacity(position: vec3f, normal: vec3f) -> f32 {
    let slant = 1.0 - saturate(-dot(normal, normalize(position)));
    let by_distance = 1.0 - exp(-max(length(position) - 0.6 * frame.camera_range, 0.0) * frame.haze_per_radius);
    return mix(0.015 + 0.6 * slant * slant * slant, 0.94 * by_distance, frame.air_immersion);
}

// The premultiplied colour of haze. Thin haze is blue, and thick haze is as pale as the horizon.
fn haze_colour(opacity: f32) -> vec3f {
    return mix(frame.air_colour, NATURAL_ZENITH, 0.5 * frame.air_immersion * (1.0 - opacity * opacity)) * opacity;
}

// The colour of the sky from inside the atmosphere, at an angle above the horizon.
fn sky_colour(elevation_rad: f32) -> vec3f {
    return mix(NATURAL_ZENITH, frame.air_colour, exp(-max(elevation_rad, 0.0) * 7.5));
}

// The fraction of a pixel that a hairline covers, given the distance to the line's middle.
fn hairline_coverage(distance_px: f32) -> f32 {
    return saturate(0.5 + 0.55 * frame.hairline_px - distance_px);
}

// The opacity of the hex grid where cells are this far apart. It fades out before they are small enough to shimmer.
fn grid_opacity(spacing_px: f32) -> f32 {
    let hairlines = spacing_px / frame.hairline_px;
    return frame.grid_opacity * (0.6 * linear_step(4.0, 11.0, hairlines) + 0.4 * linear_step(11.0, 51.0, hairlines));
}

// The opacity of a pentagon's highlight: a band inside its border, and a tint that leaves its terrain readable.
fn pentagon_opacity(border_px: f32) -> f32 {
    return frame.pentagon_opacity * (0.2 + 0.8 * saturate(4.5 * frame.hairline_px - border_px));
}

// The opacity of the mark that a pentagon of a coarse grid always has: a small pentagon in its middle.
fn pentagon_mark(border_px: f32, spacing_px: f32) -> f32 {
    return saturate(0.5 + border_px - 0.28 * spacing_px);
}

// Hashes an integer to four pseudorandom numbers from 0 to 1.
fn hash4(key: u32) -> vec4f {
    var bits = key * 0x9e3779b9u;
    bits = (bits ^ (bits >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return unpack4x8unorm(bits ^ (bits >> 16u));
}
