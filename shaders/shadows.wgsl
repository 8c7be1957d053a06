// Drawing into the tilted globe's shadow map, and reading it. cascades.rs explains the cascades, and sun_space.rs their axes.

@group(3) @binding(0) var<uniform> shadows: ShadowUniforms;
@group(3) @binding(1) var shadow_map: texture_depth_2d;
@group(3) @binding(2) var shadow_sampler: sampler_comparison;

// At full quality, the radius of a shadow's soft edge, in texels.
const PENUMBRA_TEXELS = 1.4;
// The fraction of the direct light that a shadow takes. The rest stands in for light from the ground around it.
const SHADOW_STRENGTH = 0.88;

// The clip position of a caster's vertex, in the cascade that is being drawn.
fn caster_clip(position: vec3f) -> vec4f {
    let at = shadows.sun_from_eye * vec4f(position, 1.0);
    let middle = vec2f(dot(shadows.middles_x, shadows.drawn), dot(shadows.middles_y, shadows.drawn));
    return vec4f(2.0 * (at.xy - middle) * dot(shadows.inverse_sides, shadows.drawn), at.zw);
}

// What `sun_seen` needs of a point: its place in sun space, and in w the opacity of a shadow on it. It can be interpolated.
fn shadow_point(position: vec3f, up: vec3f) -> vec4f {
    if !TILTED {
        return vec4f(0.0);
    }
    // Shadows fade out with distance, and before the sun sets behind the planet itself.
    let fade = linear_step(1.0, 0.7, length(position) / shadows.reach) * linear_step(0.02, 0.08, dot(up, shadows.to_sun));
    return vec4f((shadows.sun_from_eye * vec4f(position, 1.0)).xyz, SHADOW_STRENGTH * shadows.opacity * fade);
}

// The fraction of the direct light that reaches a `shadow_point`, by percentage-closer filtering.
// The point is first moved right and up by some texels of its cascade.
fn sun_seen(point: vec4f, offset_texels: vec2f) -> f32 {
    if !TILTED {
        return 1.0;
    }
    let xs = (point.x - shadows.middles_x) * shadows.inverse_sides;
    let ys = (shadows.middles_y - point.y) * shadows.inverse_sides;
    let holds = max(abs(xs), abs(ys)) < vec4f(USED_HALF_SIDE);
    let far = select(vec2f(xs.w + 1.0, ys.w), vec2f(xs.z, ys.z), holds.z) + vec2f(0.0, 1.0);
    let at = 0.25 + offset_texels * vec2f(shadows.texel, -shadows.texel) + 0.5 * select(select(far, vec2f(xs.y + 1.0, ys.y), holds.y), vec2f(xs.x, ys.x), holds.x);
    var seen = textureSampleCompareLevel(shadow_map, shadow_sampler, at, point.z);
    if FULL_QUALITY {
        var offset = vec2f(0.96, 0.28) * PENUMBRA_TEXELS * shadows.texel;
        for (var k = 0; k < 6; k++) {
            seen += textureSampleCompareLevel(shadow_map, shadow_sampler, at + offset, point.z);
            // A sixth of a turn.
            offset = mat2x2f(0.5, 0.866, -0.866, 0.5) * offset;
        }
        seen /= 7.0;
    }
    return 1.0 - (1.0 - seen) * point.w * f32(any(holds));
}
