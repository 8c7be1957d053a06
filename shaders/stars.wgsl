// A few faint stars, fixed to the planet's axes. Each is one small triangle.

struct Varyings {
    @builtin(position) clip: vec4f,
    // From its middle, in pixels.
    @location(0) offset: vec2f,
    @location(1) @interpolate(flat, either) colour: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let hash = hashed(index / 3u);
    let fine = hashed(index / 3u + 0x10000u);
    let height = 2.0 * (hash.x + fine.x / 255.0) - 1.0;
    let angle = 6.2831853 * (hash.y + fine.y / 255.0);
    let direction = vec3f(sqrt(saturate(1.0 - height * height)) * vec2f(cos(angle), sin(angle)), height);
    let right = normalize(cross(direction, vec3f(0.3, 0.8, 0.5)));
    let turn = 2.0943951 * f32(index % 3u);
    let offset = 3.0 * vec2f(cos(turn), sin(turn));
    let spread = (right * offset.x + cross(right, direction) * offset.y) * (frame.grid.y / frame.grid.w);
    let clip = frame.clip_from_eye * vec4f(direction + spread, 0.0);
    let brightness = 0.12 + 0.62 * pow(hash.z, 6.0);
    return Varyings(vec4f(clip.xy, 0.0, clip.w), offset, brightness * mix(vec3f(0.75, 0.85, 1.0), vec3f(1.0, 0.9, 0.75), hash.w));
}

@fragment
fn colour(in: Varyings) -> @location(0) vec4f {
    return vec4f(in.colour * saturate(1.3 - length(in.offset)), 0.0);
}
