// What every pass knows about the frame, and the light that they share. It is put before each of them.
//
// Positions are in planet radii, along the world's axes, and relative to the eye.
// Colours are sRGB throughout, and the target stores them as they are.

struct Frame {
    clip_from_eye: mat4x4f,
    // The planet's centre; w is its distance.
    centre: vec4f,
    // Along the ground in the middle of the picture.
    right: vec4f,
    up: vec4f,
    // Ground that rises this way faces the light.
    lit_slope: vec4f,
    // The colour of the pentagons' mark; w is its strength.
    pentagon: vec4f,
    // The grid's strength, the width of a hairline in pixels, one over that, and one unused.
    grid: vec4f,
    // The air's colour; w is from 0 in orbit to 1 near the ground.
    air: vec4f,
    // The angles from straight down to the atmosphere's inner edge, the horizon and its outer edge;
    // and the distance to the ground in the middle of the picture.
    sky: vec4f,
}

@group(0) @binding(0) var<uniform> frame: Frame;

// The sun stands behind the viewer's left shoulder, so the side in view is always lit.
fn sunlight(normal: vec3f) -> f32 {
    let sun = normalize(-frame.centre.xyz / frame.centre.w - 0.42 * frame.right.xyz + 0.42 * frame.up.xyz);
    return 0.44 + 0.58 * smoothstep(-0.45, 1.0, dot(normal, sun));
}

// How much of a pixel a hairline covers, from its distance to the line's middle.
fn hairline(distance_px: f32) -> f32 {
    return saturate(0.5 + 0.55 * frame.grid.y - distance_px);
}

// The grid's strength where cells are this far apart. It fades before they are small enough to shimmer.
fn grid_strength(spacing_px: f32) -> f32 {
    let spacing = spacing_px * frame.grid.z;
    return frame.grid.x * (0.6 * saturate((spacing - 4.0) * (1.0 / 7.0)) + 0.4 * saturate((spacing - 11.0) * (1.0 / 40.0)));
}

// The strength of a pentagon's mark: a band inside its border, and a tint that leaves its terrain readable.
fn pentagon_mark(border_px: f32) -> f32 {
    return frame.pentagon.w * (0.2 + 0.8 * saturate(4.5 * frame.grid.y - border_px));
}

// A number as the four bytes of a pixel.
fn as_pixel(id: u32) -> vec4f {
    return vec4f((vec4u(id) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) / 255.0;
}
