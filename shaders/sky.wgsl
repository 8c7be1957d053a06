// The atmosphere: two rings of directions about the way down, which meet at the horizon. From orbit they
// are a thin rim, and near the ground the outer one is the sky. sky.rs puts `PAPER` and `TILTED` before this.

const SEGMENTS = 192u;

struct Varyings {
    @builtin(position) clip: vec4f,
    // From -1 at the inner edge, through 0 at the horizon, to 1 at the outer edge.
    @location(0) height: f32,
    @location(1) light: f32,
    @location(2) direction: vec3f,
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
    // It is behind all ground.
    let clip = frame.clip_from_eye * vec4f(position, 1.0);
    return Varyings(vec4f(clip.xy, 0.0, clip.w), f32(edge) - 1.0, mix(sunlight(limb), 1.0, frame.air.w), position);
}

// Thin high cloud, from 0 to 1: waves that bend each other, on a ceiling that flattens toward the horizon.
fn cloud(direction: vec3f, over_rad: f32) -> f32 {
    var place = direction * (1.6 / (over_rad + 0.09));
    var sum = 0.0;
    var weight = 1.0;
    for (var k = 0; k < 4; k++) {
        let waves = sin(place);
        sum += weight * dot(waves, waves.yzx);
        place = mat3x3f(0.0, 1.7, 1.3, -1.7, 0.8, -1.0, -1.3, -1.0, 1.4) * place + 1.1 * waves.zxy;
        weight *= 0.55;
    }
    return ramp(-0.1, 1.7, sum) * ramp(0.01, 0.07, over_rad);
}

@fragment
fn colour(in: Varyings) -> @location(0) vec4f {
    let above = saturate(1.0 - in.height);
    let outside = 0.3 * above * above * above + 0.7 * exp(-max(in.height, 0.0) * 10.7);
    let inside = saturate(1.0 + in.height);
    // It is opaque at the limb, which hides the globe's stepped outline.
    let rim = select(outside, inside * inside * inside, in.height < 0.0);
    if !TILTED {
        return vec4f(frame.air.rgb * rim * in.light, rim);
    }
    let day = frame.air.w * saturate(4.0 * above) * f32(in.height >= 0.0);
    let direction = normalize(in.direction);
    let over_rad = acos(dot(direction, frame.centre.xyz / frame.centre.w)) - frame.sky.y;
    // Only from low down is there cloud overhead.
    let veil = 0.7 * cloud(direction, max(over_rad, 0.0)) * ramp(0.004, 0.001, frame.centre.w - 1.0);
    let sky = select(mix(sky_colour(over_rad), vec3f(0.96, 0.96, 0.97), veil), frame.air.rgb, PAPER);
    return vec4f((sky * day + frame.air.rgb * rim * (1.0 - day)) * in.light, day + rim * (1.0 - day));
}
