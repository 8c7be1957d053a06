// Trees as billboards. Each instance is a square of the finest lattice, and each of its trees is one triangle.

// A tree's usual height, in cells.
const TREE_HEIGHT_CELLS = 0.21;

struct Varyings {
    @builtin(position) clip: vec4f,
    // Right and up from the base of the trunk, in tree heights.
    @location(0) position: vec2f,
    @location(1) @interpolate(flat, either) colour: vec3f,
    @location(2) @interpolate(flat, either) is_conifer: u32,
    @location(3) @interpolate(flat, either) haze: f32,
    // A random phase that varies the crown's shape.
    @location(4) @interpolate(flat, either) phase: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, packed_instance: PackedWoodedCell) -> Varyings {
    let cell = unpackWoodedCell(packed_instance);
    let tree = index / 3u;
    let random = hash4((u32(cell.tile_position.x) * 64u + u32(cell.tile_position.y)) * 64u + tree);
    // Trees stand on a jittered grid. The first half take one colour of a chessboard, and are seen from farther away.
    let chess_colour = 2u * tree / (TREES_ACROSS * TREES_ACROSS);
    let row = 2u * tree / TREES_ACROSS % TREES_ACROSS;
    let column = 2u * tree % TREES_ACROSS + (row + chess_colour) % 2u;
    let in_cell = (vec2f(vec2u(column, row)) + random.xy * 0.98) / f32(TREES_ACROSS);
    let in_tile = cell.tile_position + in_cell;
    let noise = decode_broad_noise(textureSampleLevel(broad_noise_pattern, pattern_sampler, in_tile / BROAD_NOISE_CELLS, 0.0), 1.0);
    let sampled = sample_ground(cell.atlas_origin, warp(in_tile, noise));
    let ground = decode_ground(sampled.bytes);

    let on_sphere = cell.corner + cell.edge_x * in_cell.x + cell.edge_y * in_cell.y;
    let normal = normalize(on_sphere - frame.planet_centre);
    let base = on_sphere + normal * (surface_m(cell.atlas_origin, in_tile, mesh_lod_at(on_sphere)) * frame.radii_per_metre);

    let land_use = sample_land_use(cell.atlas_origin, in_tile) * cell.has_land_use;
    let crops = textureSampleLevel(crop_pattern, pattern_sampler, in_tile / CROP_CELLS, 0.0);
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
    let right = normalize(cross(ray, normal));
    let position = base + (right * corner.x + normalize(normal + 0.6 * cross(right, ray)) * corner.y) * height;

    let tint = (1.0 + (random.x - 0.5) * vec3f(0.42, 0.26, 0.1) + 0.14 * noise.tone) * select(1.0, 0.9, is_conifer);
    let lit = apply_light(woods_colour(ground) * tint, hillshade(to_light_space(ground.uphill), 1.0));
    return Varyings(frame.clip_from_eye * vec4f(position, 1.0), corner, lit, u32(is_conifer), haze_opacity(base, normal), 40.0 * random.y);
}

@fragment
fn colour(in: Varyings) -> @location(0) vec4f {
    // A conifer is a cone in tiers, and a broadleaf a lumpy ball. `crown` and `trunk` are signed distances, positive inside.
    let is_conifer = in.is_conifer == 1u;
    let tier = fract(in.position.y * 5.0 + in.phase);
    let half_width = (1.22 - in.position.y) * (0.26 - 0.075 * tier);
    let ball = (in.position - vec2f(0.0, 0.56)) / 0.42;
    let lumps = sin(ball.x * 6.0 + in.phase) * sin(ball.y * 6.5 + 2.0 * in.phase);
    let crown = select(0.42 * (0.93 + 0.07 * lumps - length(ball)), min(half_width - abs(in.position.x), in.position.y - 0.1), is_conifer);
    let facing = select(ball + 0.3 * lumps, vec2f(in.position.x / (abs(half_width) + 0.01), 1.2 * in.position.y - 0.9 * tier), is_conifer);
    let trunk = min(0.025 - abs(in.position.x), 0.4 - in.position.y);

    let pixel_size = length(dpdx(in.position)) + 1e-6;
    let leaves = saturate(0.5 + crown / pixel_size);
    let alpha = max(leaves, saturate(0.5 + trunk / pixel_size) * saturate(0.05 / pixel_size));
    if alpha < 0.2 {
        discard;
    }
    let light = SKY_LIGHT + SUN_LIGHT * saturate(0.62 - 0.36 * facing.x + 0.42 * facing.y) * 1.5;
    let lit = mix(NATURAL_TRUNK, in.colour * light, saturate(3.0 * leaves));
    return vec4f(lit * (1.0 - in.haze) + haze_colour(in.haze), alpha);
}
