// Trees as billboards. Each instance is a square of the finest lattice, and each of its trees is one triangle.

// The middle and the radius of a broadleaf's crown, in tree heights.
const BALL_MIDDLE = vec2f(0.0, 0.56);
const BALL_RADIUS = 0.42;

struct Varyings {
    @builtin(position) clip: vec4f,
    // Right and up from the base of the trunk, in tree heights.
    @location(0) position: vec2f,
    @location(1) @interpolate(flat, either) colour: vec3f,
    @location(2) @interpolate(flat, either) is_conifer: u32,
    @location(3) @interpolate(flat, either) haze: f32,
    // A random phase that varies the crown's shape.
    @location(4) @interpolate(flat, either) phase: f32,
    // The fraction of the direct light that arrives.
    @location(5) sun_seen: f32,
}

struct Tree {
    base: vec3f,
    up: vec3f,
    // It is 0 where no tree stands.
    height: f32,
    is_conifer: bool,
    phase: f32,
    colour: vec3f,
    // The ground's slope, in light space.
    slope: vec2f,
    // The vertex's place on the billboard, as in `Varyings::position`.
    corner: vec2f,
}

// The tree that has the vertex with this index.
fn tree_at(index: u32, cell: WoodedCell) -> Tree {
    let tree = index / 3u;
    let random = hash4((u32(cell.tile_position.x) * 64u + u32(cell.tile_position.y)) * 64u + tree);
    // Trees stand on a jittered grid. The first half take one colour of a chessboard, and are seen from farther away.
    let chess_colour = 2u * tree / (TREES_ACROSS * TREES_ACROSS);
    let row = 2u * tree / TREES_ACROSS % TREES_ACROSS;
    let column = 2u * tree % TREES_ACROSS + (row + chess_colour) % 2u;
    let in_cell = (vec2f(vec2u(column, row)) + random.xy * 0.98) / f32(TREES_ACROSS);
    let in_tile = cell.tile_position + in_cell;
    let noise = decode_broad_noise(textureSampleLevel(patterns, pattern_sampler, in_tile / BROAD_NOISE_CELLS, BROAD_NOISE_LAYER, 0.0), 1.0);
    let sampled = sample_ground(cell.atlas_origin, warp(in_tile, noise));
    let ground = decode_ground(sampled.bytes);

    let on_sphere = cell.corner + cell.edge_x * in_cell.x + cell.edge_y * in_cell.y;
    let normal = normalize(on_sphere - frame.planet_centre);
    let base = on_sphere + normal * (surface_m(cell.atlas_origin, in_tile, mesh_lod_at(on_sphere)) * frame.radii_per_metre);

    let land_use = sample_land_use(cell.atlas_origin, in_tile) * cell.has_land_use;
    let crops = textureSampleLevel(crop_pattern, crop_sampler, in_tile / CROP_CELLS, 0.0);
    let is_cleared = land_use.x > clearing_threshold(crops) - 0.02 || land_use.y > 0.2;
    let is_dry = ground.shore > 0.24 && sampled.river.distance_cells > half_width_cells(sampled.river) + 0.06;
    // The random threshold thins woods out at their edges.
    let exists = !is_cleared && is_dry && ground.rock < -0.1 && woodedness(ground, noise) > 0.1 * random.w - 0.05;

    // Trees shrink into the canopy with distance, and as the view turns to straight down.
    let ray = normalize(base);
    let cell_size = length(cell.edge_x);
    let range = select(FAR_RANGE_CELLS, NEAR_RANGE_CELLS, chess_colour == 1u) * cell_size;
    let growth = smooth_step(1.0, 0.6, length(base) / range) * smooth_step(0.97, 0.8, -dot(ray, normal)) * cell.fade_in;
    let height = TREE_HEIGHT_CELLS * cell_size * (0.72 + 0.5 * random.z) * growth * f32(exists);
    let is_conifer = fract(random.w * 17.0) > smooth_step(0.3, 0.56, ground.warmth);
    let bottom_right = select(vec2f(0.82, -0.05), vec2f(0.34, 0.0), is_conifer);
    let bottom = bottom_right * vec2f(select(-1.0, 1.0, index % 3u == 1u), 1.0);
    let corner = select(bottom, vec2f(0.0, select(1.62, 1.25, is_conifer)), index % 3u == 2u);
    let tint = (1.0 + (random.x - 0.5) * vec3f(0.42, 0.26, 0.1) + 0.14 * noise.tone) * select(1.0, 0.9, is_conifer);
    return Tree(base, normal, height, is_conifer, 40.0 * random.y, woods_colour(ground) * tint, to_light_space(ground.uphill), corner);
}

// The vertex of a billboard that is seen along `ray`.
fn billboard_vertex(tree: Tree, ray: vec3f) -> vec3f {
    let right = normalize(cross(ray, tree.up));
    return tree.base + (right * tree.corner.x + normalize(tree.up + 0.6 * cross(right, ray)) * tree.corner.y) * tree.height;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, packed_instance: PackedWoodedCell) -> Varyings {
    let tree = tree_at(index, unpackWoodedCell(packed_instance));
    let clip = frame.clip_from_eye * vec4f(billboard_vertex(tree, normalize(tree.base)), 1.0);
    // The lower vertices look up the shadow on the sunny side of the crown, and the top one above it.
    let in_crown = tree.base + (tree.up * (0.72 + 0.4 * tree.corner.y) + 0.5 * shadows.to_sun) * tree.height;
    let lit = apply_light(tree.colour, hillshade(tree.slope * (1.0 - 0.6 * shadows.opacity), 1.0));
    let sun = sun_seen(shadow_point(in_crown, tree.up), vec2f(0.0));
    return Varyings(clip, tree.corner, lit, u32(tree.is_conifer), haze_opacity(tree.base, tree.up), tree.phase, sun);
}

@fragment
fn colour(in: Varyings) -> @location(0) vec4f {
    // A conifer is a cone in tiers, and a broadleaf a lumpy ball. `crown` and `trunk` are signed distances, positive inside.
    let is_conifer = in.is_conifer == 1u;
    let tier = fract(in.position.y * 5.0 + in.phase);
    let half_width = (1.22 - in.position.y) * (0.26 - 0.075 * tier);
    let ball = (in.position - BALL_MIDDLE) / BALL_RADIUS;
    let lumps = sin(ball.x * 6.0 + in.phase) * sin(ball.y * 6.5 + 2.0 * in.phase);
    let crown = select(BALL_RADIUS * (0.93 + 0.07 * lumps - length(ball)), min(half_width - abs(in.position.x), in.position.y - 0.1), is_conifer);
    let facing = select(ball + 0.3 * lumps, vec2f(in.position.x / (abs(half_width) + 0.01), 1.2 * in.position.y - 0.9 * tier), is_conifer);
    let trunk = min(0.025 - abs(in.position.x), 0.4 - in.position.y);

    let pixel_size = length(dpdx(in.position)) + 1e-6;
    let leaves = saturate(0.5 + crown / pixel_size);
    let alpha = max(leaves, saturate(0.5 + trunk / pixel_size) * saturate(0.05 / pixel_size));
    if alpha < 0.2 {
        discard;
    }
    let sunward = -0.4 * facing.x * dot(frame.lit_slope, frame.ground_right) + 0.14 * dot(frame.lit_slope, frame.ground_up);
    let light = flat_light(saturate(0.62 + sunward + 0.42 * facing.y) * (0.5 + 1.15 * in.sun_seen));
    let lit = mix(NATURAL_TRUNK, in.colour * light, saturate(3.0 * leaves));
    return vec4f(lit * (1.0 - in.haze) + haze_colour(in.haze), alpha);
}

struct CasterVaryings {
    @builtin(position) clip: vec4f,
    // The position on the billboard, in radii of the crown from its middle. It is 0 all over a conifer.
    @location(0) in_ball: vec2f,
}

@vertex
fn caster_vertex(@builtin(vertex_index) index: u32, packed_instance: PackedWoodedCell) -> CasterVaryings {
    let cell = unpackWoodedCell(packed_instance);
    var tree = tree_at(index, cell);
    if !FULL_QUALITY {
        // Only the near trees cast shadows, which shrink toward the end of that range.
        let reach = min(NEAR_RANGE_CELLS * length(cell.edge_x), LOW_QUALITY_SHADOW_RANGES * frame.camera_range);
        tree.height *= linear_step(1.0, 0.75, length(tree.base) / reach);
    }
    let in_ball = select((tree.corner - BALL_MIDDLE) / BALL_RADIUS, vec2f(0.0), tree.is_conifer);
    return CasterVaryings(caster_clip(billboard_vertex(tree, -shadows.to_sun)), in_ball);
}

// A conifer's shadow is its whole triangle, and a broadleaf's is a disc on a trunk.
@fragment
fn caster_cutout(in: CasterVaryings) {
    if length(in.in_ball) > 0.93 && (abs(in.in_ball.x) > 0.1 || in.in_ball.y > 0.0) {
        discard;
    }
}
