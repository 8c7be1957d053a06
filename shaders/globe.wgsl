// The globe. Triangles carry lattice coordinates, and each pixel finds its own cell.

// Per cell: colour and flags, then the slope.
@group(1) @binding(0) var atlas: texture_2d<u32>;

const WATER = 0x1000000u;
const PENTAGON = 0x2000000u;
const SHORE = vec3f(0.60, 0.80, 0.80);

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) lattice: vec2f,
    // The sunlight, and the share of haze.
    @location(1) light: vec2f,
    // The squared lengths of the lattice's edges along x, along y and along the diagonal.
    @location(2) @interpolate(flat, either) metric: vec3f,
    // Where the tile starts in the atlas.
    @location(3) @interpolate(flat, either) origin: vec2f,
}

@vertex
fn vertex(
    @location(0) position: vec3f,
    @location(1) lattice: vec2f,
    @location(2) metric: vec3f,
    @location(3) origin: vec2f,
) -> Varyings {
    let normal = position - frame.centre.xyz;
    let slant = 1.0 - saturate(-dot(normal, normalize(position)));
    let haze = 0.015 + 0.6 * slant * slant * slant;
    return Varyings(frame.clip_from_eye * vec4f(position, 1.0), lattice, vec2f(sunlight(normal), haze), metric, origin);
}

struct Nearest {
    first: vec2i,
    second: vec2i,
    // The distance to the border between them.
    border_px: f32,
    spacing_px: f32,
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
    return Nearest(
        vec2i(start + side * first.y + first.z),
        vec2i(start + side * second.y + second.z),
        dot(lead, remote) * per_px,
        2.0 * per_px,
    );
}

fn shaded(cell: vec2u) -> vec3f {
    let colour = unpack4x8unorm(cell.x).rgb;
    // Ground that rises to the lower right faces the light.
    let facing = dot(unpack4x8snorm(cell.y).xyz, frame.right.xyz - frame.up.xyz);
    // Light moves a colour toward white, so that sand and snow do not burn out.
    return colour + facing * select(colour * vec3f(0.5, 0.47, 0.4), 0.27 * (1.0 - colour) + 0.03, facing > 0.0);
}

@fragment
fn colour(in: Varyings) -> @location(0) vec4f {
    let found = nearest(in);
    let first = textureLoad(atlas, found.first, 0).xy;
    let second = textureLoad(atlas, found.second, 0).xy;
    var rgb = mix(shaded(first), shaded(second), saturate(0.5 - found.border_px));

    let mark = select(0.0, pentagon_mark(found.border_px), (first.x & PENTAGON) != 0u);
    rgb = mix(rgb, frame.pentagon.rgb, mark);

    let wet = (first.x & WATER) != 0u;
    let coast = ((first.x ^ second.x) & WATER) != 0u;
    let line = hairline(found.border_px) * grid_strength(found.spacing_px);
    // The line is lighter than dark water and darker than all else.
    rgb = mix(rgb, rgb * select(0.62, 0.45, coast) + select(vec3f(0.0), vec3f(0.085, 0.16, 0.24), wet), line);
    let surf = saturate(2.2 * frame.grid.y - found.border_px) * saturate(found.spacing_px / 40.0);
    rgb = mix(rgb, max(rgb, SHORE), select(0.0, 0.3 * surf, wet & coast));

    return vec4f(mix(rgb, AIR, in.light.y) * in.light.x, 1.0);
}

// The place in the atlas of the cell that `colour` draws, plus one.
@fragment
fn id(in: Varyings) -> @location(0) vec4f {
    let place = vec2u(nearest(in).first);
    return as_pixel((place.y << 16u | place.x) + 1u);
}
