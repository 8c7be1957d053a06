// Copies an opaque picture to the target without filtering, using one triangle that covers the screen.

// Maps a pixel of the target to a texel of the picture.
struct Placement {
    texels_per_pixel: vec2f,
    texel_at_origin: vec2f,
}

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var<uniform> placement: Placement;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index / 2u) * 4.0 - 1.0, f32(index % 2u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn colour(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return textureLoad(picture, vec2i(pixel.xy * placement.texels_per_pixel + placement.texel_at_origin), 0);
}
