// Finds the hex that a pixel lies in, as the nearest cell centre by true distance (a Voronoi diagram), and reads
// its texel, whose layout is in hex_texels.rs.

@group(1) @binding(4) var hex_atlas: texture_2d<u32>;

struct NearestCells {
    // The atlas texels of the nearest cell and the second nearest.
    first: vec2i,
    second: vec2i,
    // The distance to the border between the two.
    border_px: f32,
    // The distance between their centres.
    spacing_px: f32,
    // Which of the nearest cell's six lattice triangles holds the pixel.
    triangle: u32,
    // The `distance_keys` of that triangle's three cells.
    keys: vec3f,
}

// The squared distances from a point to a lattice triangle's three cells, less a term that they share. `sorted` has
// the point's larger coordinate first. The result is linear: `homogeneous` is 1 for a point and 0 for a derivative.
fn distance_keys(sorted: vec2f, homogeneous: f32, squared_edges: vec3f) -> vec3f {
    let w = vec3f(homogeneous - sorted.x, sorted.x - sorted.y, sorted.y);
    return w.yxx * squared_edges.xxz + w.zzy * squared_edges.zyy;
}

// Finds the cells nearest to `position` in a lattice whose zero is at `origin` in the atlas. The scale is taken from
// `unclamped`. `metric` has the squared lengths of the edges along x and y; with the diagonal's they add up to 3.
fn nearest_cells(position: vec2f, unclamped: vec2f, metric: vec2f, origin: vec2f) -> NearestCells {
    let dx = dpdx(unclamped);
    let dy = dpdy(unclamped);
    let whole = floor(position);
    let fraction = position - whole;
    let is_upper = fraction.y > fraction.x;
    let squared_edges = vec3f(select(metric, metric.yx, is_upper), 3.0 - metric.x - metric.y);
    let keys = distance_keys(select(fraction, fraction.yx, is_upper), 1.0, squared_edges);

    // Sort the three keys. `first` and `second` are 1 for the nearest and the second nearest cell, and 0 elsewhere.
    let xy = keys.x <= keys.y;
    let xz = keys.x <= keys.z;
    let yz = keys.y <= keys.z;
    let first = vec3f(f32(xy && xz), f32(!xy && yz), f32(!(xy && xz) && !(!xy && yz)));
    let second = vec3f(f32(xy != xz), f32(xy == yz), f32(xz != yz));
    let difference = second - first;
    let gradient = vec2f(
        dot(difference, distance_keys(select(dx, dx.yx, is_upper), 0.0, squared_edges)),
        dot(difference, distance_keys(select(dy, dy.yx, is_upper), 0.0, squared_edges)),
    );
    let px_per_key = inverseSqrt(dot(gradient, gradient) + 1e-20);

    let side = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), is_upper);
    let to_first = side * first.y + first.z;
    return NearestCells(
        vec2i(origin + whole + to_first),
        vec2i(origin + whole + side * second.y + second.z),
        dot(difference, keys) * px_per_key,
        2.0 * px_per_key,
        u32(to_first.x + to_first.y) + select(0u, 3u, is_upper),
        keys,
    );
}

// The size of a lattice step on screen, over all directions. On a skirt the determinant is 0.
fn mean_spacing_px(position: vec2f) -> f32 {
    return inverseSqrt(max(abs(determinant(mat2x2f(dpdx(position), dpdy(position)))), 1e-20));
}

// Whether a hex is out of sight or unknown.
fn is_unseen(texel: vec4u) -> bool {
    return (texel.x & HEX_UNSEEN) != 0u;
}

// The colour of a pixel that lies in two hexes.
fn hex_colour(first: vec4u, second: vec4u, second_weight: f32) -> vec3f {
    return mix(unpack4x8unorm(first.x).rgb, unpack4x8unorm(second.x).rgb, second_weight);
}

// Like `hex_colour`, with each hex flat-shaded by its own slope.
fn shaded_hex_colour(first: vec4u, second: vec4u, second_weight: f32, strength: f32) -> vec3f {
    let colour = hex_colour(first, second, second_weight);
    let facing = 1.414 * strength * dot(mix(unpack4x8snorm(first.y).xyz, unpack4x8snorm(second.y).xyz, second_weight), frame.lit_slope);
    // Light lifts the middle tones most, so that forest stays green and snow does not clip to white.
    let highlight = (0.1 + 0.62 * colour) * (1.0 - colour) * vec3f(1.0, 1.0, 0.7) + 0.02;
    return colour + facing * select(colour * vec3f(0.5, 0.47, 0.4), highlight, facing > 0.0);
}

// The fraction of the pixel covered by rivers along hexsides. Three sides meet in the triangle, each with a round cap.
fn hexside_river_coverage(nearest: NearestCells, texel: vec4u) -> f32 {
    let edge_bits = vec3u((texel.y >> 24u) | (texel.z << 8u), (texel.z >> 16u) | (texel.w << 16u), texel.w >> 8u);
    let weights = vec3f((edge_bits >> vec3u(4u * nearest.triangle)) & vec3u(15u));
    let keys = nearest.keys;
    let across = keys - keys.yzx;
    let past_end = max((keys + keys.yzx) * 0.5 - keys.zxy, vec3f(0.0)) * 1.155;
    let distance_px = sqrt(across * across + past_end * past_end) * (0.5 * nearest.spacing_px);
    let scale = nearest.spacing_px / (18.0 * frame.hairline_px);
    let width_px = min(2.0 * weights, 0.95 + 0.4 * weights) * min(scale, 0.7 + 0.3 * scale) * frame.hairline_px;
    let covered = min(saturate(0.5 + 0.5 * width_px - distance_px), width_px);
    return max(covered.x, max(covered.y, covered.z));
}
