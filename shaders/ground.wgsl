// Reads the ground tiles, whose layout is in ground_texels.rs. Texels are interpolated over the lattice's own
// triangles, since the hardware's bilinear filter would stretch everything along one diagonal.
//
// `origin` is a tile's first texel in the atlas, and `position` is in cells from that texel.

@group(1) @binding(0) var ground_atlas: texture_2d<u32>;
@group(1) @binding(1) var height_atlas: texture_2d<u32>;
@group(1) @binding(2) var land_use_atlas: texture_2d<f32>;
@group(1) @binding(3) var exact_cover_atlas: texture_2d<f32>;
@group(1) @binding(5) var patterns: texture_2d_array<f32>;
@group(1) @binding(6) var crop_pattern: texture_2d<f32>;
@group(1) @binding(7) var crop_sampler: sampler;
@group(1) @binding(8) var pattern_sampler: sampler;

// The periods of the broad noise and of the fields, in cells of the finest level.
const BROAD_NOISE_CELLS = 16.0;
const CROP_CELLS = 32.0;
// How far the broad noise displaces the finest level's shores and streams, in cells.
const WARP_CELLS = 0.3;
// A weak tributary's flow is drawn as at least this many doublings less than its river's.
const TRIBUTARY_DOUBLINGS = 6.0;
const FINEST_CELL_M = 118.0;

// The three texels around a position, and its barycentric weights.
struct TexelTriangle {
    first: vec2i,
    side: vec2i,
    far: vec2i,
    weights: vec3f,
    is_upper: bool,
}

fn texel_triangle(origin: vec2f, position: vec2f) -> TexelTriangle {
    let whole = clamp(floor(position), vec2f(0.0), vec2f(TILE_SIDE - 1.0));
    let fraction = saturate(position - whole);
    let is_upper = fraction.y > fraction.x;
    let larger = max(fraction.x, fraction.y);
    let smaller = min(fraction.x, fraction.y);
    let first = vec2i(origin + whole);
    let side = first + select(vec2i(1, 0), vec2i(0, 1), is_upper);
    return TexelTriangle(first, side, first + 1, vec3f(1.0 - larger, larger - smaller, smaller), is_upper);
}

// The height of the ground or the water where the mesh has this level of detail. It must match `TileData::surface_m`.
fn surface_m(origin: vec2f, position: vec2f, lod: f32) -> f32 {
    let at = texel_triangle(origin, position);
    let first = textureLoad(height_atlas, at.first, 0).xy;
    let side = textureLoad(height_atlas, at.side, 0).xy;
    let far = textureLoad(height_atlas, at.far, 0).x;
    let first_bulges = unpack4x8snorm(first.y);
    let side_bulges = unpack4x8snorm(side.y);
    let lower_bulges = vec3f(first_bulges.x, side_bulges.z, first_bulges.y);
    let upper_bulges = vec3f(first_bulges.z, side_bulges.x, first_bulges.y);
    let bulges_m = select(lower_bulges, upper_bulges, at.is_upper) * (127.0 / 8.0);
    // Mesh level 17 bends each edge at its middle, and level 18 makes it a parabola.
    let w = at.weights;
    let bent = max(min(2.0 * min(w, w.yzx), 1.0 - 2.0 * w.zxy), vec3f(0.0));
    let bulge_weights = mix(bent * level_weight(17.0, lod), 4.0 * w * w.yzx, level_weight(18.0, lod));
    return dot(w, bitcast<vec3f>(vec3u(first.x, side.x, far))) + dot(bulge_weights, bulges_m);
}

struct Ground {
    // These run from -1 to 1. Each kind of cover is present where its value is positive, and `shore` on land.
    uphill: vec3f,
    // The height above the surrounding ground.
    prominence: f32,
    trees: f32,
    rock: f32,
    snow: f32,
    // The concentration of the ice on water.
    ice: f32,
    shore: f32,
    // The signed square root of the height, as a fraction of `FULL_HEIGHT_M`. Under water it gives the depth.
    root_height: f32,
    // These run from 0 to 1. On water, `marsh` is 1 if the water is fresh.
    sand: f32,
    lushness: f32,
    warmth: f32,
    marsh: f32,
    scrub: f32,
}

// `bytes` has a column for each word of a `GroundTexel`, but with `water_ice` in place of the river's size.
fn decode_ground(bytes: mat4x4f) -> Ground {
    let relief = 2.0 * bytes[0] - 1.0;
    let cover = 2.0 * bytes[1].xyz - 1.0;
    let coast = 2.0 * bytes[2].xy - 1.0;
    return Ground(
        relief.xyz, relief.w, cover.x, cover.y, cover.z, 2.0 * bytes[3].z - 1.0, coast.x, coast.y,
        bytes[1].w, bytes[2].z, bytes[2].w, bytes[3].x, bytes[3].y,
    );
}

struct River {
    distance_cells: f32,
    log2_flow_m3s: f32,
}

struct GroundSample {
    // The interpolated bytes, for `decode_ground`.
    bytes: mat4x4f,
    river: River,
    // A much smaller river near where it joins `river`.
    tributary: River,
}

// Interpolates the distance to a river that runs between cells. Distances on opposite banks have opposite signs.
// `crossed` flags the triangle's edges: first to side, side to far, and far to first.
fn river_distance(weighted: vec3f, crossed: vec3<bool>) -> f32 {
    let edges = vec3f(crossed);
    let crossings = edges.x + edges.y + edges.z;
    let sum = weighted.x + weighted.y + weighted.z;
    let at_source = dot(edges, abs(weighted - weighted.yzx) + weighted.zxy);
    let passing = abs(2.0 * dot(1.0 - edges, weighted.zxy) - sum);
    let largest = max(weighted.x, max(weighted.y, weighted.z));
    let at_confluence = 2.0 * largest - sum + min(weighted.x, min(weighted.y, weighted.z));
    return select(select(sum, at_source, crossings == 1.0), select(passing, at_confluence, crossings == 3.0), crossings > 1.5);
}

// A word's four bytes, with the middle two left where they are in it.
fn masked_bytes(word: u32) -> vec4f {
    return vec4f(vec4i(vec4u(word, word, word, word >> 24u) & vec4u(0xff, 0xff00, 0xff0000, 0xff)));
}

// Interpolates each byte of three words, from 0 to 1. Scaling once takes fewer steps than unpacking each word.
fn interpolated_bytes(first: u32, side: u32, far: u32, weights: vec3f) -> vec4f {
    return mat3x4f(masked_bytes(first), masked_bytes(side), masked_bytes(far)) * weights / vec4f(0xff, 0xff00, 0xff0000, 0xff);
}

// Interpolates the snow byte, which on water is ice, over the texels that are water. So a cold shore lends no ice to
// open water. `covers` and `coasts` are words 1 and 2 of the three texels.
fn water_ice(covers: vec3u, coasts: vec3u, weights: vec3f) -> f32 {
    let water_weights = select(vec3f(0.0), weights, (coasts & vec3u(0x80)) == vec3u(0));
    return dot(water_weights, vec3f(vec3i(covers & vec3u(0xff0000)))) / (0xff0000 * (water_weights.x + water_weights.y + water_weights.z + 1e-6));
}

fn sample_ground(origin: vec2f, position: vec2f) -> GroundSample {
    let at = texel_triangle(origin, position);
    let first = textureLoad(ground_atlas, at.first, 0);
    let side = textureLoad(ground_atlas, at.side, 0);
    let far = textureLoad(ground_atlas, at.far, 0);
    let ice = water_ice(vec3u(first.y, side.y, far.y), vec3u(first.z, side.z, far.z), at.weights);
    let bytes = mat4x4f(
        interpolated_bytes(first.x, side.x, far.x, at.weights),
        interpolated_bytes(first.y, side.y, far.y, at.weights),
        interpolated_bytes(first.z, side.z, far.z, at.weights),
        vec4f(interpolated_bytes(first.w, side.w, far.w, at.weights).xy, ice, 0.0),
    );

    let river_words = vec3u(first.w, side.w, far.w);
    let edge_bits = select(vec3u(1u, 4u, 2u), vec3u(4u, 1u, 2u), at.is_upper);
    let crossed = ((river_words.xyx >> vec3u(24u)) & edge_bits) != vec3u(0u);
    let weak = ((river_words.xyx >> vec3u(8u)) & edge_bits) != vec3u(0u);
    let strong = crossed & !weak;
    let weighted = at.weights * vec3f(river_words >> vec3u(27u)) / 24.0;
    // A size is 8 more than the flow's logarithm, or 0 for no river. A cell stores only its largest river, so a
    // tributary takes the smallest size, which is that of the cell farthest from the confluence.
    let sizes = vec3f((river_words >> vec3u(16u)) & vec3u(255u)) / 8.0;
    let bank_weights = select(at.weights + 1e-4, vec3f(0.0), sizes == vec3f(0.0));
    let mean_size = dot(bank_weights, sizes) / (bank_weights.x + bank_weights.y + bank_weights.z + 1e-9);
    let bank_sizes = select(sizes, vec3f(32.0), sizes == vec3f(0.0));
    let min_size = min(bank_sizes.x, min(bank_sizes.y, bank_sizes.z));
    let weak_size = min(min_size, max(sizes.x, max(sizes.y, sizes.z)) - TRIBUTARY_DOUBLINGS);
    return GroundSample(
        bytes,
        River(river_distance(weighted, strong), select(mean_size, min_size, any(strong)) - 8.0),
        River(select(2.0, river_distance(weighted, crossed), any(weak)), select(0.0, weak_size, any(weak)) - 8.0),
    );
}

// Replaces a sample's soft edges of woods, snow, marsh and sand with those that a map draws.
fn with_exact_cover(soft: GroundSample, origin: vec2f, position: vec2f) -> GroundSample {
    let at = texel_triangle(origin, position);
    let first = textureLoad(exact_cover_atlas, at.first, 0);
    let side = textureLoad(exact_cover_atlas, at.side, 0);
    let cover = mat3x4f(first, side, textureLoad(exact_cover_atlas, at.far, 0)) * at.weights;
    var exact = soft;
    exact.bytes[1] = vec4f(cover.x, soft.bytes[1].y, cover.yw);
    exact.bytes[3].x = cover.z;
    return exact;
}

// Returns a `LandUseTexel`: how heavily the land is farmed (x) and built on (y), and a per-cell noise (z).
fn sample_land_use(origin: vec2f, position: vec2f) -> vec3f {
    let at = texel_triangle(origin, position);
    let first = textureLoad(land_use_atlas, at.first, 0).xyz;
    let side = textureLoad(land_use_atlas, at.side, 0).xyz;
    return mat3x3f(first, side, textureLoad(land_use_atlas, at.far, 0).xyz) * at.weights;
}

// How heavily land must be farmed before a field of `crop_pattern` is cleared. Some fields never are.
fn clearing_threshold(crop_texel: vec4f) -> f32 {
    return 0.1 + 1.06 * crop_texel.a;
}

// Half of a river's true width (10 m × √flow), in finest cells. A wider river than one cell is made of water cells.
fn half_width_cells(river: River) -> f32 {
    return min(5.0 * exp2(0.5 * river.log2_flow_m3s) / FINEST_CELL_M, 0.5);
}

// Noise that adds detail smaller than the finest cells. Each value is from -1 to 1.
struct BroadNoise {
    // Bumps, along the lattice's axes.
    slope: vec2f,
    // Two independent smooth noises, mainly for roughening edges and for varying colours.
    edge: f32,
    tone: f32,
}

fn decode_broad_noise(texel: vec4f, strength: f32) -> BroadNoise {
    let noise = (2.0 * texel - 1.0) * strength;
    return BroadNoise(noise.xy, noise.z, noise.w);
}

// Domain warping of a position on the finest level. The result stays inside the tile.
fn warp(position: vec2f, noise: BroadNoise) -> vec2f {
    let margin = min(position, TILE_SIDE - position);
    return position + vec2f(noise.edge, noise.tone) * (WARP_CELLS * saturate(min(margin.x, margin.y)));
}

// Positive inside woods, whose edge the noise makes ragged.
fn woodedness(ground: Ground, noise: BroadNoise) -> f32 {
    return ground.trees + 0.13 * noise.edge + 0.03 * (noise.slope.x + noise.slope.y);
}

fn woods_colour(ground: Ground) -> vec3f {
    let moisture = linear_step(NATURAL_MOIST_WOODS_LUSHNESS.x, NATURAL_MOIST_WOODS_LUSHNESS.y, ground.lushness);
    return mix(NATURAL_DRY_WOODS, natural_woods_by_warmth(ground.warmth), moisture);
}
