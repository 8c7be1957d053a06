// The atmosphere: two rings of directions about the way down, which meet at the horizon. From orbit they
// are a thin rim, and near the ground the outer one is the sky.

const SEGMENTS = 192u;

struct Varyings {
    @builtin(position) clip: vec4f,
    // From -1 at the inner edge, through 0 at the horizon, to 1 at the outer edge.
    @location(0) height: f32,
    @location(1) light: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) ring: u32) -> Varyings {
    let angle = f32(index / 2u % SEGMENTS) * 6.2831853 / f32(SEGMENTS);
    let down = frame.centre.xyz / frame.centre.w;
    let right = normalize(cross(down, frame.up.xyz));
    let outward = cos(angle) * right + sin(angle) * cross(right, down);
    let edge = ring + index % 2u;
    let from_down = select(select(frame.sky.z, frame.sky.y, edge == 1u), frame.sky.x, edge == 0u);
    let position = down * cos(from_down) + outward * sin(from_down);
    let limb = outward * cos(frame.sky.y) - down * sin(frame.sky.y);
    return Varyings(frame.clip_from_eye * vec4f(position, 1.0), f32(edge) - 1.0, mix(sunlight(limb), 1.0, frame.air.w));
}

@fragment
fn colour(in: Varyings) -> @location(0) vec4f {
    let above = saturate(1.0 - in.height);
    let outside = 0.3 * above * above * above + 0.7 * exp(-max(in.height, 0.0) * 10.7);
    let inside = saturate(1.0 + in.height);
    // It is opaque at the limb, which hides the globe's stepped outline.
    let cover = select(outside, inside * inside * inside, in.height < 0.0);
    let day = frame.air.w * saturate(4.0 * above) * f32(in.height >= 0.0);
    let sky = frame.air.rgb * cover + frame.air.rgb * frame.air.rgb * frame.air.rgb * 0.8 * day * (1.0 - cover);
    return vec4f(sky * in.light, cover + day * (1.0 - cover));
}
