// The solid: the exported mesh, with one normal and one colour to a face.

struct Varyings {
    @builtin(position) clip: vec4f,
    // From 0 at a top's edge to 1 at its middle; 1 all over a wall.
    @location(0) inward: f32,
    @location(1) @interpolate(flat, either) colour: vec4f,
    @location(2) @interpolate(flat, either) cell: u32,
}

@vertex
fn vertex(
    @location(0) position: vec3f,
    // w is `inward`.
    @location(1) normal: vec4f,
    // a is 1 on a pentagon.
    @location(2) colour: vec4f,
    @location(3) cell: u32,
) -> Varyings {
    let lit = vec4f(colour.rgb * sunlight(normal.xyz), colour.a);
    return Varyings(frame.clip_from_eye * vec4f(position + frame.centre.xyz, 1.0), normal.w, lit, cell);
}

@fragment
fn colour(in: Varyings) -> @location(0) vec4f {
    let per_px = 1.0 / max(length(vec2f(dpdx(in.inward), dpdy(in.inward))), 1e-6);
    let border_px = max(in.inward, 0.0) * per_px;
    let line = hairline(border_px) * grid_strength(2.0 * per_px);
    let rgb = mix(in.colour.rgb, frame.pentagon.rgb, in.colour.a * pentagon_mark(border_px));
    return vec4f(rgb * (1.0 - 0.36 * line), 1.0);
}

// The cell's dense index, plus one.
@fragment
fn id(in: Varyings) -> @location(0) vec4f {
    return as_pixel(in.cell + 1u);
}
