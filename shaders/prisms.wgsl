// The solid as plain prisms, with one colour for each face, lit like the globe.

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) inwardness: f32,
    @location(1) hillshade: vec3f,
    @location(2) @interpolate(flat, either) colour: vec3f,
    @location(3) @interpolate(flat, either) sunlight: f32,
    @location(4) @interpolate(flat, either) is_pentagon: f32,
    @location(5) @interpolate(flat, either) cell_index: u32,
}

@vertex
fn vertex(packed_vertex: PackedPrismVertex) -> Varyings {
    let point = unpackPrismVertex(packed_vertex);
    let clip = frame.clip_from_eye * vec4f(placed(point.position, point.cell_index), 1.0);
    let light = hillshade(to_light_space(point.uphill), point.sky_exposure);
    return Varyings(clip, point.inwardness, light, point.colour * sight_shade(point.cell_index), sunlight(point.cell_up), point.is_pentagon, point.cell_index);
}

@fragment
fn colour(in: Varyings) -> @location(0) vec4f {
    let inradius_px = 1.0 / max(length(vec2f(dpdx(in.inwardness), dpdy(in.inwardness))), 1e-6);
    let border_px = max(in.inwardness, 0.0) * inradius_px;
    let grid = hairline_coverage(border_px) * grid_opacity(2.0 * inradius_px);
    // A wall has the inwardness of a top's middle all over.
    let mark = pentagon_mark(border_px, 2.0 * inradius_px) * solid.marks_pentagons * frame.grid_opacity * f32(inradius_px < 1e4);
    let lit = apply_light(in.colour, in.hillshade) * in.sunlight;
    return vec4f(mix(lit, NATURAL_PENTAGON, in.is_pentagon * max(pentagon_opacity(border_px), mark)) * (1.0 - 0.36 * grid), 1.0);
}

// For tests: the cell's index, plus one, as the pixel's four bytes.
@fragment
fn id(in: Varyings) -> @location(0) vec4f {
    return unpack4x8unorm(in.cell_index + 1u);
}
