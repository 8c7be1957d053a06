// The atmosphere, drawn as two rings of triangles around the direction to the planet's centre. They meet at the
// horizon. From orbit they form a thin rim, and near the ground the outer ring is the sky.

struct Varyings {
    @builtin(position) clip: vec4f,
    // From -1 at the inner edge, through 0 at the horizon, to 1 at the outer edge.
    @location(0) height: f32,
    @location(1) brightness: f32,
    @location(2) direction: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) ring: u32) -> Varyings {
    let azimuth = f32(index / 2u % SEGMENTS) * TAU / f32(SEGMENTS);
    let down = frame.planet_centre / frame.centre_distance;
    let right = normalize(cross(down, frame.ground_up));
    let outward = cos(azimuth) * right + sin(azimuth) * cross(right, down);
    let edge = ring + index % 2u;
    let angle = select(select(frame.air_outer_rad, frame.horizon_rad, edge == 1u), frame.air_inner_rad, edge == 0u);
    let direction = down * cos(angle) + outward * sin(angle);
    let limb_normal = outward * cos(frame.horizon_rad) - down * sin(frame.horizon_rad);
    let brightness = mix(sunlight(limb_normal), 1.0, frame.air_immersion);
    let clip = frame.clip_from_eye * vec4f(direction, 1.0);
    // Depth is reversed, so 0 is behind all ground.
    return Varyings(vec4f(clip.xy, 0.0, clip.w), f32(edge) - 1.0, brightness, direction);
}

// The opacity of thin high cloud: four octaves of domain-warped sine waves, on a flat ceiling.
fn cloud_opacity(direction: vec3f, elevation_rad: f32) -> f32 {
    var position = direction * (1.6 / (elevation_rad + 0.09));
    var sum = 0.0;
    var weight = 1.0;
    for (var octave = 0; octave < 4; octave++) {
        let waves = sin(position);
        sum += weight * dot(waves, waves.yzx);
        position = mat3x3f(0.0, 1.7, 1.3, -1.7, 0.8, -1.0, -1.3, -1.0, 1.4) * position + 1.1 * waves.zxy;
        weight *= 0.55;
    }
    return 0.7 * smooth_step(-0.1, 1.7, sum) * smooth_step(0.01, 0.07, elevation_rad);
}

@fragment
fn colour(in: Varyings) -> @location(0) vec4f {
    let above = saturate(1.0 - in.height);
    let below = saturate(1.0 + in.height);
    let glow = 0.3 * above * above * above + 0.7 * exp(-max(in.height, 0.0) * 10.7);
    // The rim is opaque at the limb, which hides the globe's aliased outline.
    let rim = select(glow, below * below * below, in.height < 0.0);
    var result = vec4f(frame.air_colour, 1.0) * rim;
    if TILTED && frame.is_tilted == 1u {
        let direction = normalize(in.direction);
        let elevation_rad = acos(dot(direction, frame.planet_centre / frame.centre_distance)) - frame.horizon_rad;
        // Cloud shows only from low altitudes.
        let cloud = cloud_opacity(direction, max(elevation_rad, 0.0)) * smooth_step(0.004, 0.001, frame.centre_distance - 1.0);
        let sky = select(mix(sky_colour(elevation_rad), NATURAL_CLOUD, cloud), frame.air_colour, is_paper());
        result = mix(result, vec4f(sky, 1.0), frame.air_immersion * saturate(4.0 * above) * f32(in.height >= 0.0));
    }
    return vec4f(result.rgb * in.brightness, result.a);
}
