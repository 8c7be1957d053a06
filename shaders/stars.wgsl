// Faint stars, fixed to the planet's axes. Each is one small triangle, placed by a hash of its number.

struct Varyings {
    @builtin(position) clip: vec4f,
    // The offset from the star's centre, in hairline widths.
    @location(0) offset: vec2f,
    @location(1) @interpolate(flat, either) colour: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let random = hash4(index / 3u);
    let low_bits = hash4(index / 3u + 0x10000u) / 255.0;
    let height = 2.0 * (random.x + low_bits.x) - 1.0;
    let azimuth = TAU * (random.y + low_bits.y);
    let direction = vec3f(sqrt(saturate(1.0 - height * height)) * vec2f(cos(azimuth), sin(azimuth)), height);
    let right = normalize(cross(direction, vec3f(0.3, 0.8, 0.5)));
    let corner_rad = TAU / 3.0 * f32(index % 3u);
    let offset = 3.0 * vec2f(cos(corner_rad), sin(corner_rad));
    let spread = (right * offset.x + cross(right, direction) * offset.y) * (frame.hairline_px / frame.focal_length_px);
    let clip = frame.clip_from_eye * vec4f(direction + spread, 0.0);
    let brightness = 0.12 + 0.62 * pow(random.z, 6.0);
    return Varyings(vec4f(clip.xy, 0.0, clip.w), offset, brightness * natural_starlight(random.w));
}

@fragment
fn colour(in: Varyings) -> @location(0) vec4f {
    return vec4f(in.colour * saturate(1.3 - length(in.offset)), 0.0);
}
