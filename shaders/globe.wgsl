// The globe. Each instance is a patch of the lattice, and each pixel looks up its own hex and its own ground.
// The switches, such as `PAPER` and `GRAIN`, are constants that `GlobeVariant` generates. pipelines.rs adds `TILTED`.

@group(2) @binding(0) var game_map: texture_2d<f32>;
@group(2) @binding(1) var game_map_sampler: sampler;

// The game map fades out over this fraction of its picture, at each edge.
const GAME_MAP_FADE = 0.008;
// A slope looks up its shadow from this far above itself. That is as far as the filter reaches, since the map has
// only the ground's unlit faces, and would give light below them.
const SHADOW_LIFT_TEXELS = select(1.2, 1.0 + PENUMBRA_TEXELS, FULL_QUALITY);
// The ground's bumps move that lookup by up to this much, which hides the map's texels where the sun grazes a slope.
const SHADOW_RUFFLE_TEXELS = 1.2;
// Water gets much of its light from the sky, so a shadow only multiplies its colour by this.
const SHADED_WATER = vec3f(0.6, 0.68, 0.76);
// The materials' shapes, such as bushes and floes, fade in between these levels of detail of the ground.
const SHAPES_LOD = vec2f(17.6, 19.2);

// WebGL2-class devices allow 15 varyings, so pairs share a `vec4f`: the first in xy and the second in zw.
struct Varyings {
    @builtin(position) clip: vec4f,
    // Lattice coordinates on the level of the hexes, and on the level of the outlines.
    @location(0) hex_position: vec2f,
    @location(1) outline_position: vec2f,
    // Cell coordinates in the fine ground tile and in its parent, the coarse tile.
    @location(2) ground_positions: vec4f,
    // How far the fine tile has faded in over the coarse one.
    @location(3) fine_weight: f32,
    @location(4) ground_lod: f32,
    // The haze and the shade of the sphere, as one premultiplied colour to lay over the ground.
    @location(5) atmosphere: vec4f,
    // The sky and the sun that water reflects, as a premultiplied colour.
    @location(6) reflection: vec4f,
    // At full detail, the columns of the matrix from steps of the hex lattice to right and down, in cells. Otherwise xy is
    // the position in the game map's picture, from 0 to 1.
    @location(7) paper_mapping: vec4f,
    // The columns of the matrix from slopes along the lattice's axes to light space.
    @location(8) @interpolate(flat, either) light_from_lattice: vec4f,
    // The metrics of the hex lattice and of the outline lattice, as `nearest_cells` takes them.
    @location(9) @interpolate(flat, either) metrics: vec4f,
    // `PatchInstance::hex_atlas_origin` and `PatchInstance::hex_tile_start`.
    @location(10) @interpolate(flat, either) hex_origins: vec4f,
    // The first texels of the fine and the coarse tile in the atlas.
    @location(11) @interpolate(flat, either) ground_origins: vec4f,
    // The size of a cell of the coarse tile (x) and of the finest level (y), in cells of the fine tile.
    @location(12) @interpolate(flat, either) cell_sizes: vec2f,
    // `PatchInstance::shows_grid` and `PatchInstance::coarse_has_land_use`.
    @location(13) @interpolate(flat, either) flags: vec2f,
    @location(14) shadow_point: vec4f,
}

@vertex
fn vertex(packed_vertex: PackedPatchVertex, packed_instance: PackedPatchInstance) -> Varyings {
    let instance = unpackPatchInstance(packed_instance);
    let point = patch_point(unpackPatchVertex(packed_vertex), instance.shape);
    let w = point.weights;
    let position = point.position;
    let normal = point.normal;
    // Lambert's azimuthal equal-area projection, as in `PictureFrame::project`.
    let chord = point.on_sphere - frame.game_map_middle;
    let in_game_map = 0.5 + vec2f(dot(chord, frame.game_map_right), dot(chord, frame.game_map_down)) * inverseSqrt(max(1.0 - 0.25 * dot(chord, chord), 1e-3));

    var out: Varyings;
    out.clip = frame.clip_from_eye * vec4f(position, 1.0);
    out.hex_position = instance.hex_corners * w;
    out.outline_position = instance.outline_corners * w;
    out.ground_positions = vec4f(in_tile(instance.fine_ground, point.in_square), in_tile(instance.coarse_ground, point.in_square));
    out.ground_lod = point.lod + frame.ground_lod_offset;
    out.fine_weight = instance.ground_fade_in * level_weight(instance.ground_level, out.ground_lod);
    out.hex_origins = vec4f(instance.hex_atlas_origin, instance.hex_tile_start);
    out.ground_origins = vec4f(instance.fine_ground.atlas_origin, instance.coarse_ground.atlas_origin);
    out.cell_sizes = vec2f(instance.fine_ground.edge_cells / instance.coarse_ground.edge_cells, exp2(instance.ground_level - 16.0));
    out.flags = vec2f(instance.shows_grid, instance.coarse_has_land_use);
    out.shadow_point = shadow_point(position, normal);

    let daylight = mix(sunlight(normal), 1.0, frame.air_immersion);
    let brightness = select(daylight, 0.42 + 0.58 * daylight, PAPER || SIMPLE_CELLS);
    let haze = haze_opacity(position, normal) * select(1.0, frame.air_immersion, PAPER);
    out.atmosphere = vec4f(select(haze_colour(haze), frame.air_colour * haze, PAPER) * brightness, 1.0 - (1.0 - haze) * brightness);

    let ray = normalize(position);
    let incidence = saturate(-dot(ray, normal));
    let glint = pow(saturate(dot(reflect(ray, normal), orbit_light_direction())), 14.0) * smooth_step(0.05, 0.8, frame.camera_range);
    let fresnel = frame.air_immersion * 0.8 * pow(1.0 - incidence, 4.0);
    out.reflection = vec4f(sky_colour(0.55 * incidence) * fresnel + vec3f(0.104, 0.117, 0.11) * glint, fresnel);

    let x = instance.hex_edge_x;
    let y = instance.hex_edge_y;
    let right = normalize(cross(frame.ground_up, normal) + 1e-9);
    let down = cross(right, normal);
    out.metrics = vec4f(dot(x, x), dot(y, y), instance.outline_metric);
    out.light_from_lattice = vec4f(to_light_space(x + 0.5 * y), to_light_space(y + 0.5 * x)) * (4.0 / 3.0);
    out.paper_mapping = select(vec4f(in_game_map, 0.0, 0.0), vec4f(dot(x, right), dot(x, down), dot(y, right), dot(y, down)), FULL_DETAIL);
    return out;
}

fn to_matrix(columns: vec4f) -> mat2x2f {
    return mat2x2f(columns.xy, columns.zw);
}

fn nearest_hexes(in: Varyings) -> NearestCells {
    // With multisampling a pixel's centre can lie far outside its triangle, and so outside the tile.
    let clamped = clamp(in.hex_position, in.hex_origins.zw, in.hex_origins.zw + (TILE_SIDE - 1e-4));
    return nearest_cells(select(in.hex_position, clamped, READS_HEXES), in.hex_position, in.metrics.xy, in.hex_origins.xy);
}

// The cell spacing by which a grid fades out. In a tilted view it is limited by the foreshortening, so that all of a
// hex's sides fade together. Otherwise the sides that run away from the eye would be left as dashes.
fn fading_spacing_px(nearest: NearestCells, position: vec2f) -> f32 {
    return select(nearest.spacing_px, min(nearest.spacing_px, 1.5 / max(length(dpdy(position)), 1e-10)), TILTED);
}

fn grain_at(in: Varyings) -> Grain {
    var grain: Grain;
    if GRAIN {
        let position = in.ground_positions.xy;
        grain.strength = saturate(in.ground_lod - GRAIN_LOD) * in.fine_weight;
        grain.closeness = linear_step(SHAPES_LOD.x, SHAPES_LOD.y, in.ground_lod) * grain.strength;
        grain.broad = decode_broad_noise(textureSample(patterns, pattern_sampler, position / BROAD_NOISE_CELLS, BROAD_NOISE_LAYER), grain.strength);
        grain.position = position + 0.05 * vec2f(grain.broad.tone, grain.broad.edge);
    }
    return grain;
}

// The fraction of the pixel that a river covers. A river tapers to nothing where it is too small for the scale, and
// has its true width once that exceeds its cartographic width.
fn river_coverage(river: River, cell_px: f32, finest_cell_px: f32, ground_lod: f32) -> f32 {
    // Doublings of the flow above the least that shows: 2^8 m³/s at level 9.4, and 2^1.7 times less per level.
    let size = river.log2_flow_m3s - 8.0 + 1.7 * (min(ground_lod, 17.3) - 9.4);
    let drawn_px = min(min(0.4 * size, 0.65 + 0.17 * size) * frame.hairline_px, 1.5 * cell_px);
    let width_px = max(drawn_px, 2.0 * half_width_cells(river) * finest_cell_px);
    let covered = saturate(0.5 + 0.5 * max(width_px, 1.0) - river.distance_cells * cell_px);
    return covered * saturate(width_px) * linear_step(1.2, 1.0, river.distance_cells);
}

// Like `river_coverage`, for a sample's river and, close up, its tributary.
fn rivers_coverage(in: Varyings, ground: GroundSample, cell_px: f32, finest_cell_px: f32) -> f32 {
    let tributary = select(0.0, river_coverage(ground.tributary, cell_px, finest_cell_px, in.ground_lod), GRAIN);
    return max(river_coverage(ground.river, cell_px, finest_cell_px, in.ground_lod), tributary);
}

struct PixelGround {
    ground: Ground,
    // The fraction of the pixel that rivers cover.
    rivers: f32,
}

fn sample_for_style(origin: vec2f, position: vec2f) -> GroundSample {
    let soft = sample_ground(origin, position);
    if PAPER {
        return with_exact_cover(soft, origin, position);
    }
    return soft;
}

// The ground at a position in the fine tile, cross-faded with the coarse tile's.
fn ground_at(in: Varyings, position: vec2f, cell_px: f32) -> PixelGround {
    let finest_cell_px = cell_px * in.cell_sizes.y;
    let fine = sample_for_style(in.ground_origins.xy, position);
    let rivers = rivers_coverage(in, fine, cell_px, finest_cell_px);
    if !TWO_LEVELS {
        return PixelGround(decode_ground(fine.bytes), rivers);
    }
    let coarse = sample_for_style(in.ground_origins.zw, in.ground_positions.zw);
    let coarse_rivers = rivers_coverage(in, coarse, cell_px * in.cell_sizes.x, finest_cell_px);
    let weight = saturate(in.fine_weight);
    return PixelGround(decode_ground(coarse.bytes + (fine.bytes - coarse.bytes) * weight), mix(coarse_rivers, rivers, weight));
}

fn land_use_at(in: Varyings, grain: Grain) -> LandUse {
    var land_use: LandUse;
    if LAND_USE {
        var texel = sample_land_use(in.ground_origins.xy, in.ground_positions.xy);
        // Close up, land use is smooth and the two levels hardly differ.
        if TWO_LEVELS && !GRAIN {
            let coarse = sample_land_use(in.ground_origins.zw, in.ground_positions.zw) * in.flags.y;
            texel = mix(coarse, texel, saturate(in.fine_weight));
        }
        // From afar single fields are too small to see, and the per-cell noise stands in for them.
        var crops = vec4f(NATURAL_MEAN_CROP, 0.5);
        var nearness = 0.0;
        if GRAIN {
            nearness = linear_step(GRAIN_LOD, GRAIN_LOD + 0.6, in.ground_lod);
            let uv = in.ground_positions.xy / (in.cell_sizes.y * CROP_CELLS);
            crops = mix(crops, textureSample(crop_pattern, crop_sampler, uv), nearness);
        }
        let speckle = (texel.z - 0.5) * (1.0 - nearness);
        let threshold = clearing_threshold(crops) + 0.5 * speckle - 0.14 * (1.0 - nearness);
        let cleared = saturate(0.5 + (texel.x - threshold) * (3.0 + 30.0 * nearness * nearness));
        land_use.farmed = cleared * saturate(8.0 * texel.x) * linear_step(13.0, 13.6, in.ground_lod);
        land_use.crop_colour = crops.rgb * (1.0 + speckle * vec3f(0.34, 0.16, 0.1));
        land_use.built = linear_step(0.3, 0.6, texel.y + 0.1 * grain.broad.edge);
        land_use.roofs = linear_step(18.5, 17.5, in.ground_lod) * (0.55 + 0.6 * texel.z) * linear_step(0.35, 0.9, texel.y);
    }
    return land_use;
}

// The fraction of the direct light that reaches the pixel. Only the natural terrain has shadows.
fn sun_seen_at(in: Varyings, steepness: f32, bumps: vec2f) -> f32 {
    if !SHADOWS {
        return 1.0;
    }
    return sun_seen(in.shadow_point, linear_step(0.03, 0.15, steepness) * (vec2f(0.0, SHADOW_LIFT_TEXELS) + SHADOW_RUFFLE_TEXELS * bumps));
}

fn with_reflection(water: vec3f, reflection: vec4f, ripple: f32) -> vec3f {
    return water + (reflection.rgb - water * reflection.a) * (1.0 + ripple);
}

// The terrain in a pixel, before lines are drawn over it.
struct TerrainPixel {
    colour: vec3f,
    // The fraction of the pixel that is water.
    water: f32,
    // The opacity of the game map, which has rivers and coasts of its own.
    mapped: f32,
}

fn full_detail_terrain(in: Varyings, pixel: PixelGround, slope: vec2f, grain: Grain, cell_px: f32) -> TerrainPixel {
    let ground = pixel.ground;
    let steepness = length(slope);
    let margins = material_margins(ground, steepness, grain);
    let material = sample_material(main_material(margins, ground), grain);
    let shore = ground.shore + 0.06 * material.mottling;
    let inland_px = shore / (0.8 * fwidth(shore) + 1e-5);
    let water = saturate(0.5 - inland_px);
    let land_use = land_use_at(in, grain);
    if PAPER {
        let ice = saturate(0.5 + 4.0 * ground.snow + 2.4 * grain.broad.edge);
        let land = paper_land(ground, slope, grain, land_use, paper_woods(in.hex_position, to_matrix(in.paper_mapping)));
        let fill = mix(mix(land, RIVER, pixel.rivers), paper_water(ground, shore, ice, cell_px), water);
        // `shore` saturates at 1, which must lie outside the coastline however small the cells are.
        let shore_px = shore * max(0.8 * cell_px, 0.6 + 0.6 * frame.hairline_px);
        let coast = saturate(0.5 + 0.6 * frame.hairline_px - abs(mix(shore_px, inland_px, linear_step(4.0, 9.0, cell_px))));
        return TerrainPixel(overlay(fill, PAPER_COAST, coast), water, 0.0);
    }
    let sun = sun_seen_at(in, steepness, vec2f(material.small.tone, material.small.slope.x + material.large.slope.x));
    let still = mix(RIVER * (1.0 - 0.14 * grain.strength), natural_water(ground, shore, material, grain), water);
    let rippled = with_reflection(still * mix(SHADED_WATER, vec3f(1.0), sun), in.reflection, 0.5 * material.mottling + 0.2 * grain.broad.tone);
    let light_from_lattice = to_matrix(in.light_from_lattice);
    let unlit = natural_land(ground, steepness, shore, margins, material, grain, land_use);
    let land = lit_land(unlit, ground, slope, sun, grain, light_from_lattice);
    let ice = sea_ice(ground, material, grain, light_from_lattice);
    // A river freezes where its banks have snow.
    let frozen = mix(0.75 * saturate(0.5 + 4.0 * margins.snow), ice.a, water);
    return TerrainPixel(mix(land, mix(rippled, ice.rgb * flat_light(sun), frozen), max(water, pixel.rivers)), water, 0.0);
}

// The game map's colour and opacity. Outside its picture, the hexes' own colours stand in.
fn game_map_at(in: Varyings) -> vec4f {
    if !GAME_MAP {
        return vec4f(0.0);
    }
    let to_edge = 0.5 - abs(in.paper_mapping.xy - 0.5);
    let opacity = frame.game_map_opacity * saturate(min(to_edge.x, to_edge.y) / GAME_MAP_FADE);
    // The bias keeps the picture, which has a few more pixels than the screen, on its sharpest mip level.
    return vec4f(textureSampleBias(game_map, game_map_sampler, in.paper_mapping.xy, -0.4).rgb, opacity);
}

// `first` and `second` are the texels of the two nearest hexes.
fn terrain_at(in: Varyings, first: vec4u, second: vec4u, second_weight: f32) -> TerrainPixel {
    let water = f32((first.x & HEX_WATER) != 0u);
    let map = game_map_at(in);
    if !RELIEF {
        return TerrainPixel(flat_light(sun_seen_at(in, 1.0, vec2f(0.0))) * mix(shaded_hex_colour(first, second, second_weight, select(1.0, SIMPLE_CELL_SHADING, SIMPLE_CELLS)), map.rgb, map.a), water, map.a);
    }
    let dx = dpdx(in.ground_positions.xy);
    let dy = dpdy(in.ground_positions.xy);
    // The lattice's axes are 120° apart, so a step's squared length is x² + y² - xy.
    let cell_px = inverseSqrt(0.5 * (dot(dx, dx) - dx.x * dx.y + dot(dy, dy) - dy.x * dy.y) + 1e-12);
    let grain = grain_at(in);
    let pixel = ground_at(in, warp(in.ground_positions.xy, grain.broad), cell_px);
    // From afar, the shading has most contrast on high ground.
    let contrast = mix(0.55 + 1.25 * pixel.ground.root_height, 0.82, linear_step(9.5, 14.5, in.ground_lod));
    let slope = to_light_space(pixel.ground.uphill) * 1.25 * contrast;
    if FULL_DETAIL {
        return full_detail_terrain(in, pixel, slope, grain, cell_px);
    }
    let bumps = to_matrix(in.light_from_lattice) * grain.broad.slope * (0.12 + 0.5 * length(slope));
    let light = shadowed_hillshade(slope + bumps, 1.0 + 0.4 * min(pixel.ground.prominence, 0.12), sun_seen_at(in, length(slope), grain.broad.slope));
    let unlit = mix(hex_colour(first, second, second_weight), map.rgb, map.a);
    return TerrainPixel(apply_light(unlit, mix(vec3f(1.0), light, SHADING * (1.0 - water))), water, map.a);
}

// Draws the hex grid in the natural style. Its colour follows the ground: lighter than dark water, darker than all else.
fn with_natural_grid(below: vec3f, nearest: NearestCells, opacity: f32, water: f32, is_coast: bool) -> vec3f {
    let grid = hairline_coverage(nearest.border_px) * opacity;
    if FULL_DETAIL {
        let dark_water = water * saturate(5.0 - 8.0 * below.r);
        // A pale casing keeps the line visible in dark woods.
        let casing = (saturate(0.5 + 1.5 * frame.hairline_px - nearest.border_px) * opacity - grid) * (1.0 - water);
        let cased = below + casing * max(0.6 - below.g, 0.0) * vec3f(0.42, 0.45, 0.3);
        return mix(cased, below * (0.52 + 0.4 * dark_water) + vec3f(0.14, 0.17, 0.15) * dark_water, grid);
    }
    let lined = mix(below, below * select(0.62, 0.45, is_coast) + water * vec3f(0.085, 0.16, 0.24), grid);
    let surf = saturate(2.2 * frame.hairline_px - nearest.border_px) * saturate(nearest.spacing_px / 40.0);
    return mix(lined, max(lined, NATURAL_SURF), 0.3 * surf * water * f32(is_coast));
}

// Draws the borders of the coarser level's hexes, with a dark casing in the natural style.
fn with_outlines(in: Varyings, below: vec3f) -> vec3f {
    let nearest = nearest_cells(in.outline_position, in.outline_position, in.metrics.zw, vec2f(0.0));
    let width_px = frame.hairline_px * saturate(fading_spacing_px(nearest, in.outline_position) / 26.0 - 0.3);
    let casing = select(0.7, 0.0, PAPER) * saturate(1.9 * width_px - nearest.border_px) * saturate(width_px);
    let outline = 0.85 * saturate(0.5 + 0.7 * width_px - nearest.border_px) * saturate(width_px);
    return mix(mix(below, below * 0.55, casing), select(NATURAL_OUTLINE, PAPER_ROAD_EDGE.rgb, PAPER), outline);
}

@fragment
fn colour(in: Varyings) -> @location(0) vec4f {
    let nearest = nearest_hexes(in);
    let second_weight = saturate(0.5 - nearest.border_px);
    var first = vec4u(0u);
    var second = vec4u(0u);
    if READS_HEXES {
        first = textureLoad(hex_atlas, nearest.first, 0);
        second = textureLoad(hex_atlas, nearest.second, 0);
    }
    let is_coast = !FULL_DETAIL && ((first.x ^ second.x) & HEX_WATER) != 0u && !(BLANK && is_unseen(second));
    let terrain = terrain_at(in, first, second, second_weight);
    var result = terrain.colour;
    if !FULL_DETAIL && !COASTLINE && (RELIEF || TILTED) {
        result = mix(result, with_reflection(result, in.reflection, 0.0), terrain.water);
    }
    if (first.x & HEX_PENTAGON) != 0u {
        result = mix(result, NATURAL_PENTAGON, pentagon_opacity(nearest.border_px));
    }

    let opacity = grid_opacity(fading_spacing_px(nearest, in.hex_position)) * in.flags.x;
    let grid = hairline_coverage(nearest.border_px) * opacity;
    if GAME_MAP {
        result *= mix(vec3f(1.0), mix(GAME_MAP_GRID_TINT, GAME_MAP_SEA_GRID_TINT, terrain.water * f32(!is_coast)), grid);
    } else if PAPER {
        result *= mix(vec3f(1.0), mix(LANDSCAPE_GRID_TINT, LANDSCAPE_SEA_GRID_TINT, terrain.water), grid);
    } else if SIMPLE_CELLS {
        result = with_tile_edges(result, nearest, opacity, is_coast, (vec2u(first.x, second.x) & vec2u(HEX_PENTAGON)) != vec2u(0u));
    } else {
        result = with_natural_grid(result, nearest, opacity, terrain.water, is_coast);
    }
    if !FULL_DETAIL {
        result = mix(result, RIVER, hexside_river_coverage(nearest, first) * (1.0 - terrain.mapped));
    }
    if COASTLINE && is_coast {
        result = overlay(result, PAPER_COAST, saturate(0.5 + 0.8 * frame.hairline_px - nearest.border_px) * saturate(nearest.spacing_px / 6.0) * (1.0 - terrain.mapped));
    }
    if OUTLINES {
        result = with_outlines(in, result);
    }
    if READS_HEXES {
        let unseen = mix(f32(is_unseen(first)), f32(is_unseen(second)), second_weight);
        let blank = vec4f(LANDSCAPE_BLANK.rgb * mix(vec3f(1.0), LANDSCAPE_BLANK_GRID_TINT, grid), 1.0);
        result = overlay(result, select(NATURAL_UNSEEN, blank, BLANK), unseen);
    }
    result = result * (1.0 - in.atmosphere.a) + in.atmosphere.rgb;
    if GROWING {
        return with_growth(result, nearest, nearest.first - vec2i(in.hex_origins.xy + in.hex_origins.zw));
    }
    return vec4f(result, 1.0);
}

// For tests: the atlas coordinates of the hex that `colour` draws, plus one, as the pixel's four bytes.
@fragment
fn id(in: Varyings) -> @location(0) vec4f {
    let texel = vec2u(nearest_hexes(in).first);
    return unpack4x8unorm(((texel.y << 16u) | texel.x) + 1u);
}
