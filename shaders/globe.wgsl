// The globe. Triangles carry lattice coordinates, and each pixel finds its own cell.
// globe.rs puts `PAPER`, `COASTLINE`, `PENTAGONS` and the inks `RIVER` and `COAST` before this.

// One texel to a cell, as tile_image.rs lays it out.
@group(1) @binding(0) var atlas: texture_2d<u32>;
@group(2) @binding(0) var symbols: texture_2d<f32>;
@group(2) @binding(1) var smooth_sampler: sampler;

const WATER = 0x1000000u;
const PENTAGON = 0x2000000u;
const SHORE = vec3f(0.60, 0.80, 0.80);
// As in symbols.rs and symbol_texture.rs.
const SYMBOLS_ACROSS = 8u;
const SYMBOL_SIDE_PX = 128.0;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) lattice: vec2f,
    // The sunlight, and the share of haze.
    @location(1) light: vec2f,
    // The squared lengths of the lattice's edges along x, along y and along the diagonal.
    @location(2) @interpolate(flat, either) metric: vec3f,
    // Where the lattice starts in the atlas.
    @location(3) @interpolate(flat, either) origin: vec2f,
    // A step along x and one along y, as right and down in a symbol's square.
    @location(4) steps: vec4f,
}

@vertex
fn vertex(
    @location(0) position: vec3f,
    @location(1) lattice: vec2f,
    @location(2) metric: vec3f,
    @location(3) origin: vec2f,
    @location(4) steps: vec4f,
) -> Varyings {
    let normal = normalize(position - frame.centre.xyz);
    let slant = 1.0 - saturate(-dot(normal, normalize(position)));
    // From orbit the air thickens toward the limb, and near the ground with distance.
    let far = 1.0 - exp(-max(length(position) / frame.sky.w - 0.8, 0.0) / 16.0);
    let haze = mix(0.015 + 0.6 * slant * slant * slant, 0.86 * far, frame.air.w);
    let sun = mix(sunlight(normal), 1.0, frame.air.w);
    let light = select(vec2f(sun, haze), vec2f(0.42 + 0.58 * sun, haze * frame.air.w), PAPER);
    return Varyings(frame.clip_from_eye * vec4f(position, 1.0), lattice, light, metric, origin, steps);
}

struct Nearest {
    first: vec2i,
    second: vec2i,
    // The distance to the border between them.
    border_px: f32,
    spacing_px: f32,
    // From the first one's centre, in lattice steps.
    offset: vec2f,
    // Which of the first one's six triangles this is, and the remoteness of its three cells.
    triangle: u32,
    remote: vec3f,
}

// For the three cells of a lattice triangle, a number that grows with the true distance from a point.
// `along` is the point's larger and smaller coordinate. It is linear, so it gives gradients too.
fn remoteness(along: vec2f, one: f32, edges: vec3f) -> vec3f {
    let w = vec3f(one - along.x, along.x - along.y, along.y);
    return vec3f(w.y * edges.x + w.z * edges.z, w.x * edges.x + w.z * edges.y, w.x * edges.z + w.y * edges.y);
}

fn nearest(in: Varyings) -> Nearest {
    let dx = dpdx(in.lattice);
    let dy = dpdy(in.lattice);
    let whole = floor(in.lattice);
    let part = in.lattice - whole;
    let upper = part.y > part.x;
    let edges = select(in.metric, in.metric.yxz, upper);
    let remote = remoteness(select(part, part.yx, upper), 1.0, edges);

    // Each is 1 at one of the triangle's three cells.
    let a = remote.x <= remote.y;
    let b = remote.x <= remote.z;
    let c = remote.y <= remote.z;
    let first = vec3f(f32(a & b), f32(!a & c), f32(!(a & b) & !(!a & c)));
    let second = vec3f(f32(a != b), f32(a == c), f32(b != c));
    let lead = second - first;
    let gradient = vec2f(
        dot(lead, remoteness(select(dx, dx.yx, upper), 0.0, edges)),
        dot(lead, remoteness(select(dy, dy.yx, upper), 0.0, edges)),
    );
    let per_px = inverseSqrt(dot(gradient, gradient) + 1e-20);

    let start = in.origin + whole;
    let side = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), upper);
    let to_first = side * first.y + first.z;
    return Nearest(
        vec2i(start + to_first),
        vec2i(start + side * second.y + second.z),
        dot(lead, remote) * per_px,
        2.0 * per_px,
        part - to_first,
        u32(i32(to_first.x + to_first.y)) + select(0u, 3u, upper),
        remote,
    );
}

fn bytes(word: u32) -> vec3f {
    return vec3f(vec3i((vec3u(word) >> vec3u(0u, 8u, 16u)) & vec3u(255u)));
}

fn signed_bytes(word: u32) -> vec3f {
    return vec3f(bitcast<vec3i>(vec3u(word) << vec3u(24u, 16u, 8u)) >> vec3u(24u));
}

// The lit colour of a pixel that has a share of a second cell.
fn shaded(first: vec4u, second: vec4u, share: f32) -> vec3f {
    let colour = mix(bytes(first.x), bytes(second.x), share) * (1.0 / 255.0);
    let facing = dot(mix(signed_bytes(first.y), signed_bytes(second.y), share), frame.lit_slope.xyz) * (1.0 / 127.0);
    // Light lifts the middle tones most, so that forest stays green and snow does not burn out.
    return colour + facing * select(colour * vec3f(0.5, 0.47, 0.4), (0.1 + 0.62 * colour) * (1.0 - colour) * vec3f(1.0, 1.0, 0.7) + 0.02, facing > 0.0);
}

// How much of the pixel is river. Three hexsides meet in the triangle, and each has a round end there.
fn river_cover(found: Nearest, cell: vec4u) -> f32 {
    let edges = vec3u((cell.y >> 24u) | (cell.z << 8u), (cell.z >> 16u) | (cell.w << 16u), cell.w >> 8u);
    let size = vec3f(vec3i((edges >> vec3u(4u * found.triangle)) & vec3u(15u)));
    let r = found.remote;
    let across = r - r.yzx;
    let beyond = max((r + r.yzx) * 0.5 - r.zxy, vec3f(0.0)) * 1.155;
    let distance_px = sqrt(across * across + beyond * beyond) * (0.5 * found.spacing_px);
    let scale = found.spacing_px * frame.grid.z * (1.0 / 18.0);
    let width_px = min(2.0 * size, 0.95 + 0.4 * size) * min(scale, 0.7 + 0.3 * scale) * frame.grid.y;
    let cover = min(saturate(0.5 + 0.5 * width_px - distance_px), width_px);
    return max(cover.x, max(cover.y, cover.z));
}

fn with_symbol(rgb: vec3f, in: Varyings, found: Nearest, symbol: u32) -> vec3f {
    let spacing_px = inverseSqrt(abs(determinant(mat2x2f(dpdx(in.lattice), dpdy(in.lattice)))));
    var result = rgb;
    if symbol != 0u && spacing_px > 7.0 {
        let within = clamp(0.5 + in.steps.xy * found.offset.x + in.steps.zw * found.offset.y, vec2f(0.02), vec2f(0.98));
        let square = vec2f(vec2u((symbol - 1u) % SYMBOLS_ACROSS, (symbol - 1u) / SYMBOLS_ACROSS));
        let ink = textureSampleLevel(symbols, smooth_sampler, (square + within) / f32(SYMBOLS_ACROSS), log2(SYMBOL_SIDE_PX / spacing_px) - 0.45);
        let strength = saturate((spacing_px - 7.0) / 6.0);
        result = rgb * (1.0 - ink.a * strength) + ink.rgb * strength;
    }
    return result;
}

@fragment
fn colour(in: Varyings) -> @location(0) vec4f {
    let found = nearest(in);
    let first = textureLoad(atlas, found.first, 0);
    let second = textureLoad(atlas, found.second, 0);
    var rgb = shaded(first, second, saturate(0.5 - found.border_px));
    if PAPER {
        rgb = with_symbol(rgb, in, found, first.x >> 26u);
    }
    if PENTAGONS && (first.x & PENTAGON) != 0u {
        rgb = mix(rgb, frame.pentagon.rgb, pentagon_mark(found.border_px));
    }

    let wet = (first.x & WATER) != 0u;
    let coast = ((first.x ^ second.x) & WATER) != 0u;
    let line = hairline(found.border_px) * grid_strength(found.spacing_px);
    if PAPER {
        rgb *= 1.0 - line * select(vec3f(0.3, 0.33, 0.37), vec3f(0.17, 0.13, 0.1), wet);
    } else {
        // The line is lighter than dark water and darker than all else.
        rgb = mix(rgb, rgb * select(0.62, 0.45, coast) + select(vec3f(0.0), vec3f(0.085, 0.16, 0.24), wet), line);
        let surf = saturate(2.2 * frame.grid.y - found.border_px) * saturate(found.spacing_px * (1.0 / 40.0));
        rgb = mix(rgb, max(rgb, SHORE), select(0.0, 0.3 * surf, wet & coast));
    }

    rgb = mix(rgb, RIVER, river_cover(found, first));
    if COASTLINE && coast {
        rgb = mix(rgb, COAST, saturate(0.5 + 0.8 * frame.grid.y - found.border_px) * saturate(found.spacing_px * (1.0 / 6.0)));
    }

    return vec4f(mix(rgb, frame.air.rgb, in.light.y) * in.light.x, 1.0);
}

// The place in the atlas of the cell that `colour` draws, plus one.
@fragment
fn id(in: Varyings) -> @location(0) vec4f {
    let place = vec2u(nearest(in).first);
    return as_pixel((place.y << 16u | place.x) + 1u);
}
