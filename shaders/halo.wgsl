// The atmosphere: a ring around the limb, placed by how near each ray passes the planet's centre.

const SEGMENTS = 192u;
// The ring's two edges, in radii from the centre.
const INNER = 0.985;
const OUTER = 1.075;

struct Varyings {
    @builtin(position) clip: vec4f,
    // How far above the ground the ray passes, in radii.
    @location(0) height: f32,
    @location(1) light: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let angle = f32(index / 2u % SEGMENTS) * 6.2831853 / f32(SEGMENTS);
    let outward = cos(angle) * frame.right.xyz + sin(angle) * frame.up.xyz;
    let distance = frame.centre.w;
    let passing = select(INNER, min(OUTER, 0.999 * distance), index % 2u == 1u);
    // On the plane through the centre, the height is close to linear across the ring.
    let across = passing * distance * inverseSqrt(distance * distance - passing * passing);
    let position = frame.centre.xyz + outward * across;
    let limb = normalize(outward * sqrt(distance * distance - 1.0) - frame.centre.xyz / distance);
    return Varyings(frame.clip_from_eye * vec4f(position, 1.0), passing - 1.0, sunlight(limb));
}

@fragment
fn colour(in: Varyings) -> @location(0) vec4f {
    let above = saturate(1.0 - in.height / (OUTER - 1.0));
    let outside = 0.3 * above * above * above + 0.7 * exp(-max(in.height, 0.0) / 0.007);
    let inside = saturate(1.0 - in.height / (INNER - 1.0));
    // It is opaque at the limb, which hides the globe's stepped outline.
    let cover = select(outside, inside * inside * inside, in.height < 0.0);
    return vec4f(AIR * in.light * cover, cover);
}
