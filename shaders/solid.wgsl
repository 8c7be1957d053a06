// The solid: the exported mesh, with one colour to a face, under the globe's light.

struct Varyings {
    @builtin(position) clip: vec4f,
    // From 0 at a top's edge to 1 at its middle; 1 all over a wall.
    @location(0) inward: f32,
    @location(1) @interpolate(flat, either) colour: vec4f,
    @location(2) @interpolate(flat, either) cell: u32,
    @location(3) light: vec3f,
    @location(4) @interpolate(flat, either) sunlight: f32,
}

@vertex
fn vertex(
    @location(0) position: vec3f,
    // Straight up at its cell; w is `inward`.
    @location(1) normal: vec4f,
    // a is 1 on a pentagon.
    @location(2) colour: vec4f,
    // Uphill; w is how much of the sky it sees.
    @location(3) slope: vec4f,
    @location(4) cell: u32,
) -> Varyings {
    let light = relief_light(in_light(slope.xyz), slope.w);
    return Varyings(frame.clip_from_eye * vec4f(position + frame.centre.xyz, 1.0), normal.w, colour, cell, light, sunlight(normal.xyz));
}

@fragment
fn colour(in: Varyings) -> @location(0) vec4f {
    let per_px = 1.0 / max(length(vec2f(dpdx(in.inward), dpdy(in.inward))), 1e-6);
    let border_px = max(in.inward, 0.0) * per_px;
    let line = hairline(border_px) * grid_strength(2.0 * per_px);
    let shade = mix(under_light(in.colour.rgb, in.light) * in.sunlight, frame.pentagon.rgb, in.colour.a * pentagon_mark(border_px));
    return vec4f(shade * (1.0 - 0.36 * line), 1.0);
}

// The cell's dense index, plus one.
@fragment
fn id(in: Varyings) -> @location(0) vec4f {
    return as_pixel(in.cell + 1u);
}
